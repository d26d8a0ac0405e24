//! Rule systems as presets, and the options that a GM can change within one.

use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};

use super::old_school;
use crate::model::{
    AttackRoll, BleedingMethod, CalledShots, Criticals, Fact, Fumbles, Health, Magic, Recovery,
    Ruleset, Slug, Sparring, Switch,
};
use crate::rules::combat::changeover;
use crate::rules::engine::assets::rows;
use crate::rules::engine::{Ruling, Table, refuse};

/// Every choice and option, under a title.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    pub title: String,
    pub rules: Ruleset,
}

impl System {
    pub fn of(title: &str, rules: &Ruleset) -> Self {
        Self {
            title: title.to_owned(),
            rules: Ruleset { system: Slug::new(title), ..rules.clone() },
        }
    }
}

rows!(pub static SYSTEMS: System = "systems", |_, _| Ok(()));

pub fn title(rules: &Ruleset) -> &str {
    SYSTEMS.get(&rules.system).map_or(&rules.system, |system| &system.title)
}

/// Changes the rules and nothing else: every wound stays, whichever system dealt it.
pub fn adopt(table: &mut Table, name: &Slug, system: &System) -> Ruling {
    table.announce(Fact::OptionSet { option: Slug::new("rules"), value: name.clone() });
    enact(table, Ruleset { system: name.clone(), ..system.rules.clone() })
}

fn enact(table: &mut Table, rules: Ruleset) -> Ruling {
    if let Some(objection) = rules.objection() {
        return refuse(objection);
    }
    if rules.descends() != table.encounter.rules.descends() {
        old_school::initiative::mirror(&mut table.encounter);
    }
    let former = std::mem::replace(&mut table.encounter.rules, rules);
    table.encounter.ids().into_iter().for_each(|id| changeover::carry_over(table, id, &former));
    Ok(())
}

pub struct RuleOption {
    pub name: &'static str,
    pub doc: &'static str,
    pub values: &'static [&'static str],
    get: fn(&Ruleset) -> usize,
    set: fn(&mut Ruleset, usize),
}

macro_rules! option {
    ($name:literal, $field:ident: $choice:ty, $doc:literal) => {
        RuleOption {
            name: $name,
            doc: $doc,
            values: <$choice as VariantNames>::VARIANTS,
            get: |rules| rules.$field as usize,
            set: |rules, index| rules.$field = <$choice as VariantArray>::VARIANTS[index],
        }
    };
}

#[rustfmt::skip]
pub const OPTIONS: &[RuleOption] = &[
    option!("attack-roll", attack_roll: AttackRoll, "Against AC, open-ended, against a defence roll, or by THAC0"),
    option!("health", health: Health, "Hit points alone, with Wound Points, by part, or down to -10"),
    option!("criticals", criticals: Criticals, "Whose rules say what a critical does; plain only multiplies"),
    option!("fumbles", fumbles: Fumbles, "Whose rules follow a natural 1; on is Torn Asunder's"),
    option!("called-shots", called_shots: CalledShots, "Whose rules say what can be aimed at; on is Torn Asunder's"),
    option!("recovery", recovery: Recovery, "Wounds take weeks, close with their blow, or follow the health"),
    option!("bleeding", bleeding: BleedingMethod, "Wounds bleed hit points, Con, or not at all"),
    option!("magic", magic: Magic, "A cure spell closes a wound first, or fills hit points first"),
    option!("armor-as-dr", armor_as_dr: Switch, "Worn armour reduces damage, and adds nothing to AC"),
    option!("wound-the-immune", wound_the_immune: Switch, "Those immune to criticals still take the wound"),
    option!("spell-crits", spell_crits: Switch, "Failing a Reflex save by 5, 10 or 15 costs 1 to 3 a die"),
    option!("trap-crits", trap_crits: Switch, "A natural 1 against a trap hurts more; a pit breaks bones"),
    option!("high-lethality", high_lethality: Switch, "A critical costs hit points as well as Wound Points"),
    option!("near-threat", near_threat: Switch, "An open-ended roll in the weapon's own range adds a d05"),
    option!("last-gasp-saves", last_gasp_saves: Switch, "Past its hit points or Con, it holds on by Fortitude saves"),
    option!("sparring", sparring: Sparring, "With Wound Points, blows are pulled: full or medium contact, or touch"),
    option!("stacking", stacking: Switch, "Bonuses of one type add up"),
];

impl RuleOption {
    /// The index in `values` of the one in force.
    pub fn chosen(&self, rules: &Ruleset) -> usize {
        (self.get)(rules)
    }

    /// The rules with this value. Recovery follows from the other choices, so it gives way to them.
    fn applied(&self, rules: &Ruleset, index: usize) -> Ruleset {
        let mut rules = rules.clone();
        (self.set)(&mut rules, index);
        let recoveries = [rules.recovery]
            .into_iter()
            .chain(<Recovery as VariantArray>::VARIANTS.iter().copied());
        let mut others = recoveries.map(|recovery| Ruleset { recovery, ..rules.clone() });
        let fitting = others.find(|it| it.objection().is_none() && self.chosen(it) == index);
        fitting.unwrap_or(rules)
    }

    /// Why the other choices in force do not allow this value, if they do not.
    pub fn objection(&self, rules: &Ruleset, index: usize) -> Option<&'static str> {
        let chosen = self.applied(rules, index);
        chosen.objection().or(chosen.why_idle(self.name).filter(|_| index > 0))
    }

    pub fn choose(&self, table: &mut Table, index: usize) -> Ruling {
        let before = table.encounter.rules.clone();
        self.objection(&before, index).map_or(Ok(()), refuse)?;
        enact(table, self.applied(&before, index))?;
        for option in OPTIONS {
            let chosen = option.chosen(&table.encounter.rules);
            if option.name == self.name || chosen != option.chosen(&before) {
                let (option, value) = (option.name.into(), option.values[chosen].into());
                table.announce(Fact::OptionSet { option, value });
            }
        }
        Ok(())
    }
}
