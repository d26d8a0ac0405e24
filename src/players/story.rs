//! The log as the players saw it happen. A fact that is not named here is not told.

use super::cast::Cast;
use super::felt;
use super::foe::IN_PLAIN_SIGHT;
use crate::model::{
    Event, Fact, Finding, Healer, Maneuver, OldSchoolFact, OpposedFact, Outside, Shift, Side,
    State, Strike, VitalityFact, Who,
};
use crate::text::log::{self, Sentence, Steps, Tone, say};

/// `log` holds each step's events, oldest first. The turn of `early` is told before it has begun.
pub fn tell(
    log: impl Steps,
    cast: Cast,
    round_is_withheld: bool,
    early: Option<Who>,
) -> impl Iterator<Item = Sentence> {
    let last_round =
        |events: &[Event]| events.iter().rposition(|it| matches!(it.what, Fact::RoundBegan { .. }));
    let withheld = round_is_withheld.then(|| log.clone().rposition(|it| last_round(&it).is_some()));
    let turn =
        |who| vec![Event { who: Some(who), whom: None, what: Fact::TurnBegan { again: false } }];
    log.chain(early.map(turn)).enumerate().flat_map(move |(index, mut events)| {
        if let Some(round) = last_round(&events).filter(|_| withheld == Some(Some(index))) {
            events.remove(round);
        }
        // Nothing is indented, since an indent under nothing would show where an event is missing.
        in_sight(&events, &cast).filter_map(sentence).collect::<Vec<_>>()
    })
}

/// Whether the players heard of this step as it happened. A round may begin unheard.
pub fn is_told(step: &[Event]) -> bool {
    let is_seen = |event: &&Event| event.who.iter().chain(&event.whom).all(|who| !who.hidden);
    let seen = step.iter().filter(is_seen).filter(|it| !matches!(it.what, Fact::RoundBegan { .. }));
    seen.cloned().find_map(sentence).is_some()
}

fn in_sight(step: &[Event], cast: &Cast) -> impl Iterator<Item = Event> {
    let mut attack_unseen = false;
    step.iter().filter_map(move |event| {
        let seen = witnessed(event, cast);
        match event.what {
            Fact::Attacked { .. } => attack_unseen = seen.is_none(),
            // These name only one of the two, and would tell of a blow at nobody.
            Fact::Concealed { .. } | Fact::Fumbled { .. } | Fact::ImageStruck { .. }
                if attack_unseen =>
            {
                return None;
            }
            _ if attack_unseen && event.what.tally().critical => return None,
            _ => {}
        }
        seen
    })
}

/// The event under the players' names, unless it concerns anyone hidden.
fn witnessed(event: &Event, cast: &Cast) -> Option<Event> {
    let witness = |who: &Option<Who>| match who {
        Some(who) => cast.witness(who).map(Some),
        None => Some(None),
    };
    Some(Event { who: witness(&event.who)?, whom: witness(&event.whom)?, what: event.what.clone() })
}

fn sentence(mut event: Event) -> Option<Sentence> {
    let of_party = event.who.as_ref().is_some_and(|who| who.side == Side::Party);
    // The notes tell of the attacker's abilities.
    if let Fact::Damaged { notes, .. }
    | Fact::Nonlethal { notes, .. }
    | Fact::Vitality(VitalityFact::Pierced { notes, .. }) = &mut event.what
    {
        notes.clear();
    }
    if let Fact::Gained { time, secret: true, .. } = &mut event.what {
        *time = None;
    }
    if is_public(&event.what) || of_party && is_the_partys_own(&event) {
        return log::sentences(&[event]).pop();
    }
    without_figures(&event)
}

/// The GM's sentence holds no figure, whomever it is about.
fn is_public(fact: &Fact) -> bool {
    matches!(
        fact,
        Fact::TimePassed { .. }
            | Fact::FightBegan { .. }
            | Fact::RoundBegan { .. }
            | Fact::TurnBegan { .. }
            | Fact::FightEnded { .. }
            | Fact::Withdrew(_)
            | Fact::Holds(_)
            | Fact::Vanished
            | Fact::ImageStruck { .. }
            | Fact::Outside(Outside::JournalDamaged)
            | Fact::Became(State::Dead)
            | Fact::BleedingStopped
            | Fact::LostPart { .. }
            | Fact::Vitality(VitalityFact::Touched)
            | Fact::Opposed(OpposedFact::Reattached { .. })
    )
}

