//! The encounter as plain text, for `show`.

use itertools::Itertools;

use crate::model::Encounter;
use crate::rules::figures::Figures;
use crate::rules::systems::presets;
use crate::text::figure::{ShownFigure, skill_changes};
use crate::text::summary;

pub fn encounter(encounter: &Encounter) -> String {
    let round = summary::round(encounter).unwrap_or_else(|| "No fight".into());
    let mut lines =
        vec![format!("{round}   {}   {}", encounter.clock, presets::title(&encounter.rules))];
    for (id, initiative) in encounter.lineup() {
        let (creature, figures) = (&encounter[id], Figures::of(&encounter[id], &encounter.rules));
        let heading = format!(
            "{}{} {:>3} {}  {}/{} hp  {}",
            if encounter.active() == Some(id) { '▶' } else { ' ' },
            creature.status.tag.unwrap_or(' '),
            initiative.map(|it| it.to_string()).unwrap_or_default(),
            creature.name(),
            figures.hp(),
            figures.max_hp().value(),
            summary::badges(encounter, &figures).join(", "),
        );
        let status_lines = summary::status_lines(encounter, &figures).into_iter();
        let status_lines = status_lines.map(|it| format!("{}  {}", it.what, it.timer));
        let details =
            [ShownFigure::listed(&figures).join(", "), skill_changes(&figures).join("; ")];
        lines.push(heading);
        let details = details.into_iter().chain(status_lines).filter(|it| !it.is_empty());
        lines.extend(details.map(|it| format!("       {it}")));
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}
