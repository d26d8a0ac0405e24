//! PCGen's 3.5 stat-block sheets. The grammar reads most of one, but not its head or its weapons.

use itertools::Itertools;

use crate::import::page::Page;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{Chapter, PrintedWeapon, StatBlock, figure, kind, lists, magic};
use crate::import::text::clip;
use crate::import::{LONGEST_TEXT, grammar};
use crate::model::AttackKind;

const CREDIT: &str = "Created using PCGen";
/// For any other class, "Known" is every spell that it could prepare.
const SPONTANEOUS: [&str; 6] = ["Bard", "Sorcerer", "Oracle", "Summoner", "Inquisitor", "Assassin"];

/// The sheets' own labels, and the usual ones at the start of a line.
const LABELS: [(&str, &str); 9] = [
    (" Vision: ", "\nSenses "),
    ("\nVision:", "\nSenses"),
    (" AL: ", "\nAlignment: "),
    ("; Size: ", "\nSize: "),
    (" Type ", "\nType: "),
    ("; HD ", "\nHD "),
    ("; SA: ", "\nSQ "),
    ("\nSpecial Abilities:", "\nTraits"),
    ("; Sv: ", "\n"),
];

/// Whether it has the program's credit above a name, and the labels of one of these sheets.
pub fn is_sheet(page: &Page) -> bool {
    let text = clip(page.from(0), LONGEST_TEXT);
    text.starts_with(CREDIT)
        && text.matches(CREDIT).count() == 1
        && (text.contains("; Size: ") || text.contains("\nHit Dice:") && text.contains("\nVision:"))
}

/// Whether it is some other of the program's sheets, most of which are grids of boxes.
pub fn is_other_sheet(page: &Page) -> bool {
    let text = page.from(0);
    !is_sheet(page) && (text.contains(CREDIT) || text.contains("PCGen Character Template"))
}

pub fn read(page: &Page) -> Result<StatBlock, String> {
    let first = (1..page.lines.len()).find(|&line| !page.line(line).starts_with("Player:"));
    let text = clip(page.from(first.unwrap_or(page.lines.len())), LONGEST_TEXT);
    let head = text.lines().next().unwrap_or_default();
    let (name, race, title) = name_and_race(head);
    let (figures, known) = text[title..].split_at(spells_start(&text[title..]));
    let (figures, weapons) = without_weapons(figures);
    let figures = LABELS.iter().fold(figures, |text, (own, usual)| text.replace(own, usual));
    let mut block = grammar::read(name, &figures)?;
    block.add_words(BlockLabel::Race, race);
    let mut kinds = figures.lines().take(3).filter_map(|it| kind::at(it.rsplit("; ").next()?));
    if let Some(line) = kinds.find(|it| it.whole) {
        block.kind = kind::CreatureKind { alignment: block.kind.alignment.take(), ..line.kind };
    }
    let words = lists::split(weapons, &[' ']).collect_vec();
    block.add_weapons(words.split(|word| *word == "or").filter_map(weapon).collect());
    spells(known, &mut block);
    Ok(block)
}

/// One sheet has the name alone on a line, and the other has it all on one:
/// `Name, Male Dwarf Cleric3 CR 3; Size: M...`. Also gives the length of the two.
fn name_and_race(head: &str) -> (&str, &str, usize) {
    let Some((title, _)) = head.split_once(" CR ").filter(|_| head.contains("; Size: ")) else {
        return (head, "", head.len());
    };
    let (name, race) = title.rsplit_once(", ").unwrap_or((title, ""));
    (name, race, title.len())
}

/// They follow the AC's bracket, up to the special abilities.
fn without_weapons(text: &str) -> (String, &str) {
    let start = text.find("; AC ").and_then(|ac| Some(ac + text[ac..].find("),")? + 1));
    match start.and_then(|start| Some((start, start + text[start..].find("SA:")?))) {
        Some((start, end)) => {
            (format!("{}; {}", &text[..start], &text[end..]), &text[start + 1..end])
        }
        None => (text.to_owned(), ""),
    }
}

/// The words of `*+1 axe +9/+4 0'/S (1d8+4 20/x3 Primary M)`.
fn weapon(words: &[&str]) -> Option<PrintedWeapon> {
    let last = words.iter().rposition(|word| word.starts_with('('))?;
    // A range is `10'/P` or `10 ft./P`, and a weapon for two hands has only its `P`.
    let bonuses = words[..last].iter().rposition(|word| figure::is_signed(word))?;
    let reach = words[bonuses + 1..last].concat();
    let (range, types) = reach.rsplit_once('/').unwrap_or(("", &reach));
    let (name, bonuses) =
        (words[..bonuses].join(" ").replace('*', ""), PrintedWeapon::bonuses(words[bonuses]));
    let mut blow = lists::around_parenthesis(words[last]).1.split(' ');
    // A weapon that can be thrown has its range even in the hand, and is listed again as thrown.
    let feet = figure::leading(range).map_or(0, |(feet, _)| feet);
    let is_ranged = name.contains("Thrown")
        || feet > 30
        || PrintedWeapon::kind_by_name(&name) == AttackKind::Ranged;
    let is_critical = |it: &&str| it.contains("/x") && it.starts_with(char::is_numeric);
    Some(PrintedWeapon {
        name,
        kind: if is_ranged { AttackKind::Ranged } else { AttackKind::Melee },
        damage: blow.next()?.to_owned(),
        critical: blow.next().filter(is_critical).unwrap_or_default().to_owned(),
        types: PrintedWeapon::types(types),
        bonuses,
        ..PrintedWeapon::default()
    })
}

/// Where what follows the possessions begins: the deity, and the lists of spells.
fn spells_start(text: &str) -> usize {
    let possessions = text.find("\nPossessions").map(|at| at + 1);
    let end = possessions.and_then(|at| Some(at + text[at..].find('\n')?));
    end.unwrap_or(text.len())
}

fn spells(text: &str, block: &mut StatBlock) {
    for line in text.lines().filter(|line| !line.is_empty()) {
        let has_level = line.split_once("): ").is_some_and(|it| it.0.contains("(CL"));
        if let Some((before, spells)) = line.split_once("Known:") {
            // `Cleric - Known:`, or `Cleric: Spells per Day: (4/3) Known:`, after anything at all.
            let before = before.split(": Spells per Day").next().unwrap_or(before);
            let before = before.trim_end_matches([' ', '-']);
            let (above, class) = before.rsplit_once(' ').unwrap_or(("", before));
            block.add_passage(Chapter::Description, "", &above.replace(" ()", ""));
            let title = if SPONTANEOUS.contains(&class) { "Spells Known" } else { "Spell List" };
            magic::read(&mut block.magic, &format!("{class} {title}:{spells}"), "");
        } else if let Some((_, spells)) =
            line.split_once("Innate:").or(line.split_once("Spell-Like Abilities:"))
        {
            magic::read(&mut block.magic, spells, "Spell-Like Abilities");
        } else if has_level || line.contains("Prepared Spells:") {
            let spells = &line[line.find("(CL").unwrap_or(0)..];
            magic::read(&mut block.magic, spells, "Spells Prepared");
        } else if let Some(((rate, spells), list)) =
            magic::rate(line, true).zip(block.magic.last_mut())
        {
            let level = rate.strip_prefix("Level ").and_then(|level| level.parse().ok());
            let rate = level.map_or(rate.to_owned(), |level| magic::level_rate(level, None, false));
            list.lines.push(magic::SpellLine::new(&rate, spells));
        } else if label::alone(line).is_none() {
            block.add_passage(Chapter::Description, "", &line.replace(" ()", ""));
        }
    }
}
