//! Keys handled, saved and drawn at 120x40, without a terminal.

use crossterm::event::{Event, KeyCode, KeyEvent};
use divan::Bencher;
use ratatui::backend::TestBackend;
use tempfile::TempDir;

use woundbook::model::Sheet;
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
fn attack_prompt_and_its_odds(bencher: Bencher, system: &str) {
    let mut table =
        Table::after(&format!("rules {system}\nadd Gorgataur\nadd Young Red Dragon\nstart"));
    table.press("j");
    bencher.bench_local(|| {
        table.press("a");
        table.view.catch_up();
        table.press("⎋");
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
