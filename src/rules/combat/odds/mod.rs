//! Exact odds, from running the real rule over every result of its dice.

mod walk;

use std::collections::HashSet;

use rand::SeedableRng;

use super::grid::GridRules;
use crate::dice::Generator;
use crate::model::{Encounter, Event, Fact};
use crate::rules::engine::{Roller, Ruling, Table};

/// Chances from 0 to 1, and the damage expected of the attack, misses included.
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
                Fact::Concealed { missed: true, .. } | Fact::ImageStruck { .. } => odds.hit = 0.0,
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

/// The odds of the first attack that `rule` makes.
pub fn of(encounter: &Encounter, rule: impl Fn(&mut Table) -> Ruling) -> Ruling<Odds> {
    let mut generator = Generator::seed_from_u64(0);
    let mut table = Table::new(encounter, Roller::new(&mut generator, None));
    rule(&mut table)?;
    // Every run copies the encounter, so the bystanders are left out of it.
    let named = table.events.iter().flat_map(|event| event.who.iter().chain(&event.whom));
    let involved: HashSet<_> = named.map(|who| who.id).chain(encounter.active()).collect();
    let mut duel = encounter.clone();
    duel.creatures = duel.creatures.only(|creature| involved.contains(&creature.id));

    let (all, mut odds) = (walk::all(duel, rule)?, Odds::default());
    odds.add(&all, (1.0 - all.void).recip());
    Ok(Odds { bands: encounter.rules.grid().degrees(), void: 0.0, ..odds })
}
