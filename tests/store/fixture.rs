//! A save in a folder of its own, and sound encounters to put in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg32;
use tempfile::TempDir;
use woundbook::app::{Session, Voice};
use woundbook::model::{
    Creature, CreatureId, Encounter, Event, Fact, Fight, Place, PlaceId, Sheet, Status,
};
use woundbook::store::Step;
use woundbook::store::{self, Home, SaveFile};
use woundbook::text::log;

pub struct Folder {
    pub dir: TempDir,
    pub save: PathBuf,
    pub journal: PathBuf,
}

impl Folder {
    pub fn new() -> Self {
        let dir = TempDir::new().unwrap();
        let (save, journal) = (dir.path().join("fight.ron"), dir.path().join("fight.ron.journal"));
        Self { dir, save, journal }
    }

    /// After a clean exit, with one step for each name.
    pub fn with(names: &[&str]) -> Self {
        let folder = Self::new();
        let mut save = folder.open();
        names.iter().for_each(|name| add(&mut save, name));
        folder
    }

    pub fn holding(snapshot: &[u8], journal: &[u8]) -> Self {
        let folder = Self::new();
        fs::write(&folder.save, snapshot).unwrap();
        fs::write(&folder.journal, journal).unwrap();
        folder
    }

    pub fn open(&self) -> SaveFile {
        SaveFile::open(&self.save, || {}).unwrap()
    }

    /// Opens it, and plays these lines.
    #[track_caller]
    pub fn session(&self, script: &str) -> Session {
        let mut session =
            Session::open(&self.save, Home::under(self.dir.path()), Some(1), || {}).unwrap();
        play(&mut session, script);
        session
    }

    /// The GM's whole log, as a reader gets it.
    pub fn told(&self) -> Vec<String> {
        let archive = store::read_archive(&self.save).unwrap();
        archive.steps().flat_map(|events| log::sentences(&events)).map(|it| it.text).collect()
    }

    pub fn refusal(&self) -> String {
        SaveFile::open(&self.save, || {}).err().unwrap().to_string()
    }

    pub fn text(&self) -> String {
        fs::read_to_string(&self.save).unwrap()
    }

    pub fn edit(&self, from: &str, to: &str) {
        let text = self.text();
        assert!(text.contains(from), "no {from:?} in {text}");
        // At one stroke, or a save in the background could find the file empty.
        let edited = self.dir.path().join("edited");
        fs::write(&edited, text.replacen(from, to, 1)).unwrap();
        fs::rename(edited, &self.save).unwrap();
    }

    /// The snapshot and the journal as killing the writer now would leave them.
    pub fn image(&self) -> (Vec<u8>, Vec<u8>) {
        loop {
            let image = (fs::read(&self.save).unwrap(), fs::read(&self.journal).unwrap());
            if image.0 == fs::read(&self.save).unwrap() {
                return image;
            }
        }
    }

    pub fn crashed(&self) -> Self {
        let (snapshot, journal) = self.image();
        Self::holding(&snapshot, &journal)
    }

    /// Every file but the locks.
    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(&self.dir).unwrap().map(Result::unwrap);
        entries
            .map(|entry| {
                (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
            })
            .filter(|(name, _)| !name.ends_with(".lock"))
            .collect()
    }
}

#[track_caller]
pub fn play(session: &mut Session, script: &str) {
    for line in script.lines() {
        session.run(line, Voice::default()).unwrap_or_else(|halt| panic!("{line}: {halt:?}"));
    }
}

pub fn joined(encounter: &Encounter, name: &str) -> Encounter {
    let mut next = encounter.clone();
    Arc::make_mut(&mut next.issued).id += 1;
    let (id, sheet) = (CreatureId(next.issued.id), Arc::new(Sheet::new(name, 20)));
    let status = Status { hp: 17, ..Status::default() };
    next.creatures.insert(Arc::new(Creature { id, sheet, status }));
    next
}

pub fn add(save: &mut SaveFile, name: &str) {
    let event = Event { who: None, whom: None, what: Fact::Joined { hp: 17 } };
    save.record(Step::new(&format!("add {name}"), vec![event]), joined(save.encounter(), name));
}

pub fn names(encounter: &Encounter) -> Vec<&str> {
    encounter.creatures.iter().map(|creature| creature.name()).collect()
}

/// Newest first.
pub fn lines(save: &mut SaveFile) -> Vec<String> {
    save.log(usize::MAX).iter().map(|step| step.line.clone()).collect()
}

/// Changes any part of an encounter, or none, and keeps it sound.
pub fn varied(encounter: &Encounter, rng: &mut Pcg32) -> Encounter {
    if encounter.creatures.is_empty() || rng.random_ratio(1, 5) {
        return joined(encounter, &format!("Zoë (\"狼\", {}", encounter.issued.id));
    }
    let mut next = encounter.clone();
    let id = next.ids()[rng.random_range(..next.creatures.len())];
    let order = Arc::make_mut(&mut next.order);
    match (rng.random_range(0..7), encounter.seat_of(id)) {
        (0, _) => next[id].status.hp = rng.random_range(1..=20),
        (1, _) => next[id].sheet_mut().notes += "a,\t'b' \\ ]\n",
        (2, _) => next.clock.0 += 6,
        (3, None) => _ = next.creatures.remove(id),
        (4 | 5, None) => {
            let initiative = rng.random_range(1..=20);
            let place = Place { id: PlaceId(id.0), initiative, tie: (0, 0), creature: Some(id) };
            order.insert(order.partition_point(|other| other.initiative >= initiative), place);
        }
        (3 | 4, Some(seat)) => {
            next.fight =
                Some(Fight { round: 1, surprise: false, place: order[seat].id, active: id });
        }
        (5, Some(_)) => (next.fight, next.order) = Default::default(),
        _ => {}
    }
    next
}
