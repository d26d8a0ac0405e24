//! The encounter as plain text, for `show`.

use itertools::Itertools;

use super::summary;
use crate::model::Encounter;
use crate::rules::figures::Figures;
use crate::rules::systems;

pub fn encounter(encounter: &Encounter) -> String {
    let round = summary::round(encounter).unwrap_or_else(|| "No fight".into());
    let mut lines =
        vec![format!("{round}   {}   {}", encounter.clock, systems::title(&encounter.rules))];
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
        let listed = summary::listed(&figures);
        let shown = listed.iter().filter(|it| it.main || !it.figure.changes.is_empty()).map(|it| {
            let reasons =
                Some(it.reasons()).filter(|it| !it.is_empty()).map(|it| format!(" ({it})"));
            format!("{} {}{}", it.name, it.show(it.figure.value()), reasons.unwrap_or_default())
        });
        let ailments = summary::ailments(encounter, &figures)
            .into_iter()
            .map(|it| format!("{}  {}", it.what, it.timer));
        let details = [shown.collect_vec().join(", "), summary::skill_changes(&figures).join("; ")];
        lines.push(heading);
        lines.extend(
            details
                .into_iter()
                .chain(ailments)
                .filter(|it| !it.is_empty())
                .map(|it| format!("       {it}")),
        );
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}
