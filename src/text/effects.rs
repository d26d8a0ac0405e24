//! Effects in words, for the reference and the log.

use itertools::Itertools;
use strum::VariantArray;

use super::names::test_name;
use super::summary::skill_name;
use crate::model::{
    Amount, Circumstance, Flag, Instant, Lasting, Loss, Mending, Pace, Rating, Severity, Site,
    Slug, Stat, Trigger,
};

/// Any lasting effect, in a phrase.
pub fn lasting(effect: &Lasting) -> String {
    let stats = |stats: &[Stat]| stats.iter().map(|&stat| stat_name(stat)).join(", ");
    let signed = |by: &Amount| match by.fixed() {
        Some(dice) => format!("{:+}", dice.bonus()),
        None => format!("({by})"),
    };
    match effect {
        Lasting::Modify(by, to) if *to == [Stat::Reduction] => format!("DR {by}/-"),
        Lasting::Modify(by, to) => format!("{} {}", signed(by), stats(to)),
        Lasting::Bonus(kind, by, to) => format!("{} {kind} to {}", signed(by), stats(to)),
        Lasting::Has(flag) => flag_name(*flag).into(),
        Lasting::Rated(Rating::Concealment, chance) => format!("{chance}% of attacks on it miss"),
        Lasting::Rated(Rating::MissChance, chance) => format!("{chance}% of its attacks miss"),
        Lasting::Rated(Rating::FastHealing, points) => format!("fast healing {points}"),
        Lasting::Rated(Rating::ThreatTimes, times) => format!("{times} times the threat range"),
        Lasting::Rated(Rating::Suit, by) => format!("{} armour", signed(by)),
        Lasting::Rated(Rating::TopSpeed, feet) => format!("speed at most {feet} ft."),
        Lasting::Score(ability, 0, _) => format!("{ability:?} 0"),
        Lasting::Score(ability, kept, of) => format!("{kept}/{of} {ability:?}"),
        Lasting::Slow(Pace::Flight, 0, _) => "cannot fly".into(),
        Lasting::Slow(_, 0, _) => "cannot move".into(),
        Lasting::Slow(Pace::Flight, kept, of) => format!("{kept}/{of} fly speed"),
        Lasting::Slow(_, kept, of) => format!("{kept}/{of} speed"),
        Lasting::Immune(to) => format!("immune to {}", to.iter().join(", ")),
        Lasting::Vulnerable(to) => format!("vulnerable to {to}"),
        Lasting::Bleed(dice) => format!("bleeds {dice}"),
        Lasting::As(condition) => condition.to_string(),
        Lasting::Remind(text) => text.clone(),
        Lasting::When(Trigger::Inflicted, effects) => instants(effects),
        Lasting::When(trigger, effects) => after(moment(*trigger), effects),
        Lasting::If(when, effects) => format!("if {}: {}", circumstance(when), lastings(effects)),
        Lasting::Brittle(blunt, edged) => format!(
            "{blunt} bludgeoning or {edged} slashing in one blow breaks a bone, or worsens its wound a step"
        ),
        Lasting::Critical(threat, times) => format!("threatens from {threat}, for x{times}"),
        Lasting::Deals(damage_type) => format!("deals {damage_type} damage"),
        Lasting::Covers(by, at) => {
            format!("{by:+} armour against called shots at the {}", places(at))
        }
        Lasting::Screens(by, at) => {
            format!("a further {} to called shots at the {}", -by, places(at))
        }
    }
}

/// A lasting effect that changes a figure, as one that waits for a moment does not.
pub fn standing(effect: &Lasting) -> Option<String> {
    (!matches!(effect, Lasting::When(..) | Lasting::If(..))).then(|| lasting(effect))
}

pub fn lastings(effects: &[Lasting]) -> String {
    effects.iter().map(lasting).join(", ")
}

pub fn instants(effects: &[Instant]) -> String {
    effects.iter().map(instant).join(", ")
}

fn after(lead: &str, effects: &[Instant]) -> String {
    format!("{lead}: {}", instants(effects))
}

