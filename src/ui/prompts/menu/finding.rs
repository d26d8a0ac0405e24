//! Which rows the typed text means: the first letters of a name, and then words that go with it.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{Menu, Pick, Plan, Scope, attacks};
use crate::command::{call, names};
use crate::model::{CreatureId, ItemForm, Metamagic, Slug};
use crate::rules::combat::powers::{Power, items};
use crate::rules::combat::repertoire::{self, Deed, Possibility, Supply};
use crate::rules::engine::assets::asset;
use crate::rules::engine::catalog::{self, Category, Entry};
use crate::text::repertoire as words;
use crate::ui::list::fuzzy;
use crate::ui::prompts::announced::is_announced;
use crate::ui::prompts::{Choice, UiState, creature};

/// So few spells are quick to look into.
const FEW: usize = 8;

/// How well a row fits the text, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The text is just one of the shorthands of an attack, or begins with a figure.
    Shorthand,
    /// So many more words of its name are typed, as a negative number.
    Begins(isize),
    /// The text begins a later word of its name.
    Within(isize),
    /// The text is its command, as in `cast`.
    Verb,
    /// The text is all words that go with an attack.
    Attack,
}

/// The text as the words that may be a name, each with where it ends: `cure mod5 leg` has two.
fn name_words(text: &str) -> Vec<(String, usize)> {
    let is_in_name = |c: char| c.is_alphabetic() || " -'".contains(c);
    let end = text.find(|c| !is_in_name(c)).unwrap_or(text.len());
    let mut at = 0;
    let mut words = Vec::new();
    for word in text[..end].split([' ', '-']) {
        at += word.len() + 1;
        words.extend((!word.is_empty()).then(|| (Slug::new(word).to_string(), at - 1)));
    }
    // The word before an `=` is an option's.
    words.pop_if(|_| text[end..].starts_with('='));
    words
}

/// Each way in which the first typed words begin words of the name, in their order, the longest first.
fn fits(name: &str, typed: &[(String, usize)]) -> Vec<(Fit, usize)> {
    let name = Slug::new(name);
    let mut words = name.split('-');
    let begins = typed.first().is_some_and(|it| name.starts_with(&it.0));
    let found = typed.iter().take_while(|(typed, _)| words.any(|word| word.starts_with(typed)));
    let fit = if begins { Fit::Begins } else { Fit::Within };
    let mut all = found.zip(0..).map(|(it, more)| (fit(-more), it.1)).collect_vec();
    all.reverse();
    all
}

