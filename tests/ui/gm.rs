//! A GM at an imaginary terminal.

use std::path::PathBuf;

use crossterm::event::{Event, KeyCode, KeyEvent};

use ratatui::buffer::Buffer;
use serde_json::Value;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;
use woundbook::app::{Session, Voice};
use woundbook::export::json;
use woundbook::model::Encounter;
use woundbook::store::Home;
use woundbook::ui::{GmView, View};

use super::display::Display;

pub struct Gm {
    pub view: GmView,
    pub folder: TempDir,
    pub size: (u16, u16),
}

/// Two characters and three foes, with Mira to act.
pub const SKIRMISH: &str = r#"
add Mira hp=40 side=party ac=16 dex=14 con=14 fort=5 ref=3 will=2 level=4
add Tobin hp=30 side=party
add Troll-kin hp=60 ac=15 dex=10 con=16 fort=7 ref=1 will=0 melee="2 claws +30 (1d6+4)"
add Cultist hp=25 ac=13 dex=10 con=12 fort=2 ref=2 will=4
add Idol hp=50 ac=18 dex=10 con=14 fort=30 ref=0 will=0 dr=5/silver
init Mira 20
init Troll-kin 15
init Tobin 10
init Cultist 5
init Idol 1
start
"#;

const PARTY: &str = "
add Mira hp=90 side=party subtypes=human features=run class=other ac=16 cmd=18 dex=14 con=14 str=14 fort=5 ref=3 will=2 level=6
add Tobin hp=90 side=party subtypes=human features=run class=other ac=14 cmd=15 dex=10 con=12 str=10 fort=2 ref=2 will=6 level=6
add Cultist hp=60 ac=13 cmd=14 dex=10 con=12 fort=2 ref=2 will=4 melee=\"mace +30 (1d6)\"
rules pathfinder";

impl Gm {
    /// Mira (1), Tobin (2), a cultist (3) and a pasted drake (4), on the turn of the one named.
    pub fn at_the_mire(first: &str) -> Self {
        let mut gm = Self::after(PARTY);
        gm.paste(include_str!("mire-drake.txt")).keys("⏎");
        let order = ["Mira", "Tobin", "Cultist", "mire"].into_iter().filter(|it| *it != first);
        for (name, total) in [first].into_iter().chain(order).zip([20, 15, 10, 5]) {
            gm.commands(&format!("init {name} {total}"));
        }
        gm.keys("n");
        gm
    }

    /// Types each line at the `:` prompt, and lets the program roll.
    #[track_caller]
    pub fn commands(&mut self, script: &str) -> &mut Self {
        script.lines().for_each(|line| _ = self.keys(&format!(":{}⏎", line.trim())).rolls());
        self
    }

    /// Leaves every die and figure that is asked for to the program.
    #[track_caller]
    pub fn rolls(&mut self) -> &mut Self {
        for _ in 0..40 {
            let screen = self.screen();
            if screen.contains("? help") {
                return self;
            }
            assert!(["to roll", "⏎ for "].iter().any(|it| screen.contains(it)), "{screen}");
            self.keys("⏎");
        }
        self.sees("an end to the questions")
    }

    /// Draws, and lets the program work out all the odds that it has put off.
    pub fn settles(&mut self) -> &mut Self {
        for _ in 0..12 {
            self.screen();
            self.waits();
        }
        self
    }

    /// The command that the latest step ran.
    pub fn ran(&mut self) -> String {
        self.view.latest_command().unwrap().replace("\"Mire Drake\"", "Drake")
    }

    /// With nothing open, as on first use.
    pub fn arriving() -> Self {
        Self::at(TempDir::new().unwrap(), None)
    }

    /// At the encounter that this script makes.
    pub fn after(script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("fight.ron");
        let mut session = Session::open(&file, Home::under(folder.path()), Some(1), || {}).unwrap();
        for line in script.lines() {
            session.run(line, Voice::default()).unwrap_or_else(|halt| panic!("{line}: {halt:?}"));
        }
        drop(session);
        Self::at(folder, Some(file))
    }

    fn at(folder: TempDir, file: Option<PathBuf>) -> Self {
        // Whichever keys a test presses, a server that they start listens only on loopback.
        let settings = Home::under(folder.path()).settings();
        if !settings.exists() {
            std::fs::create_dir_all(settings.parent().unwrap()).unwrap();
            std::fs::write(settings, r#"(serve: (bind: "127.0.0.1", port: 0))"#).unwrap();
        }
        let view = GmView::new(Home::under(folder.path()), file, Some(2), || {}).unwrap();
        Self { view, folder, size: (80, 24) }
    }

    /// Quits, and starts the program again without naming a file.
    pub fn returning(self) -> Self {
        self.view.close().unwrap();
        Self::at(self.folder, None)
    }

    /// Each character is a key: `⏎`, `⎋`, `⇥`, `⌫` and the arrows stand for their own.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '⇥' => KeyCode::Tab,
                '⌫' => KeyCode::Backspace,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                key => KeyCode::Char(key),
            };
            self.view.handle(Event::Key(KeyEvent::from(code)));
        }
        self
    }

    /// Lets the program do what it had put off until after the frame.
    pub fn waits(&mut self) -> &mut Self {
        self.view.catch_up();
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.view.handle(Event::Paste(text.into()));
        self
    }

    pub fn buffer(&mut self) -> Buffer {
        Display::new(self.size).paint(&mut self.view).buffer
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let line = |cells: &[ratatui::buffer::Cell]| {
            let mut text = String::new();
            for (column, cell) in cells.iter().enumerate() {
                // A wide character hides the cell after it.
                text.extend((text.width() <= column).then(|| cell.symbol()));
            }
            text.trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(self.size.0.max(1).into()).map(line).collect()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "`{text}` is not on the screen:\n{screen}");
        self
    }

    pub fn encounter(&self) -> &Encounter {
        self.view.encounter().unwrap()
    }

    /// As `watch --once` prints it.
    pub fn players_view(&self) -> String {
        woundbook::players::Scene::read(&self.folder.path().join("fight.ron")).unwrap().to_string()
    }

    pub fn state(&self) -> Value {
        json::encounter(self.encounter())
    }

    #[track_caller]
    pub fn creature(&self, name: &str) -> Value {
        let state = self.state();
        state["creatures"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
    }
}