/// Any instant effect, with all that it holds.
pub fn instant(effect: &Instant) -> String {
    use Instant::*;
    match effect {
        If(when, effects) => after(&format!("if {}", circumstance(when)), effects),
        Check { test, dc, half, pass, fail, .. } => {
            let dc = dc.as_ref().map(|dc| format!(" DC {dc}")).unwrap_or_default();
            if half.is_empty() && pass.is_empty() {
                return format!("{}{dc} or ({})", test_name(*test), instants(fail));
            }
            let ways = [("for half", half), ("made", pass), ("failed", fail)];
            let ways =
                ways.iter().filter(|it| !it.1.is_empty()).map(|(way, effects)| after(way, effects));
            format!("{}{dc} ({})", test_name(*test), ways.format("; "))
        }
        Chance(bands) => {
            let bands =
                bands.iter().map(|(up_to, effects)| after(&format!("up to {up_to}"), effects));
            format!("d% ({})", bands.format("; "))
        }
        Repeat(times, effects) => format!("{times} times ({})", instants(effects)),
        Other(effects) => format!("the other creature ({})", instants(effects)),
        Ally(effects) => format!("an ally in reach ({})", instants(effects)),
        Attack { kind, total, damage, hit, .. } => {
            let total = total.as_ref().map(|it| format!(" at +{it}")).unwrap_or_default();
            let results = damage.iter().map(ToString::to_string).chain(hit.iter().map(instant));
            format!("a {kind} attack{total} ({})", results.format(", "))
        }
        Maneuver(effects) => format!("on a CMB check against its CMD ({})", instants(effects)),
        Damage(harm) => {
            format!("takes {}", harm.to_string().replace("weapon", "the weapon's maximum dice"))
        }
        Weaken(ability, amount) => format!("takes {amount} {ability:?} damage"),
        Bleed(amount) => format!("bleeds {amount}"),
        BleedMore(amount) => format!("bleeds {amount} more"),
        Die => "dies".into(),
        Infect(name) => format!("has {name}"),
        Wound(Site::Limb, severity, kind) => format!("a {severity} {kind} wound to a limb"),
        Wound(Site::Part(name) | Site::Spot(name), severity, kind) => {
            format!("a {severity} {kind} wound to the {}", name.spoken())
        }
        Drop => "drops what it holds".into(),
        Gain(name) => name.to_string(),
        For(span, name) => format!("{name} for {span}"),
        Several(count, span, name) => format!("{name} x ({count}), for {span}"),
        Spend => "one is used up".into(),
        Heal(amount) => format!("regains {amount}"),
        Cure(usual, closing) => {
            let closing =
                Severity::VARIANTS.iter().zip(closing).map(|(severity, left)| {
                    match *left == Amount::default() {
                        true => format!("; or only closes a {severity} wound"),
                        false => format!("; or closes a {severity} wound and cures {left}"),
                    }
                });
            format!("cures {usual}{}", closing.format(""))
        }
        Temporary(amount, None) => format!("{amount} temporary hp"),
        Temporary(amount, Some(span)) => format!("{amount} temporary hp for {span}"),
        Restore(Loss::Fatigue, Some(_)) => "exhaustion becomes fatigue, or fatigue ends".into(),
        Restore(loss, amount) => {
            let amount = amount.as_ref().map_or("all".into(), ToString::to_string);
            format!("is rid of {amount} {}", Slug::new(loss.into()).spoken())
        }
        Staunch => "stops bleeding and stabilises".into(),
        Lift(names) => format!("ends {}", names.iter().format(", ")),
        Dispel(kind) => format!("is rid of each {kind} on a caster level check"),
        Mend(Mending::Knit(amount)) => format!("{amount} against a wound's blow"),
        Mend(Mending::KnitBone(Some(amount))) => format!("{amount} against a broken bone's blow"),
        Mend(Mending::KnitBone(None)) => "a broken bone closes".into(),
        Mend(Mending::Hasten) => "a wound heals in half the time".into(),
        Mend(Mending::Scarless) => "a wound will leave no scar".into(),
        Mend(Mending::FadeScars(amount)) => format!("scars cost less by {amount}"),
        Mend(Mending::Reattach) => "a lost part is back, with a moderate wound".into(),
        Mend(Mending::Regrow) => "every lost part grows back".into(),
        Cast(spell, level) => format!("{spell} at caster level {level}"),
        Foil => "it is only a normal hit".into(),
        Deflect => "the attack does nothing".into(),
        Tell(text) => text.clone(),
    }
}

