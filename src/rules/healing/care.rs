//! The Heal checks that are made on the spot: first aid, short-term care and specific treatment.

use itertools::Itertools;

use super::difficulty::{self, CHART, Care, Difficulty};
use super::{note, supplies};
use crate::dice::Dice;
use crate::model::{
    Ability, CreatureId, Duration, Fact, FactorLevel, Figure, Healer, Label, Medic, Nursing, Skill,
    Slug, Stat, Test, Who, Wound,
};
use crate::rules::downtime::{self, Activity};
use crate::rules::figures::Figures;
use crate::rules::pathfinder::checks::{self, Checked};
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::pathfinder::health;
use crate::rules::torn_asunder::bleeding;
use crate::rules::{Ruling, Table, refuse};

pub(super) const HEAL: Test = Test::Skill(Skill::Heal);
const SHORT_TERM_TAKES: Duration = Duration::MINUTE.times(5);

/// One healer at work on one patient.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub patient: CreatureId,
    pub medic: Medic,
    pub level: FactorLevel,
}

impl Attempt {
    /// Whose dice they are. A stranger's are rolled as the patient's.
    pub(super) fn roller(self) -> CreatureId {
        self.medic.creature().unwrap_or(self.patient)
    }

    /// The healer's Heal bonus, which may take a question.
    pub(super) fn bonus(self, table: &mut Table) -> Ruling<i32> {
        if table[self.patient].status.dead {
            return refuse(format!("{} is dead", table[self.patient].name()));
        }
        self.skill(table)
    }

    fn skill(self, table: &mut Table) -> Ruling<i32> {
        skill(table, self.patient, self.medic)
    }

    /// A plain Heal check, whatever state the patient is in.
    pub fn meets(self, table: &mut Table, modifier: i32, dc: i32) -> Ruling<bool> {
        let bonus = self.skill(table)? + modifier;
        Ok(self.roll(table, bonus, dc)?.passed)
    }

    fn roll(self, table: &mut Table, bonus: i32, dc: i32) -> Ruling<Checked> {
        let checked = checks::check_with(table, self.roller(), Label::Check, HEAL, bonus, dc)?;
        let patient = self.medic.creature().map(|_| Who::from(&table[self.patient]));
        if let Some(check) =
            table.events.last_mut().filter(|it| matches!(it.what, Fact::Checked { .. }))
        {
            check.whom = patient;
        }
        Ok(checked)
    }