impl Menu {
    pub(super) fn find(&self, text: &str, ui: &UiState) -> Vec<Choice<Pick>> {
        let mut plans = self.matches(self.own(text, ui), text, ui);
        // A player says `maximized fireball`, and a row takes its words after its name.
        if let Some((kind, spell)) = text.split_once(' ').filter(|_| plans.is_empty())
            && let (Ok(kind), true) = (kind.parse::<Metamagic>(), spell.len() > 2)
            && !Category::Spell.has(&Slug::new(text))
            && spell.split(' ').next().is_some_and(|it| it.parse::<Metamagic>().is_err())
        {
            let found = self.find(&format!("{} {kind}", spell.trim()), ui);
            if !found.is_empty() {
                return found;
            }
        }
        let first = name_words(text).into_iter().next();
        let is_name = first.as_ref().is_some_and(|it| it.1 > 1 && !attacks::is_shorthand(&it.0));
        let is_open = self.scope == Scope::Magic || (is_name && self.is_unlisted(ui));
        let known =
            |listed: &[Plan]| if is_open { self.known(listed, text, ui) } else { Vec::new() };
        let mut others = self.matches(known(&plans), text, ui);
        // To a character of level 2, `holy w` is holy water.
        let sheet = &ui.encounter()[self.user].sheet;
        if let Some(level) = sheet
            .cl
            .or(sheet.level)
            .filter(|_| self.scope == Scope::Everything && others.len() < FEW)
        {
            let is_beyond = |it: &Plan| matches!(&it.what.deed, Deed::Spell(name) if Power::spell(name).rules.least_level() > level);
            others.sort_by_cached_key(is_beyond);
        }
        // `death w` is death ward, even to one who has cast undeath to death and could widen it.
        let is_loose = |plan: &Plan| {
            let name = words::name(ui.encounter(), &plan.what);
            let fit = fits(&name, &name_words(text)).first().map(|it| it.0);
            // Nor is `holy smite` the holy aura that it has cast, with a mistake after it.
            let gives_way = || !self.takes(plan, ui) && self.takes(&others[0], ui);
            !plan.words.is_empty() && (matches!(fit, Some(Fit::Within(_))) || gives_way())
        };
        let loose = plans.extract_if(.., |it| !others.is_empty() && is_loose(it)).collect_vec();
        plans.extend(others.into_iter().chain(loose));
        let (tagged, named) = self.opponents(text, ui);
        let first_aid = self.first_aid(text, ui);
        if plans.is_empty() && named.is_empty() && first_aid.is_none() {
            // Such as `clw`, or a slip of the finger.
            let (letters, rest) = text.split_at(first.map_or(0, |it| it.1));
            // Among all the spells nearly any letters fit some, so `a` does not look there.
            let others = if self.scope == Scope::Magic { known(&[]) } else { Vec::new() };
            let found = [self.own(text, ui), others].into_iter().flat_map(|all| {
                let all = all.into_iter().filter(|_| !letters.is_empty());
                fuzzy(letters, all.map(|it| (words::name(ui.encounter(), &it), it)), |it| &it.0)
            });
            // `clw` is the initials of one spell, and only some of the letters of another.
            let initials =
                |name: &str| name.split([' ', '-']).filter_map(|it| it.get(..1)).join("");
            let found = found.sorted_by_key(|it| !initials(&it.0).eq_ignore_ascii_case(letters));
            let found = found.map(|it| it.1).unique_by(key);
            plans.extend(found.map(|what| Plan { what, words: rest.into() }));
        }
        // With another creature selected, Enter is the attack, whatever is due, unless one is half made
        // or there are spells to be cast before combat, for which it would then be too late.
        let is_unprepared =
            plans.iter().any(|it| it.what.deed == Deed::BeforeCombat && it.what.is_due);
        let is_half_made = ui.encounter()[self.user].status.turn.unfinished.is_some();
        let attacks = text.is_empty()
            && !self.named.is_empty()
            && !self.are_marked
            && !is_half_made
            && !is_unprepared;
        let row = |plan: Plan| {
            let is_usual = attacks && matches!(plan.what.deed, Deed::Attack(_));
            self.choice(plan, ui).usual(is_usual)
        };
        let (first, last) = if tagged { (named, Vec::new()) } else { (Vec::new(), named) };
        let mut rows =
            first.into_iter().chain(plans.into_iter().map(row)).chain(last).collect_vec();
        // It is in sight, but `fir` and Enter is still a fireball.
        if let Some(row) = first_aid {
            rows.insert(rows.len().min(1), row);
        }
        rows
    }

    /// First aid has a key of its own, but a GM looks for it here too.
    fn first_aid(&self, text: &str, ui: &UiState) -> Option<Choice<Pick>> {
        let typed = text.trim().to_lowercase().replace('-', " ");
        let names = ["first aid", "heal check", "stabilize", "stabilise"];
        let is_meant = typed.len() > 2 && names.iter().any(|it| it.starts_with(&typed));
        let patient = &ui.encounter()[self.named.first().copied().unwrap_or(self.user)];
        (is_meant && self.scope == Scope::Everything).then(|| {
            let detail = format!("a Heal check on {}, to stop bleeding or dying", patient.label());
            Choice::new("first aid", detail, Pick::FirstAid(patient.id))
        })
    }

    pub(super) fn choice(&self, plan: Plan, ui: &UiState) -> Choice<Pick> {
        Choice::new(words::label(ui.encounter(), &plan.what), "", Pick::Do(plan))
    }

    /// With nobody named, a tag or a name chooses the target first. Says whether it is a tag.
    fn opponents(&self, text: &str, ui: &UiState) -> (bool, Vec<Choice<Pick>>) {
        if text.is_empty() || !self.named.is_empty() || self.scope != Scope::Everything {
            return (false, Vec::new());
        }
        let (tagged, typed) = (ui.tagged(text).filter(|&id| id != self.user), text.to_lowercase());
        let others = ui.encounter().creatures.iter().filter(|it| it.id != self.user);
        let is_named = |name: &str| typed.len() > 1 && name.to_lowercase().starts_with(&typed);
        let others = others.filter(|it| Some(it.id) == tagged || is_named(it.name()));
        let found = creature::found(text, others.collect(), ui).into_iter();
        let against = |it: Choice<CreatureId>| {
            Choice::new(format!("on {}", it.shown.text), it.shown.detail, Pick::Against(it.value))
        };
        (tagged.is_some(), found.map(against).collect())
    }

