//! Plays the tables of figures, of which each school has one, and the later books another.
//!
//! A row is a spell, a caster level, and the lines of a [script](crate::support) with `;` between
//! them. It goes on over any lines that are indented. Its figures are worked out from the spell's
//! text, and every played spell has rows at two caster levels or more.
//!
//! ```text
//! fireball 5    cast Foe @damage=2* @save=1; = Foe: hp 490
//! fireball 12   cast Foe @damage=2* @save=20; = Foe: hp 490
//! ```
//!
//! - Each row starts afresh, with the creatures of [`PARTY`] and no fight.
//! - `cast NAMES ...` is Mage casting the row's spell at the row's level and DC 15, and
//!   `use NAMES ...` is Mage using it again. A line with a `by=` of its own is left as it is.
//! - `fight` starts one, in the order Mage, Foe, Ally.
//! - `2*` is as many 2s as any spell needs, so a total shows how many dice were rolled.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::roll_call::{core, is_played};
use super::{assert_none, lines, load_rows, read};
use crate::support::{Game, game};

/// Every modifier is 0, so a face is its own total: a 15 saves, and a 10 touches.
const PARTY: &str = r#"
    rules pathfinder
    add Mage hp=100 level=10 side=party ac=10 fort=0 ref=0 will=0 bab=0 cmb=0 cmd=10 str=10 dex=10 con=10 int=10 wis=10 cha=10 melee="club +0 (1d6)"
    add Ally hp=100 level=10 side=party ac=10 fort=0 ref=0 will=0 bab=0 cmb=0 cmd=10 str=10 dex=10 con=10 int=10 wis=10 cha=10 melee="club +0 (1d6)"
    add Foe hp=500 level=10 ac=10 fort=0 ref=0 will=0 bab=0 cmb=0 cmd=10 str=10 dex=10 con=10 int=10 wis=10 cha=10 melee="club +0 (1d6)"
"#;

const SCHOOLS: [&str; 9] = [
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
    "more",
];

struct Row {
    /// Its file and line.
    place: String,
    spell: String,
    level: u32,
    script: String,
}

fn rows(school: &str) -> Vec<Row> {
    let (text, mut rows) = (read(&format!("tests/spells/{school}.txt")), Vec::<Row>::new());
    for (number, line) in lines(&text) {
        let place = format!("{school}.txt:{number}");
        if let Some(row) = rows.last_mut().filter(|_| line.starts_with(' ')) {
            row.script += &format!(";{line}");
            continue;
        }
        let mut words = line.split_whitespace();
        let (Some(spell), Some(Ok(level))) = (words.next(), words.next().map(str::parse)) else {
            panic!("{place}: a row begins with a spell and a caster level");
        };
        rows.push(Row { place, spell: spell.into(), level, script: words.join(" ") });
    }
    rows
}

impl Row {
    fn steps(&self) -> impl Iterator<Item = &str> {
        self.script.split(';').map(str::trim)
    }

    /// The lines of script that a step stands for.
    fn spelled_out(&self, step: &str) -> String {
        let Self { spell, level, .. } = self;
        let dice = |word: &str| match word.strip_suffix('*') {
            Some(faces) => {
                let last = faces.rsplit([',', '=']).next().unwrap();
                faces.to_owned() + &format!(",{last}").repeat(200)
            }
            None => word.to_owned(),
        };
        let mut words = step.split(' ').map(dice);
        let (verb, rest) = (words.next().unwrap(), words.join(" "));
        let dc = if rest.contains("dc=") { "" } else { "dc=15" };
        match &*verb {
            "fight" => "init Mage 30\ninit Foe 20\ninit Ally 10\nstart".into(),
            "cast" if !rest.contains("by=") => {
                format!("cast {spell} {rest} by=Mage cl={level} {dc}")
            }
            "use" if !rest.contains("by=") => format!("use {spell} {rest} by=Mage"),
            _ => format!("{verb} {rest}"),
        }
    }

    fn fault(&self, mut game: Game) -> Option<String> {
        self.steps().find_map(|step| {
            let problem = self.spelled_out(step).lines().try_for_each(|it| game.step(it)).err()?;
            let log = game.log().lines().map(|line| format!("\n    {line}")).join("");
            Some(format!("{}: {} {}, `{step}`: {problem}{log}", self.place, self.spell, self.level))
        })
    }
}

#[test]
fn every_row_of_figures_holds() {
    load_rows();
    let start = game(PARTY);
    let faults = SCHOOLS.into_iter().flat_map(rows).filter_map(|row| row.fault(start.clone()));
    assert_none(&faults.collect_vec(), "rows do not hold");
}

#[test]
fn every_played_spell_has_figures_at_two_caster_levels() {
    let mut levels = BTreeMap::<_, BTreeSet<_>>::new();
    let asserts = |row: &Row| row.steps().any(|it| it.starts_with(['=', '~']));
    for row in SCHOOLS.into_iter().flat_map(rows).filter(asserts) {
        levels.entry(row.spell).or_default().insert(row.level);
    }
    let played = core().into_iter().map(|it| it.0).filter(|name| is_played(name));
    let untested = played.filter(|name| levels.get(name).is_none_or(|it| it.len() < 2));
    assert_none(&untested.collect_vec(), "played spells want figures");
}