    /// Rolls the check, and says too whether it would have met the least DC.
    fn check(self, table: &mut Table, care: Care, part: Option<&Slug>) -> Ruling<(Checked, bool)> {
        let bonus = self.bonus(table)?;
        let (patient, healer) = (table.figures(self.patient), self.medic.creature());
        let wound = part.and_then(|part| patient.creature.status.wound(part));
        let healer = healer.map(|id| table.figures(id));
        let difficulty = Difficulty::of(care, &patient, healer.as_ref(), wound);
        if let Some(reasons) = Some(difficulty.reasons()).filter(|it| !it.is_empty()) {
            note(table, self.patient, Nursing::Difficulty(reasons));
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

/// The Heal bonus of a healer who is fit to use it, which may take a question.
pub fn skill(table: &mut Table, patient: CreatureId, medic: Medic) -> Ruling<i32> {
    ensure_able(table, medic)?;
    match medic {
        Medic::Other(Some(bonus)) => Ok(bonus),
        Medic::Other(None) => table.ask_once(patient, "The healer", Figure::Skill(Skill::Heal)),
        Medic::Creature(id) => checks::bonus(table, id, HEAL),
    }
}

pub fn ensure_able(table: &Table, medic: Medic) -> Ruling {
    match medic.creature().map(|id| table.figures(id)).filter(|it| !it.is_conscious()) {
        Some(it) => {
            refuse(format!("{} is {}: name a healer with by=", it.creature.name(), it.state()))
        }
        None => Ok(()),
    }
}

/// Refuses first aid where there is nothing for it to stop.
pub fn ensure_urgent(patient: &Figures) -> Ruling {
    let in_need = patient.is_sinking()
        || patient.is("shock")
        || bleeding::is_bleeding(patient)
        || patient.creature.status.chart.sequels().any(|(_, it)| it.toll().is_some());
    match patient.creature.name() {
        name if patient.creature.status.dead => refuse(format!("{name} is dead")),
        name if !in_need => refuse(format!("{name} is not dying, bleeding or in shock")),
        _ => Ok(()),
    }
}

pub fn first_aid(table: &mut Table, attempt: Attempt) -> Ruling {
    let patient = attempt.patient;
    ensure_urgent(&table.figures(patient))?;
    let (checked, sufficed) = attempt.check(table, Care::FirstAid, None)?;
    if sufficed {
        health::staunch(table, patient);
    }
    if let Some(die) = attempt.die(CHART.first_aid).filter(|_| checked.passed) {
        let healed = table.roll(Some(attempt.roller()), Label::Healing, &die)?;
        let deficit = (-table.figures(patient).hp()).max(0);
        health::heal(table, patient, deficit + healed, Healer::Care);
    }
    Ok(())
}

/// Five minutes' work. If it names a wound and makes up for its blow, that wound is dressed.
pub fn short_term(table: &mut Table, attempt: Attempt, part: Option<&Slug>) -> Ruling {
    let (patient, now) = (attempt.patient, table.encounter.clock);
    if let Some(again) =
        table[patient].status.cared.map(|it| it + Duration::DAY).filter(|&it| now < it)
    {
        return refuse(format!(
            "{} has had care today: the next is on {again}",
            table[patient].name()
        ));
    }
    let part = part.map(|part| wound(table, patient, part)).transpose()?.map(|it| it.part);
    let stranger = matches!(attempt.medic, Medic::Other(_));
    let bonus = attempt.bonus(table)?;
    let attempt =
        if stranger { Attempt { medic: Medic::Other(Some(bonus)), ..attempt } } else { attempt };
    if let Some(healer) = attempt.medic.creature() {
        supplies::spend(table, healer, &Slug::new("healers-kit"))?;
    }
    downtime::pass(table, SHORT_TERM_TAKES, Activity::Waiting)?;
    if table[patient].status.dead {
        return Ok(());
    }
    table.status(patient).cared = Some(table.encounter.clock);
    let (checked, _) = attempt.check(table, Care::ShortTerm, None)?;
    if checked.roll.total() <= CHART.least_dc - CHART.step && !checked.passed {
        damage::deal(table, patient, Blow::exactly(1, "botched care"))?;
        bleeding::start(table, patient, Dice::d(4));
    }
    let Some(die) = attempt.die(CHART.short_term).filter(|_| checked.passed) else { return Ok(()) };
    table.need(patient, Figure::Score(Ability::Con))?;
    let die = die.plus(table.figures(patient).modifier(Ability::Con));
    let healed = table.roll(Some(attempt.roller()), Label::Healing, &die)?.max(1);
    health::heal(table, patient, healed, Healer::Care);
    let wound = part.and_then(|part| table.status(patient).wound_mut(&part));
    if let Some(wound) = wound.filter(|it| healed >= it.blow && !it.care.dressed) {
        wound.care.dressed = true;
        let part = wound.part.clone();
        note(table, patient, Nursing::Dressed { part: part.clone() });
        shorten(table, patient, &part, |left| Duration(left.0 / 3));
    }
    Ok(())
}

/// Sets a bone or stitches a cut, which can be tried once and eases all later care.
pub fn treat_wound(table: &mut Table, attempt: Attempt, part: &Slug) -> Ruling {
    let patient = attempt.patient;
    let wound = wound(table, patient, part)?;
    if wound.care.treated.is_some() {
        return refuse(format!("the {} can be treated only once", wound.part.spoken()));
    }
    let trauma = difficulty::trauma(&table[patient], &wound);
    if let Some(healer) = attempt.medic.creature().map(|id| &table[id]) {
        let lacking =
            trauma.kits.iter().filter(|any| !any.iter().any(|it| healer.sheet.gear.contains(it)));
        let lacking = lacking.map(|any| any.iter().join(" or ")).join(", and ");
        if !lacking.is_empty() {
            let (trauma, healer) = (&trauma.name, healer.name());
            return refuse(format!(
                "for a {trauma}, {healer}'s gear needs {lacking}: see `set NAME gear=`"
            ));
        }
    }
    let passed = attempt.check(table, Care::Specific, Some(&wound.part))?.0.passed;
    if let Some(wound) = table.status(patient).wound_mut(&wound.part) {
        wound.care.treated = Some(passed);
    }
    if !passed {
        return Ok(());
    }
    note(table, patient, Nursing::Treated { name: wound.part.clone() });
    let days = attempt.medic.creature().map(|id| table.figures(id)).map_or(0, |healer| {
        healer.bonus_to(Stat::Expedite).value().saturating_mul(healer.modifier(Ability::Wis))
    });
    if days > 0 {
        let saved = Duration::DAY.times(days.unsigned_abs().into());
        shorten(table, patient, &wound.part, |left| Duration(left.0.saturating_sub(saved.0)));
    }
    Ok(())
}

/// A check against the affliction's own DC, which helps with the next save.
pub fn treat_affliction(table: &mut Table, attempt: Attempt, index: usize) -> Ruling {
    let (patient, bonus) = (attempt.patient, attempt.bonus(table)?);
    let affliction = &table[patient].status.afflictions[index];
    let (name, dc) = (affliction.name.clone(), affliction.malady.dc);
    if checks::check_with(table, attempt.roller(), Label::Check, HEAL, bonus, dc)?.passed {
        table.status(patient).afflictions[index].treated = true;
        note(table, patient, Nursing::Treated { name });
    }
    Ok(())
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
        note(table, id, Nursing::Hastened { part: part.clone(), heals });
    }
}
