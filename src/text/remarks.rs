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
        Note::Hardness(was, less) => format!("{was} less hardness {less}"),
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
    super::bracketed(String::new(), notes.iter().map(note))
}

/// What follows the creature's name.
pub fn remark(remark: &Remark) -> String {
    const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
    match remark {
        Remark::AttacksLost(left) => format!(" loses the other {left} of its attacks"),
        Remark::AttacksLeft(left, made) => {
            format!(" has {left} more for another target, in the menu or with after={made}")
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
        Remark::TotalGains(by) => format!("'s total gains {by:+} from where the two stand"),
        Remark::AmongImages(images) => format!(" itself is struck, by a 1 on a d{}", images + 1),
        Remark::Dwindles(hp) => format!(" loses hit points with that, {}", super::log::shift(*hp)),
        Remark::Feinted => "'s feint works, for its next attack".into(),
        Remark::Opening(true) => " has a sure hit: `riposte` lands it".into(),
        Remark::Opening(false) => " may `riposte`".into(),
        Remark::ItemStruck => "'s item takes the weapon's damage".into(),
        Remark::OnlyAtCloseRange => " can hit that only within the first range increment".into(),
        Remark::OutOfReach => {
            " finds it out of reach, unless it has attacked with that part this round".into()
        }
        Remark::HoldDamage => {
            " keeps its hold and deals an attack's damage, which is for its player to give".into()
        }
        Remark::Provokes => {
            " provokes an attack of opportunity, whose damage comes off the check".into()
        }
        Remark::MayCleave => " may cleave into a foe beside that one".into(),
        Remark::KeepsHold => " keeps its hold, having made one check this round".into(),
        Remark::Cuts(done, needed) if done >= needed => " cuts its way out".into(),
        Remark::Cuts(done, needed) => format!(" has cut {done} of the {needed} to get out"),
        Remark::Latches(part) => format!(" has fastened on the {}", part.spoken()),
        Remark::Breath(1) => " has breath for 1 more round".into(),
        Remark::Breath(rounds @ 2..) => format!(" has breath for {rounds} more rounds"),
        Remark::Breath(_) => " is out of breath".into(),
        Remark::Splits(hp) => format!(" splits in two, each with {hp} hp"),
        Remark::Undescribed(name) => format!("'s stat block gives no text for {}", name.spoken()),
        Remark::Due(name) => {
            format!("'s {} goes off, on those in reach: `use` names them", name.spoken())
        }
        Remark::SpellLost(name) => format!("'s {} is lost", name.spoken()),
        Remark::HoldsCharge(name) => format!(" holds the charge of {}", name.spoken()),
        Remark::StillResists(name) => format!(" has already resisted this {}", name.spoken()),
        Remark::Summons { roll, chance } => {
            let result = if roll <= chance { "it is answered" } else { "nothing comes" };
            format!("'s summons has a {chance}% chance, rolled {roll}: {result}")
        }
        Remark::UnknownSpell(name, dc) => {
            let dc = dc.map(|dc| format!(", DC {dc},")).unwrap_or_default();
            format!(
                "'s {}{dc} is no built-in spell: its effect is for the GM to apply",
                name.spoken()
            )
        }
        Remark::Charges(item, 1) => format!("'s {} takes 1 charge", item.spoken()),
        Remark::Charges(item, used) => format!("'s {} takes {used} charges", item.spoken()),
        Remark::Unable(bar) => format!(" cannot act ({})", bar.spoken()),
        Remark::Unready(bar) => format!(" has no attack of opportunity ({})", bar.spoken()),
        Remark::CureShared(left, usual) => {
            format!("'s wound takes part of the cure, which heals {left} in place of {usual}")
        }
        Remark::AimLost => " loses its aim, and with it the attack".into(),
    }
}

pub fn decision(decision: &Decision) -> String {
    let words = match decision {
        Decision::Weapon(name) => return format!("The weapon for {}", name.spoken()),
        Decision::Foe(name) => return format!("The foe for {}", name.spoken()),
        Decision::Form(name) => return format!("The form of {}", name.spoken()),
        Decision::Reroll(feat) => return format!("The failed save, with {}", feat.spoken()),
        Decision::Save(name) => return format!("The save against {}", name.spoken()),
        Decision::Alignment(name) => return format!("{name}'s alignment"),
        Decision::Race(name) => return format!("{name}'s race"),
        Decision::Class(name) => return format!("{name}'s class"),
        Decision::Near(name, aura) => return format!("Where {name} stands, for {}", aura.spoken()),
        Decision::Feature(name) => return format!("What {name} has"),
        Decision::Dispelled => "The spell to dispel",
        Decision::CriticalFeat => "The critical feat",
        Decision::StruckAlly => "The ally who is struck",
        Decision::AttackTarget => "The target of the attack",
        Decision::Fumble => "The fumble is the GM's choice",
        Decision::VorpalPart => "The part that the vorpal edge strikes",
    };
    words.into()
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
