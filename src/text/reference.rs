//! The reference inside the program, generated from the assets that the rules run on.

use std::ptr;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::effects::{circumstance, instants, lasting};
use super::names::test_name;
use super::{capitalized, nursing, systems};
use crate::model::{Creature, Encounter, Instant, Metamagic, Slug, Test};
use crate::rules::combat::attack::fumbles::Mishap;
use crate::rules::combat::{botched_saves, experience, templates};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::attack_notation::notation;
use crate::rules::engine::catalog::{self, AFFLICTIONS, Category, Definition};
use crate::rules::engine::spellbook::{self, Spellbook};
use crate::rules::figures::Figures;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Article {
    /// As it is typed in a command.
    pub name: String,
    pub kind: &'static str,
    /// Paragraphs, not yet wrapped.
    pub lines: Vec<String>,
}

/// An entry of the catalog, whose row is parsed and worded only when its article is first wanted.
struct Defined {
    name: &'static str,
    category: Category,
    /// It is one of the GM's spells, which are too many to be listed with the rules.
    is_imported: bool,
    article: OnceLock<Article>,
}

impl Defined {
    fn kind(&self) -> &'static str {
        if self.category == Category::Aftermath { Category::Condition } else { self.category }
            .into()
    }

    fn article(&self) -> &Article {
        self.article.get_or_init(|| {
            let it = self.category.get(self.name).map_or(Definition::unknown(), |it| it.1);
            let note = Some(it.note.clone()).filter(|note| !note.is_empty());
            let lines = match self.category {
                // A list has room for only the first lines, and the note says most in them.
                Category::Spell => {
                    let text = spellbook::current().map_or(&[][..], |it| it.text(self.name));
                    let note = note.filter(|_| !self.is_imported);
                    let own = (!self.is_imported).then(|| definition(it)).into_iter().flatten();
                    chain!([rank(self.name, it)], note, own, text.iter().cloned()).collect()
                }
                _ => chain!(definition(it), note).collect(),
            };
            article(self.name, self.kind(), lines)
        })
    }
}

/// Every entry of the catalog. It is listed again once the GM has imported spells.
fn defined() -> &'static [Defined] {
    type Listed = (Option<&'static Spellbook>, &'static [Defined]);
    static LISTED: Mutex<Option<Listed>> = Mutex::new(None);
    let (mut listed, book) =
        (LISTED.lock().unwrap_or_else(PoisonError::into_inner), spellbook::current());
    listed.take_if(|it| it.0.map(ptr::from_ref) != book.map(ptr::from_ref));
    let list = || {
        let all = Category::VARIANTS.iter().flat_map(|&category| {
            let own = category.own_names();
            category.names().into_iter().map(move |name| {
                let is_imported = own.binary_search(&name).is_err();
                Defined { name, category, is_imported, article: OnceLock::new() }
            })
        });
        (book, &*all.collect_vec().leak())
    };
    listed.get_or_insert_with(list).1
}

static OTHERS: LazyLock<Vec<Article>> = LazyLock::new(|| {
    let afflictions =
        AFFLICTIONS.iter().map(|(name, it)| article(name, it.kind.into(), nursing::course(it)));
    let systems = systems::ALL.iter().flat_map(|it| it.articles());
    let templates =
        templates::all().map(|(name, it)| article(name, "template", super::templates::lines(it)));
    let metamagics = <Metamagic as strum::VariantNames>::VARIANTS
        .iter()
        .flat_map(|it| it.parse().map(metamagic));
    afflictions.chain(templates).chain(systems).chain(tables()).chain(metamagics).collect()
});

/// All but those of the GM's imported spells, each of which is a file to read.
pub fn articles() -> Vec<&'static Article> {
    let defined = defined().iter().filter(|it| !it.is_imported).map(Defined::article);
    defined.chain(OTHERS.iter()).collect()
}

