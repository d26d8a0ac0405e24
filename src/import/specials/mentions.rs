//! Finds each place where a block names a special, and puts those of one name together.

use itertools::Itertools;

use super::phrases::PHRASES;
use super::words::{is_same_noun, matched};
use crate::import::stat_block::specials::MOST_SPECIALS;
use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::import::text::clip;
use crate::model::{AfflictionKind, Slug};

/// No bracket or paragraph is so long, in bytes.
const LONGEST_ITEM: usize = 400;
const LONGEST_PARAGRAPH: usize = 4_000;
const MOST_BRACKETS: usize = 4;

#[derive(Default)]
pub struct Mentions {
    pub name: Slug,
    /// What follows the name in each list or heading that has more than the name.
    pub figures: Vec<String>,
    pub paragraph: String,
    pub has_heading: bool,
    /// It is listed under Special Attacks or Aura.
    pub is_offensive: bool,
    pub is_aura: bool,
    pub is_weakness: bool,
}

impl Mentions {
    /// The words that it is read from.
    pub fn text(&self) -> String {
        match (&*self.paragraph, self.figures.first()) {
            ("", Some(figures)) => format!("{} {figures}", self.name.spoken()),
            (paragraph, _) => paragraph.to_owned(),
        }
    }

    /// An aura is listed as `cold` or `cold aura`, and headed `Aura of Cold` or `Cold Aura`.
    fn goes_by(&self, name: &Slug) -> bool {
        fn bare(name: &str) -> &str {
            name.strip_suffix("-aura").or(name.strip_prefix("aura-of-")).unwrap_or(name)
        }
        // Hero Lab heads it `Cleric Channel Positive Energy`.
        let is_channel = self.name.starts_with("channel-") && name.ends_with(&*self.name);
        let letters = |name: &Slug| name.replace('-', "");
        is_same_noun(&letters(&self.name), &letters(name))
            || is_channel
            || is_cut_short(&self.name, name)
            || self.is_aura && bare(&self.name) == bare(name)
    }
}

/// Whether a heading has a shorter form of the last word: `Terrifying Laugh`, for `terrifying laughter`.
fn is_cut_short(listed: &str, heading: &str) -> bool {
    heading.contains('-') && listed.strip_prefix(heading).is_some_and(|it| !it.contains('-'))
}

pub fn gather(block: &StatBlock) -> Vec<Mentions> {
    use BlockLabel::{Aura, Defensive, Qualities, SpecialAttacks, Weaknesses};
    let mut all = Vec::new();
    for label in [SpecialAttacks, Aura, Defensive, Qualities, Weaknesses] {
        for item in items(block.text(label)) {
            let Some(mentions) = note(&mut all, item) else { continue };
            mentions.is_offensive |= matches!(label, SpecialAttacks | Aura);
            mentions.is_aura |= label == Aura;
            mentions.is_weakness |= label == Weaknesses;
        }
    }
    for ability in &block.specials {
        // What is listed as `sleep gaze` may be headed `Sleep`.
        let gaze = format!("{} gaze", ability.name);
        let is_listed = |name: &str| {
            let name = Slug::new(name);
            all.iter().any(|it: &Mentions| it.name == name)
        };
        let name =
            if is_listed(&gaze) && !is_listed(&ability.name) { &gaze } else { &ability.name };
        let Some(mentions) = note(&mut all, name) else { continue };
        if !mentions.has_heading {
            clip(&ability.paragraph, LONGEST_PARAGRAPH).clone_into(&mut mentions.paragraph);
        }
        mentions.has_heading = true;
    }
    let seconds = all.iter_mut().filter_map(second_affliction).collect_vec();
    all.extend(seconds.into_iter().take(MOST_SPECIALS - all.len()));
    all
}

/// Cuts off another attack's poison or disease that follows under the same heading, as in
/// `...; cure 1 save; sting—injury; save Fort DC 20; ...`. It is named for that attack.
fn second_affliction(first: &mut Mentions) -> Option<Mentions> {
    first.name.parse::<AfflictionKind>().ok()?;
    let text = &first.paragraph;
    let mut deliveries = text.match_indices(['—', '–', '-']).filter(|&(at, dash)| {
        ["injury", "contact"].iter().any(|it| text[at + dash.len()..].trim_start().starts_with(it))
    });
    let (dash, _) = deliveries.nth(1)?;
    let start = text[..dash].rfind([';', '.'])? + 1;
    let carrier = text[start..dash].split_whitespace().next()?;
    let name = Slug::new(&format!("{carrier} {}", first.name));
    let paragraph = first.paragraph.split_off(start).trim().to_owned();
    Some(Mentions { name, paragraph, has_heading: true, ..Mentions::default() })
}

/// Hero Lab cuts a long item short, even inside a bracket: `Rage (12 rounds/da, Smite Evil (1/day)`.
fn items(list: &str) -> impl Iterator<Item = &str> {
    lists::items(list).flat_map(|item| {
        let is_cut = item.starts_with(char::is_uppercase)
            && item.matches('(').count() > item.matches(')').count();
        let (own, others) = item.split_once(", ").filter(|_| is_cut).unwrap_or((item, ""));
        [own].into_iter().chain(lists::items(others))
    })
}

fn note<'m>(all: &'m mut Vec<Mentions>, item: &str) -> Option<&'m mut Mentions> {
    let item = clip(item, LONGEST_ITEM).trim_start_matches("and ");
    // Hero Lab has `Poison: Sting-injury (DC 25)`.
    let kind = ["Poison:", "Disease:"].into_iter().find(|it| item.starts_with(it));
    let name = lists::name(kind.unwrap_or(item))?;
    let words = name.split('-').collect_vec();
    if PHRASES.no_specials.iter().any(|it| matched(it, &words).is_some()) {
        return None;
    }
    let exact = all.iter().position(|it| it.name == name);
    let at = exact.or_else(|| all.iter().position(|it| it.goes_by(&name))).unwrap_or(all.len());
    if at == all.len() && at < MOST_SPECIALS {
        all.push(Mentions { name, ..Mentions::default() });
    }
    let mentions = all.get_mut(at)?;
    let is_figure = |&(at, c): &(usize, char)| {
        c == '(' || c.is_ascii_digit() && item[..at].ends_with([' ', '+', '-'])
    };
    let start = item
        .char_indices()
        .find(is_figure)
        .map(|(at, _)| item[..at].trim_end_matches(['+', '-']).len());
    let figures = start.map(|at| &item[at..]).or(kind.map(|it| &item[it.len()..]));
    let is_new = |it: &&str| {
        mentions.figures.len() < MOST_BRACKETS && !mentions.figures.iter().any(|own| own == it)
    };
    let figures = figures.filter(is_new).map(str::to_owned);
    mentions.figures.extend(figures);
    Some(mentions)
}
