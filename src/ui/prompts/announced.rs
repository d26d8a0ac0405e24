//! The totals that a player announces: `23 11s`, or for a full attack `23 11s, 18 9s`.

use super::prompt::{Parsed, Prompt};
use super::shorthand::{self, Keyword, Meaning};
use crate::command::{self, Call, Verb, call};
use crate::model::{Creature, CreatureId};
use crate::rules::combat::attack::situation::FLAGS;
use crate::rules::combat::presumed;
use crate::rules::engine::catalog::Category;
use crate::text::summary::announced_critical;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

pub fn critical(target: &Creature, ui: &UiState) -> Next {
    let (call, attacker) =
        (call!("crit").on([target]), presumed::actor(ui.encounter(), &[target.id]));
    Prompt::new(format!("Critical on {}", target.label()))
        .example(announced_critical(&ui.encounter().rules))
        .runs(ui, move |text, _, ui| {
            Ok(signed(one(call.clone(), text, attacker, ui)?, attacker, ui))
        })
}

/// A player's totals are two words that begin with a digit. A bonus begins with its sign.
pub fn is_announced(text: &str) -> bool {
    let words = command::bare_words(text).enumerate();
    let mut amounts = words.filter(|(_, word)| word.starts_with(|c: char| c.is_ascii_digit()));
    let total = amounts.next().filter(|(_, word)| !word.contains('d'));
    total.is_some_and(|(at, _)| at == 0 || amounts.next().is_some())
}

/// What these rules add to an attack: `weak-point · maim`.
pub fn added(attacker: &Creature, ui: &UiState) -> Option<String> {
    let is_armed = !attacker.sheet.attacks.is_empty();
    let verb = if is_armed { call!("attack").verb } else { call!("hit").verb };
    Some(verb.added_flags(ui.encounter(), &[attacker]).join(" · ")).filter(|it| !it.is_empty())
}

/// The flags that this verb takes from this attacker.
pub fn circumstances(verb: &Verb, attacker: Option<&Creature>, ui: &UiState) -> Vec<Keyword> {
    // These come first, so that `fl` and `c` mean them and not a rarer word.
    let common = ["flanking", "cover"].into_iter().chain(command::attack_flags());
    let flags = common.chain(verb.available_flags(ui.encounter(), attacker.as_slice()));
    // To one who has the feat, `pa` is Power Attack and not partial cover.
    let feat =
        verb.flag("power-attack").filter(|feat| attacker.is_some_and(|it| it.sheet.has(feat)));
    shorthand::flags(flags).chain(feat.map(|it| ("pa".into(), Meaning::Flag(it)))).collect()
}

/// A `hit` for each pair of totals. The words after the last cover them all, but a hit that names
/// a type of damage or a material has only its own.
pub fn hits(hit: &Call, text: &str, attacker: CreatureId, ui: &UiState) -> Parsed<Vec<Call>> {
    let texts = text.split(", ").map(|it| it.trim_end_matches(',')).filter(|it| !it.is_empty());
    let hits: Vec<_> =
        texts.map(|text| one(hit.clone(), text, Some(attacker), ui)).collect::<Parsed<_>>()?;
    let Some(last) = hits.last().cloned() else { return Ok(hits) };
    let covered = hits.into_iter().map(|own| {
        let shared: Vec<_> = last.all("material").filter(|_| !own.has("material")).collect();
        own.with_each("material", shared).sharing(&last, &["plus", "confirm", "times", "rider"])
    });
    Ok(covered.map(|hit| signed(hit, Some(attacker), ui)).collect())
}

/// Gives a `hit` or a `crit` its attack total and its damage.
fn one(call: Call, text: &str, actor: Option<CreatureId>, ui: &UiState) -> Parsed<Call> {
    // On the row for a coup de grace the first figure is the damage, since nothing is rolled to hit.
    let text = &if call.has_flag("coup") { format!("0 {text}") } else { text.to_owned() };
    let flags = circumstances(call.verb, actor.map(|id| &ui.encounter()[id]), ui);
    // Feats come last, so that `m` is magic.
    let (feats, flags): (Vec<_>, Vec<_>) =
        flags.into_iter().partition(|it| Category::Tactic.has(&it.0));
    let words = shorthand::damage_types().take(3).chain(flags);
    let words = words.chain(shorthand::materials()).chain(shorthand::damage_types());
    let words = words.chain(shorthand::weapon_kinds(&ui.encounter().rules)).chain(feats);
    let words = words.chain(shorthand::riders()).chain(shorthand::feats());
    let (mut call, mut amounts) = shorthand::read(call, text, words)?;
    // After the damage, `+3` is the weapon's.
    let is_enhancement = |it: &&str| matches!(it.as_bytes(), [b'+', b'1'..=b'9']);
    if let Some(at) = amounts.iter().rposition(is_enhancement).filter(|&at| at > 1) {
        call = call.with("material", amounts.remove(at));
    }
    let (total, damage) = match amounts[..] {
        [total, damage] => (total, damage),
        // Sneak attack that is given apart is left out against those whom it cannot hurt.
        [total, damage, extra] if call.has_flag("sneak") => {
            return Ok(call.with("total", total).with("damage", damage).with("extra", extra));
        }
        // A coup de grace takes no attack roll.
        [damage] if call.has_flag("coup") => ("0", damage),
        _ => return Err(
            "type the attack total, then the damage and its type: 23 11s. A comma begins another hit, and a 1 alone is a fumble"
                .into(),
        ),
    };
    Ok(call.with("total", total).with("damage", damage))
}

/// With its attacker, unless the text has named one.
fn signed(call: Call, actor: Option<CreatureId>, ui: &UiState) -> Call {
    let by = presumed::attacker(ui.encounter(), actor).map(|id| ui.encounter()[id].name());
    // A player's "23, flanking" has the 2 in it.
    let is_final = FLAGS.iter().any(|(name, it)| it.attack != 0 && call.has_flag(name));
    call.or("by", by).with_flags(["armed"]).with_flags(is_final.then_some("final"))
}
