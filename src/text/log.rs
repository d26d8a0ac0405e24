//! Sentences for the log's events.

use super::names::peril_name;
use super::{capitalized, effects, nursing, remarks, systems};
use crate::model::{
    D20, Event, Fact, Figure, Grip, Healer, Label, Obstacle, Out, Shift, Skill, Slug, State, Test,
    ToHit, Versus, Waiting, Who,
};
use itertools::Itertools;

pub use super::names::{cause, figure_name, roll_name, roll_with_reason, test_name};

/// How much a line matters, for a display that can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// A turn or a round begins.
    Heading,
    Plain,
    Harm,
    Relief,
    /// Something that the GM has to act on.
    Notice,
    Aside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: String,
    pub tone: Tone,
}

/// Each step's events, oldest first. A long log is read again for each pass, and never held whole.
pub trait Steps: DoubleEndedIterator<Item = Vec<Event>> + ExactSizeIterator + Clone {}
impl<T: DoubleEndedIterator<Item = Vec<Event>> + ExactSizeIterator + Clone> Steps for T {}

/// One step's events. What follows from an attack or a turn is indented under it.
pub fn sentences(events: &[Event]) -> Vec<Sentence> {
    indented(events.iter().map(|event| {
        let (text, tone) = tell(event);
        (Sentence { text, tone }, leads(event, tone))
    }))
}

/// Whether what comes next follows from this event.
pub(super) fn leads(event: &Event, tone: Tone) -> bool {
    tone == Tone::Heading
        || matches!(
            event.what,
            Fact::Attacked { .. }
                | Fact::Aimed { .. }
                | Fact::Called { .. }
                | Fact::Used { .. }
                | Fact::TimePassed { .. }
                | Fact::Retracted { .. }
                | Fact::FileEdited
        )
}

/// Each sentence comes with whether it [`leads`].
pub(super) fn indented(sentences: impl Iterator<Item = (Sentence, bool)>) -> Vec<Sentence> {
    let mut under = false;
    let indent = |(mut sentence, leads): (Sentence, bool)| {
        if under && !leads {
            sentence.text.insert_str(0, "  ");
        }
        under |= leads;
        sentence
    };
    sentences.map(indent).collect()
}

/// The first sentences of a step, without the figures asked for and the reminders given on the way.
pub fn opening(events: &[Event]) -> impl Iterator<Item = String> {
    let is_aside = |it: &Event| {
        matches!(
            it.what,
            Fact::Learned { .. } | Fact::Assumed { .. } | Fact::Reminder { .. } | Fact::Remarked(_)
        )
    };
    events.iter().filter(move |it| !is_aside(it)).map(|event| tell(event).0)
}

/// Enough of a step to know it by.
pub fn gist(events: &[Event]) -> Option<String> {
    opening(events).take(2).reduce(|first, second| format!("{first} · {second}"))
}

pub(super) fn sum(roll: D20) -> String {
    format!("{}{:+} = {}", roll.face, roll.bonus, roll.total())
}

pub(super) fn shift(Shift(before, after): Shift) -> String {
    format!("{before} → {after}")
}

