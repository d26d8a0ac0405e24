//! A game in memory that keeps its whole log.

use woundbook::export::sheets::{self, Edition, Format};
use woundbook::model::Event;
use woundbook::players::Scene;

use crate::support::Game;

pub struct Sitting {
    pub game: Game,
    pub log: Vec<Vec<Event>>,
}

impl Sitting {
    #[track_caller]
    pub fn new(seed: u64, script: &str) -> Self {
        let mut sitting = Self { game: Game::seeded(seed), log: Vec::new() };
        sitting.play(script);
        sitting
    }

    /// False if the line is refused.
    pub fn attempt(&mut self, line: &str) -> bool {
        let accepted = self.game.run(line, None).is_ok();
        self.log.extend(accepted.then(|| self.game.events.clone()));
        accepted
    }

    /// Commands, among which `~ text` expects the players' view to say this, and `!~ text` not to.
    #[track_caller]
    pub fn play(&mut self, script: &str) {
        for line in script.lines().map(str::trim) {
            let holds = match line.split_once(' ') {
                Some(("~", text)) => self.view().contains(text),
                Some(("!~", text)) => !self.view().contains(text),
                _ => self.attempt(line),
            };
            assert!(holds, "`{line}` fails:\n{}", self.view());
        }
    }

    pub fn scene(&self) -> Scene {
        Scene::of(&self.game.encounter, &self.log)
    }

    pub fn view(&self) -> String {
        self.scene().to_string()
    }

    pub fn export(&self, format: Format, edition: Edition) -> String {
        let (mut page, log) = (Vec::new(), self.log.iter().cloned());
        sheets::write(&mut page, "Ford", &self.game.encounter, log, format, edition).unwrap();
        String::from_utf8(page).unwrap()
    }
}
