//! What each edition puts on the page.

use itertools::Itertools;

use crate::model::{Body, Encounter, Ruleset, Sheet, Slug};
use crate::players::{Scene, Seen};
use crate::rules::combat::roster;
use crate::rules::engine::anatomy;
use crate::rules::systems::presets;
use crate::text::tracker_sheet::TrackerSheet;
use crate::text::{capitalized, summary};

#[derive(Default)]
pub struct Printout {
    pub title: String,
    pub subtitle: String,
    /// The sheets are to be filled in by hand, so their figures mean nothing.
    pub blank: bool,
    /// A name and how it stands, for each creature.
    pub lineup: Vec<(String, String)>,
    pub trackers: Vec<TrackerSheet>,
}

impl Printout {
    pub fn for_gm(title: &str, encounter: &Encounter) -> Self {
        let lineup = encounter.lineup().into_iter();
        let trackers =
            lineup.map(|(id, _)| TrackerSheet::of(encounter, &encounter[id])).collect_vec();
        let rules = presets::title(&encounter.rules).to_owned();
        let when = summary::round(encounter).into_iter();
        Self {
            title: title.to_owned(),
            subtitle: when.chain([encounter.clock.to_string(), rules]).join(" · "),
            blank: false,
            lineup: trackers.iter().map(|it| (it.name.clone(), it.standing())).collect(),
            trackers,
        }
    }

    pub fn for_players(title: &str, scene: Scene) -> Self {
        let mut page = Self {
            title: title.to_owned(),
            subtitle: format!("{} · Players' copy", scene.when),
            ..Self::default()
        };
        for seen in scene.order {
            page.lineup.push((seen.name().to_owned(), seen.headline()));
            if let Seen::Friend(tracker) = seen {
                page.trackers.push(*tracker);
            }
        }
        page
    }

    pub fn blank(rules: &Ruleset) -> Self {
        let encounter = Encounter { rules: rules.clone(), ..Encounter::default() };
        let tracker = |profile: &Slug| {
            let sheet = Sheet { body: Body::new(profile), ..Sheet::new(&capitalized(profile), 1) };
            TrackerSheet::of(&encounter, &roster::unhurt(sheet))
        };
        Self {
            title: "Tracker sheets".into(),
            subtitle: presets::title(rules).to_owned(),
            blank: true,
            trackers: anatomy::PROFILES.keys().map(tracker).collect(),
            ..Self::default()
        }
    }
}
