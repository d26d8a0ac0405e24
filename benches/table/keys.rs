//! Keys handled, saved and drawn at 120x40, without a terminal.

use crossterm::event::{Event, KeyCode, KeyEvent};
use divan::Bencher;
use itertools::Itertools;
use ratatui::backend::TestBackend;
use tempfile::TempDir;

use woundbook::model::Sheet;
use woundbook::rules::engine::catalog::Category;
use woundbook::store::{BUILT_IN, Home, Library};
use woundbook::ui::{GmView, Painter, View};

use super::{SIZES, fight, played};

struct Table {
    view: GmView,
    painter: Painter<TestBackend>,
    folder: TempDir,
}

impl Table {
    fn after(script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let (home, file) = (Home::under(folder.path()), played(folder.path(), script));
        let painter = Painter::new(TestBackend::new(120, 40)).unwrap();
        Self { view: GmView::new(home, Some(file), Some(1), || {}).unwrap(), painter, folder }
    }

    fn fighting(creatures: usize) -> Self {
        Self::after(&fight(creatures))
    }

    /// Handles and draws each key.
    fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                key => KeyCode::Char(key),
            };
            self.view.handle(Event::Key(KeyEvent::from(code)));
            self.painter.paint(&mut self.view).unwrap();
        }
    }

    /// Works out and draws the odds that follow a menu's first frame.
    fn settle(&mut self) {
        for _ in 0..10 {
            self.view.catch_up();
            self.painter.paint(&mut self.view).unwrap();
        }
    }
}

#[divan::bench(args = SIZES)]
fn next_turn_1_key(bencher: Bencher, creatures: usize) {
    let mut table = Table::fighting(creatures);
    bencher.bench_local(|| table.press("n"));
}

#[divan::bench(args = SIZES)]
fn attack_and_undo_5_keys(bencher: Bencher, creatures: usize) {
    let mut table = Table::fighting(creatures);
    table.press("j");
    bencher.bench_local(|| table.press("a⏎u⎋j"));
}

#[divan::bench(args = SIZES)]
fn typed_command_20_keys(bencher: Bencher, creatures: usize) {
    let mut table = Table::fighting(creatures);
    bencher.bench_local(|| table.press(":damage ogre11 1d6+⎋"));
}

#[divan::bench(args = ["torn-asunder", "pathfinder", "vitality", "opposed", "old-school", "physician"], sample_count = 20)]
fn a_dragons_menu_and_its_odds(bencher: Bencher, system: &str) {
    let mut table = Table::after(&format!(
        "rules {system}\nadd Gorgataur side=party\nadd Young Red Dragon init=99\nstart"
    ));
    table.press("j");
    bencher.bench_local(|| {
        table.press("a");
        table.settle();
        table.press("⎋");
    });
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn menu_of_sixty_spells_and_its_odds(bencher: Bencher, creatures: usize) {
    let harmful = Category::Spell.entries().filter(|(_, it)| it.save.is_some() && !it.harmless);
    let spells = harmful.take(60).map(|(name, _)| name.spoken()).join(", ");
    let block = format!("Magus\nAC 20\nhp 90\nSpell-Like Abilities (CL 20th)\n3/day—{spells}");
    let mut table = Table::after(&format!("add Ogre count={creatures}"));
    table.view.paste(&block);
    table.press("⏎:init Magus 99⏎nj");
    bencher.bench_local(|| {
        table.press("a");
        table.settle();
        table.press("⎋");
    });
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn fireball_on_all_and_its_undo_9_keys(bencher: Bencher, creatures: usize) {
    let wizard = "add Wren side=party hp=40 cl=10\ninit Wren 99";
    let mut table = Table::after(&format!("{wizard}\n{}", fight(creatures)));
    table.press(":cast fireball ogre1 by=Wren⏎⏎⏎");
    bencher.bench_local(|| {
        table.press("2@'fir⏎⏎");
        assert!(table.view.latest_command().unwrap().matches("Ogre").count() >= creatures);
        table.press("u");
    });
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn retract_a_thousand_steps_back(bencher: Bencher, creatures: usize) {
    let later = "next\nattack ogre1 ogre3\n".repeat(499);
    let script = format!("{}damage ogre2 5\n{later}", fight(creatures));
    bencher.with_inputs(|| Table::after(&script)).bench_local_refs(|table| {
        table.press(":retract 999⏎");
        assert_eq!(table.view.latest_command(), Some("retract 999"));
    });
}

#[divan::bench(args = SIZES)]
fn rewind_ten_steps_3_keys(bencher: Bencher, creatures: usize) {
    let mut table = Table::fighting(creatures);
    table.press(&"n".repeat(20));
    bencher.bench_local(|| table.press("[b⎋"));
}

#[divan::bench(args = [0, 3000, 30_000])]
fn library_search_8_keys(bencher: Bencher, own: usize) {
    let mut table = Table::fighting(12);
    let mut library = Library::new(Home::under(table.folder.path()).library());
    for (number, sheet) in BUILT_IN.iter().cycle().take(own).enumerate() {
        library
            .import(Sheet { name: format!("{} the {number}th", sheet.name), ..sheet.clone() })
            .unwrap();
    }
    bencher.bench_local(|| table.press("+dragon⎋"));
}

#[divan::bench(args = [50, 500], sample_count = 20)]
fn a_years_rest(bencher: Bencher, creatures: usize) {
    let wounds = ["left-arm mild", "left-leg moderate", "torso mild"];
    let wounded = |number| {
        wounds.map(|wound| format!("wound ogre{number} {wound} bludgeoning damage=9\n")).concat()
    };
    let wounds: String = (1..=creatures).map(wounded).collect();
    let script = format!(
        "add Ogre count={creatures} side=party hp=300\ndamage all 250\n{wounds}tend all level=1 bonus=30"
    );
    let ready = || {
        let mut table = Table::after(&script);
        table.press("r365d");
        table
    };
    bencher.with_inputs(ready).bench_local_refs(|table| table.press("⏎"));
}
