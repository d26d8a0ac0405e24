//! The Heal checks that are made on the spot: first aid, short-term care and specific treatment.

use itertools::Itertools;

use super::TornAsunder;
use super::difficulty::{self, CHART, Care, Difficulty};
use crate::dice::Dice;
use crate::model::{
    Ability, CreatureId, Duration, Fact, FactorLevel, Figure, Healer, Label, Medic, Nursing,
    Ongoing, Origin, Recovery, Ruleset, Save, Slug, Stat, Test, Wound,
};
use crate::rules::combat::checks::{self, Check};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::{bleeding, conditions, health, supplies};
use crate::rules::figures::Figures;
use crate::rules::recovery::heal_check::{self, BY_ANOTHER, Treatment};
use crate::rules::recovery::system::{FirstAidRules, MendingRules, NursingRules, RecoveryRules};
use crate::rules::recovery::tending::{Gain, Terms};
use crate::rules::recovery::{Activity, downtime};
use crate::rules::{Hint, Ruling, Table, refuse};

const SHORT_TERM_TAKES: Duration = Duration::MINUTE.times(5);
const KIT: &str = "healers-kit";
/// The Will save of a healer who gives short-term care in a fight.
const STEADY_DC: i32 = 18;

impl Treatment {
    /// Rolls the check, and says too whether it would have met the least DC.
    fn check(self, table: &mut Table, care: Care, part: Option<&Slug>) -> Ruling<(Check, bool)> {
        let bonus = self.bonus(table)?;
        let (patient, healer) = (table.figures(self.patient), self.medic.creature());
        let wound = part.and_then(|part| patient.creature.status.wound(part));
        let healer = healer.map(|id| table.figures(id));
        let difficulty = Difficulty::of(care, &patient, healer.as_ref(), wound);
        if !difficulty.changes.is_empty() || difficulty.eased > 0 {
            let eased = (difficulty.eased > 0)
                .then(|| (Slug::new("critical-healing-levels"), -difficulty.eased));
            table.log(
                self.patient,
                Fact::Nursed(Nursing::Difficulty(
                    difficulty.changes.iter().cloned().chain(eased).collect(),
                )),
            );
        }
        let dc = difficulty.dc(self.level);
        let checked = self.roll(table, bonus, dc)?;
        let sufficed = checked.roll.total() >= difficulty.dc(FactorLevel::default());
        Ok((checked, sufficed))
    }

    /// The die that the declared level earns. Level 0 earns none.
    fn die(self, sides: [u16; 3]) -> Option<Dice> {
        usize::from(self.level.get()).checked_sub(1).map(|index| Dice::d(sides[index]))
    }
}

impl FirstAidRules for TornAsunder {
    fn first_aid(&self, table: &mut Table, treatment: Treatment) -> Ruling {
        first_aid(table, treatment)
    }

    fn has_levels(&self) -> bool {
        true
    }
}

impl RecoveryRules for TornAsunder {
    fn care(
        &self,
        table: &mut Table,
        treatment: Treatment,
        wound: Option<&Slug>,
        anyway: bool,
    ) -> Ruling {
        if table.encounter.fight.is_none() {
            downtime::ensure_calm(table, anyway)?;
        }
        short_term(table, treatment, wound)
    }

    fn closes_by_hit_points(&self, figures: &Figures) -> bool {
        figures.rules.recovery == Recovery::Simple && !figures.creature.status.wounds.is_empty()
    }
}

impl NursingRules for TornAsunder {
    fn is_graded(&self) -> bool {
        true
    }

    fn kit(&self) -> Option<Slug> {
        Some(KIT.into())
    }

    fn terms(&self, patient: &Figures, healer: Option<&Figures>, level: FactorLevel) -> Terms {
        let dc = Difficulty::of(Care::LongTerm, patient, healer, None).dc(level);
        Terms { dc, bonus: 0, gain: Gain::Nights(u64::from(level.get()) + 1) }
    }
}

impl MendingRules for TornAsunder {
    fn care_for(
        &self,
        table: &mut Table,
        treatment: Treatment,
        wound: Option<&Slug>,
        anyway: bool,
    ) -> Ruling<bool> {
        let status = &table[treatment.patient].status;
        let is_ours = match wound {
            Some(part) => status.wound_on(part).is_some(),
            None => treatment.level != FactorLevel::default() && !status.wounds.is_empty(),
        };
        if is_ours {
            self.care(table, treatment, wound, anyway)?;
        }
        Ok(is_ours)
    }

