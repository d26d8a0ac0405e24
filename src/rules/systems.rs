//! Rule systems as presets, and the options that a GM can change within one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use strum::{VariantArray, VariantNames};

use super::Table;
use super::assets::asset;
use crate::model::{
    BleedingMethod, CalledShots, Criticals, Fact, Fumbles, Magic, Recovery, Ruleset, Slug, Switch,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    pub title: String,
    criticals: Criticals,
    called_shots: CalledShots,
    fumbles: Fumbles,
}

pub static SYSTEMS: LazyLock<BTreeMap<Slug, System>> = LazyLock::new(|| asset!("systems.ron"));

pub fn title(rules: &Ruleset) -> &str {
    SYSTEMS.get(&rules.system).map_or(&rules.system, |system| &system.title)
}

/// Changes the system's choices and nothing else: options and wounds stay.
pub fn adopt(table: &mut Table, name: &Slug, system: &System) {
    let rules = &mut table.encounter.rules;
    rules.system = name.clone();
    rules.criticals = system.criticals;
    rules.called_shots = system.called_shots;
    rules.fumbles = system.fumbles;
    table.announce(Fact::OptionSet { option: Slug::new("rules"), value: name.clone() });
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
    option!("bleeding", bleeding: BleedingMethod, "Wounds bleed hit points, Con, or not at all"),
    option!("called-shots", called_shots: CalledShots, "An attack can be aimed at a part, for a sure wound"),
    option!("fumbles", fumbles: Fumbles, "A natural 1 takes a DC 15 Dex check, or it is a fumble"),
    option!("recovery", recovery: Recovery, "Wounds take weeks, or close once their blow is healed"),
    option!("magic", magic: Magic, "A cure spell closes a wound first, or fills hit points first"),
    option!("armor-as-dr", armor_as_dr: Switch, "Worn armour reduces damage, and adds nothing to AC"),
    option!("wound-the-immune", wound_the_immune: Switch, "Those immune to criticals still take the wound"),
    option!("spell-crits", spell_crits: Switch, "Failing a Reflex save by 5, 10 or 15 costs 1 to 3 a die"),
    option!("trap-crits", trap_crits: Switch, "A natural 1 against a trap hurts more; a pit breaks bones"),
];

impl RuleOption {
    /// The index in `values` of the one in force.
    pub fn chosen(&self, rules: &Ruleset) -> usize {
        (self.get)(rules)
    }

    pub fn choose(&self, table: &mut Table, index: usize) {
        (self.set)(&mut table.encounter.rules, index);
        table.announce(Fact::OptionSet {
            option: self.name.into(),
            value: self.values[index].into(),
        });
    }
}
