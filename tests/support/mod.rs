//! A table in memory, so that a test reads "state, commands, expected".
//!
//! A script is command lines with expectations among them:
//!
//! ```text
//! damage Ann 12
//! = Ann: hp -2, state dying, wounds.0.location head    figures of the JSON, by creature
//! = round 1, active Ann, order Ann|Bo                  figures of the encounter
//! ~ Ann is dying                                       the last command's log says this
//! !~ bleeds                                            and does not say this
//! ! heal Nobody 3 => no creature                       refused, for this reason
//! ```
//!
//! A list is written `a|b`, and an empty list or map `-`.

// Each test binary uses its own part of the harness.
#![allow(dead_code, clippy::panic)]

use std::collections::BTreeMap;

use rand::SeedableRng;
use serde_json::Value;
use woundbook::command::{self, Command, Context, Shelf};
use woundbook::dice::Generator;
use woundbook::export::json;
use woundbook::model::{Answer, Encounter, Event, Sheet, folded};
use woundbook::rules::{Asks, Gm, Question, Roller, Ruling, Stop, Table, validate};
use woundbook::store::BUILT_IN;
use woundbook::text::log;

/// The built-in creatures, and whichever other encounters a test puts here to `bring`.
#[derive(Clone, Default)]
pub struct Stock {
    pub encounters: BTreeMap<String, Encounter>,
    /// As the GM's own creatures do, these hide the built-in ones.
    pub sheets: Vec<Sheet>,
}

impl Shelf for Stock {
    fn sheet(&self, name: &str) -> Result<Option<Sheet>, String> {
        let name = folded(name);
        Ok(self.sheets.iter().chain(&*BUILT_IN).find(|sheet| folded(&sheet.name) == name).cloned())
    }

    fn sheet_names(&self) -> Vec<String> {
        BUILT_IN.iter().map(|sheet| sheet.name.clone()).collect()
    }

    fn encounter(&self, name: &str) -> Result<Encounter, String> {
        self.encounters.get(name).cloned().ok_or_else(|| format!("there is no save {name}"))
    }

    fn encounter_names(&self) -> Vec<String> {
        self.encounters.keys().cloned().collect()
    }
}

#[derive(Clone)]
pub struct Game {
    pub encounter: Encounter,
    /// Of the last command that was not refused.
    pub events: Vec<Event>,
    pub stock: Stock,
    /// Which rolls the GM makes in [`Game::question`] and [`Game::answer`].
    pub asks: Asks,
    generator: Generator,
}

/// A new game, with `script` played.
#[track_caller]
pub fn game(script: &str) -> Game {
    let mut game = Game::seeded(1);
    game.play(script);
    game
}

impl Game {
    pub fn seeded(seed: u64) -> Self {
        Self {
            encounter: Encounter::default(),
            events: Vec::new(),
            stock: Stock::default(),
            asks: Asks::default(),
            generator: Generator::seed_from_u64(seed),
        }
    }

    /// One command: from a script, or with `answers` from a GM. What it leaves must be sound.
    #[track_caller]
    pub fn run(&mut self, line: &str, answers: Option<&[Answer]>) -> Ruling {
        let invocation = match command::parse(line, Context { shelf: &self.stock, subject: None })?
        {
            Command::Rule(invocation) | Command::Odds(invocation) => invocation,
            Command::Nothing => return Ok(()),
            Command::Undo | Command::Redo | Command::Retract(_) => {
                panic!("a game in memory has no history")
            }
        };
        let mut generator = self.generator.clone();
        let gm = answers.map(|answers| Gm { asks: self.asks, answers });
        let mut table = Table::new(&self.encounter, Roller::new(&mut generator, gm));
        invocation.run(&mut table)?;
        (self.encounter, self.events) = table.finish();
        self.generator = generator;
        if let Err(flaw) = validate::check(&self.encounter) {
            panic!("`{line}` leaves a state that would not open: {}", flaw.message);
        }
        Ok(())
    }

