//! The sentence for each kind of fact.

use itertools::Itertools;

use super::numbers::{against_dc, shift, sum, to_hit, verdict};
use super::{Sentence, Tone, gist, say};
use crate::model::{
    Event, Fact, Figure, Grip, Healer, Label, Obstacle, Out, Skill, Slug, State, Test, Versus,
    Waiting, Who,
};
use crate::text::names::{figure_name, peril_name, roll_name, test_name};
use crate::text::{capitalized, effects, led, nursing, outside, remarks, systems};

pub fn tell(event: &Event) -> Sentence {
    use Tone::*;
    let name = |who: &Option<Who>| who.as_ref().map_or("An attack", |who| &who.name).to_owned();
    let who = name(&event.who);
    let whom = || name(&event.whom);
    match &event.what {
        Fact::FileEdited => {
            say!(Notice, "The save was changed outside Woundbook; undo takes that back")
        }
        Fact::Outside(fact) => outside::tell(event.who.as_ref(), fact),
        Fact::Retracted { line, events, .. } => {
            say!(Notice, "Retracted: {}", gist(events).as_ref().unwrap_or(line))
        }
        Fact::RolledAnew { label, dice } => {
            let whose = event.who.as_ref().map(|_| format!("{who}'s ")).unwrap_or_default();
            say!(Notice, "Rolled now, for the first time: {whose}{}, {dice}", roll_name(*label))
        }
        Fact::TurnStands { round } => say!(Notice, "It is {who}'s turn, in round {round}"),
        Fact::ClockStands(now) => say!(Notice, "It is {now}"),
        Fact::NonlethalStands(total) => say!(Plain, "{who}: nonlethal {}", shift(*total)),
        Fact::OptionSet { option, value } => say!(Plain, "{}: {value}", capitalized(option)),
        Fact::Rolled { dice, total } => say!(Plain, "{dice} rolls {total}"),
        Fact::TimePassed { time, rest, now } => say!(
            Heading,
            "{} of {}. It is {now}",
            time.spoken(),
            if *rest { "rest" } else { "waiting" }
        ),

        Fact::TimeHalted => say!(Notice, "Time stops here: {who} needs first aid or a cure"),

        Fact::Joined { hp } => say!(Plain, "{who} joins, {hp} hp"),
        Fact::Left => say!(Plain, "{who} is removed"),
        Fact::Edited { fields } => {
            let field = |(name, value): &(Slug, String)| match (name.spoken(), &**value) {
                (name, "") => format!("{name} cleared"),
                (name, value) => format!("{name} {value}").trim_start().to_owned(),
            };
            say!(Plain, "{who}: {}", fields.iter().map(field).format(", "))
        }
        Fact::Hidden(hidden) => {
            say!(Plain, "{who} is {}", if *hidden { "hidden" } else { "revealed" })
        }
        Fact::Withdrew(None) => say!(Plain, "{who} rejoins"),
        Fact::Withdrew(Some(Out::Fled)) => say!(Plain, "{who} flees"),
        Fact::Withdrew(Some(Out::Surrendered)) => say!(Plain, "{who} surrenders"),
        Fact::Withdrew(Some(Out::Away)) => say!(Plain, "{who} sits out"),
        Fact::Assumed { figure: figure @ Figure::BaseDamage, value } => {
            say!(Aside, "The {} are not known: taking {value}", figure_name(*figure))
        }
        Fact::Assumed { figure, value } => {
            say!(Aside, "{who}'s {} is not known: taking {value}", figure_name(*figure))
        }
        Fact::Learned { figure, value } => {
            say!(Aside, "{who}'s {}: {value}", figure_name(*figure))
        }

        Fact::Defaulted { decision, choice } => {
            say!(Aside, "{}: taking \"{choice}\"", remarks::decision(decision))
        }

        Fact::Initiative { total, roll } => {
            say!(Plain, "{who}: initiative {}", roll.map_or(total.to_string(), sum))
        }
        Fact::Surprised(is) => {
            say!(Plain, "{who} is {}", if *is { "unaware" } else { "aware" })
        }
        Fact::FightBegan { surprise } => say!(
            Heading,
            "The fight begins{}",
            if *surprise { " with a surprise round" } else { "" }
        ),
        Fact::RoundBegan { round } => say!(Heading, "── Round {round} ──"),
        Fact::TurnBegan { again } => {
            say!(Heading, "{who}'s turn{}", if *again { " goes on" } else { "" })
        }
        Fact::Waits(Waiting::Delay) => say!(Plain, "{who} delays"),
        Fact::Waits(Waiting::Ready) => say!(Plain, "{who} readies an action"),
        Fact::FightEnded { rounds } => say!(Heading, "The fight ends in round {rounds}"),
        Fact::Experience { total, foes, party } => {
            let each = total.checked_div(*party as u64).filter(|_| *party > 1);
            let each = each.map(|each| format!(", {each} each for {party}")).unwrap_or_default();
            say!(Relief, "{total} XP for {foes} foe{}{each}", if *foes == 1 { "" } else { "s" })
        }
        Fact::Reminder { source, text } => say!(Notice, "{who} ({}): {text}", source.spoken()),
        Fact::Remarked(remark) => say!(Notice, "{who}{}", remarks::remark(remark)),

        Fact::Attacked { weapon, roll, ac, hit, thac0, versus } => {
            let ac = thac0.map_or(ac.to_string(), |thac0| format!("{ac}, needing {}", thac0 - ac));
            let weapon = weapon.as_ref().map(|weapon| format!(" ({weapon})")).unwrap_or_default();
            let against = match versus {
                Versus::Ac => format!(" vs AC {ac}"),
                Versus::Defense => format!(" vs defence {ac}"),
                Versus::Dc => format!(" vs DC {ac}"),
                Versus::Nothing => String::new(),
            };
            let roll = to_hit(*roll, &against);
            let verb = if *hit { "hits" } else { "misses" };
            say!(Plain, "{who} {verb} {}{weapon}: {roll}", whom())
        }
        Fact::SneakUncounted => {
            say!(
                Notice,
                "{who} adds no sneak attack dice: none are known, so the damage stands as given"
            )
        }
        Fact::SneakPresumed { barred: true, .. } => {
            say!(Notice, "No sneak attack can hurt {}: the damage must leave it out", whom())
        }
        Fact::SneakPresumed { fortification: 0, .. } => {
            say!(Aside, "Taken to include sneak attack; `sneak` adds the dice")
        }
        Fact::SneakPresumed { fortification, .. } => say!(
            Notice,
            "Taken to include sneak attack; `sneak` adds the dice, and rolls {}'s {fortification}% fortification",
            whom()
        ),
        Fact::AfflictionDealt { by, amount, ability, drain } => {
            let kind = if *drain { "drain" } else { "damage" };
            say!(Harm, "{who} takes {amount} {ability:?} {kind} from {}", by.spoken())
        }
        Fact::Concealed { roll, chance, missed } => say!(
            Plain,
            "{chance}% miss chance, rolled {roll}: {}",
            if *missed { "a miss" } else { "it lands" }
        ),
        Fact::Chanced { source, roll, chance } => {
            let result = if roll <= chance { "it applies" } else { "it does not apply" };
            say!(Plain, "{who} ({}): {chance}% chance, rolled {roll}: {result}", source.spoken())
        }
        Fact::Rerolled { source, face: 0 } => {
            say!(Plain, "{who} ({}): rolls again", source.spoken())
        }
        Fact::Rerolled { source, face } => {
            say!(Plain, "{who} ({}): rolls the {face} again", source.spoken())
        }
        Fact::Sundered { item, amount, hardness, hp } => {
            let blow = format!("{amount} less hardness {hardness}");
            say!(Harm, "{who}'s {} takes {blow}: hp {}", item.spoken(), shift(*hp))
        }
        Fact::Threat { roll, confirmed: true } => {
            say!(Harm, "Critical, confirmed by {}", sum(*roll))
        }
        Fact::Threat { roll, confirmed: false } => {
            say!(Plain, "A threat, not confirmed: {}", sum(*roll))
        }
        Fact::Critical { margin, wounds: true } => {
            say!(Plain, "The critical beats AC by {margin}")
        }
        Fact::Critical { .. } => say!(Plain, "The critical beats AC by less than 5: no wound"),
        Fact::Checked { test: Test::Against(peril), roll, dc, passed, .. } => {
            let (against, result) = (peril_name(*peril), verdict(*passed));
            say!(Plain, "{who}'s save against {against}: {}, needing {dc}, {result}", sum(*roll))
        }
        Fact::Checked { purpose, test, roll, dc, passed, against } => {
            let result = against_dc(*roll, *dc, *passed);
            let what = match (purpose, test) {
                // A stranger's dice are rolled as the patient's, so `who` may be either.
                (Label::Check, Test::Skill(Skill::Heal)) => {
                    let by = event.whom.as_ref().map(|_| format!(" by {who} on {}", whom()));
                    return say!(Plain, "Heal check{}: {result}", by.unwrap_or_default());
                }
                (Label::Save, _) if against.is_empty() => format!("{} save", test_name(*test)),
                (Label::Save, _) => {
                    format!("{} save against {}", test_name(*test), against.spoken())
                }
                (Label::Stabilize, Test::Save(_)) => roll_name(Label::SaveAgainstBleeding),
                (Label::Wake | Label::Recover, _) => format!("Con check to {purpose}"),
                (Label::Contest | Label::Check, _) => format!("{} check", test_name(*test)),
                _ => roll_name(*purpose),
            };
            say!(Plain, "{who}'s {what}: {result}")
        }
        Fact::Adjusted { total, by, against } => {
            let what = total.map_or("check".into(), |it| format!("total of {it}"));
            say!(Plain, "{who}'s {what} takes {by:+} against {}", against.spoken())
        }
        Fact::Immune { to } => say!(Notice, "{who} is immune to {}", to.spoken()),

        Fact::Aimed { at, penalty } => {
            say!(Plain, "{who} aims at {}'s {} ({penalty:+}), which provokes", whom(), at.spoken())
        }
        Fact::Called { at, penalty } => {
            say!(Plain, "{who} calls a shot on {}: {} ({penalty:+})", whom(), at.spoken())
        }
        Fact::Vitality(fact) => systems::vitality::tell(&who, fact),
        Fact::Opposed(fact) => systems::opposed::tell(&who, fact),
        Fact::OldSchool(fact) => systems::old_school::tell(&who, fact),
        Fact::Absorbed => say!(Plain, "No damage gets through, so there is no wound"),
        Fact::Diminished(max) => {
            say!(Harm, "{who}: maximum hp {}, for what is lost", shift(*max))
        }
        Fact::Glanced => {
            say!(Plain, "A glancing blow: it misses the mark, and does normal damage")
        }
        Fact::Fumbled { result } => say!(Harm, "{who} fumbles, and {result}"),
        Fact::Foiled { source, wholly: true } => {
            say!(Relief, "{who} ({source}): the attack does nothing")
        }
        Fact::Foiled { source, .. } => {
            say!(Plain, "{who} ({source}): no extra damage, and no wound")
        }
        Fact::Maneuver { source, roll, cmd } => {
            let result = to_hit(*roll, &format!(" vs CMD {cmd}"));
            let target =
                led(" on ", event.whom.as_ref().map(|it| &it.name).filter(|it| **it != who));
            say!(
                Plain,
                "{who}'s {}{target}: {result}, {}",
                source.spoken(),
                verdict(roll.beats(*cmd))
            )
        }
        Fact::Holds(grip) => {
            let verb = match grip {
                None => return say!(Relief, "{} is free of {who}", whom()),
                Some(Grip::Grappled) => "has hold of",
                Some(Grip::Clutched) => "has one limb's hold of",
                Some(Grip::Whirled) => "sweeps up",
                Some(Grip::Pinned) => "pins",
                Some(Grip::Attached) => "is attached to",
                Some(Grip::Swallowed) => "swallows",
                Some(Grip::Engulfed) => "engulfs",
            };
            say!(Notice, "{who} {verb} {}", whom())
        }
        Fact::ImageStruck { .. } => say!(Plain, "It strikes only an image of {who}"),
        Fact::Tested { test, roll, dc } => {
            let result = dc.map_or(sum(*roll), |dc| against_dc(*roll, dc, roll.total() >= dc));
            say!(Plain, "{who}'s {}: {result}", test_name(*test))
        }
        Fact::CasterChecked { against, roll, dc } => {
            let (what, target) = match against {
                Obstacle::Distraction(why) => (format!("concentration ({why})"), "DC"),
                Obstacle::SpellResistance => ("caster level check".into(), "SR"),
                Obstacle::Wound => ("check to cure a wound that resists".into(), "DC"),
                Obstacle::Spell(name) => (format!("check to dispel {}", name.spoken()), "DC"),
            };
            let verdict = verdict(roll.total() >= *dc);
            say!(Plain, "{who}'s {what}: {} vs {target} {dc}, {verdict}", sum(*roll))
        }
        Fact::Stammered { chance: 100.., .. } => say!(Notice, "{who} cannot speak the spell"),
        Fact::Stammered { roll, chance } => {
            let result = if roll > chance { "it is cast" } else { "it is lost" };
            say!(Plain, "{chance}% chance to spoil {who}'s words, rolled {roll}: {result}")
        }
        Fact::Unaffected { by } => say!(Plain, "{who} is not affected by {}", by.spoken()),
        Fact::Unsuited { to, needs } => {
            let why = effects::shortfall(needs).map(|it| format!(" ({it})"));
            say!(Plain, "{who} is not affected by {}{}", to.spoken(), why.unwrap_or_default())
        }
        Fact::Warded { from } => {
            say!(Plain, "{who} has already saved against that {}", from.spoken())
        }
        Fact::Recharged { name } => say!(Notice, "{who}'s {} is ready", name.spoken()),
        Fact::Vanished => say!(Notice, "{who} vanishes"),
        Fact::Regraded { severity, by } => {
            say!(Plain, "The wound is {severity} ({})", by.iter().format(", "))
        }

        Fact::Used { name: what, .. } if event.whom.is_none() => {
            say!(Plain, "{}, by {who}", what.titled())
        }
        Fact::Used { name: what, .. } => {
            let by = led(", by ", event.who.as_ref().map(|who| &who.name));
            say!(Plain, "{} on {}{by}", what.titled(), whom())
        }
        Fact::Spent { name, left: 0 } => say!(Plain, "{who}: {name} is used up"),
        Fact::Spent { name, left } => say!(Plain, "{who}: {name}, {left} left"),
        Fact::Unapplied { source, effect } => {
            say!(Notice, "{who} ({source}), for the GM to apply: {}", effects::instant(effect))
        }

        Fact::Damaged { amount, damage_type, notes, hp } => {
            let kind = led(" ", *damage_type);
            say!(Harm, "{who} takes {amount}{kind}{}, {} hp", remarks::notes(notes), shift(*hp))
        }
        Fact::Nonlethal { amount, notes, total } => say!(
            Harm,
            "{who} takes {amount} nonlethal{}, {} in all",
            remarks::notes(notes),
            total.1
        ),
        Fact::Bled { dice, amount, hp } if dice.count() == 0 => {
            say!(Harm, "{who} bleeds {amount}, {} hp", shift(*hp))
        }
        Fact::Bled { dice, amount, hp } => {
            say!(Harm, "{who} bleeds {amount} ({dice}), {} hp", shift(*hp))
        }
        Fact::Healed { by, hp } => {
            let verb = match by {
                Healer::Magic | Healer::Care => "is healed",
                Healer::FastHealing => "heals fast",
                Healer::Regeneration => "regenerates",
                Healer::Rest => "rests",
            };
            say!(Relief, "{who} {verb}, {} hp", shift(*hp))
        }
        Fact::Recovered { hp } => {
            say!(if hp.1 > hp.0 { Relief } else { Harm }, "{who}: {} hp", shift(*hp))
        }
        Fact::TempHp(total) => say!(Plain, "{who}: temporary hp {}", shift(*total)),
        Fact::AbilityDamage { ability, drain, total } => {
            let tone = if total.1 > total.0 { Harm } else { Relief };
            let kind = if *drain { "drain" } else { "damage" };
            say!(tone, "{who}: {ability:?} {kind} {}", shift(*total))
        }
        Fact::NegativeLevels(total) => say!(Harm, "{who}: negative levels {}", shift(*total)),
        Fact::Became(State::Ok) => say!(Relief, "{who} is up again"),
        Fact::Became(State::Stable) => say!(Relief, "{who} is stable"),
        Fact::Became(state) => say!(Harm, "{who} is {state}"),
        Fact::Gained { name, time, .. } => {
            let time = led(" for ", time.map(|it| it.spoken()));
            say!(Notice, "{who}: {name}{time}")
        }
        Fact::Ended { name, .. } => say!(Relief, "{who}: {name} ends"),

        Fact::Wounded { part, injury, worsened } => {
            systems::torn_asunder::tell(&who, part, injury, *worsened)
        }
        Fact::Injured { part } => say!(Harm, "{who}'s {} is injured again", part.spoken()),
        Fact::Bleeds(rate) => say!(Harm, "{who} is bleeding {}", remarks::bleed_rate(rate)),
        Fact::BleedingStopped => say!(Relief, "{who} stops bleeding"),
        Fact::LostPart { part } => say!(Harm, "{who} loses the {}", part.spoken()),
        Fact::Doomed { rounds: 0 } => say!(Harm, "{who}'s wound is fatal"),
        Fact::Doomed { rounds } => {
            let time = crate::model::Duration::ROUND.times(rounds.unsigned_abs().into());
            say!(Harm, "{who} dies in {} unless the wound is closed", time.spoken())
        }
        Fact::WoundClosed { part, at, stump } => {
            let what = if *stump { "The stump of " } else { "" };
            say!(Relief, "{what}{who}'s {} has healed (day {})", part.spoken(), at.day())
        }
        Fact::Nursed(nursing) => nursing::tell(event, &who, nursing),
        Fact::Physician(finding) => systems::physician::tell(&who, finding),
        Fact::Mended { part } => say!(Relief, "{who}'s {} is mended", part.spoken()),
    }
}
