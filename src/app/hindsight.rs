//! The history that retracting a step needs.

use crate::model::{Encounter, Fact};
use crate::rules::retraction::Played;
use crate::rules::{ABANDONED, OnProgress, Ruling, refuse};
use crate::store::{SaveFile, Step};

pub struct Hindsight {
    pub before: Encounter,
    pub mistake: Played,
    /// Oldest first.
    pub since: Vec<Played>,
}

impl Hindsight {
    /// Of the step this far back, where the latest is 1.
    pub fn of(save: &mut SaveFile, back: usize, progress: OnProgress) -> Ruling<Self> {
        let steps = save.log(back).to_vec();
        let too_short = || format!("the history is only {} steps long", steps.len());
        let retracts_it = |(later, ago): (&Step, usize)| {
            let mut facts = later.events.iter().map(|event| &event.what);
            facts.any(|it| matches!(it, Fact::Retracted { back: more, .. } if ago.saturating_add(*more) == back))
        };
        if steps.iter().zip(1..).any(retracts_it) {
            return refuse("that step has been retracted already");
        }
        let (mut played, mut past) = (Vec::new(), None);
        for Step { line, events } in steps.iter().cloned() {
            if !progress(played.len() as f64 / steps.len() as f64) {
                return refuse(ABANDONED);
            }
            let earlier = save.before(past.as_ref()).map_err(|error| error.to_string())?;
            let later = std::mem::replace(&mut past, earlier);
            let after = later.map_or_else(|| save.encounter().clone(), |it| it.encounter);
            played.push(Played { line, events, after });
        }
        let found = played.pop().zip(past).filter(|_| steps.len() == back);
        let (mistake, past) = found.ok_or_else(too_short)?;
        played.reverse();
        Ok(Self { before: past.encounter, mistake, since: played })
    }
}
