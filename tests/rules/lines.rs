//! Random command lines, built from the verbs' own signatures so that a new verb is covered too.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use woundbook::command::{Kind, quote, verbs};
use woundbook::dice::Generator;
use woundbook::model::{Creature, Encounter};
use woundbook::rules::engine::anatomy::Anatomy;
use woundbook::rules::systems::presets::OPTIONS;

/// A cast in which most rules have someone to apply to.
pub const CAST: &str = "add Ida hp=40 level=4 con=16 dex=14 ac=15 side=party melee=\"falchion +19/+14 (2d4+4/15-20)\"
    add Jory hp=25 side=party features=diehard
    add Goblin count=2
    add Wyrm hp=90 con=19 ac=12 body=draconic size=huge regeneration=3/acid dr=2/magic melee=\"bite +22 (2d6+5/17-20), 2 claws +20 (1d8)\"
    add Crawler hp=30 con=15 body=humanoid+eight-legged features=ferocity";

const NUMBERS: &str = "0|1|1|2|3|5|8|12|17|20|26|33|-1|-4";
const EXTREME_NUMBERS: &str = "1000000|-1000000|999999|2147483647|-2147483648|65536|255";
const DICE: &str = "1|3|7|15|40|1d6|2d8+3|1d4-1|-2|0";
const EXTREME_DICE: &str = "1000000|-1000000|1000d1000|1000d1000+1000000|1d1|0d6|1d0|999999999999";
const TIMES: &str = "1|2|5|1m|10m|1h|8h|1d|3w|never";
const EXTREME_TIMES: &str = "100y|36525d|0|101y|99999999999999999999";
const TEXTS: &str = "none|silver|5/-|fire:5|tail|second-head,fin|leg-a:arm|tail:small|undead|swarm|\
    diehard|crit|Ida|Goblin 1|7|torso|2 claws +9 (1d4+1/19-20)|longbow +12/+7 (1d8/x3)|é\u{301}字|";
const EXTREME_TEXTS: &str = "1000000/-|fire:1000000|heal:-1000000|\u{1b}[2J|*|,|\
    20 slams +1000000 (1000d1000+1000000/2-20/x10)|club -1000000 (1d2-1000000)";

pub struct Typist {
    generator: Generator,
    /// How often a value is one at or past the limits.
    extreme: f64,
}

impl Typist {
    pub fn new(seed: u64, extreme: f64) -> Self {
        Self { generator: Generator::seed_from_u64(seed), extreme }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.generator.random_bool(probability)
    }

    pub fn number(&mut self) -> i32 {
        self.among(NUMBERS, EXTREME_NUMBERS).parse().unwrap()
    }

    fn pick<T: ToString>(&mut self, choices: impl IntoIterator<Item = T>) -> String {
        let choices: Vec<_> = choices.into_iter().collect();
        choices.choose(&mut self.generator).map_or("none".into(), T::to_string)
    }

    fn among(&mut self, usual: &str, extreme: &str) -> String {
        let choices = if self.chance(self.extreme) { extreme } else { usual };
        self.pick(choices.split('|'))
    }

    /// Any verb but `undo` and `redo`, which need a history.
    pub fn line(&mut self, encounter: &Encounter) -> String {
        // Left to chance, a fight would seldom get past its first round.
        if self.chance(0.2) {
            return if encounter.fight.is_some() { "next" } else { "start" }.into();
        }
        let all: Vec<_> =
            verbs().filter(|verb| !["undo", "redo", "retract"].contains(&verb.name)).collect();
        let verb = *all.choose(&mut self.generator).unwrap();
        let mut named = None;
        let mut line = vec![verb.name.to_owned()];
        for word in verb.words {
            line.push(self.value(word.1, encounter, &mut named));
        }
        let options: Vec<_> = verb.all_options().collect();
        for (name, kind) in options.iter().map(|option| (option.0, option.1)) {
            let needed = ["total", "damage", "type"].contains(&name) && verb.words.len() == 1;
            let often = needed && options.len() < 20 || name == "hp" && verb.name == "add";
            if self.chance(if often { 0.9 } else { (2.0 / options.len() as f64).min(0.25) }) {
                // Thousands of copies would only make the rest of the run slow.
                let kind = if name == "count" { Kind::Among(|| vec!["2", "0"]) } else { kind };
                line.push(format!("{name}={}", self.value(kind, encounter, &mut named)));
            }
        }
        let flags: Vec<_> = verb.all_flags().collect();
        let probability = 0.7 / (flags.len() + 1) as f64;
        line.extend(flags.into_iter().filter(|_| self.chance(probability)).map(String::from));
        line.join(" ")
    }

    fn value<'a>(
        &mut self,
        kind: Kind,
        encounter: &'a Encounter,
        named: &mut Option<&'a Creature>,
    ) -> String {
        quote(&match kind {
            Kind::Creatures if self.chance(0.15) => self.pick(["party", "foes", "all", "gob*"]),
            Kind::Creature | Kind::Creatures => {
                *named = encounter.ids().choose(&mut self.generator).map(|&id| &encounter[id]);
                self.pick(named.map(Creature::name))
            }
            Kind::Number => self.number().to_string(),
            Kind::Dice | Kind::Rest => self.among(DICE, EXTREME_DICE),
            Kind::Time => self.among(TIMES, EXTREME_TIMES),
            Kind::Library => self.pick(["Goblin", "Troll", "Skeleton", "Ida", "Goblin 2", "Stray"]),
            Kind::Save => "lair".into(),
            Kind::Part => {
                let parts = named.iter().flat_map(|it| Anatomy::of(&it.sheet.body).parts);
                self.pick(parts.map(|part| part.name))
            }
            Kind::Condition => self.pick(encounter.rules.conditions()),
            Kind::SavingThrow => self.pick(["fort", "ref", "will"]),
            Kind::Weapon => self.pick([1, 1, 2]),
            Kind::Ongoing => {
                self.pick(named.iter().flat_map(|it| &it.status.ongoing).map(|it| &it.name))
            }
            Kind::OptionValue => self.pick(OPTIONS.iter().flat_map(|option| option.values)),
            Kind::Among(choices) | Kind::Power(choices) => self.pick(choices()),
            _ => self.among(TEXTS, EXTREME_TEXTS),
        })
        .to_string()
    }
}
