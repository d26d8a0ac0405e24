//! What a fight has left: who is hurt, what the party spent, and what the beaten foes carry.

use std::collections::HashSet;

use itertools::{Either, Itertools};

use super::{bracketed, counted, spell_list, summary};
use crate::model::{self, Creature, Encounter, Event, Fact, Out, Side, Slug, Wielded};
use crate::rules::combat::powers::{class_features, items};
use crate::rules::combat::repertoire;
use crate::rules::engine::catalog::{Category, Taken};
use crate::rules::figures::Figures;

/// No list names more than so many creatures.
const MOST_NAMED: usize = 12;

/// The lines of a stat block that say what its owner has.
const GEAR_LABELS: [&str; 6] =
    ["Combat Gear", "Other Gear", "Gear", "Equipment", "Possessions", "Treasure"];

/// Each line has a label. `steps` are the fight's, oldest first.
pub fn lines(encounter: &Encounter, steps: &[Vec<Event>]) -> Vec<(&'static str, String)> {
    let or = |text: String, none: &str| if text.is_empty() { none.into() } else { text };
    let mut lines =
        vec![("Hurt", or(hurt(encounter), "nobody")), ("Spent", or(spent(steps), "nothing"))];
    let labels = ["Gear"].into_iter().chain(std::iter::repeat(""));
    lines.extend(labels.zip(gear(encounter, steps)));
    lines
}

fn some_of(mut all: impl Iterator<Item = String>) -> Vec<String> {
    let mut named = all.by_ref().take(MOST_NAMED).collect_vec();
    named.extend(Some(all.count()).filter(|&it| it > 0).map(|it| format!("and {it} more")));
    named
}

/// `Olivia 23/44 (bleed, wound) · Wren 14/27`.
fn hurt(encounter: &Encounter) -> String {
    let told = |creature: &Creature| {
        let figures = Figures::of(creature, &encounter.rules);
        let status = &creature.status;
        let is_hurt = figures.is_hurt()
            || figures.is_bleeding()
            || creature.is_wounded()
            || status.dead
            || status.is_weakened()
            || !status.afflictions.is_empty();
        let hp = format!("{} {}/{}", creature.name(), figures.hp(), figures.max_hp().value());
        let weakened = status.is_weakened().then(|| "weakened".into());
        let badges = summary::badges(encounter, &figures).into_iter();
        let harms = badges.filter(|it| !is_help(it)).chain(weakened).collect_vec();
        let is_bespelled = harms.iter().any(|it| Category::Spell.has(it));
        (is_hurt || is_bespelled).then(|| bracketed(hp, harms))
    };
    some_of(encounter.creatures.iter().filter(|it| it.in_party()).filter_map(told)).join(" · ")
}

/// Whether a word of status is a buff, or a spell that its caster keeps going.
fn is_help(word: &str) -> bool {
    let is_kind = Category::Spell.get(word).is_some_and(|it| it.1.harmless || it.1.lingers);
    is_kind || Category::Modifier.has(word)
}

fn is_own_feature(name: &str) -> bool {
    let taken = class_features::modifier(name).and_then(|it| it.1.taken);
    matches!(taken, Some(Taken::OnItself | Taken::AgainstFoe)) && name != "favored-enemy"
}

/// `Anselm: bless, cure light wounds x2 · Wren: fireball`.
fn spent(steps: &[Vec<Event>]) -> String {
    fn use_in(event: &Event) -> Option<(&str, &Slug)> {
        let name = match &event.what {
            Fact::Used { name, secret: false } => name,
            // A rage or a smite is logged only as what its user comes under.
            Fact::Gained { name, .. } if is_own_feature(name) => name,
            _ => return None,
        };
        // A potion has no user but the one who drinks it.
        let user = event.who.as_ref().or(event.whom.as_ref())?;
        let is_free = repertoire::is_common(name)
            || Category::Spell.get(name).is_some_and(|it| it.1.level == 0);
        (user.side == Side::Party && !is_free).then_some((&*user.name, name))
    }
    // A spell is logged once for each of its targets.
    let uses = steps.iter().flat_map(|it| it.iter().filter_map(use_in).unique()).collect_vec();
    let counts = uses.iter().counts();
    let told = uses.iter().map(|it| it.0).unique().map(|user| {
        let own = uses.iter().filter(|it| it.0 == user).unique();
        format!("{user}: {}", own.map(|it| counted(it.1.spoken(), counts[it])).format(", "))
    });
    some_of(told).join(" · ")
}