    fn treat(&self, table: &mut Table, treatment: Treatment, part: &Slug) -> Ruling<bool> {
        let is_ours = table[treatment.patient].status.wound_on(part).is_some();
        if is_ours {
            treat_wound(table, treatment, part)?;
        }
        Ok(is_ours)
    }
}

fn first_aid(table: &mut Table, treatment: Treatment) -> Ruling {
    let patient = treatment.patient;
    heal_check::ensure_urgent(&table.figures(patient))?;
    let (checked, sufficed) = treatment.check(table, Care::FirstAid, None)?;
    if sufficed {
        health::staunch(table, patient);
    }
    if let Some(die) = treatment.die(CHART.first_aid).filter(|_| checked.passed) {
        let healed = table.roll(Some(treatment.roller()), Label::Healing, &die)?;
        let deficit = (-table.figures(patient).hp()).max(0);
        health::heal(table, patient, deficit + healed, Healer::Care);
    }
    Ok(())
}

/// Five minutes' work. If it names a wound and makes up for its blow, that wound is dressed.
fn short_term(table: &mut Table, treatment: Treatment, part: Option<&Slug>) -> Ruling {
    let (patient, now) = (treatment.patient, table.encounter.clock);
    if let Some(again) =
        table[patient].status.cared.map(|it| it + Duration::DAY).filter(|&it| now < it)
    {
        return refuse(format!(
            "{} has had care today: the next is on {again}",
            table[patient].name()
        ));
    }
    let part = part.map(|part| injured(table, patient, part)).transpose()?;
    let stranger = matches!(treatment.medic, Medic::Other(_));
    let bonus = treatment.bonus(table)?;
    let treatment = if stranger {
        Treatment { medic: Medic::Other(Some(bonus)), ..treatment }
    } else {
        treatment
    };
    if table.encounter.fight.is_some() {
        return begin_in_a_fight(table, treatment, part);
    }
    if let Some(healer) = treatment.medic.creature() {
        supplies::spend(table, healer, &KIT.into())?;
    }
    downtime::pass(table, SHORT_TERM_TAKES, Activity::Waiting)?;
    conclude(table, treatment, part)
}

/// The healer is `giving-care` for the five minutes, whose entry sees to the rest.
fn begin_in_a_fight(
    table: &mut Table,
    Treatment { patient, medic, level, .. }: Treatment,
    part: Option<Slug>,
) -> Ruling {
    let Some(healer) = medic.creature() else {
        return BY_ANOTHER.refuse("during a fight, the healer has to be in it");
    };
    if table.figures(patient).is_dying() {
        return Hint::Run("first-aid", "comes first")
            .refuse(format!("{} is not stable", table[patient].name()));
    }
    let name = Slug::new("giving-care");
    if table.figures(healer).is(&name) {
        return refuse(format!("{} is giving care already", table[healer].name()));
    }
    let is_steady = |table: &mut Table| {
        checks::check(table, healer, Label::Save, Test::Save(Save::Will), STEADY_DC)
    };
    if table.follow((&"distraction".into(), None), is_steady)? {
        supplies::spend(table, healer, &KIT.into())?;
        let (source, began) = (name.clone(), table.encounter.clock);
        let origin =
            Origin { source, from: Some(patient), level: level.into(), began, ..Origin::default() };
        let care = Ongoing { part, origin: Some(Box::new(origin)), ..Ongoing::named(name) };
        conditions::impose(table, healer, care, Some(SHORT_TERM_TAKES));
    }
    Ok(())
}

