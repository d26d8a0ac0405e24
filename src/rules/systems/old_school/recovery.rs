//! First aid, magic and daily healing, with the healing and herbalism proficiencies.

use super::{OldSchool, herbs, log, physic, roll_under, score};
use crate::dice::Dice;
use crate::model::{
    Ability, Creature, CreatureId, FactorLevel, Figure, Healer, Label, Medic, OldSchoolFact,
    Ongoing, Slug, Tending,
};
use crate::rules::combat::{bleeding, conditions, health};
use crate::rules::engine::Hint;
use crate::rules::recovery::heal_check::{self, Treatment};
use crate::rules::recovery::system::{FirstAidRules, RecoveryRules};
use crate::rules::recovery::{Activity, Stretch, needs, tending};
use crate::rules::{Ruling, Table, refuse};

/// Both proficiencies are checked at this much below their ability.
pub(super) const PROFICIENCY: i32 = -2;
/// What herbs add to a healing check.
const HERBS: i32 = 2;
const DEATHS_DOOR: &str = "at-deaths-door";

/// Who rolls a healing check, if the medic has the proficiency.
pub(super) fn proficient(table: &Table, patient: CreatureId, medic: Medic) -> Option<CreatureId> {
    match medic {
        Medic::Creature(id) => table[id].sheet.has("healing").then_some(id),
        Medic::Other(bonus) => bonus.map(|_| patient),
    }
}

pub(super) fn healing_check(table: &mut Table, roller: CreatureId, medic: Medic) -> Ruling<bool> {
    let skill = match medic {
        Medic::Other(bonus) => Figure::Score(Ability::Wis).usual() + bonus.unwrap_or(0),
        Medic::Creature(id) => {
            let wisdom = score(table, id, Ability::Wis)?.unwrap_or(0) + PROFICIENCY;
            wisdom + HERBS * herbs::spend(table, id, 1)
        }
    };
    roll_under(table, roller, Label::Check, None, skill)
}

/// For how many of these days the patient has a healer, or an herbalist with a dose to give.
fn days_nursed(table: &mut Table, id: CreatureId, days: i32) -> i32 {
    let Some(tending) = table[id].status.tending else { return 0 };
    let Some(medic) = tending.by.creature() else { return days };
    match table.encounter.creature(medic).filter(|it| table.figures(it.id).is_conscious()) {
        Some(healer) if healer.sheet.has("healing") => days,
        Some(_) => herbs::spend(table, medic, days),
        None => 0,
    }
}

/// A day's healing, alone and in a healer's care.
fn daily(activity: Activity, level: i32) -> (i32, i32) {
    match activity {
        Activity::BedRest => (2 * level, 3 * level),
        Activity::Resting => (level, 2 * level),
        Activity::Waiting => (0, 1),
    }
}

impl FirstAidRules for OldSchool {
    fn first_aid(&self, table: &mut Table, Treatment { patient, medic, .. }: Treatment) -> Ruling {
        heal_check::ensure_able(table, medic)?;
        let (figures, status) = (table.figures(patient), &table[patient].status);
        let (hp, hurt) = (figures.hp(), status.hp < figures.whole_hp());
        let slows = figures.is_sinking() && status.sickbed.bandaged.is_none();
        let healer = proficient(table, patient, medic).filter(|_| hurt && !status.sickbed.treated);
        let helps = slows || healer.is_some() || figures.is_bleeding() || status.sickbed.dirty;
        if status.dead || !helps {
            let why = match () {
                () if status.dead => "is dead",
                () if !hurt => "is not hurt",
                () if status.sickbed.treated => "has had a healer or magic since this battle began",
                () => {
                    "needs a healer with the healing proficiency: put `healing` in the healer's features"
                }
            };
            return refuse(format!("{} {why}", table[patient].name()));
        }
        bleeding::stop(table, patient);
        physic::clean(table, patient)?;
        if let Some(roller) = healer {
            table.status(patient).sickbed.treated = true;
            if healing_check(table, roller, medic)? {
                let amount = match hp {
                    ..0 => -hp,
                    _ if !table[patient].status.strikes.is_empty() => 1,
                    _ => table.roll(Some(roller), Label::Healing, &Dice::d(3))?,
                };
                table.status(patient).sickbed.bandaged = None;
                health::heal(table, patient, amount, Healer::Care);
                return Ok(());
            }
        }
        if slows {
            table.status(patient).sickbed.bandaged = Some(table.encounter.clock);
            log(table, patient, OldSchoolFact::Bandaged);
        }
        Ok(())
    }
}

impl RecoveryRules for OldSchool {
    fn care(&self, _: &mut Table, _: Treatment, _: Option<&Slug>, _: bool) -> Ruling {
        Hint::Run("first-aid", "is what a healer gives after a battle")
            .refuse("these rules have no short-term care")
    }

    fn has_care(&self) -> bool {
        false
    }

    fn is_nightly(&self) -> bool {
        false
    }

    fn rations(&self, healer: &Creature) -> bool {
        healer.sheet.has("herbalism") && !healer.sheet.has("healing")
    }

    /// Magic lifts one who is below 0 no further than to 1 hit point, and does not wake it.
    fn magic(&self, table: &mut Table, id: CreatureId, amount: i32) {
        let hp = table.figures(id).hp();
        let sickbed = &mut table.status(id).sickbed;
        (sickbed.treated, sickbed.bandaged) = (true, None);
        if hp < 0 && amount > 0 {
            conditions::impose(table, id, Ongoing::named(Slug::new(DEATHS_DOOR)), None);
            health::heal(table, id, 1 - hp, Healer::Magic);
        } else {
            health::heal(table, id, amount, Healer::Magic);
            conditions::lift(table, id, DEATHS_DOOR);
        }
    }

    /// Puts the patient in a proficient medic's care from day to day.
    fn tend(&self, table: &mut Table, Treatment { patient, medic: by, .. }: Treatment) -> Ruling {
        heal_check::ensure_able(table, by)?;
        if let Some(medic) = by.creature().map(|id| &table[id])
            && !medic.sheet.has("healing")
            && !medic.sheet.has("herbalism")
        {
            return refuse(format!("{} needs healing or herbalism in its features", medic.name()));
        }
        tending::arrange(table, patient, Tending { by, level: FactorLevel::default() });
        Ok(())
    }

    fn natural(&self, table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling {
        // A last night's sleep is worth a day on the road.
        let nights = i32::from(stretch.ends_with_night());
        for (activity, days) in [(stretch.activity, stretch.days()), (Activity::Resting, nights)] {
            let figures = table.figures(id);
            let missing = (figures.whole_hp() - table[id].status.hp).max(1);
            if days == 0 || !needs::lacks_hit_points(&figures) {
                continue;
            }
            let (alone, tended) = daily(activity, figures.level());
            let needed = days.min((missing + tended - 1) / tended);
            let nursed = days_nursed(table, id, needed);
            let amount = alone.saturating_mul(days - nursed).saturating_add(tended * nursed);
            table.assume(id, Figure::Level);
            let sickbed = &mut table.status(id).sickbed;
            (sickbed.treated, sickbed.dirty) = (false, false);
            health::heal(table, id, amount, Healer::Rest);
        }
        Ok(())
    }
}
