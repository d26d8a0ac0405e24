//! The small facts inside an event, in words.

use itertools::Itertools;

use crate::model::{BleedRate, Decision, Duration, Note, Remark, Slug};

pub fn note(note: &Note) -> String {
    match note {
        Note::From(what) => what.spoken(),
        Note::Rolled(dice) => dice.to_string(),
        Note::Plus(dice) => format!("plus {dice}"),
        Note::Most(dice) => format!("the most of {dice}"),
        Note::RaisedTo(dice) => format!("raised to the most of {dice}"),
        Note::Scaled(was, 1, 2) => format!("half of {was}"),
        Note::Scaled(was, 3, 2) => format!("{was} and half again"),
        Note::Scaled(was, times, over) if times % over.max(&1) == 0 => {
            format!("{was} x{}", times / over.max(&1))
        }
        Note::Scaled(was, times, over) => format!("{times}/{over} of {was}"),
        Note::Added(was, more) => format!("{was}{more:+}"),
        Note::Met(was, what) => format!("{was}, but {}", what.spoken()),
        Note::Resisted(was, less) => format!("{was} less resist {less}"),
        Note::Soaked(was, less) => format!("{was} less {less} for armour"),
        Note::Reduced(was, reduction) => format!("{was} less DR {reduction}"),
        Note::Temporary(points) => format!("{points} from temporary hp"),
        Note::StopsRegeneration => "stops regeneration".into(),
        Note::PastNonlethal => "nonlethal past its maximum".into(),
        Note::BleedingOut => "dying, with no check to stabilise while it bleeds".into(),
        Note::StandIn => "stand-in".into(),
        Note::Worded(words) => words.clone(),
    }
}

/// In brackets, if there are any.
pub fn notes(notes: &[Note]) -> String {
    if notes.is_empty() {
        String::new()
    } else {
        format!(" ({})", notes.iter().map(note).format(", "))
    }
}

/// What follows the creature's name.
pub fn remark(remark: &Remark) -> String {
    const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
    match remark {
        Remark::AttacksLost(left) => format!(" loses the other {left} of its attacks"),
        Remark::AttacksLeft(left, made) => {
            format!(" has {left} more for another target, with after={made}")
        }
        Remark::Riders(riders) => format!("'s hit: plus {}", riders.join(", ")),
        Remark::MorePerDie(more) => {
            format!(" takes {more} more for each of the spell's dice: dice= counts them")
        }
        Remark::NoOther => ": nobody is named with by=, so their figures count as 0".into(),
        Remark::NoAlly => " has no ally in reach".into(),
        Remark::Drops => " drops what it holds".into(),
        Remark::WeaponLands(feet, way) => {
            let way = way.map(|way| format!(", to the {}", COMPASS[(usize::from(way) + 7) % 8]));
            format!("'s weapon lands {feet} ft. away{}", way.unwrap_or_default())
        }
        Remark::Feinted => "'s feint works, for its next attack".into(),
        Remark::Opening(true) => " has a sure hit: `riposte` lands it".into(),
        Remark::Opening(false) => " may `riposte`".into(),
        Remark::ItemStruck => "'s item takes the weapon's damage".into(),
        Remark::OnlyAtCloseRange => " can hit that only within the first range increment".into(),
        Remark::OutOfReach => {
            " finds it out of reach, unless it has attacked with that part this round".into()
        }
        Remark::AimLost => " loses its aim, and with it the attack".into(),
    }
}

pub fn decision(decision: &Decision) -> &'static str {
    match decision {
        Decision::StruckAlly => "The ally who is struck",
        Decision::AttackTarget => "The target of the attack",
        Decision::Fumble => "The fumble is the GM's choice",
        Decision::VorpalPart => "The part that the vorpal edge strikes",
    }
}

pub fn bleed_rate(rate: &BleedRate) -> String {
    let con = rate
        .con
        .map(|(points, rounds)| format!("{points} Con/{}", Duration::ROUND.times(rounds.into())));
    rate.hp.iter().map(ToString::to_string).chain(con).join(" and ")
}

/// `hit points lost +3, left leg +8`.
pub fn changes(changes: &[(Slug, i32)]) -> String {
    changes.iter().map(|(why, by)| format!("{} {by:+}", why.spoken())).join(", ")
}
