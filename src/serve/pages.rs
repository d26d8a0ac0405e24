//! The table's page and a character's, as HTML. The templates escape all that they are given.

use askama::Template;

use super::feed::Shown;
use crate::export::sheets::drawing::{self, Drawing};
use crate::export::sheets::tone;
use crate::players::{Scene, Seen, VisibleHealth};
use crate::text::log::{Sentence, Tone};
use crate::text::printable;
use crate::text::tracker_sheet::TrackerSheet;

/// How many of the log's latest sentences a page has.
const SENTENCES: usize = 40;

#[derive(Template)]
#[template(path = "live.html", config = "assets/sheets/askama.toml")]
struct Shell {
    view: String,
}

#[derive(Template)]
#[template(path = "view.html", config = "assets/sheets/askama.toml")]
struct LiveView<'a> {
    scene: &'a Scene,
    is_waiting: bool,
    /// The character that was asked for, or nothing for the table.
    who: &'a str,
    tracker: Option<&'a TrackerSheet>,
}

pub fn whole(shown: &Shown, who: &str) -> askama::Result<String> {
    Shell { view: view(shown, who)? }.render()
}

/// The part of a page that changes. Whoever is not in the party gets the table's.
pub fn view(Shown { scene, is_waiting }: &Shown, who: &str) -> askama::Result<String> {
    let tracker = scene.party().find(|it| it.name == who);
    LiveView { scene, is_waiting: *is_waiting, who, tracker }.render().map(|it| printable(&it))
}

impl LiveView<'_> {
    fn is_at(&self, place: Option<usize>) -> bool {
        self.tracker.is_some() && self.scene.name_at(place) == Some(self.who)
    }

    fn is_current(&self, seen: &Seen) -> bool {
        self.scene.name_at(self.scene.up) == Some(seen.name())
    }

    fn is_up(&self) -> bool {
        self.is_at(self.scene.up)
    }

    fn is_next(&self) -> bool {
        !self.is_up() && self.is_at(self.scene.next)
    }

    /// Never the save's name, which may be a secret.
    fn title(&self) -> String {
        match self.tracker {
            Some(_) if self.is_up() => format!("Your turn, {}", self.who),
            Some(_) => format!("{} · Woundbook", self.who),
            None => "The table · Woundbook".into(),
        }
    }

    fn kind(&self, seen: &Seen) -> &'static str {
        match seen {
            Seen::Friend(_) => "friend",
            Seen::Foe(foe) if foe.health == VisibleHealth::Dead => "dead",
            Seen::Foe(_) => "foe",
        }
    }

    /// Each heading with what happened under it, the latest first.
    fn passages(&self) -> impl Iterator<Item = &[Sentence]> {
        let recent = &self.scene.log[self.scene.log.len().saturating_sub(SENTENCES)..];
        recent.chunk_by(|_, next| next.tone != Tone::Heading).rev()
    }

    /// Without the rules that set off a round in a terminal, which a screen reader would spell out.
    fn plain<'s>(&self, sentence: &'s Sentence) -> &'s str {
        sentence.text.trim_matches(['─', ' '])
    }
}
