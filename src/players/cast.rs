//! Whom the players know of, and by what names.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::model::{self, Creature, CreatureId, Encounter, Event, Fact, Side, Who, folded};

/// Every creature that is in sight, or that the party met and that was in sight when it was removed.
pub struct Cast(HashMap<CreatureId, Role>);

pub struct Role {
    pub name: String,
    side: Side,
}

impl Role {
    pub fn in_party(&self) -> bool {
        self.side == Side::Party
    }
}

/// The creatures that share a name.
#[derive(Default)]
struct Namesakes {
    /// The numbers, rising, of those that the players do not know by it.
    hidden: Vec<u32>,
    in_sight: usize,
    /// One in sight has the number 1 in its name, which an unnumbered one then cannot take.
    has_first: bool,
}

impl Cast {
    /// `log` holds each step's events, newest first.
    pub fn of(encounter: &Encounter, log: impl Iterator<Item = Vec<Event>>) -> Self {
        let mut roles = departed(encounter, log);

        let mut copies = HashMap::<_, Namesakes>::new();
        for creature in encounter.creatures.iter() {
            let (stem, number) = numbered(creature.name());
            let copies = copies.entry(folded(stem)).or_default();
            copies.has_first |= is_named(creature) && number == 1 && stem != creature.name();
            if is_named(creature) { copies.in_sight += 1 } else { copies.hidden.push(number) }
        }
        copies.values_mut().for_each(|copies| copies.hidden.sort_unstable());
        for creature in encounter.creatures.iter().filter(|it| is_named(it)) {
            let (stem, number) = numbered(creature.name());
            let copies = &copies[&folded(stem)];
            let stays_bare = copies.has_first && stem == creature.name();
            let name = if stays_bare { stem.to_owned() } else { copies.name(stem, number) };
            let name = crate::model::short_name(&name).into_owned();
            roles.insert(creature.id, Role { name, side: creature.status.side });
        }
        give_aliases(encounter, &mut roles);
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

/// It is in sight, and under the GM's own name for it.
fn is_named(creature: &Creature) -> bool {
    !creature.status.hidden && creature.status.alias.is_none()
}

/// Those who share an alias are numbered as they joined, since their own numbers would tell of
/// their true names. One who passes for another creature takes the next number after it.
fn give_aliases(encounter: &Encounter, roles: &mut HashMap<CreatureId, Role>) {
    let in_sight = encounter.creatures.iter().filter(|it| !it.status.hidden);
    let aliased = in_sight.clone().filter_map(|it| Some((it, it.status.alias.as_ref()?)));
    let sharing = aliased.clone().counts_by(|(_, alias)| folded(alias));
    let named = in_sight.filter(|it| !sharing.is_empty() && is_named(it));
    let mut taken: HashSet<_> = named.map(|it| folded(&roles[&it.id].name)).collect();
    let mut last_numbers = HashMap::new();
    for (creature, alias) in aliased {
        let (key, mut name) = (folded(alias), alias.clone());
        let is_alone = sharing[&key] == 1 && !taken.contains(&folded(&format!("{alias} 1")));
        let number = last_numbers.entry(key.clone()).or_insert(usize::from(taken.contains(&key)));
        let mut is_free = is_alone && taken.insert(key);
        while !is_free {
            *number += 1;
            name = format!("{alias} {number}");
            is_free = taken.insert(folded(&name));
        }
        roles.insert(creature.id, Role { name, side: creature.status.side });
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
                let name = who.alias.as_deref().unwrap_or(numbered(&who.name).0).to_owned();
                (!who.hidden).then_some(Role { name, side: who.side })
            });
            if meets {
                unmet.remove(&who.id);
            }
        }
    }
    let met = roles.into_iter().filter(|(id, _)| !unmet.contains(id));
    met.filter_map(|(id, role)| Some((id, role?))).collect()
}

impl Namesakes {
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
