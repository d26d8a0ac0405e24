//! What must hold of each parser for any text. `tests/fuzz` runs these too.

use std::fs;
use std::path::Path;

use woundbook::command::{self, Command, Context};
use woundbook::dice::Dice;
use woundbook::export::sheets::{self, Edition, Format};
use woundbook::export::{json, plain};
use woundbook::import::{Import, read_bytes, read_kept, read_text};
use woundbook::model::{Encounter, Event, dialect};
use woundbook::players::Scene;
use woundbook::rules::engine::validate::check_sheet;
use woundbook::rules::validate;
use woundbook::store::{self, SaveFile};

use crate::support::{Game, game};
use crate::zipped::zipped;

/// Dice read back from their own notation.
pub fn dice(text: &str) {
    let Ok(dice) = text.parse::<Dice>() else { return };
    assert!(dice.min() <= dice.max());
    assert_eq!(dice.to_string().parse(), Ok(dice.clone()));
    _ = Game::seeded(1).run(&format!("roll {dice}"), None);
}

/// Lines are refused, or leave an encounter and a log that can be shown and stored.
pub fn commands(script: &str) {
    let mut game = game("add Zed hp=40 side=party melee=\"mace +5 (1d8+2)\"\nadd Wolf");
    game.stock.encounters.insert("lair".into(), game.encounter.clone());
    let log = play(&mut game, script);
    show(&game.encounter, &log);
    let stored = dialect().to_string(&(&game.encounter, &log)).unwrap();
    assert_eq!(dialect().from_str(&stored), Ok((game.encounter, log)));
}

/// Whatever is imported is sound, and holds nothing that a terminal would obey.
pub fn import(text: &str) {
    read_text(text).into_iter().for_each(is_sound);
}

/// A creature with this text for its lists and paragraphs is sound, and each of its specials and
/// spells can be tried.
pub fn specials(text: &str) {
    let head = "Hag CR 1\nN Medium fey\nAC 12\nhp 30\nMelee bite +5 (1d6 plus poison), 2 claws +5 (1d4 plus grab)";
    let Ok(import) = read_text(&format!("{head}\n{text}")) else { return };
    let sheet = import.creatures[0].sheet.clone();
    is_sound(import);
    let uses = sheet.specials.iter().take(8).map(|it| format!("use {} Zed by=Hag\n", it.name));
    let spells = sheet.spell_lists.iter().flat_map(|it| &it.spells).take(4);
    let casts = spells.map(|it| format!("cast {} Zed by=Hag\n", it.name));
    let script: String = uses.chain(casts).collect();
    let mut game = game("add Zed hp=900 side=party melee=\"mace +5 (1d8+2)\"");
    game.stock.sheets.push(sheet);
    let fight =
        "start\nattack Hag Zed full\nattack Zed Hag @attack=19\nnext\nnext\nend\nwait 2d anyway";
    let log = play(&mut game, &format!("add Hag\n{script}{fight}"));
    show(&game.encounter, &log);
}

/// As [`import`], of a zipped portfolio. The text is its index, and after a form feed each stat block.
pub fn portfolio(text: &str) {
    let names = ["index.xml", "text/1.txt", "text/2.txt"];
    let entries: Vec<_> = names.into_iter().zip(text.split('\x0c').map(str::as_bytes)).collect();
    file(&zipped(&entries));
}

/// And of any bytes at all, such as a damaged archive's.
pub fn file(bytes: &[u8]) {
    read_bytes(bytes.to_vec(), Path::new("Tam.md")).into_iter().for_each(is_sound);
}

fn is_sound(import: Import) {
    assert!(!import.creatures.is_empty());
    for creature in import.creatures {
        // Its text can be read again, though not every text gives a block.
        _ = read_kept(&creature.sheet).map(|block| block.into_sheet());
        assert_eq!(check_sheet(&creature.sheet), Ok(()));
        let shown = creature.doubts.concat() + &creature.sheet.text;
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
        let stored = dialect().to_string(&creature.sheet).unwrap();
        assert_eq!(dialect().from_str(&stored).as_ref(), Ok(&creature.sheet));
        json::sheet(creature.sheet);
    }
}

/// A save that opens can be shown and played.
pub fn save(text: &str) {
    let Ok(encounter) = store::parse(text) else { return };
    show(&encounter, &[]);
    let mut game = Game::seeded(1);
    game.encounter = encounter;
    play(&mut game, "start\nnext\ndamage all 3\nnext\nend\nheal all 2\nrest 1d\nadd Wolf");
}

/// Any journal leads only to sound encounters. The first line names the save in `tests/saves/1`
/// that it lies beside.
pub fn journal(text: &str) {
    let (name, journal) = text.split_once('\n').unwrap_or_default();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.ron");
    fs::write(&path, snapshot(name)).unwrap();
    fs::write(path.with_added_extension("journal"), with_checksums_mended(journal)).unwrap();
    if let Ok(archive) = store::read_archive(&path) {
        show(&archive.encounter, &archive.steps().collect::<Vec<_>>());
    }
    travel(&path);
}

fn snapshot(name: &str) -> &'static str {
    match name {
        "old-school" => include_str!("../saves/1/old-school.ron"),
        "opposed" => include_str!("../saves/1/opposed.ron"),
        "spellbound" => include_str!("../saves/2/spellbound.ron"),
        "physician" => include_str!("../saves/1/physician.ron"),
        "torn-asunder" => include_str!("../saves/1/torn-asunder.ron"),
        "vitality" => include_str!("../saves/1/vitality.ron"),
        _ => "",
    }
}

/// Otherwise every changed line would be dropped unread. `docs/saves.md` defines the checksum.
pub fn with_checksums_mended(journal: &str) -> String {
    let mut mended = String::new();
    for line in journal.split_inclusive('\n') {
        match line.split_once(' ').filter(|_| !mended.is_empty()) {
            Some((_, body)) => {
                let offset = (mended.len() as u64).to_le_bytes();
                let sum =
                    crc32fast::hash(&[&offset, body.trim_end_matches('\n').as_bytes()].concat());
                mended += &format!("{sum:08x} {body}");
            }
            None => mended += line,
        }
    }
    mended
}

/// Undoes some steps and redoes them.
fn travel(path: &Path) {
    let Ok(mut save) = SaveFile::open(path, || {}) else { return };
    for step in [SaveFile::undo, SaveFile::redo] {
        for _ in 0..8 {
            assert_eq!(validate::check(save.encounter()), Ok(()));
            _ = step(&mut save);
        }
    }
}

/// Returns the events of each line that was not refused.
fn play(game: &mut Game, script: &str) -> Vec<Vec<Event>> {
    let mut log = Vec::new();
    for line in script.lines() {
        match command::parse(line, Context { shelf: &game.stock, subject: None }) {
            Ok(Command::Rule(_)) => {}
            Ok(Command::Odds(attack)) => {
                _ = woundbook::rules::combat::odds::of(&game.encounter, |table| attack.run(table));
                continue;
            }
            _ => continue,
        }
        log.extend(game.run(line, None).map(|()| game.events.clone()));
    }
    log
}

fn show(encounter: &Encounter, log: &[Vec<Event>]) {
    plain::encounter(encounter);
    json::encounter(encounter);
    Scene::of(encounter, log).to_string();
    let (out, log) = (&mut std::io::sink(), log.iter().cloned());
    sheets::write(out, "", encounter, log, Format::Markdown, Edition::Gm).unwrap();
}
