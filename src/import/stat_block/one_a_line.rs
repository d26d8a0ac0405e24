//! Hero Lab's special abilities, which have a line each. Its feats, senses and immunities stand
//! among them with no `(Ex)` to mark them out, and would read as more of the paragraph above.

use itertools::Itertools;

use super::lists;
use super::specials::{self, MOST_SPECIALS, SpecialAbility};

/// These have no capital even in a title, and are passed over in looking for one.
const SMALL_WORDS: [&str; 7] = ["to", "of", "with", "the", "and", "vs.", "from"];

/// `figures` is the block above its abilities. There are none if they are laid out in another way.
pub fn read(abilities: &str, figures: &str) -> Option<Vec<SpecialAbility>> {
    let feats = listed(figures, "Feats ");
    let explains_feat = |(above, line): (&str, &str)| {
        let after_name = feats.iter().find_map(|feat| line.strip_prefix(&**feat));
        above.ends_with('.') && after_name.is_some_and(|it| begins_capital(it.trim_start()))
    };
    if !abilities.contains("Hero Lab") && !abilities.lines().tuple_windows().any(explains_feat) {
        return None;
    }
    let own = [listed(figures, "Special Attacks "), listed(figures, "SQ ")].concat();
    let (mut all, mut is_open) = (Vec::<SpecialAbility>::new(), false);
    for line in specials::up_to_heading(abilities).lines().map(str::trim) {
        let found = specials::marked(line).1.into_iter().next().or_else(|| unmarked(line, &own));
        if all.len() == MOST_SPECIALS {
            break;
        } else if found.is_some() || has_title(line) {
            is_open = found.is_some();
            all.extend(found);
        } else if let Some(last) = all.last_mut().filter(|_| is_open && !line.is_empty()) {
            last.paragraph.extend([" ", line]);
        }
    }
    Some(all)
}

/// The names in the list that has this label, without their figures.
fn listed<'a>(figures: &'a str, label: &str) -> Vec<&'a str> {
    let list = figures.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default();
    let names = list.split(", ").filter_map(|it| it.split([':', '(', '+']).next()).map(str::trim);
    names.filter(|it| it.starts_with(char::is_alphabetic)).take(MOST_SPECIALS).collect()
}

/// `Paralysis (3d6r) (DC 18) This attack...`, whose brackets belong to its name.
fn unmarked(line: &str, names: &[&str]) -> Option<SpecialAbility> {
    let (name, _, mut rest) = lists::around_parenthesis(line);
    while rest.starts_with('(') {
        rest = lists::around_parenthesis(rest).2;
    }
    let is_listed = !rest.is_empty() && names.iter().any(|it| it.eq_ignore_ascii_case(name));
    is_listed.then(|| SpecialAbility::new(&line[..line.len() - rest.len()], None, rest))
}

/// `Immunity to Acid You are...` and `Greed +2...` have one. A sentence or an affliction has none.
fn has_title(line: &str) -> bool {
    let words = line.split(' ').filter(|it| !SMALL_WORDS.contains(it));
    words.take(2).filter(|it| begins_capital(it)).count() == 2 && !line.contains("; save ")
}

/// Whether it begins as a word of a title does: with a capital, a bracket or a bonus.
fn begins_capital(text: &str) -> bool {
    text.starts_with(|c: char| c.is_uppercase() || "(+-".contains(c))
}
