//! How often a special works, how far, on whom, and what kind of effect it is.

use itertools::Itertools;

use super::Statement;
use crate::import::specials::owner::Owner;
use crate::import::specials::phrases::{self, Cue, PHRASES};
use crate::import::specials::reading::{Account, Effect};
use crate::import::specials::terms::Lexeme::Word;
use crate::import::specials::terms::{self, Detriment, Lexeme};
use crate::import::specials::words::{after, has, is_same_noun, matched, position};
use crate::model::{Circumstance, Slug};

/// The first `lead` sentences are those up to the save or the first effect.
pub fn read(sentences: &[Statement], lead: usize, owner: &Owner, reading: &mut Account) {
    let (has_damage, special) = (reading.has_damage(), &mut reading.special);
    for (at, sentence) in sentences.iter().enumerate().rev() {
        let is_on_use = is_on_use(sentence, at == 0);
        for (index, term) in sentence.terms.iter().enumerate().rev() {
            // `Once per day for every 4 Hit Dice` is a formula.
            let is_formula =
                matches!(sentence.terms.get(index + 1), Some(Word("for" | "per" | "plus")))
                    && !matches!(sentence.terms.get(index + 2), Some(Lexeme::Time(_) | Word("up")));
            match term {
                Lexeme::Daily(uses) if is_on_use => {
                    special.daily = Some(*uses).filter(|_| !is_formula)
                }
                Lexeme::Recharge(span) if is_on_use => special.recharge = Some(span.clone()),
                Lexeme::UpTo(limit) if at < lead || sentence.says("only against|on") => {
                    special.size = Some(limit.for_owner(owner.sheet.size))
                }
                Lexeme::Bonus(bonus) if at < lead => reading.bonus = Some(*bonus),
                _ => {}
            }
        }
    }
    special.daily = special.daily.or_else(|| sentences.iter().find_map(typical_uses));
    if special.dc.is_some() || !reading.findings.is_empty() {
        special.area = area(&sentences[..lead]).cloned().unwrap_or_default();
    }
    special.wards = sentences.iter().any(protects);
    special.once = sentences.iter().any(|it| protects(it) && is_whatever_the_save(it));

    let words = sentences.iter().flat_map(|it| it.words).copied().collect_vec();
    let in_lead = |phrase| sentences[..lead].iter().any(|it| it.says(phrase));
    let is_living =
        in_lead("living creature|creatures|target|targets|foe|foes|opponent|opponents|victim")
            && !in_lead("undead|nonliving|non");
    let is_outranked = in_lead("fewer|less hit|hd dice? than the|it|its|a");
    let only = [
        is_living.then_some(Circumstance::Living),
        is_outranked.then_some(Circumstance::Outranked),
        sentences[..lead].last().and_then(aligned),
        exempt(&words, owner),
    ];
    special.only = all_of(only.into_iter().flatten().collect());

    let tags = sentences.iter().flat_map(|it| tags(it, has_damage)).collect_vec();
    let implied = PHRASES.implied.iter().filter(|it| tags.contains(&&it.0)).flat_map(|it| &it.1);
    special.tags = tags.iter().copied().chain(implied).unique().cloned().collect();
    // `This is a force effect.`
    for finding in &mut reading.findings {
        if let Effect::Loss(Detriment::Damage(harm)) = &mut finding.effect
            && harm.types.is_empty()
        {
            harm.types
                .extend(tags.iter().find_map(|it| it.parse::<crate::model::DamageType>().ok()));
        }
    }
}

/// A shape, or else how near its victims are. Other distances are heights, speeds and the like.
fn area<'s>(lead: &'s [Statement]) -> Option<&'s String> {
    let all = lead.iter().flat_map(|sentence| {
        sentence.terms.iter().enumerate().filter_map(|(at, term)| match term {
            Lexeme::Area(area) => Some((area, &sentence.terms[..at])),
            _ => None,
        })
    });
    let is_reach = |before: &[Lexeme]| {
        matches!(
            before,
            [.., Word("within" | "in" | "range" | "," | "to") | Lexeme::Cue(Cue::Near)]
                | [.., Word("range" | "radius" | "distance" | "increment"), Word("of")]
        )
    };
    let shaped = all.clone().find(|(area, _)| !area.ends_with("ft."));
    shaped.or_else(|| all.clone().find(|(_, before)| is_reach(before))).map(|it| it.0)
}

/// `A number of times per day equal to her Charisma modifier (typically 4)`.
fn typical_uses(sentence: &Statement) -> Option<u16> {
    let formula = after("times|rounds per|a|each day equal", sentence.words).next()?;
    let mut rest = after("( typically|usually|normally?", formula).next()?;
    terms::number(&mut rest).and_then(|it| u16::try_from(it).ok()).filter(|&it| it > 0)
}

pub fn all_of(all: Vec<Circumstance>) -> Option<Circumstance> {
    if all.len() > 1 { Some(Circumstance::All(all)) } else { all.into_iter().next() }
}