/// The articles whose name and kind are wanted.
pub fn matching(
    is_wanted: impl Fn(&str, &str) -> bool + Copy,
) -> impl Iterator<Item = &'static Article> {
    let defined = defined().iter().filter(move |it| is_wanted(it.name, it.kind()));
    let others = std::iter::once(&OTHERS).flat_map(|it| it.iter());
    defined.map(Defined::article).chain(others.filter(move |it| is_wanted(&it.name, it.kind)))
}

/// The article of this name, of one of these kinds if any are given.
pub fn find(name: &str, kinds: &[&str]) -> Option<&'static Article> {
    matching(|own, kind| own == name && (kinds.is_empty() || kinds.contains(&kind))).next()
}

/// The table of wounds for one column of the creature's grid, where the rules in force have one.
pub fn for_part(
    encounter: &Encounter,
    creature: &Creature,
    part: &str,
) -> Option<&'static Article> {
    let entry = Anatomy::of(&creature.sheet.body).part(part)?.entry();
    find(&entry, &["wound"]).filter(|_| encounter.rules.criticals().goes_by_margin())
}

/// The articles that bear on this creature now, the most pressing first.
pub fn about(encounter: &Encounter, creature: &Creature) -> Vec<&'static Article> {
    let (sheet, status) = (&*creature.sheet, &creature.status);

    let wounds = systems::ALL.iter().flat_map(|it| it.about(creature));
    let wounds = wounds.map(|name| find(&name, &["wound", "table"]));
    let figures = Figures::of(creature, &encounter.rules);
    let conditions = figures.conditions().map(|name| find(name, &["condition", "modifier"]));
    let traits = sheet.traits().map(|name| find(name, &["trait", "feat", "ability", "template"]));
    let wielded = sheet.attacks.iter().flat_map(|attack| catalog::of_attack(sheet, attack));
    let wielded = wielded.map(|(name, _)| find(name, &["weapon", "feat"]));
    let gear = sheet.gear.iter().map(|name| find(name, &["armour", "item"]));
    let bodies = chain!([&sheet.body.profile], &sheet.body.lower).map(|name| find(name, &["body"]));
    let afflictions = status.afflictions.iter().map(|it| find(&it.name, &["poison", "disease"]));
    let worn = status.prosthetics.values().map(|name| find(name, &["prosthetic"]));
    let all = chain!(wounds, afflictions, worn, conditions, traits, wielded, gear, bodies);
    all.flatten().unique_by(|it| (&it.name, it.kind)).collect()
}

pub(super) fn article(name: &str, kind: &'static str, lines: Vec<String>) -> Article {
    let lines = lines.iter().map(|line| capitalized(line)).collect();
    Article { name: name.to_owned(), kind, lines }
}

/// Under the name of its feat.
fn metamagic(kind: Metamagic) -> Article {
    use Metamagic::*;
    let (feat, does) = match kind {
        Empowered => ("empower", "half as much again of what its dice give"),
        Enlarged => ("enlarge", "twice the range, which is yours to judge"),
        Extended => ("extend", "it lasts twice as long"),
        Heightened => ("heighten", "a spell of a higher level: give its DC, as in dc18"),
        Intensified => ("intensified", "its damage dice go on rising for five more caster levels"),
        Maximized => ("maximize", "its dice give their most"),
        Quickened => ("quicken", "it is cast as a swift action, which does not provoke"),
        Silent => ("silent", "it needs no words"),
        Still => ("still", "it needs no gestures"),
        Widened => ("widen", "twice the area, and who is in it is yours to say"),
    };
    let how =
        format!("type `{kind}` after the spell's name, or in a command `cast {kind}-fireball`");
    article(&format!("{feat}-spell"), "metamagic", vec![does.into(), how])
}

/// A spell's school and level.
fn rank(name: &str, spell: &Definition) -> String {
    let school = catalog::school(name).map(|it| format!("{it}, ")).unwrap_or_default();
    format!("{school}level {}", spell.level)
}