    /// The user's repertoire as far as the scope takes it in, and the openings that it gives others.
    fn own(&self, text: &str, ui: &UiState) -> Vec<Possibility> {
        let encounter = ui.encounter();
        let by = call!("attack").with_options_in(text).ok();
        let by = by.and_then(|it| names::creature(encounter, it.get("by")?).ok());
        let user = by.unwrap_or(self.user);
        let mut all = repertoire::of(encounter, user);
        all.retain(|it| match self.scope {
            Scope::Everything => true,
            Scope::Magic => matches!(it.deed, Deed::Spell(_) | Deed::Item(_) | Deed::Carried(_)),
            Scope::CalledShot(_) => matches!(it.deed, Deed::Attack(_)),
        });
        if self.scope == Scope::Everything && by.is_none() && encounter.fight.is_some() {
            let side = encounter[user].status.side;
            let foes = self.named.iter().filter(|&&id| {
                encounter[id].status.side != side && ui.figures(&encounter[id]).can_act()
            });
            let openings = foes.map(|&id| Possibility::new(encounter, id, Deed::Opportunity(user)));
            let at = all.iter().position(|it| matches!(it.deed, Deed::Maneuver(_))).unwrap_or(0);
            all.splice(at..at, openings);
        }
        all
    }

    /// Whether it may do more than its sheet says, as a player's character does.
    pub(super) fn is_unlisted(&self, ui: &UiState) -> bool {
        let user = &ui.encounter()[self.user];
        user.in_party() || !user.sheet.is_published()
    }

    /// All else that the rules know.
    fn known(&self, listed: &[Plan], text: &str, ui: &UiState) -> Vec<Possibility> {
        let rank = |name: &&str| (catalog::is_told(name), name.len());
        // After the word `wand` or `potion`, a spell is one in that form.
        let words = name_words(text);
        let form = words.first().and_then(|it| it.0.parse::<ItemForm>().ok());
        // Thousands may be known, so those that lack the letters typed go no further.
        let mut letters = words.iter().map(|it| &*it.0).filter(|it| form.is_none() || *it != "of");
        let letters = letters.nth(form.iter().count()).filter(|it| !"cast".starts_with(it));
        let has_letters = |name: &&str| {
            let mut rest = name.chars();
            letters.unwrap_or_default().chars().all(|letter| rest.contains(&letter))
        };
        let spells = Category::Spell.names().into_iter().filter(has_letters);
        let spells = spells.sorted_by_cached_key(rank).map(|it| match form {
            Some(form) => Deed::Carried(Slug::new(&format!("{form} of {it}"))),
            None => Deed::Spell(Slug::new(it)),
        });
        // At the prompt for magic, an item need not be on anybody's sheet.
        let user = ui.figures(&ui.encounter()[self.user]);
        let is_at_hand = |it: &Entry| self.scope == Scope::Magic && user.can_use(it.1, None);
        let gear = catalog::gear_names().into_iter().filter(has_letters).filter_map(catalog::gear);
        let gear = gear.filter(|it| !it.1.used.is_empty() || it.1.condition.is_some());
        let items = repertoire::unwritten(&user).into_iter().chain(gear.filter(is_at_hand));
        let items = items.filter(|it| form.is_none() || items::named(it.0).is_none());
        let items = items.map(|it| Deed::Item(it.0.clone()));
        let features = Category::Modifier.entries().filter(|it| it.1.taken.is_some());
        let features = features.map(|it| Deed::Modifier(it.0.clone()));
        let mut deeds = match self.scope {
            Scope::Everything => features.chain(spells).chain(items).collect(),
            Scope::Magic => spells.chain(items).collect(),
            Scope::CalledShot(_) => Vec::new(),
        };
        deeds.sort_by_cached_key(|deed| match deed {
            Deed::Spell(name) | Deed::Item(name) => rarity(name),
            Deed::Carried(name) => items::named(name).map_or(usize::MAX, |it| rarity(&it.spell)),
            _ => 0,
        });
        let sheet = &ui.encounter()[self.user].sheet;
        let is_listed = |deed: &Deed| {
            listed.iter().any(|it| match (&it.what.deed, deed) {
                (Deed::Special(own), Deed::Item(name)) => own == name,
                (own, _) => own == deed,
            })
        };
        let deeds = deeds.into_iter().filter(|deed| !is_listed(deed));
        let possibility = |deed| match &deed {
            Deed::Item(name) if sheet.special(name).is_some() => {
                Possibility::new(ui.encounter(), self.user, Deed::Special(name.clone()))
            }
            _ => Possibility { by: self.user, deed, is_due: false, supply: Supply::default() },
        };
        deeds.map(possibility).collect()
    }

