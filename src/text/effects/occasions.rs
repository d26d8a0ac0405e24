//! When an effect happens, and in what circumstances it counts, in words.

use itertools::Itertools;

use super::names::flag_name;
use crate::model::{Circumstance, Trigger};

pub fn moment(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Attacks => "when it attacks",
        Trigger::HasAttacked => "once it has attacked",
        Trigger::HasSwung => "after an attack roll",
        Trigger::Tested => "after a save or a skill check",
        Trigger::Struck => "when hit in melee",
        Trigger::Grapples => "on a grapple check that it makes",
        Trigger::Holds => "as its turn ends with a creature held",
        Trigger::Digests => "each turn of a creature inside it",
        Trigger::TurnEnds => "as each turn ends",
        Trigger::Cured => "when a cure is cast on it",
        Trigger::Ends => "when it ends",
        Trigger::Misfires => "on a natural 1",
        Trigger::Confirms | Trigger::Crits => "on a critical",
        Trigger::Hits => "on a hit that does damage",
        Trigger::HitsWithAll => "when two of them hit",
        Trigger::Lands => "when its attack would hit",
        Trigger::HitsWithBoth => "when both hands hit",
        Trigger::Hurt => "when it loses hit points",
        Trigger::CritsOnTwenty => "on a confirmed natural 20",
        Trigger::Sneaks => "on a sneak attack",
        Trigger::Fells => "on dropping the target",
        Trigger::Parries => "when a melee weapon misses it",
        Trigger::Bespelled => "when a spell is aimed at it",
        Trigger::Targeted => "when an attack would hit it",
        Trigger::Threatened => "against a critical",
        Trigger::Crushed => "against a bludgeoning critical",
        Trigger::Sneaked => "against a sneak attack",
        Trigger::Damaged => "when it is struck",
        Trigger::Cut => "on piercing or slashing damage",
        Trigger::Touched => "when hit unarmed or by a natural weapon",
        Trigger::Critted => "after taking a critical",
        Trigger::Felled => "when it drops below 0 hp",
        Trigger::TurnBegins => "each turn",
        Trigger::Wounded => "after taking a wound",
        Trigger::Inflicted => "at once",
        Trigger::Seized => "when it is grappled",
        Trigger::SpellReaches => "when a spell reaches it",
        Trigger::Clings => "as its turn begins with a creature held",
        Trigger::Outlasts => "as the turn ends of a creature that it holds",
        Trigger::Pins => "each round of a pin",
        Trigger::Saved => "after a save",
    }
}

/// What is so of a creature of which `needs` is not, where a few words can say it.
pub fn shortfall(needs: &Circumstance) -> Option<String> {
    use Circumstance::*;
    match needs {
        Living | Conscious | Held | Is(_) => Some(format!("not {}", circumstance(needs))),
        Not(inner) if matches!(**inner, Is(_)) => Some(circumstance(inner)),
        Smaller(_) | SizeAtMost(_) => Some("too large".into()),
        AtMost(..) if circumstance(needs).starts_with("hit-dice") => {
            Some("too many Hit Dice".into())
        }
        _ => None,
    }
}

pub fn circumstance(when: &Circumstance) -> String {
    use Circumstance::*;
    match when {
        All(all) => all.iter().map(circumstance).join(" and "),
        Any(all) => all.iter().map(circumstance).join(" or "),
        Is(what) | Chosen(what) => what.spoken(),
        Has(flag) => flag_name(*flag).into(),
        AtMost(one, other) => format!("{one} is at most {other}"),
        Smaller(0) => "no larger".into(),
        Smaller(steps @ ..0) => format!("at most {} size larger", steps.unsigned_abs()),
        Smaller(steps) => format!("{steps} size smaller"),
        Not(inner) => format!("not {}", circumstance(inner)),
        Other(inner) => format!("the other is {}", circumstance(inner)),
        With(attack) => format!("using its {}", attack.spoken()),
        Against(tag) => format!("against {}", tag.spoken()),
        MadeBy(margin) => format!("made by {margin}"),
        HasPart(kind) => format!("one with a {kind}"),
        Immune(to) => format!("immune to {to}"),
        Armor(least) => format!("in armour of {least:+} or more"),
        SizeAtMost(size) => format!("{size} or smaller"),
        Imbued => "using that attack".into(),
        Touching => "it is a touch attack".into(),
        ScoreAtMost(ability, most) => format!("{ability:?} {most} or less"),
        Kindred => "of the other's type".into(),
        Dealt(least) => format!("that was {least} or more"),
        Fighting => "in a fight".into(),
        Alone => "the only target".into(),
        Itself => "it is the caster".into(),
        Alike(what) => format!("as {} as the other", what.spoken()),
        Outranked => "it has fewer Hit Dice".into(),
        Spent(ability) => format!("it has no {ability:?} left"),
        Bane => "against the foe in its name".into(),
        Flies => "it can fly".into(),
        Wielding => "with a weapon".into(),
        On(kind) => format!("it is on its {kind}"),
        Fitted(kind) => format!("it has a prosthetic {kind}"),
        Since(what, span) => format!("within {span} of {}", what.spoken()),
        Guarded(kind) => format!("it has a {kind} bonus"),
        Light => "with a light weapon".into(),
        Best(ability) => format!("{ability:?} is its best score"),
        Botched => "that was a natural 1".into(),
        Solid => "it is physical".into(),
        Wounds => "the rules have wounds".into(),
        MovesByTail => "it moves by its tail".into(),
        Always | Secondary | Critical | Friend | Held | Conscious | Living | Bleeding | Armed
        | Unarmored | Shooting => format!("{when:?}").to_lowercase(),
    }
}
