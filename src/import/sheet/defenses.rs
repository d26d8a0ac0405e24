//! Damage reduction, immunities, resistances and healing, under their labels or among qualities.

use itertools::Itertools;

use crate::import::specials::as_tag;
use crate::import::stat_block::lists::{self, around_parenthesis, items};
use crate::import::stat_block::{BlockLabel, SpecialAbility, StatBlock, figure};
use crate::import::text::excerpt;
use crate::model::{DamageType, Defenses, Reduction, Regeneration, Slug};

/// A limit for malformed input: no real creature has so many.
const MOST_REDUCTIONS: usize = 20;

/// What the defence lines and the lists of abilities hold.
#[derive(Default)]
pub struct Abilities {
    pub defenses: Defenses,
    /// Every listed ability that is no defence.
    pub features: Vec<Slug>,
    pub doubts: Vec<String>,
}

pub fn read(block: &StatBlock) -> Abilities {
    let mut read = Abilities::default();
    let text = |label| block.text(label).to_lowercase();
    read.reductions(&text(BlockLabel::Dr));
    read.defenses.immune = immunities(&text(BlockLabel::Immune));
    read.defenses.protection = protection(&text(BlockLabel::Immune)).collect();
    let pools = &read.defenses.protection;
    read.defenses.immune.retain(|it| it.parse().ok().is_none_or(|it| !pools.contains_key(&it)));
    let has_heading = |it: &SpecialAbility| it.name.eq_ignore_ascii_case("immunity to magic");
    read.defenses.immune.extend(block.specials.iter().any(has_heading).then(|| "magic".into()));
    read.resistances(&text(BlockLabel::Resist));
    for weakness in items(&text(BlockLabel::Weaknesses)) {
        let is_bare = words(weakness).all(|w| ["to", "and"].contains(&w) || is_damage_type(w));
        if is_bare || weakness.contains("vulnerab") {
            read.vulnerabilities(weakness);
        }
    }
    for label in [BlockLabel::HpNotes, BlockLabel::HitDice] {
        // Healing follows the dice, not always after a semicolon.
        let text = text(label);
        let starts = ["fast healing", "regeneration"].map(|healing| text.find(healing));
        for start in starts.into_iter().flatten() {
            items(&text[start..]).take(1).for_each(|item| _ = read.defense(item));
        }
    }
    for label in [BlockLabel::Defensive, BlockLabel::SpecialAttacks, BlockLabel::Qualities] {
        for item in phrases(block.text(label)) {
            if !read.defense(&item.to_lowercase()) {
                read.features.extend(lists::name(&item));
            }
        }
    }
    read.defenses.immune = read.defenses.immune.into_iter().unique().collect();
    read.defenses.vulnerable = read.defenses.vulnerable.into_iter().sorted().dedup().collect();
    read
}

/// A list of immunities in the rules' own words: `mind-affecting`, `death`, `crit`.
pub fn immunities(list: &str) -> Vec<Slug> {
    let list = list.replace("ability damage and drain", "ability damage, ability drain");
    let each = items(&list).flat_map(|item| around_parenthesis(item).0.split(" and "));
    let names = each.filter_map(|item| lists::name(item.trim_start_matches("to ")));
    let word = |name: Slug| {
        let kind = name.strip_suffix("-damage").or(name.strip_suffix("-weapons"));
        match kind.filter(|&kind| is_damage_type(kind) || kind == "nonlethal") {
            Some(kind) => kind.into(),
            None if name.starts_with("critical") || name == *"crits" => "crit".into(),
            None => as_tag(&name),
        }
    };
    names.map(word).collect()
}

/// `fire (120 points)` is the spell protection from energy, which runs out.
fn protection(list: &str) -> impl Iterator<Item = (DamageType, i32)> {
    items(list).flat_map(|item| {
        let (kinds, inside, _) = around_parenthesis(item);
        let is_pool = words(inside).any(|it| ["points", "hp", "pts"].contains(&it))
            || inside.parse::<u16>().is_ok();
        let points =
            words(inside).find_map(|it| it.parse::<u16>().ok()).filter(|&it| is_pool && it > 0);
        words(kinds).filter_map(move |it| Some((it.parse().ok()?, points?.into())))
    })
}

