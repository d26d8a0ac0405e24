//! Whom the players know of, and by what names.

use std::collections::{HashMap, HashSet};

use crate::model::{self, CreatureId, Encounter, Event, Fact, Side, Who, folded};

/// Every creature that is in sight, or that the party met and that was in sight when it was removed.
pub struct Cast(HashMap<CreatureId, Role>);

pub struct Role {
    pub name: String,
    side: Side,
}

/// The creatures that share a name.
#[derive(Default)]
struct Copies {
    /// Their numbers, rising.
    hidden: Vec<u32>,
    in_sight: usize,
    /// One in sight has the number 1 in its name, which an unnumbered one then cannot take.
    has_first: bool,
}

impl Cast {
    /// `log` holds each step's events, newest first.
    pub fn of(encounter: &Encounter, log: impl Iterator<Item = Vec<Event>>) -> Self {
        let mut roles = departed(encounter, log);

        let mut copies = HashMap::<_, Copies>::new();
        for creature in encounter.creatures.iter() {
            let (stem, number) = numbered(creature.name());
            let copies = copies.entry(folded(stem)).or_default();
            copies.has_first |= !creature.status.hidden && number == 1 && stem != creature.name();
            if creature.status.hidden { copies.hidden.push(number) } else { copies.in_sight += 1 }
        }
        copies.values_mut().for_each(|copies| copies.hidden.sort_unstable());
        for creature in encounter.creatures.iter().filter(|it| !it.status.hidden) {
            let (stem, number) = numbered(creature.name());
            let copies = &copies[&folded(stem)];
            let stays_bare = copies.has_first && stem == creature.name();
            let name = if stays_bare { stem.to_owned() } else { copies.name(stem, number) };
            roles.insert(creature.id, Role { name, side: creature.status.side });
        }
        Self(roles)
    }

    pub fn role(&self, id: CreatureId) -> Option<&Role> {
        self.0.get(&id)
    }

    /// The creature of an event, if it was in sight then and is now. It counts as one of the party
    /// only if that, too, held both times.
    pub fn witness(&self, who: &Who) -> Option<Who> {
        let role = self.role(who.id).filter(|_| !who.hidden)?;
        let side = if role.side == who.side { who.side } else { Side::Foe };
        Some(Who { name: role.name.clone(), side, ..who.clone() })
    }
}

/// The removed creatures that the players know of: the party's own, and those who did or suffered
/// anything in a fight or traded blows outside one. Any other foe that came and went was only the
/// GM's preparation.
fn departed(
    encounter: &Encounter,
    log: impl Iterator<Item = Vec<Event>>,
) -> HashMap<CreatureId, Role> {
    let (mut roles, mut unmet) = (HashMap::new(), HashSet::new());
    let mut in_fight = encounter.fight.is_some();
    for event in log.flat_map(|events| events.into_iter().rev()) {
        let meets = match event.what {
            Fact::FightEnded { .. } | Fact::FightBegan { .. } => {
                in_fight = matches!(event.what, Fact::FightEnded { .. });
                false
            }
            Fact::Joined { .. } | Fact::Initiative { .. } | Fact::Edited { .. } | Fact::Left => {
                false
            }
            Fact::Outside(_) => false,
            _ => in_fight || event.whom.is_some(),
        };
        let mentioned = event.whom.iter().chain(&event.who);
        for who in mentioned.filter(|who| encounter.creature(who.id).is_none()) {
            // Each is known as it was last mentioned, and without a number that may now be another's.
            roles.entry(who.id).or_insert_with(|| {
                unmet.extend((who.side != Side::Party).then_some(who.id));
                (!who.hidden)
                    .then(|| Role { name: numbered(&who.name).0.to_owned(), side: who.side })
            });
            if meets {
                unmet.remove(&who.id);
            }
        }
    }
    let met = roles.into_iter().filter(|(id, _)| !unmet.contains(id));
    met.filter_map(|(id, role)| Some((id, role?))).collect()
}

impl Copies {
    /// The GM's name for it, with the gaps closed that hidden copies leave.
    fn name(&self, stem: &str, number: u32) -> String {
        let before = self.hidden.partition_point(|&hidden| hidden < number);
        match (number as usize).saturating_sub(before) {
            // A lone `Goblin 1` would promise a second.
            ..=1 if self.in_sight == 1 => stem.to_owned(),
            number => format!("{stem} {number}"),
        }
    }
}

/// The first of its name may go unnumbered, and then counts as number 1.
fn numbered(name: &str) -> (&str, u32) {
    model::numbered(name)
        .filter(|(stem, _)| !name[stem.len()..].starts_with(" 0"))
        .unwrap_or((name, 1))
}
