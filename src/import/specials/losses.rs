//! What dice are of: `points of fire damage`, `Str drain`, `negative levels`.

use strum::VariantArray;

use super::phrases;
use super::terms::{Detriment, Words};
use super::words::{matched, skip};
use crate::dice::Dice;
use crate::model::{Ability, Circumstance, DamageType, Harm, Lasting, Slug, Stat};

/// What the dice are of, and the words after that.
pub fn loss<'w, 'a>(dice: &Dice, mut words: Words<'w, 'a>) -> Option<(Detriment, Words<'w, 'a>)> {
    let (words, dice) = (&mut words, Some(dice.clone()).filter(|it| it.max() > 0)?);
    skip("additional|extra|more? points|point? of? additional|extra? permanent|temporary?", words);
    if skip("negative level|levels", words) {
        return Some((Detriment::Levels(dice), words));
    }
    if skip("bleed|bleeding damage?", words) {
        return Some((Detriment::Bleed(dice), words));
    }
    let mut abilities = Vec::new();
    while let Some(next) = words.iter().position(|it| ![",", "and"].contains(it))
        && let Some(ability) =
            Ability::from_word(words[next]).filter(|_| next == 0 || !abilities.is_empty())
    {
        abilities.push(ability);
        *words = &words[next + 1..];
    }
    if abilities.is_empty() {
        let drains = words.first() == Some(&"drain");
        if skip("drain|damage from|to each|all|every ability scores|score?", words) {
            let abilities = Ability::VARIANTS.into();
            return Some((Detriment::Abilities { abilities, dice, drains }, words));
        }
        return harm(dice, words).map(|harm| (Detriment::Damage(harm), *words));
    }
    let drains = skip("ability? drain", words);
    skip("ability|bleed? damage", words);
    Some((Detriment::Abilities { abilities, dice, drains }, words))
}

/// `fire`, `negative energy damage`, `slashing and piercing damage`, `unholy damage`.
fn harm(dice: Dice, words: &mut Words) -> Option<Harm> {
    let kind = |word: &str| match word {
        "elec" | "elect" | "electric" | "electrical" | "lightning" => Some(DamageType::Electricity),
        _ => word.parse().ok(),
    };
    let is_plain = |it: &&&str| {
        it.chars().all(char::is_alphabetic) && !["plus", "to", "or", "ability"].contains(it)
    };
    let named = words.iter().take(5).take_while(is_plain).position(|&it| it == "damage");
    let typed = || words.first().filter(|&&it| kind(it).is_some() || it == "nonlethal").map(|_| 0);
    let length = named.filter(|&at| at < 3 || words[..at].iter().any(|it| kind(it).is_some()));
    let (about, rest) = words.split_at(length.or_else(typed)? + 1);
    *words = rest;
    skip("energy", words);
    let qualities = about.iter().filter(|&&it| it == "nonlethal").map(|it| Slug::new(it)).collect();
    let types = about.iter().filter_map(|it| kind(it)).collect();
    Some(Harm { amount: dice.into(), types, qualities })
}

/// `penalty on attack rolls, AC, and Reflex saves`. Of those that count only in some case, it reads one on
/// saves against a kind of effect.
pub fn penalty(by: i32, words: &mut Words) -> Option<Lasting> {
    let named = words.iter().take(2).position(|&it| it == "penalty").filter(|_| by < 0)?;
    let (mut rest, mut ahead, mut stats) = (*words, &words[named + 1..], Vec::new());
    while skip(",? and? on|to? all|its|their|his|her?", &mut ahead)
        && let Some((count, more)) = phrases::stats(ahead)
    {
        stats.extend(more);
        ahead = &ahead[count..];
        rest = ahead;
    }
    let is_on_saves = matches!(stats[..], [Stat::Saves | Stat::Fort | Stat::Ref | Stat::Will]);
    let mut against = rest;
    if is_on_saves
        && skip("made? against|vs", &mut against)
        && let Some((count, tag)) = phrases::tag(against)
    {
        *words = &against[count..];
        let penalty = Lasting::Modify(by.into(), stats);
        return Some(Lasting::If(Circumstance::Against(tag.clone()), vec![penalty]));
    }
    let case = "against|vs|made|to|that|based|involving|with|when|if|while|checks|related|relying";
    if stats.is_empty() || matched(case, rest).is_some() {
        return None;
    }
    *words = rest;
    Some(Lasting::Modify(by.into(), stats))
}
