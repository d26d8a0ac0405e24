//! Long-term care, dressings, and treating a poison.

use super::medic::Surgeon;
use super::tables::{MEDICINE, STAND_INS};
use super::{Physician, disease, stores};
use crate::model::{
    Clock, Consequence, CreatureId, Duration, Fact, FactorLevel, Lesion, Nursing, Slug, Term,
    WoundCare,
};
use crate::rules::figures::Figures;
use crate::rules::recovery::Pause;
use crate::rules::recovery::heal_check::{self, Treatment};
use crate::rules::recovery::system::{MendingRules, NursingRules, RecoveryRules};
use crate::rules::recovery::tending::{self, Gain, Terms};
use crate::rules::systems::torn_asunder::TornAsunder;
use crate::rules::{Hint, Ruling, Table};

/// Care shortens a timed symptom, except a bleed or a burn, which is for first aid.
fn responds_to_care(consequence: &Consequence) -> bool {
    consequence.until().is_some() && consequence.toll().is_none()
}

pub(super) fn is_timed(lesion: &Lesion) -> bool {
    lesion.consequences.iter().any(responds_to_care)
}

/// When a timed symptom ends, if the patient is `tended` from that moment on.
pub(super) fn ends(consequence: &Consequence, tended: Option<Clock>) -> Option<Clock> {
    let at = consequence.until()?.clock;
    Some(
        tended
            .filter(|_| responds_to_care(consequence))
            .map_or(at, |now| tending::closing(now, at)),
    )
}

pub(super) fn shorten(lesion: &mut Lesion, to: impl Fn(Clock) -> Clock) {
    for consequence in lesion.consequences.iter_mut().filter(|it| responds_to_care(it)) {
        if let Term::Until(moment) = &mut consequence.term {
            moment.clock = to(moment.clock);
        }
    }
}

/// Makes one wound heal so many `times` as fast, and marks that it has had that `help`.
pub(super) fn hasten(
    table: &mut Table,
    id: CreatureId,
    index: usize,
    times: u64,
    help: impl Fn(&mut WoundCare) -> &mut bool,
) {
    let now = table.encounter.clock;
    let lesion = &mut table.status(id).chart.lesions[index];
    *help(&mut lesion.care) = true;
    shorten(lesion, |at| {
        now + Duration::ROUND.times((at - now).covering(Duration::ROUND.times(times)))
    });
    let heals = lesion.consequences.iter().filter_map(|it| ends(it, None)).max().unwrap_or(now);
    let part = lesion.part.clone();
    table.log(id, Fact::Nursed(Nursing::Hastened { part, heals }));
}

/// The best kit that the healer carries helps, and lacking the task's feat hinders.
fn modifier(healer: Option<&Figures>, feat: &str) -> i32 {
    healer.map(|it| it.creature).map_or(0, |healer| {
        stores::kit_bonus(healer) + if healer.sheet.has(feat) { 0 } else { STAND_INS.untrained }
    })
}

impl NursingRules for Physician {
    fn terms(&self, _: &Figures, healer: Option<&Figures>, _: FactorLevel) -> Terms {
        Terms {
            dc: MEDICINE.long_term_dc,
            bonus: modifier(healer, "long-term-care"),
            gain: Gain::Double,
        }
    }

    fn treat_affliction(&self, table: &mut Table, treatment: Treatment, name: &Slug) -> Ruling {
        let kind = table[treatment.patient].status.afflictions.iter().find(|it| it.name == *name);
        let feat = kind.map(|it| format!("treat-{}", it.course.kind)).unwrap_or_default();
        let more = modifier(treatment.medic.creature().map(|id| table.figures(id)).as_ref(), &feat);
        let own = Surgeon::from(treatment.medic).on_self(treatment.patient);
        heal_check::treat_affliction(table, treatment, name, more + own)
    }
}

impl MendingRules for Physician {
    fn next_gain(&self, figures: &Figures, pause: Pause) -> Option<Duration> {
        let all = figures.creature.status.chart.consequences();
        let first = all.filter_map(|(_, it)| ends(it, pause.tended.then_some(pause.now))).min()?;
        Some(first - pause.now)
    }

    /// The handbook has no dressings of its own.
    fn care_for(
        &self,
        table: &mut Table,
        treatment: Treatment,
        wound: Option<&Slug>,
        anyway: bool,
    ) -> Ruling<bool> {
        let is_ours =
            table[treatment.patient].status.chart.lesions.iter().any(|it| Some(&it.part) == wound);
        if is_ours {
            TornAsunder.care(table, treatment, wound, anyway)?;
        }
        Ok(is_ours)
    }

    fn dress(&self, table: &mut Table, id: CreatureId, part: &Slug) {
        let mut lesions = table[id].status.chart.lesions.iter();
        if let Some(index) =
            lesions.position(|it| it.part == *part && !it.care.dressed && is_timed(it))
        {
            table.log(id, Fact::Nursed(Nursing::Dressed { part: part.clone() }));
            hasten(table, id, index, 3, |it| &mut it.dressed);
        }
    }

    fn treat(&self, table: &mut Table, treatment: Treatment, name: &Slug) -> Ruling<bool> {
        let chart = &table[treatment.patient].status.chart;
        if chart.lesions.iter().any(|it| it.part == *name) {
            return Hint::Run("operate", "treats it")
                .refuse("a wound from these tables takes surgery");
        }
        let is_ours = chart.diseases.iter().any(|it| it.name == *name);
        if is_ours {
            disease::nurse(table, treatment.patient, Some(treatment.medic.into()))?;
        }
        Ok(is_ours)
    }

    fn supplies(&self) -> Vec<&'static Slug> {
        stores::names().collect()
    }
}