pub(super) fn tell(event: &Event) -> (String, Tone) {
    use Tone::*;
    let name = |who: &Option<Who>| who.as_ref().map_or("An attack", |who| &who.name).to_owned();
    let who = name(&event.who);
    match &event.what {
        Fact::FileEdited => {
            ("The save was changed outside Woundbook; undo takes that back".into(), Notice)
        }
        Fact::Outside(fact) => super::outside::tell(event.who.as_ref(), fact),
        Fact::Retracted { line, events, .. } => {
            (format!("Retracted: {}", gist(events).as_ref().unwrap_or(line)), Notice)
        }
        Fact::RolledAnew { label, dice } => {
            let whose = event.who.as_ref().map(|who| format!("{}'s ", who.name));
            let roll = roll_name(*label);
            (
                format!(
                    "Rolled now, for the first time: {}{roll}, {dice}",
                    whose.unwrap_or_default()
                ),
                Notice,
            )
        }
        Fact::TurnStands { round } => (format!("It is {who}'s turn, in round {round}"), Notice),
        Fact::ClockStands(now) => (format!("It is {now}"), Notice),
        Fact::NonlethalStands(total) => (format!("{who}: nonlethal {}", shift(*total)), Plain),
        Fact::OptionSet { option, value } => (format!("{}: {value}", capitalized(option)), Plain),
        Fact::Rolled { dice, total } => (format!("{dice} rolls {total}"), Plain),
        Fact::TimePassed { time, rest, now } => (
            format!("{} of {}. It is {now}", time.spoken(), if *rest { "rest" } else { "waiting" }),
            Heading,
        ),

        Fact::Joined { hp } => (format!("{who} joins, {hp} hp"), Plain),
        Fact::Left => (format!("{who} is removed"), Plain),
        Fact::Edited { fields } => {
            let field = |(name, value): &(Slug, String)| match (name.spoken(), &**value) {
                (name, "") => format!("{name} cleared"),
                (name, value) => format!("{name} {value}").trim_start().to_owned(),
            };
            (format!("{who}: {}", fields.iter().map(field).format(", ")), Plain)
        }
        Fact::Hidden(hidden) => {
            (format!("{who} is {}", if *hidden { "hidden" } else { "revealed" }), Plain)
        }
        Fact::Withdrew(None) => (format!("{who} rejoins"), Plain),
        Fact::Withdrew(Some(Out::Fled)) => (format!("{who} flees"), Plain),
        Fact::Withdrew(Some(Out::Surrendered)) => (format!("{who} surrenders"), Plain),
        Fact::Withdrew(Some(Out::Away)) => (format!("{who} sits out"), Plain),
        Fact::Assumed { figure: figure @ Figure::BaseDamage, value } => {
            (format!("The {} are not known: taking {value}", figure_name(*figure)), Aside)
        }
        Fact::Assumed { figure, value } => {
            (format!("{who}'s {} is not known: taking {value}", figure_name(*figure)), Aside)
        }
        Fact::Learned { figure, value } => {
            (format!("{who}'s {}: {value}", figure_name(*figure)), Aside)
        }

        Fact::Defaulted { decision, choice } => {
            (format!("{}: taking \"{choice}\"", remarks::decision(decision)), Aside)
        }

        Fact::Initiative { total, roll } => {
            (format!("{who}: initiative {}", roll.map_or(total.to_string(), sum)), Plain)
        }
        Fact::Surprised(is) => {
            (format!("{who} is {}", if *is { "unaware" } else { "aware" }), Plain)
        }
        Fact::FightBegan { surprise } => (
            format!("The fight begins{}", if *surprise { " with a surprise round" } else { "" }),
            Heading,
        ),
        Fact::RoundBegan { round } => (format!("── Round {round} ──"), Heading),
        Fact::TurnBegan { again } => {
            (format!("{who}'s turn{}", if *again { " goes on" } else { "" }), Heading)
        }
        Fact::Waits(Waiting::Delay) => (format!("{who} delays"), Plain),
        Fact::Waits(Waiting::Ready) => (format!("{who} readies an action"), Plain),
        Fact::FightEnded { rounds } => (format!("The fight ends in round {rounds}"), Heading),
        Fact::Experience { total, foes, party } => {
            let each = total.checked_div(*party as u64).filter(|_| *party > 1);
            let each = each.map(|each| format!(", {each} each for {party}")).unwrap_or_default();
            (
                format!("{total} XP for {foes} foe{}{each}", if *foes == 1 { "" } else { "s" }),
                Relief,
            )
        }
        Fact::Reminder { source, text } => (format!("{who} ({}): {text}", source.spoken()), Notice),
        Fact::Remarked(remark) => (who + &remarks::remark(remark), Notice),

        Fact::Attacked { weapon, roll, ac, hit, thac0, versus } => {
            let ac = thac0.map_or(ac.to_string(), |thac0| format!("{ac}, needing {}", thac0 - ac));
            let weapon = weapon.as_ref().map(|weapon| format!(" ({weapon})")).unwrap_or_default();
            let against = match versus {
                Versus::Ac => format!(" vs AC {ac}"),
                Versus::Defense => format!(" vs defence {ac}"),
                Versus::Dc => format!(" vs DC {ac}"),
                Versus::Nothing => String::new(),
            };
            let roll = match *roll {
                ToHit::Rolled(roll) => format!("{}{against}", sum(roll)),
                ToHit::Announced(total) => format!("{total}{against}"),
                ToHit::Automatic => "no roll".into(),
            };
            let verb = if *hit { "hits" } else { "misses" };
            (format!("{who} {verb} {}{weapon}: {roll}", name(&event.whom)), Plain)
        }
        Fact::Concealed { roll, chance, missed } => (
            format!(
                "{chance}% miss chance, rolled {roll}: {}",
                if *missed { "a miss" } else { "it lands" }
            ),
            Plain,
        ),
        Fact::Chanced { source, roll, chance } => {
            let result = if roll <= chance { "it holds" } else { "it fails" };
            (
                format!("{who} ({}): {chance}% chance, rolled {roll}: {result}", source.spoken()),
                Plain,
            )
        }
        Fact::Rerolled { source, face } => {
            (format!("{who} ({}): rolls the {face} again", source.spoken()), Plain)
        }
        Fact::Sundered { item, amount, hardness, hp } => {
            let blow = format!("{amount} less hardness {hardness}");
            (format!("{who}'s {} takes {blow}: hp {}", item.spoken(), shift(*hp)), Harm)
        }
        Fact::Threat { roll, confirmed: true } => {
            (format!("Critical, confirmed by {}", sum(*roll)), Harm)
        }
        Fact::Threat { roll, confirmed: false } => {
            (format!("A threat, not confirmed: {}", sum(*roll)), Plain)
        }
        Fact::Critical { margin, wounds: true } => {
            (format!("The critical beats AC by {margin}"), Plain)
        }
        Fact::Critical { .. } => ("The critical beats AC by less than 5: no wound".into(), Plain),
        Fact::Checked { test: Test::Against(peril), roll, dc, passed, .. } => {
            let (against, result) = (peril_name(*peril), verdict(*passed));
            (
                format!("{who}'s save against {against}: {}, needing {dc}, {result}", sum(*roll)),
                Plain,
            )
        }
        Fact::Checked { purpose, test, roll, dc, passed, against } => {
            let what = match (purpose, test) {
                // A stranger's dice are rolled as the patient's, so `who` may be either.
                (Label::Check, Test::Skill(Skill::Heal)) => {
                    let result = format!("{} vs DC {dc}, {}", sum(*roll), verdict(*passed));
                    let by =
                        event.whom.as_ref().map(|patient| format!(" by {who} on {}", patient.name));
                    return (format!("Heal check{}: {result}", by.unwrap_or_default()), Plain);
                }
                (Label::Save, _) if against.is_empty() => format!("{} save", test_name(*test)),
                (Label::Save, _) => {
                    format!("{} save against {}", test_name(*test), against.spoken())
                }
                (Label::Stabilize, Test::Save(_)) => roll_name(Label::SaveAgainstBleeding),
                (Label::Contest | Label::Check, _) => format!("{} check", test_name(*test)),
                _ => roll_name(*purpose),
            };
            (format!("{who}'s {what}: {} vs DC {dc}, {}", sum(*roll), verdict(*passed)), Plain)
        }
        Fact::Immune { to } => (format!("{who} is immune to {}", to.spoken()), Notice),

        Fact::Aimed { at, penalty } => (
            format!(
                "{who} aims at {}'s {} ({penalty:+}), which provokes",
                name(&event.whom),
                at.spoken()
            ),
            Plain,
        ),
        Fact::Called { at, penalty } => (
            format!("{who} calls a shot on {}: {} ({penalty:+})", name(&event.whom), at.spoken()),
            Plain,
        ),
        Fact::Vitality(fact) => systems::vitality::tell(&who, fact),
        Fact::Opposed(fact) => systems::opposed::tell(&who, fact),
        Fact::OldSchool(fact) => systems::old_school::tell(&who, fact),
        Fact::Absorbed => ("No damage gets through, so there is no wound".into(), Plain),
        Fact::Diminished(max) => {
            (format!("{who}: maximum hp {}, for what is lost", shift(*max)), Harm)
        }
        Fact::Glanced => {
            ("A glancing blow: it misses the mark, and does normal damage".into(), Plain)
        }
        Fact::Fumbled { result } => (format!("{who} fumbles, and {result}"), Harm),
        Fact::Foiled { source, wholly: true } => {
            (format!("{who} ({source}): the attack does nothing"), Relief)
        }
        Fact::Foiled { source, .. } => {
            (format!("{who} ({source}): no extra damage, and no wound"), Plain)
        }
        Fact::Maneuver { source, roll, cmd } => {
            let result = match *roll {
                ToHit::Rolled(roll) => format!("{} vs CMD {cmd}", sum(roll)),
                ToHit::Announced(total) => format!("{total} vs CMD {cmd}"),
                ToHit::Automatic => "no roll".into(),
            };
            let target = event
                .whom
                .as_ref()
                .filter(|it| it.name != who)
                .map(|it| format!(" on {}", it.name));
            (
                format!(
                    "{who}'s {}{}: {result}, {}",
                    source.spoken(),
                    target.unwrap_or_default(),
                    verdict(roll.beats(*cmd))
                ),
                Plain,
            )
        }
        Fact::Holds(grip) => {
            let verb = match grip {
                None => return (format!("{} is free of {who}", name(&event.whom)), Relief),
                Some(Grip::Grappled) => "has hold of",
                Some(Grip::Clutched) => "has one limb's hold of",
                Some(Grip::Whirled) => "sweeps up",
                Some(Grip::Pinned) => "pins",
                Some(Grip::Attached) => "is attached to",
                Some(Grip::Swallowed) => "swallows",
                Some(Grip::Engulfed) => "engulfs",
            };
            (format!("{who} {verb} {}", name(&event.whom)), Notice)
        }
        Fact::ImageStruck { .. } => (format!("It strikes only an image of {who}"), Plain),
        Fact::Tested { test, roll, dc } => {
            let result = dc.map(|dc| format!(" vs DC {dc}, {}", verdict(roll.total() >= dc)));
            (
                format!(
                    "{who}'s {}: {}{}",
                    test_name(*test),
                    sum(*roll),
                    result.unwrap_or_default()
                ),
                Plain,
            )
        }
        Fact::CasterChecked { against, roll, dc } => {
            let (what, target) = match against {
                Obstacle::Distraction(why) => (format!("concentration ({why})"), "DC"),
                Obstacle::SpellResistance => ("caster level check".into(), "SR"),
                Obstacle::Spell(name) => (format!("check to dispel {}", name.spoken()), "DC"),
            };
            (
                format!(
                    "{who}'s {what}: {} vs {target} {dc}, {}",
                    sum(*roll),
                    verdict(roll.total() >= *dc)
                ),
                Plain,
            )
        }
        Fact::Stammered { chance: 100.., .. } => (format!("{who} cannot speak the spell"), Notice),
        Fact::Stammered { roll, chance } => {
            let result = if roll > chance { "it is cast" } else { "it is lost" };
            (format!("{chance}% chance to spoil {who}'s words, rolled {roll}: {result}"), Plain)
        }
        Fact::Unaffected { by } => (format!("{who} is not affected by {}", by.spoken()), Plain),
        Fact::Warded { from } => {
            (format!("{who} has already saved against that {}", from.spoken()), Plain)
        }
        Fact::Recharged { name } => (format!("{who}'s {} is ready", name.spoken()), Notice),
        Fact::Vanished => (format!("{who} vanishes"), Notice),
        Fact::Regraded { severity, by } => {
            (format!("The wound is {severity} ({})", by.iter().format(", ")), Plain)
        }

        Fact::Used { name: what, .. } if event.whom.is_none() => {
            (format!("{}, by {who}", capitalized(&what.spoken())), Plain)
        }
        Fact::Used { name: what, .. } => {
            let by = event.who.as_ref().map(|who| format!(", by {}", who.name)).unwrap_or_default();
            (format!("{} on {}{by}", capitalized(&what.spoken()), name(&event.whom)), Plain)
        }
        Fact::Spent { name, left: 0 } => (format!("{who}: {name} is used up"), Plain),
        Fact::Spent { name, left } => (format!("{who}: {name}, {left} left"), Plain),
        Fact::Unapplied { source, effect } => {
            (format!("{who} ({source}), for the GM to apply: {}", effects::instant(effect)), Notice)
        }

        Fact::Damaged { amount, damage_type, notes, hp } => {
            let kind = damage_type.map(|it| format!(" {it}")).unwrap_or_default();
            (
                format!("{who} takes {amount}{kind}{}, {} hp", remarks::notes(notes), shift(*hp)),
                Harm,
            )
        }
        Fact::Nonlethal { amount, notes, total } => (
            format!("{who} takes {amount} nonlethal{}, {} in all", remarks::notes(notes), total.1),
            Harm,
        ),
        Fact::Bled { dice, amount, hp } if dice.count() == 0 => {
            (format!("{who} bleeds {amount}, {} hp", shift(*hp)), Harm)
        }
        Fact::Bled { dice, amount, hp } => {
            (format!("{who} bleeds {amount} ({dice}), {} hp", shift(*hp)), Harm)
        }
        Fact::Healed { by, hp } => {
            let verb = match by {
                Healer::Magic | Healer::Care => "is healed",
                Healer::FastHealing => "heals fast",
                Healer::Regeneration => "regenerates",
                Healer::Rest => "rests",
            };
            (format!("{who} {verb}, {} hp", shift(*hp)), Relief)
        }
        Fact::Recovered { hp } => {
            (format!("{who}: {} hp", shift(*hp)), if hp.1 > hp.0 { Relief } else { Harm })
        }
        Fact::TempHp(total) => (format!("{who}: temporary hp {}", shift(*total)), Plain),
        Fact::AbilityDamage { ability, drain, total } => {
            let text = format!(
                "{who}: {ability:?} {} {}",
                if *drain { "drain" } else { "damage" },
                shift(*total)
            );
            (text, if total.1 > total.0 { Harm } else { Relief })
        }
        Fact::NegativeLevels(total) => (format!("{who}: negative levels {}", shift(*total)), Harm),
        Fact::Became(State::Ok) => (format!("{who} is up again"), Relief),
        Fact::Became(State::Stable) => (format!("{who} is stable"), Relief),
        Fact::Became(state) => (format!("{who} is {state}"), Harm),
        Fact::Gained { name, time, .. } => {
            let time = time.map(|time| format!(" for {}", time.spoken())).unwrap_or_default();
            (format!("{who}: {name}{time}"), Notice)
        }
        Fact::Ended { name, .. } => (format!("{who}: {name} ends"), Relief),

        Fact::Wounded { part, injury, worsened } => {
            systems::torn_asunder::tell(&who, part, injury, *worsened)
        }
        Fact::Injured { part } => (format!("{who}'s {} is injured again", part.spoken()), Harm),
        Fact::Bleeds(rate) => (format!("{who} is bleeding {}", remarks::bleed_rate(rate)), Harm),
        Fact::BleedingStopped => (format!("{who} stops bleeding"), Relief),
        Fact::LostPart { part } => (format!("{who} loses the {}", part.spoken()), Harm),
        Fact::Doomed { rounds: 0 } => (format!("{who}'s wound is fatal"), Harm),
        Fact::Doomed { rounds } => {
            let time = crate::model::Duration::ROUND.times(rounds.unsigned_abs().into());
            (format!("{who} dies in {} unless the wound is closed", time.spoken()), Harm)
        }
        Fact::WoundClosed { part, at } => {
            (format!("{who}'s {} has healed (day {})", part.spoken(), at.day()), Relief)
        }
        Fact::Nursed(nursing) => nursing::tell(event, &who, nursing),
        Fact::Physician(finding) => systems::physician::tell(&who, finding),
        Fact::Mended { part } => (format!("{who}'s {} is mended", part.spoken()), Relief),
    }
}

pub(super) fn verdict(passed: bool) -> &'static str {
    if passed { "made" } else { "failed" }
}
