//! Verbs of the old-school rules: parries and herbs.

use crate::command::signature::{Need, Verb};
use crate::command::verbs::NAME;
use crate::model::{Recovery, Ruleset};
use crate::rules::systems::old_school::{attack, herbs};

pub const THAC0: Need = Need::Rules("attack-roll thac0", Ruleset::descends);
const HERBS: Need = Need::Rules("recovery old-school", |it| it.recovery == Recovery::OldSchool);

pub const VERBS: &[Verb] = &[
    Verb::new("general-parry", "Give up attacking for a better AC", |t, a| {
        a.actor().map(|id| attack::general_parry(t, id))
    })
    .words(&[NAME])
    .needs(THAC0),
    Verb::new("parry", "Give up one attack to block one", |t, a| {
        attack::parry(t, a.actor()?, false)
    })
    .words(&[NAME])
    .needs(THAC0),
    Verb::new("riposte-parry", "Parry, meaning to strike back", |t, a| {
        attack::parry(t, a.actor()?, true)
    })
    .words(&[NAME])
    .needs(THAC0),
    Verb::new("forage", "Add what eight hours' search finds to an herbalist's doses", |t, a| {
        herbs::forage(t, a.actor()?)
    })
    .words(&[NAME])
    .needs(HERBS),
    Verb::new("dry", "Dry an herbalist's fresh doses, so that most keep for months", |t, a| {
        herbs::dry(t, a.subject()?)
    })
    .words(&[NAME])
    .needs(HERBS),
];