/// A list's items, but with `immunity to acid, cold, and poison` as one.
fn phrases(list: &str) -> Vec<String> {
    const LONGEST: usize = 10;
    let items = items(list).collect_vec();
    let mut rest = &items[..];
    let mut phrases = Vec::new();
    while let [first, others @ ..] = rest {
        let is_open = first.contains(" to ") && !first.contains(" and ");
        let others =
            others.iter().take(LONGEST).take_while(|item| is_open && !item.contains(" to "));
        let more =
            others.into_iter().position(|item| item.starts_with("and ")).map_or(0, |at| at + 1);
        let (phrase, after) = rest.split_at(1 + more);
        phrases.push(phrase.join(", "));
        rest = after;
    }
    phrases
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_damage_type(word: &str) -> bool {
    word.parse::<DamageType>().is_ok()
}

impl Abilities {
    /// Takes in an item if it is a defence.
    fn defense(&mut self, item: &str) -> bool {
        let after = |starts: &[&str]| starts.iter().find_map(|start| item.strip_prefix(start));
        let amount = |starts| figure::leading(after(starts)?.trim_start());
        if let Some(list) = after(&["damage reduction ", "dr "]) {
            self.reductions(list);
        } else if let Some(list) = after(&["immunity to ", "immune to "]) {
            self.defenses.immune.extend(immunities(list));
        } else if let Some(list) = after(&["resistance to ", "resist "])
            && words(list).any(is_damage_type)
        {
            self.resistances(list);
        } else if item.starts_with("vulnerab") && words(item).any(is_damage_type) {
            self.vulnerabilities(item);
        } else if let Some((amount, _)) = amount(&["fast healing"]) {
            self.defenses.fast_healing = amount.max(0);
        } else if let Some((amount, _)) = amount(&["hardness"]) {
            self.defenses.hardness = amount.max(0);
        } else if let Some((amount @ 1.., rest)) = amount(&["regeneration"]) {
            let unless = around_parenthesis(rest).1.split(';').next().unwrap_or_default();
            self.defenses.regeneration = reduction(amount, unless).map(Regeneration);
        } else {
            return false;
        }
        true
    }

    fn reductions(&mut self, list: &str) {
        // Commas and `and` can part two reductions or the qualities of one, so only an amount counts.
        let mut printed: Vec<String> = Vec::new();
        for word in
            lists::split(list, &[' ']).filter(|word| !["dr", "vs", "vs.", "against"].contains(word))
        {
            let is_for_missiles =
                words(word).any(|it| ["ranged", "arrows", "missiles"].contains(&it));
            match printed.last_mut() {
                // One that is only against missiles is one that any melee attack gets through.
                Some(last) if is_for_missiles => last.push_str(" or melee"),
                _ if word.starts_with('(') => {}
                Some(last) if !word.starts_with(char::is_numeric) => last.extend([" ", word]),
                _ => printed.push(word.to_owned()),
            }
        }
        printed.retain(|text| !["-", "—", "0", "none"].contains(&&**text));
        for text in printed.iter().take(MOST_REDUCTIONS) {
            let text = text.split(';').next().unwrap_or(text).trim_end_matches(" and");
            let read = figure::leading(text).and_then(|(amount, rest)| {
                reduction(amount, rest.trim_start().strip_prefix('/').filter(|r| !r.contains('/'))?)
            });
            match read {
                Some(reduction) => self.defenses.dr.push(reduction),
                None => self.doubts.push(format!("DR `{}` could not be read.", excerpt(text))),
            }
        }
    }

    /// An amount is for every type since the last one: `acid and cold 10, fire 5`.
    fn resistances(&mut self, list: &str) {
        let mut waiting = Vec::new();
        for word in items(list).flat_map(|item| words(around_parenthesis(item).0)) {
            waiting.extend(word.parse::<DamageType>());
            if let Some((amount, _)) = figure::leading(word) {
                self.defenses.resist.extend(waiting.drain(..).map(|kind| (kind, amount)));
            }
        }
        let unread = waiting.iter().map(|kind| format!("Resistance to {kind} has no amount."));
        self.doubts.extend(unread);
    }

    fn vulnerabilities(&mut self, item: &str) {
        let item = around_parenthesis(item).0.replace("cold iron", "");
        self.defenses.vulnerable.extend(words(&item).flat_map(str::parse::<DamageType>));
    }
}

/// A comma is an `or` unless the list ends with `and`; `good weapons` are `good`.
fn reduction(amount: i32, unless: &str) -> Option<Reduction> {
    let unless = unless.trim_end_matches(',').replace('&', " and ").replace(", or ", " or ");
    let comma = if unless.contains(" or ") || !unless.contains(" and ") { " or " } else { " and " };
    let unless = unless.replace(", and ", " and ").replace(',', comma);
    let filler = ["weapons", "weapon", "spells", "effects", "damage", "attacks", "only", "none"];
    let choices =
        unless.split(" or ").map(|all| words(all).filter(|w| !filler.contains(w)).join(" "));
    format!("{amount}/{}", choices.unique().join(" or ")).parse().ok()
}