fn definition(it: &Definition) -> Vec<String> {
    let led = |lead, effects: &[Instant]| {
        (!effects.is_empty()).then(|| format!("{lead}: {}", instants(effects)))
    };
    let listed = |lead, names: &[Slug]| {
        (!names.is_empty()).then(|| format!("{lead} {}", names.iter().join(", ")))
    };
    let picks = Slug::new(it.picks.into()).spoken();
    let facts = [
        it.like.as_ref().map(|like| format!("see also {like}")),
        led(if it.level > 0 { "each target" } else { "used on a creature" }, &it.used),
        led("when it ends", &it.ends),
        led("`treat`", &it.treated),
        it.takes.map(|time| format!("takes {time}")),
        it.attack.as_ref().map(|attack| format!("attacks as {}", notation(attack))),
        it.chosen.then(|| "taken for one weapon, whose name follows the feat's".into()),
        it.stacks.then(|| "each repeat counts in full".into()),
        it.daily.map(|uses| format!("{uses} a day")),
        it.recharge.as_ref().map(|wait| format!("recharges in {wait}")),
        it.lasts.as_ref().map(|time| format!("lasts {time}")),
        it.save.map(|save| format!("{} save", test_name(Test::Save(save)))),
        it.sr.then(|| "spell resistance applies".into()),
        it.by.as_ref().map(|by| format!("for its user only if {}", circumstance(by))),
        listed("needs", &it.tactic.needs),
        it.tactic.gains.as_ref().map(|name| format!("its user is {name}")),
        it.rerolls.map(|save| format!("rolls a failed {} save again", test_name(Test::Save(save)))),
        it.only.as_ref().map(|only| format!("only if {}", circumstance(only))),
        it.shots.as_ref().map(|shots| format!("{shots} of them, dealt out in turn")),
        it.hit_dice.as_ref().map(|dice| format!("up to {dice} Hit Dice in all, {picks}")),
        it.hit_points.as_ref().map(|hp| format!("up to {hp} hit points in all, {picks}")),
        it.weapon.as_ref().map(|kind| format!("on one attack: {}", circumstance(kind))),
        it.most.as_ref().map(|most| format!("on up to {most} creatures")),
        it.as_one.then(|| "if it breaks for one, it ends for all".into()),
        it.points.as_ref().map(|points| format!("points: {points}")),
        it.condition.as_ref().map(ToString::to_string),
        listed("one of", &it.choices),
        listed("cancels", &it.counters),
        led("each later `use`", &it.again),
        it.replaces.as_ref().map(|name| format!("replaces {name}")),
        listed("repeats escalate through", &it.ladder),
        listed("bonuses and immunities know it as", &it.tags),
    ];
    it.effects.iter().map(lasting).chain(facts.into_iter().flatten()).collect()
}

pub(super) fn table(name: &str, lead: String, rows: impl IntoIterator<Item = String>) -> Article {
    article(name, "table", std::iter::once(lead).chain(rows).collect())
}

fn tables() -> [Article; 3] {
    let botches = &*botched_saves::CHART;
    let steps =
        (1..=botches.most_steps).map(|n| format!("failed by {}: {n} more a die", n * botches.step));
    let worths = experience::ratings().map(|(rating, worth)| format!("CR {rating}: {worth}"));
    let falls =
        botches.falls.iter().zip(1..).map(|(effects, n)| format!("{n}: {}", instants(effects)));
    let traps = format!(
        "An option. A natural 1 on the Reflex save costs half as much again. In a pit it costs {} more, \
         and a second failed save rolls:",
        botches.pit
    );
    [
        table("experience", "What a foe is worth, by its challenge rating".into(), worths),
        table("spell-crits", "An option, for a Reflex save against a spell's damage".into(), steps),
        table("trap-crits", traps, falls),
    ]
}

/// A table of fumbles, by the face of its die.
pub(super) fn mishaps(name: &str, mishaps: Vec<&Mishap>) -> Article {
    let line = |(face, (what, effects)): (usize, &Mishap)| match &effects[..] {
        [] => format!("{face}: {what}"),
        _ => format!("{face}: {what} ({})", instants(effects)),
    };
    article(name, "table", (1..).zip(mishaps).map(line).collect())
}