/// The GM's sentence holds only the figures of the creature that it is about.
fn is_the_partys_own(event: &Event) -> bool {
    match &event.what {
        Fact::Gained { name, secret, .. } | Fact::Ended { name, secret } => {
            if *secret {
                felt::is_evident(name)
            } else {
                felt::is_known(name)
            }
        }
        Fact::Used { name, secret } => !secret && felt::is_known(name),
        fact => matches!(
            fact,
            Fact::Waits(_)
                | Fact::Remarked(crate::model::Remark::Dwindles(_))
                | Fact::Damaged { .. }
                | Fact::Nonlethal { .. }
                | Fact::Bled { .. }
                | Fact::Healed { .. }
                | Fact::Recovered { .. }
                | Fact::TempHp(_)
                | Fact::AbilityDamage { .. }
                | Fact::NegativeLevels(_)
                | Fact::Became(_)
                | Fact::Wounded { .. }
                | Fact::Bleeds { .. }
                | Fact::Diminished(_)
                | Fact::Doomed { .. }
                | Fact::WoundClosed { .. }
                | Fact::Mended { .. }
                | Fact::Vitality(VitalityFact::Pierced { .. } | VitalityFact::WoundPoints(_))
                | Fact::Opposed(OpposedFact::Part { .. })
                | Fact::OldSchool(OldSchoolFact::Struck(_) | OldSchoolFact::Bandaged)
                | Fact::Physician(
                    Finding::Struck { .. }
                        | Finding::Suffers { .. }
                        | Finding::Permanent { .. }
                        | Finding::Relieved { .. }
                )
        ),
    }
}

/// Even the damage that a foe takes is left out: beside the players' roll, it gives away its DR.
fn without_figures(event: &Event) -> Option<Sentence> {
    let who = event.who.as_ref().map_or("An attack", |who| &who.name);
    let shows = |name: &str| IN_PLAIN_SIGHT.contains(&name);
    Some(match &event.what {
        Fact::Joined { .. } | Fact::Hidden(false) => say!(Tone::Plain, "{who} appears"),
        Fact::Attacked { hit, .. } => {
            let verb = if *hit { "hits" } else { "misses" };
            say!(Tone::Plain, "{who} {verb} {}", event.whom.as_ref()?.name)
        }
        Fact::Maneuver { source, roll, cmd } if source.parse::<Maneuver>().is_ok() => {
            let result = if roll.beats(*cmd) { "works" } else { "fails" };
            let whom = &event.whom.as_ref()?.name;
            say!(Tone::Plain, "{who}'s {} on {whom} {result}", source.spoken())
        }
        Fact::Concealed { missed: true, .. } => say!(Tone::Plain, "The blow goes wide"),
        fact if fact.tally().critical => say!(Tone::Harm, "A critical hit"),
        Fact::Fumbled { .. } => say!(Tone::Harm, "{who} fumbles"),
        fact if fact.tally().damage > 0 => say!(Tone::Harm, "{who} is hurt"),
        Fact::Healed { by: Healer::Magic, .. } => say!(Tone::Relief, "{who} is healed"),
        Fact::Wounded { part, .. }
        | Fact::Opposed(OpposedFact::Part { part, hp: Shift(1.., ..=0) })
        | Fact::OldSchool(OldSchoolFact::Struck(Strike { location: part, .. })) => {
            say!(Tone::Harm, "{who}'s {} is wounded", part.spoken())
        }
        Fact::Physician(Finding::Struck { .. }) => say!(Tone::Harm, "{who} is wounded"),
        Fact::Bleeds { .. } => say!(Tone::Harm, "{who} is bleeding"),
        Fact::Became(State::Dying | State::Unconscious) => say!(Tone::Harm, "{who} is down"),
        Fact::Gained { name, .. } if shows(name) => say!(Tone::Notice, "{who} is {name}"),
        Fact::Ended { name, .. } if shows(name) => {
            say!(Tone::Plain, "{who} is no longer {name}")
        }
        _ => return None,
    })
}
