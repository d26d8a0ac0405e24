//! Verbs that only some rule systems have: here those that several share.

mod medicine;
mod old_school;
mod opposed;
mod physician;
mod vitality;

use super::{NAME, TARGET, VerbGroup, WITH};
use crate::command::args::Args;
use crate::command::signature::{Need, Verb};
use crate::command::{Call, Suggestion, call};
use crate::model::{AttackRoll, CalledShots};
use crate::model::{Creature, Encounter};
use crate::rules::combat::stance;
use crate::rules::{Ruling, Table, refuse};

/// A prompt tries out each suggestion before listing it, which would be slow for a whole crowd.
const MOST_FOES: usize = 60;

const OPENINGS: Need = Need::Rules("attack-roll thac0", |it| {
    it.descends() || it.called_shots == CalledShots::OldSchool
});

const PATHFINDER: Need = Need::Rules("any attack-roll but thac0", |it| !it.descends());
const OPEN_ENDED: Need =
    Need::Rules("attack-roll open-ended", |it| it.attack_roll == AttackRoll::OpenEnded);
const FEINTS: Need = Need::Either(&OPEN_ENDED, &old_school::THAC0);

pub const GROUPS: &[VerbGroup] = &[
    ("Other rule systems", SHARED),
    ("Vitality", vitality::VERBS),
    ("Opposed rolls", opposed::VERBS),
    ("Old school", old_school::VERBS),
    ("The physician", physician::VERBS),
];

const SHARED: &[Verb] = &[
    Verb::new("feint", "Set up the next attack on a target", feint)
        .words(&[NAME, TARGET])
        .options(&[super::TOTAL])
        .offered(FEINTS)
        .suggests(|encounter, it| on_each_foe(call!("feint"), encounter, it)),
    Verb::new("riposte", "Make the free attack that a dodge or a parry has earned", riposte)
        .words(&[NAME])
        .options(&[WITH])
        .needs(Need::Either(&opposed::ROLLS, &OPENINGS)),
];

/// The flags of an attack that only some rules have, and the options that matter most under some.
pub const ATTACK_FLAGS: &[(&str, Need)] = &[
    ("weak-point", opposed::SHOTS),
    ("maim", opposed::SHOTS),
    ("feint", FEINTS),
    ("coup", Need::Either(&PATHFINDER, &vitality::HEALTH)),
    ("follow-through", vitality::FULL_CONTACT),
    ("confirm=", opposed::ROLLS),
    ("extra=", OPEN_ENDED),
    ("threat=", OPEN_ENDED),
];

/// The call, with each of the creature's foes for its target.
fn on_each_foe(call: Call, encounter: &Encounter, creature: &Creature) -> Vec<Suggestion> {
    let is_foe = |it: &&Creature| it.status.side != creature.status.side && !it.status.dead;
    let at = |it: &Creature| call.clone().with("target", it.name()).suggested(it.name(), "");
    encounter.creatures.iter().filter(is_foe).take(MOST_FOES).map(at).collect()
}

pub fn feint(table: &mut Table, args: &Args) -> Ruling {
    let (id, target) = (args.actor()?, args.get("target")?.creature()?);
    if id == target {
        return refuse(format!("{} cannot feint at itself", table[id].name()));
    }
    table.announced_total = Some(id).zip(args.signed("total")?);
    stance::feint(table, id, target)
}

fn riposte(table: &mut Table, args: &Args) -> Ruling {
    let id = args.actor()?;
    stance::riposte(table, id, args.maybe("with", |it| it.weapon(&table[id]))?)
}