/// Whether a rate in the sentence is its owner's, and not that of a victim's saves.
fn is_on_use(sentence: &Statement, is_first: bool) -> bool {
    let rate =
        sentence.terms.iter().position(|it| matches!(it, Lexeme::Daily(_) | Lexeme::Recharge(_)));
    let before = &sentence.terms[..rate.unwrap_or(0)];
    let is_victims =
        before.iter().any(|it| {
            matches!(
                it,
                Word("affected" | "benefit" | "subject")
                    | Lexeme::Cue(Cue::Must | Cue::Takes | Cue::Heals | Cue::Immune)
            )
        }) || matches!(before.last(), Some(Lexeme::Cue(Cue::Saving) | Lexeme::Loss(_)));
    let is_chosen = sentence.has(Cue::Action) || sentence.says("can|may|usable|use|uses|used|wait");
    !is_victims
        && is_chosen
        && (is_first || rate == Some(0) || !before.contains(&Lexeme::Cue(Cue::Victim)))
}

/// `A creature that saves cannot be affected again for 24 hours.`
fn protects(sentence: &Statement) -> bool {
    let is_a_day = sentence.says("24 hours") || sentence.says("1|one day");
    let is_spared =
        sentence.has(Cue::Not) && sentence.says("affected|subject|save|subjected|susceptible");
    is_a_day && (sentence.has(Cue::Immune) || is_spared)
}

/// `Whether or not it saves`, `those who are affected or who save`.
fn is_whatever_the_save(sentence: &Statement) -> bool {
    let ways = [
        "whether|regardless",
        "affected by? this|the|it? power|ability|effect? or",
        "succeeds|succeed|successful|saves or fails|fail|not",
    ];
    let names_no_save = !sentence.has(Cue::Saving) && !sentence.has(Cue::Succeeds);
    ways.iter().any(|it| sentence.says(it))
        || names_no_save
            && sentence.says("once a|the? creature|target|victim? has|is? been? affected")
}

/// `It causes evil creatures to cower`, where the sentence names no other victims.
fn aligned(sentence: &Statement) -> Option<Circumstance> {
    let victims = sentence.terms.iter().filter(|it| **it == Lexeme::Cue(Cue::Victim)).count();
    let at = position("evil|good|lawful|chaotic aligned? creature|creatures", sentence.words)?;
    let is_alone =
        victims == 1 && !has("non|except|than|or|and", &sentence.words[at.saturating_sub(2)..at]);
    (is_alone && sentence.saves().next().is_some())
        .then(|| Circumstance::Is(Slug::new(sentence.words[at])))
}

/// Those who are left out: `elves are immune`, `all creatures except demons`, `non-evil creatures`.
pub fn exempt(words: &[&str], owner: &Owner) -> Option<Circumstance> {
    let kind = |word: &&str| {
        let listed =
            PHRASES.kinds.iter().find(|it| matched(&it.1, &[word]).is_some()).map(|it| &it.0);
        listed.or_else(|| {
            owner.sheet.subtypes.iter().find(|it| owner.is_called(it) && is_same_noun(it, word))
        })
    };
    let leads = ["except for? other?", "other than other|another?", "non"];
    let led = leads.iter().flat_map(|it| after(it, words)).filter_map(|rest| kind(rest.first()?));
    let immune = (1..words.len()).filter(|&at| {
        matched("creatures? are immune|unaffected to|by? this|these|the", &words[at..]).is_some()
            || matched("are immune )", &words[at..]).is_some()
    });
    let joined = words.iter().filter_map(|it| kind(&it.strip_prefix("non")?));
    let kinds = led.chain(immune.filter_map(|at| kind(&words[at - 1]))).chain(joined).unique();
    all_of(kinds.map(|it| Circumstance::Not(Circumstance::Is(it.clone()).into())).collect())
}

/// `This is a sonic, mind-affecting fear effect.` One that is said of only a part of the special would
/// keep its damage off the immune too.
fn tags(sentence: &Statement, has_damage: bool) -> Vec<&'static Slug> {
    let words = sentence.words;
    // `Creatures immune to poison are immune to this effect.`
    let is_also = |rest: &&[&str]| has("are|is also? immune|unaffected to|by this|these|the", rest);
    if let Some(rest) = after("immune|immunity to", words).find(is_also) {
        return phrases::tag(rest).map(|it| it.1).filter(|_| !has_damage).into_iter().collect();
    }
    let is_whole = matched("this|it effect|ability|attack|aura|gaze? is", words).is_some();
    let Some(verb) = position("is|are", words).filter(|_| is_whole || !has_damage) else {
        return Vec::new();
    };
    let end = position("effect|affect|effects|attack|ability", &words[verb..])
        .map_or(words.len(), |it| verb + it);
    let (mut rest, mut tags, mut others) = (&words[verb + 1..end], Vec::new(), 0);
    while let [first, later @ ..] = rest {
        let found = phrases::tag(rest);
        others += usize::from(
            found.is_none() && matched("a|an|and|,|(|)|[|]|also|both|based", &[first]).is_none(),
        );
        tags.extend(found.map(|it| it.1).filter(|it| *it != "magic"));
        rest = found.map_or(later, |it| &rest[it.0..]);
    }
    let is_denial = has("not|to|by|against|immune|treated|like", &words[verb..end]);
    if others > 2 || is_denial || end == words.len() && others > 0 { Vec::new() } else { tags }
}