    /// Those that the text can mean, the best first. If the words after a name suit none of them,
    /// they are all kept, so that the mistake is shown.
    fn matches(&self, all: Vec<Possibility>, text: &str, ui: &UiState) -> Vec<Plan> {
        if text.is_empty() {
            return all.into_iter().map(|what| Plan { what, words: String::new() }).collect();
        }
        let typed = name_words(text);
        let (mut sound, mut unsound) = (Vec::new(), Vec::new());
        for what in all {
            let readings = readings(&what, text, &typed, ui).into_iter();
            let readings = readings.map(|(fit, end)| {
                let plan = Plan { what: what.clone(), words: text[end..].trim().to_owned() };
                (fit, attacks::restated(plan, ui))
            });
            let readings = readings.collect_vec();
            match readings.iter().find(|(_, plan)| self.takes(plan, ui)) {
                Some(reading) => sound.push(reading.clone()),
                None => unsound.extend(readings.into_iter().next().filter(|it| it.0 < Fit::Verb)),
            }
        }
        let found = if sound.is_empty() { unsound } else { sound };
        let found = found.into_iter().sorted_by_key(|it| it.0).map(|it| it.1);
        found.unique_by(|it| key(&it.what)).collect()
    }

    /// Whether the words mean something to this row.
    pub(super) fn takes(&self, plan: &Plan, ui: &UiState) -> bool {
        plan.words.is_empty() || self.calls(plan, &[plan.what.by], ui).is_ok()
    }
}

/// Low for what a table calls for most often.
fn rarity(name: &Slug) -> usize {
    static COMMON: LazyLock<Vec<Slug>> = LazyLock::new(|| asset!("common.ron"));
    COMMON.iter().position(|it| it == name).map_or(usize::MAX, |place| place + 1)
}

fn key(what: &Possibility) -> (CreatureId, Deed) {
    (what.by, what.deed.clone())
}

/// Each way to read the text as this row, with where in it the name ends.
fn readings(
    what: &Possibility,
    text: &str,
    typed: &[(String, usize)],
    ui: &UiState,
) -> Vec<(Fit, usize)> {
    let first = typed.first().map(|it| &*it.0);
    let is_bare = first.is_none_or(attacks::is_shorthand);
    let whole = match &what.deed {
        // With `by=`, it is the attack's flag of that name.
        Deed::Attack(_) | Deed::FullAttack(_) if first == Some("o") && !text.contains("by=") => {
            None
        }
        Deed::Attack(_) | Deed::FullAttack(_) if is_bare => Some(Fit::Shorthand),
        Deed::Attack(_) | Deed::FullAttack(_) => Some(Fit::Attack),
        Deed::RestOfAttack if is_bare && !is_announced(text) => Some(Fit::Shorthand),
        // A total alone is for the check that is due, but a 1 is a fumble.
        Deed::Maintain(..) | Deed::Escape if what.is_due && first.is_none() && text != "1" => {
            Some(Fit::Shorthand)
        }
        Deed::Opportunity(_) if first == Some("o") => return vec![(Fit::Shorthand, 1)],
        _ => None,
    };
    let verb = match what.deed {
        Deed::Spell(_) => "cast",
        Deed::Special(_) | Deed::Item(_) | Deed::Carried(_) | Deed::Ongoing(_) => "use",
        Deed::Maneuver(_) => "maneuver",
        Deed::Maintain(..) => "maintain",
        Deed::Attack(_) => "attack",
        _ => "",
    };
    let name = words::name(ui.encounter(), what);
    let mut all = fits(&name, typed);
    if first.is_some_and(|it| it.len() > 2 && verb.starts_with(it)) {
        all.extend(fits(&format!("{verb} {name}"), typed).into_iter().map(|it| (Fit::Verb, it.1)));
    }
    all.extend(whole.map(|fit| (fit, 0)));
    all.sort_by_key(|it| it.0);
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_called_common_is_known() {
        let common: Vec<Slug> = asset!("common.ron");
        let is_known = |it: &&Slug| Category::Spell.has(it) || Category::Ability.has(it);
        assert_eq!(common.iter().find(|it| !is_known(it)), None);
    }

    #[test]
    fn a_name_ends_where_its_words_do() {
        let rest =
            |name, text: &'static str| Some(&text[fits(name, &name_words(text)).first()?.1..]);
        assert_eq!(rest("cure moderate wounds", "cure mod5 leg"), Some("5 leg"));
        assert_eq!(rest("cure moderate wounds", "Cure-mod leg"), Some(" leg"));
        assert_eq!(rest("bulls strength", "bull's dc=3"), Some(" dc=3"));
        assert_eq!(rest("breath weapon", "wea"), Some(""));
        assert_eq!(rest("breath weapon", "eap"), None);
        assert_eq!(rest("épée", "épé 2"), Some(" 2"));
    }
}
