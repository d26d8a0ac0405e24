//! Exact odds, from running the real rule over every result of its dice.

mod contests;
mod walk;

use std::collections::HashSet;

use rand::SeedableRng;

use super::grid::GridRules;
pub use super::powers::{Outlook, outlook_of_special, outlook_of_spell};
use crate::dice::Generator;
use crate::model::{Encounter, Event, Fact};
use crate::rules::engine::{Roller, Ruling, Table, Weighing};
pub use contests::{Contest, escape, maintain, maneuver};

/// Chances from 0 to 1, and the damage expected of the attack, misses included and riders not. For a
/// full attack they are the chances of at least one such roll, and the damage of them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    pub hit: f64,
    pub critical: f64,
    pub fumble: f64,
    /// By the band of the wound grid.
    pub wounds: [f64; 3],
    /// What the rules in force call those bands.
    pub bands: [&'static str; 3],
    pub damage: f64,
    /// How many rolls a full attack has, or 0 for a single one.
    pub rolls: usize,
    /// The rolls are made again, so this share goes to the other outcomes.
    void: f64,
}

impl Odds {
    /// One outcome, as certainties.
    pub fn of(events: &[Event], grid: &dyn GridRules) -> Self {
        let target = events.iter().find_map(|event| event.whom.as_ref()).map(|who| who.id);
        let (mut odds, mut aimed) = (Self::default(), false);
        for event in events {
            let on_target = event.who.as_ref().map(|who| who.id) == target;
            let tally = event.what.tally();
            odds.hit = odds.hit.max(tally.hit.into());
            odds.critical = odds.critical.max(tally.critical.into());
            odds.fumble = odds.fumble.max(tally.fumble.into());
            odds.void = odds.void.max(tally.void.into());
            odds.damage += f64::from(if on_target { tally.damage } else { 0 });
            match &event.what {
                Fact::Concealed { missed: true, .. }
                | Fact::ImageStruck { .. }
                | Fact::Foiled { wholly: true, .. } => (odds.hit, odds.critical) = (0.0, 0.0),
                Fact::Foiled { .. } => odds.critical = 0.0,
                Fact::Aimed { .. } => aimed = true,
                _ => {}
            }
            let Some(band) = grid.degree(&event.what).filter(|_| on_target) else { continue };
            odds.wounds = std::array::from_fn(|index| (index == band).into());
            if tally.wound {
                odds.critical = odds.critical.max((aimed && !grid.is_lesser(&event.what)).into());
                // What a wound goes on to cost is not the attack's damage.
                break;
            }
        }
        odds
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        self.hit += other.hit * weight;
        self.critical += other.critical * weight;
        self.fumble += other.fumble * weight;
        self.void += other.void * weight;
        self.damage += other.damage * weight;
        self.wounds.iter_mut().zip(other.wounds).for_each(|(sum, chance)| *sum += chance * weight);
    }
}

/// The odds of the attack that `rule` makes. Each roll is weighed against the target as it stands
/// now, so a full attack's go on past the blow that would fell it.
pub fn of(encounter: &Encounter, rule: impl Fn(&mut Table) -> Ruling) -> Ruling<Odds> {
    let mut generator = Generator::seed_from_u64(0);
    let mut table = Table::new(encounter, Roller::new(&mut generator, None));
    table.weighing = Some(Weighing::default());
    rule(&mut table)?;
    let Weighing { alike, named, .. } = table.weighing.take().unwrap_or_default();
    // Every run copies the encounter, so the bystanders are left out of it.
    let logged = table.events.iter().flat_map(|event| event.who.iter().chain(&event.whom));
    let involved: HashSet<_> =
        logged.map(|who| who.id).chain(named).chain(encounter.active()).collect();
    let mut duel = encounter.clone();
    duel.creatures = duel.creatures.only(|creature| involved.contains(&creature.id));

    let of_roll = |roll| {
        let (all, mut odds) = (walk::all(&duel, roll, alike.len() > 1, &rule)?, Odds::default());
        odds.add(&all, (1.0 - all.void).recip());
        Ruling::Ok(Odds { bands: encounter.rules.grid().degrees(), void: 0.0, ..odds })
    };
    if alike.len() <= 1 {
        return of_roll(0);
    }
    let mut rolls: Vec<Odds> = Vec::new();
    for &like in &alike {
        rolls.push(rolls.get(like).cloned().map_or_else(|| of_roll(like), Ok)?);
    }
    Ok(in_turn(&rolls))
}

/// The odds of making these rolls one after another, until a fumble ends them.
fn in_turn(rolls: &[Odds]) -> Odds {
    let at_least_one = |chance: fn(&Odds) -> f64| {
        rolls
            .iter()
            .rev()
            .fold(0.0, |later, it| chance(it) + (1.0 - chance(it) - it.fumble) * later)
    };
    let in_all = |figure: fn(&Odds) -> f64| {
        rolls.iter().rev().fold(0.0, |later, it| figure(it) + (1.0 - it.fumble) * later)
    };
    Odds {
        hit: at_least_one(|it| it.hit),
        critical: at_least_one(|it| it.critical),
        fumble: in_all(|it| it.fumble),
        damage: in_all(|it| it.damage),
        rolls: rolls.len(),
        ..Odds::default()
    }
}