fn places(names: &[Slug]) -> String {
    names.iter().map(Slug::spoken).join(", ")
}

fn flag_name(flag: Flag) -> &'static str {
    match flag {
        Flag::NoDex => "no Dex to AC",
        Flag::Useless => "useless",
        Flag::Unhindered => "no penalties from wounds, except for lost parts",
        Flag::NoRegeneration => "no regeneration",
        Flag::RapidHealing => "rest heals twice as much",
        Flag::AlwaysWounds => "every critical wounds",
        Flag::Subdues => "deals nonlethal damage",
        Flag::Focus => "the lower DC to aim a called shot",
        Flag::IgnoresArmor => "ignores worn armour",
        Flag::Patchy => "partial armour",
    }
}

fn moment(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Attacks => "when it attacks",
        Trigger::Misfires => "on a natural 1",
        Trigger::Confirms | Trigger::Crits => "on a critical",
        Trigger::Hits => "on a hit that does damage",
        Trigger::HitsWithAll => "when they all hit",
        Trigger::CritsOnTwenty => "on a confirmed natural 20",
        Trigger::Sneaks => "on a sneak attack",
        Trigger::Fells => "on dropping the target",
        Trigger::Parries => "when a melee weapon misses it",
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
        Trigger::Inflicted => "at once",
    }
}

fn circumstance(when: &Circumstance) -> String {
    use Circumstance::*;
    match when {
        Not(inner) => format!("not {}", circumstance(inner)),
        Other(inner) => format!("the other is {}", circumstance(inner)),
        With(attack) => format!("using its {}", attack.spoken()),
        Against(tag) => format!("against {}", tag.spoken()),
        MadeBy(margin) => format!("made by {margin}"),
        HasPart(kind) => format!("one with a {kind}"),
        Immune(to) => format!("immune to {to}"),
        Armor(least) => format!("in armour of {least:+} or more"),
        SizeAtMost(size) => format!("{size} or smaller"),
        Outranked => "it has fewer Hit Dice".into(),
        Wielding => "with a weapon".into(),
        Solid => "it is physical".into(),
        Wounds => "the rules have wounds".into(),
        MovesByTail => "it moves by its tail".into(),
        Conscious | Living | Bleeding | Armed | Unarmored | Shooting => {
            format!("{when:?}").to_lowercase()
        }
    }
}

fn stat_name(stat: Stat) -> String {
    match stat {
        Stat::Ac => "AC".into(),
        Stat::AcVsMelee => "AC against melee".into(),
        Stat::AcVsRanged => "AC against ranged".into(),
        Stat::DexToAc => "Dex bonus to AC".into(),
        Stat::Attack => "attacks".into(),
        Stat::MeleeAttack => "melee attacks".into(),
        Stat::RangedAttack => "ranged attacks".into(),
        Stat::PartAttack => "attacks with it".into(),
        Stat::Confirm => "rolls to confirm".into(),
        Stat::Threat => "threat range".into(),
        Stat::Multiplier => "critical multiplier".into(),
        Stat::Margin => "a critical's margin".into(),
        Stat::Severity => "severity of wounds dealt".into(),
        Stat::SeverityTaken => "severity of wounds taken".into(),
        Stat::Cmb | Stat::Cmd => stat.to_string().to_uppercase(),
        Stat::VsPoison => "saves against poison".into(),
        Stat::VsDisease => "saves against disease".into(),
        Stat::Treatment => "Heal checks made on it".into(),
        Stat::BoneSetting => "checks to treat a fracture".into(),
        Stat::Cures => "hit points from its cure spells".into(),
        Stat::CareLevels => "factor levels off its DCs for the wounded".into(),
        Stat::Expedite => "times its Wis modifier in days off a wound that it treats".into(),
        Stat::Init => "initiative".into(),
        Stat::Damage
        | Stat::Saves
        | Stat::Skills
        | Stat::AbilityChecks
        | Stat::Speed
        | Stat::CalledShots => stat.to_string().replace('-', " "),
        _ => stat.skill().map_or_else(|| format!("{stat:?}"), skill_name),
    }
}