/// A line for each kind of foe that is left on the field: `Goblin x4: short sword, short bow`.
fn gear(encounter: &Encounter, steps: &[Vec<Event>]) -> Vec<String> {
    // Those who fell in an earlier fight have been searched already.
    let is_news = |it: &&Event| !matches!(it.what, Fact::Ended { .. } | Fact::Remarked(_));
    let mentioned =
        steps.iter().flatten().filter(is_news).flat_map(|it| it.who.iter().chain(&it.whom));
    let fought: HashSet<_> = mentioned.map(|it| it.id).collect();
    let is_beaten = |it: &&Creature| {
        let is_down = it.status.dead || Figures::of(it, &encounter.rules).is("helpless");
        let is_here = it.status.out.map_or(is_down, |it| it == Out::Surrendered);
        !it.in_party() && it.status.summoned.is_none() && is_here && fought.contains(&it.id)
    };
    let beaten = encounter.creatures.iter().filter(is_beaten);
    let spent = steps.iter().flatten().filter_map(|it| match &it.what {
        Fact::Spent { name, .. } => Some((it.who.as_ref()?.id, name)),
        _ => None,
    });
    let spent = spent.unique().into_group_map();
    let spent_by = |it: &Creature| spent.get(&it.id).map_or(&[][..], Vec::as_slice);
    let kinds = beaten.map(|it| (model::stem(it.name()), belongings(it, spent_by(it))));
    let kinds = kinds.filter(|it| !it.1.is_empty()).collect_vec();
    let counts = kinds.iter().counts();
    let told = |it: &(&str, String)| {
        format!("{}: {}", counted(model::short_name(it.0).into(), counts[it]), it.1)
    };
    some_of(kinds.iter().unique().map(told))
}

/// The label and the rest, if this part of a block lists something that its owner has.
fn labelled(part: &str) -> Option<(&str, &str)> {
    let (label, rest) =
        GEAR_LABELS.into_iter().find_map(|it| Some((it, part.trim().strip_prefix(it)?)))?;
    // A web page may lose the space after a label. After one word, that could be a longer word.
    let is_label = label.contains(' ') || !rest.starts_with(char::is_alphabetic);
    Some((label, rest.trim_start_matches([' ', ':'])))
        .filter(|it| is_label && !matches!(it.1, "" | "none"))
}

/// As its block prints them, or else as far as the rules know them.
fn belongings(Creature { sheet, status, .. }: &Creature, spent: &[&Slug]) -> String {
    let parts = sheet.text.lines().flat_map(|line| line.split("; ")).filter_map(labelled);
    let (treasure, printed): (Vec<_>, Vec<_>) = parts.partition_map(|(label, what)| match label {
        "Treasure" => Either::Left(format!("treasure: {what}")),
        _ => Either::Right(what.to_owned()),
    });
    let weapons = sheet.attacks.iter().filter(|it| !matches!(it.wielded, Wielded::Natural(_)));
    let weapons = weapons.filter(|it| !it.guessed && !it.touch).map(|it| it.name.clone());
    let known = weapons
        .chain(sheet.gear.iter().map(Slug::spoken))
        .chain(sheet.carried.iter().filter(|it| it.count > 0).map(spell_list::carried));
    // The block's words still list what it has drunk, read or thrown in the fight.
    let drunk = spent.iter().filter_map(|&name| Some((name, items::left(sheet, name)? as i32)));
    let thrown =
        status.supplies.iter().filter(|it| sheet.supplies.get(it.0).is_some_and(|had| had != it.1));
    let used = drunk.chain(thrown.map(|(name, &left)| (name, left))).collect_vec();
    let as_left = |item: &str| match used.iter().find(|it| is_printed_as(it.0, item)) {
        Some((_, 0)) => None,
        Some((name, left)) => Some(format!("{} ({left} left)", name.spoken())),
        None => Some(item.to_owned()),
    };
    let own = match printed.is_empty() {
        true => known.unique().collect_vec(),
        false => printed.iter().flat_map(|it| listed(it)).filter_map(as_left).collect(),
    };
    own.into_iter().chain(treasure).join(", ")
}

/// The items of a list, whose brackets may have commas of their own.
fn listed(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let items = list.split(move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    items.map(str::trim)
}

/// Whether `potions of fly (2)` is the item `potion-of-fly`.
fn is_printed_as(name: &str, item: &str) -> bool {
    let item = Slug::new(item);
    name.split('-')
        .all(|word| item.split('-').any(|it| it == word || it.strip_suffix('s') == Some(word)))
}
