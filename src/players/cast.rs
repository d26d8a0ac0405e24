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
    pub fn of(encounter: &Encounter, log: &[Vec<Event>]) -> Self {
        let mentioned = log.iter().flatten().flat_map(|it| it.who.iter().chain(&it.whom));
        // Each is known as it was last mentioned, and without a number that may now be another's.
        let removed: HashMap<_, _> = mentioned
            .filter(|who| encounter.creature(who.id).is_none())
            .map(|who| (who.id, who))
            .collect();
        let met = met(encounter, log);
        let is_known =
            |who: &&Who| !who.hidden && (who.side == Side::Party || met.contains(&who.id));
        let mut roles: HashMap<_, _> = (removed.into_values().filter(is_known))
            .map(|who| (who.id, Role { name: numbered(&who.name).0.to_owned(), side: who.side }))
            .collect();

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

/// Those who did or suffered anything in a fight, or traded blows outside one. Any other foe that
/// came and went was only the GM's preparation.
fn met(encounter: &Encounter, log: &[Vec<Event>]) -> HashSet<CreatureId> {
    let (mut met, mut in_fight) = (HashSet::new(), encounter.fight.is_some());
    for event in log.iter().flatten().rev() {
        match event.what {
            Fact::FightEnded { .. } => in_fight = true,
            Fact::FightBegan { .. } => in_fight = false,
            Fact::Joined { .. } | Fact::Initiative { .. } | Fact::Edited { .. } | Fact::Left => {}
            _ if in_fight || event.whom.is_some() => {
                met.extend(event.who.iter().chain(&event.whom).map(|who| who.id));
            }
            _ => {}
        }
    }
    met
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