    /// Runs a script's commands and checks its expectations.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        let mut last = "";
        for (number, line) in (1..).zip(script.lines().map(str::trim)) {
            if let Err(problem) = self.step(line) {
                panic!("script line {number}, `{line}`: {problem}\n> {last}\n{}", self.log());
            }
            if line.starts_with(char::is_alphabetic) {
                last = line;
            }
        }
        self
    }

    /// One line of a script.
    #[track_caller]
    pub fn step(&mut self, line: &str) -> Result<(), String> {
        let (holds, problem) = match line.split_once(' ') {
            Some(("=", figures)) => return self.compare(figures),
            Some(("~", text)) => (self.log().contains(text), "not in the log".into()),
            Some(("!~", text)) => (!self.log().contains(text), "in the log".into()),
            Some(("!", rest)) => {
                let (command, wanted) = rest.split_once(" => ").unwrap_or((rest, ""));
                let reason = self.refusal(command);
                (reason.contains(wanted), format!("refused with `{reason}`"))
            }
            _ => return self.run(line, None).map_err(|stop| format!("{stop:?}")),
        };
        if holds { Ok(()) } else { Err(problem) }
    }

    #[track_caller]
    fn compare(&self, figures: &str) -> Result<(), String> {
        let (subject, figures) = match figures.split_once(": ") {
            Some((name, figures)) => (self.of(name), figures),
            None => (self.json(), figures),
        };
        for figure in figures.split(", ") {
            let (path, wanted) = figure.split_once(' ').ok_or("a figure needs a value")?;
            let found = match path {
                "order" => self.order().join("|"),
                _ => subject
                    .pointer(&format!("/{}", path.replace('.', "/")))
                    .map_or_else(|| "absent".into(), written),
            };
            if found != wanted {
                return Err(format!("{path} is {found}"));
            }
        }
        Ok(())
    }

    /// Why a line is refused.
    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        match self.run(line, None) {
            Err(Stop::Refused(reason)) => reason.to_string(),
            other => panic!("`{line}` is not refused: {other:?}\n{}", self.log()),
        }
    }

    /// What the GM is asked next, having given `answers`.
    #[track_caller]
    pub fn question(&mut self, line: &str, answers: &[Answer]) -> Question {
        match self.run(line, Some(answers)) {
            Err(Stop::Asks(question)) => *question,
            other => panic!("`{line}` asks nothing more: {other:?}\n{}", self.log()),
        }
    }

    /// Runs a line as a GM, to whom it must put no question beyond these.
    #[track_caller]
    pub fn answer(&mut self, line: &str, answers: &[Answer]) -> &mut Self {
        if let Err(stop) = self.run(line, Some(answers)) {
            panic!("`{line}` does not finish: {stop:?}");
        }
        self
    }

    /// The last command's sentences, one to a line.
    pub fn log(&self) -> String {
        log::sentences(&self.events).into_iter().map(|it| it.text + "\n").collect()
    }

    pub fn json(&self) -> Value {
        json::encounter(&self.encounter)
    }

    /// The JSON of the creature of exactly this name.
    #[track_caller]
    pub fn of(&self, name: &str) -> Value {
        match self.order().iter().position(|other| other == name) {
            Some(index) => self.json()["creatures"][index].take(),
            None => panic!("there is no {name} among {:?}", self.order()),
        }
    }

    pub fn order(&self) -> Vec<String> {
        let lineup = self.encounter.lineup().into_iter();
        lineup.map(|(id, _)| self.encounter[id].name().to_owned()).collect()
    }
}

/// A JSON value as a script writes it. A map is `key=value|key=value`.
pub fn written(value: &Value) -> String {
    let items: Vec<_> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(written).collect(),
        Value::Object(map) => {
            map.iter().map(|(key, it)| format!("{key}={}", written(it))).collect()
        }
        other => return other.to_string(),
    };
    if items.is_empty() { "-".into() } else { items.join("|") }
}