/// The check at the end of short-term care, and what comes of it.
pub(super) fn conclude(table: &mut Table, treatment: Treatment, part: Option<Slug>) -> Ruling {
    let patient = treatment.patient;
    if table[patient].status.dead {
        return Ok(());
    }
    table.status(patient).cared = Some(table.encounter.clock);
    let (checked, _) = treatment.check(table, Care::ShortTerm, None)?;
    if checked.roll.total() <= CHART.least_dc - CHART.step && !checked.passed {
        damage::deal(table, patient, Blow::exactly(1, "botched care"))?;
        bleeding::start(table, patient, Dice::d(4));
    }
    if let Some(part) = part.as_ref().filter(|_| checked.passed) {
        Ruleset::HARMS.iter().for_each(|it| it.dress(table, patient, part));
    }
    let Some(die) = treatment.die(CHART.short_term).filter(|_| checked.passed) else {
        return Ok(());
    };
    table.need(patient, Figure::Score(Ability::Con))?;
    let die = die.plus(table.figures(patient).modifier(Ability::Con));
    let healed = table.roll(Some(treatment.roller()), Label::Healing, &die)?.max(1);
    health::heal(table, patient, healed, Healer::Care);
    let wound = part.and_then(|part| table.status(patient).wound_mut(&part));
    if let Some(wound) = wound.filter(|it| healed >= it.blow && !it.care.dressed) {
        wound.care.dressed = true;
        let part = wound.part.clone();
        table.log(patient, Fact::Nursed(Nursing::Dressed { part: part.clone() }));
        shorten(table, patient, &part, |left| Duration(left.0 / 3));
    }
    Ok(())
}

/// Sets a bone or stitches a cut, which can be tried once and eases all later care.
fn treat_wound(table: &mut Table, treatment: Treatment, part: &Slug) -> Ruling {
    let patient = treatment.patient;
    let wound = wound(table, patient, part)?;
    if wound.care.treated.is_some() {
        return refuse(format!("the {} can be treated only once", wound.part.spoken()));
    }
    let trauma = difficulty::trauma(&table[patient], &wound);
    if let Some(healer) = treatment.medic.creature().map(|id| &table[id]) {
        let lacking =
            trauma.kits.iter().filter(|any| !any.iter().any(|it| healer.sheet.gear.contains(it)));
        let lacking = lacking.map(|any| any.iter().join(" or ")).join(", and ");
        if !lacking.is_empty() {
            let (trauma, healer) = (&trauma.name, healer.name());
            return Hint::Run("set gear=", "corrects that")
                .refuse(format!("for a {trauma}, {healer}'s gear needs {lacking}"));
        }
    }
    let passed = treatment.check(table, Care::Specific, Some(&wound.part))?.0.passed;
    if let Some(wound) = table.status(patient).wound_mut(&wound.part) {
        wound.care.treated = Some(passed);
    }
    if !passed {
        return Ok(());
    }
    table.log(patient, Fact::Nursed(Nursing::Treated { name: wound.part.clone() }));
    let days = treatment.medic.creature().map(|id| table.figures(id)).map_or(0, |healer| {
        healer.bonus_to(Stat::Expedite).value().saturating_mul(healer.modifier(Ability::Wis))
    });
    if days > 0 {
        let saved = Duration::DAY.times(days.unsigned_abs().into());
        shorten(table, patient, &wound.part, |left| Duration(left.0.saturating_sub(saved.0)));
    }
    Ok(())
}

/// The name under which this place's injury is kept, whichever rules dealt it.
pub(super) fn injured(table: &Table, id: CreatureId, part: &Slug) -> Ruling<Slug> {
    match wound(table, id, part) {
        Err(_) if table[id].injuries().any(|it| it.0 == part) => Ok(part.clone()),
        found => Ok(found?.part),
    }
}

pub(super) fn wound(table: &Table, id: CreatureId, part: &Slug) -> Ruling<Wound> {
    let missing = || format!("{}'s {} is not wounded", table[id].name(), part.spoken());
    Ok(table[id].status.wound_on(part).ok_or_else(missing)?.clone())
}

/// Changes the time that a wound has left, if it is one that heals by itself.
pub(super) fn shorten(
    table: &mut Table,
    id: CreatureId,
    part: &Slug,
    to: impl Fn(Duration) -> Duration,
) {
    let now = table.encounter.clock;
    if let Some(heals) = table.status(id).wound_mut(part).and_then(|it| it.heals.as_mut()) {
        *heals = now + Duration::ROUND.times(to(*heals - now).covering(Duration::ROUND).max(1));
        let heals = *heals;
        table.log(id, Fact::Nursed(Nursing::Hastened { part: part.clone(), heals }));
    }
}
