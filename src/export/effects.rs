//! Effects in words, for the reference and the log.

use itertools::Itertools;

use super::names::test_name;
use super::summary::skill_name;
use crate::model::{Circumstance, Dc, Effect, Harm, Pace, Site, Slug, Span, Stat, Trigger};
use crate::rules::arms;

/// A lasting effect on a creature's figures, in a phrase.
pub fn lasting(effect: &Effect) -> Option<String> {
    let stats = |stats: &[Stat]| stats.iter().map(|&stat| stat_name(stat)).join(", ");
    Some(match effect {
        Effect::Modify(by, to) => format!("{by:+} {}", stats(to)),
        Effect::Bonus(kind, by, to) => format!("{by:+} {kind} to {}", stats(to)),
        Effect::Skills(by, skills) => {
            format!("{by:+} {}", skills.iter().map(|&it| skill_name(it)).join(", "))
        }
        Effect::SkillBonus(kind, by, skills) => {
            format!("{by:+} {kind} to {}", skills.iter().map(|&it| skill_name(it)).join(", "))
        }
        Effect::ZeroScore(ability) => format!("{ability:?} 0"),
        Effect::Divided(ability, by) => format!("1/{by} {ability:?}"),
        Effect::NoDex => "no Dex to AC".into(),
        Effect::Slow(Pace::Flight, 0, _) => "cannot fly".into(),
        Effect::Slow(_, 0, _) => "cannot move".into(),
        Effect::Slow(Pace::Flight, kept, of) => format!("{kept}/{of} fly speed"),
        Effect::Slow(_, kept, of) => format!("{kept}/{of} speed"),
        Effect::Concealed(chance) => format!("{chance}% of attacks on it miss"),
        Effect::Misses(chance) => format!("{chance}% of its attacks miss"),
        Effect::Immune(to) => format!("immune to {}", to.iter().join(", ")),
        Effect::Vulnerable(to) => format!("vulnerable to {to}"),
        Effect::Bleed(dice) => format!("bleeds {dice}"),
        Effect::Useless => "useless".into(),
        Effect::As(condition) => condition.to_string(),
        Effect::Remind(text) => text.clone(),
        Effect::Unhindered => "no penalties from wounds, except for lost parts".into(),
        Effect::NoRegeneration => "no regeneration".into(),
        Effect::Mends(points) => format!("fast healing {points}"),
        Effect::RapidHealing => "rest heals twice as much".into(),
        Effect::Brittle(blunt, edged) => format!(
            "{blunt} bludgeoning or {edged} slashing in one blow breaks a bone, or worsens its wound a step"
        ),
        Effect::ThreatTimes(times) => format!("{times} times the threat range"),
        Effect::Critical(threat, times) => format!("threatens from {threat}, for x{times}"),
        Effect::AlwaysWounds => "every critical wounds".into(),
        Effect::Deals(damage_type) => format!("deals {damage_type} damage"),
        Effect::Subdues => "deals nonlethal damage".into(),
        Effect::Focus => "the lower DC to aim a called shot".into(),
        Effect::IgnoresArmor => "ignores worn armour".into(),
        Effect::Suit(by) => format!("{by:+} armour"),
        Effect::Patchy => "partial armour".into(),
        Effect::Covers(by, at) => {
            format!("{by:+} armour against called shots at the {}", places(at))
        }
        Effect::Screens(by, at) => {
            format!("a further {} to called shots at the {}", -by, places(at))
        }
        Effect::Reduces(by) => format!("DR {by}/-"),
        _ => return None,
    })
}

pub fn phrases(effects: &[Effect]) -> String {
    effects.iter().map(phrase).join(", ")
}

/// Any effect, with all that it holds.
pub fn phrase(effect: &Effect) -> String {
    let after = |lead: &str, effects: &[Effect]| format!("{lead}: {}", phrases(effects));
    match effect {
        Effect::EachTurn(effects) => after("each turn", effects),
        Effect::When(trigger, effects) => after(moment(*trigger), effects),
        Effect::If(when, effects) => after(&format!("if {}", circumstance(*when)), effects),
        Effect::With(attack, effects) => after(&format!("with its {}", attack.spoken()), effects),
        Effect::Foe(effects) => format!("the other creature ({})", phrases(effects)),
        Effect::Ally(effects) => format!("an ally in reach ({})", phrases(effects)),
        Effect::Check { test, dc, fail, .. } => {
            format!("{} DC {dc} or ({})", test_name(*test), phrases(fail))
        }
        Effect::Contest { test, dc, pass, fail } => {
            let ways =
                [("made", pass), ("failed", fail)].into_iter().filter(|(_, it)| !it.is_empty());
            let ways = ways.map(|(way, effects)| after(way, effects)).join("; ");
            format!("{} {} ({ways})", test_name(*test), against(*dc))
        }
        Effect::Graded(test, grades) => {
            let grades =
                grades.iter().map(|(dc, effects)| after(&format!("at {dc}"), effects)).join("; ");
            format!("one {} check ({grades})", test_name(*test))
        }
        Effect::Maneuver(effects) => {
            format!("on a CMB check against its CMD ({})", phrases(effects))
        }
        Effect::Chance(bands) => {
            let bands =
                bands.iter().map(|(up_to, effects)| after(&format!("up to {up_to}"), effects));
            format!("d% ({})", bands.format("; "))
        }
        Effect::Gain(name) => name.to_string(),
        Effect::For(span, name) => format!("{name} for {}", time(span)),
        Effect::Several(levels, span, name) => {
            format!("one {name} per {levels} caster levels, for {}", time(span))
        }
        Effect::Spend => "one is used up".into(),
        Effect::Damage(dice) => format!("takes {dice}"),
        Effect::OwnBlow(dice) => format!("takes {dice} + Str"),
        Effect::BaseDamage => "takes the weapon's maximum dice".into(),
        Effect::Hurt(Harm::Roll(dice), kind) => format!("takes {dice} {kind}"),
        Effect::Hurt(Harm::Rend, kind) => format!("takes the attack's dice + 1.5 Str, {kind}"),
        Effect::Hurt(Harm::Slam, kind) => format!("takes the slam's dice, {kind}"),
        Effect::Weaken(ability, dice) => format!("takes {dice} {ability:?} damage"),
        Effect::Wound(site, severity, kind) => {
            let site = match site {
                Site::Part(name) | Site::Spot(name) => format!("the {}", name.spoken()),
                Site::Limb => "a limb".into(),
            };
            format!("a {severity} {kind} wound to {site}")
        }
        Effect::Countdown => "dies in as many rounds as its Con modifier".into(),
        Effect::Sever => "the part is lost".into(),
        Effect::Bleeds(loss) => format!("{loss} bleeding"),
        Effect::StartBleed(points) => format!("bleeds {points}"),
        Effect::AddBleed(points) => format!("bleeds {points} more"),
        Effect::Lose(dice, what) => format!("loses {dice} {what}"),
        Effect::Die => "dies".into(),
        Effect::Heal(dice) => format!("is healed {dice}"),
        Effect::Remedy(remedy) => super::healing::remedy(remedy),
        Effect::Leech => "gains the damage as temporary hp".into(),
        Effect::Staunch => "stops bleeding and stabilises".into(),
        Effect::LetGo => "drops what it holds".into(),
        Effect::Scatter => "the weapon lands 5 or 10 ft. away".into(),
        Effect::Volley(shots, attack) => {
            format!("attacks {shots} times with {}", attack_notation::notation(attack))
        }
        Effect::Ray(attack, levels) => {
            let more = levels
                .map(|it| format!(", and 1 damage per {it} caster levels"))
                .unwrap_or_default();
            format!("attacks with {}, adding its ranged bonus{more}", attack_notation::notation(attack))
        }
        Effect::Foil => "it is only a normal hit".into(),
        Effect::Deflect => "the attack does nothing".into(),
        Effect::Tell(text) => text.clone(),
        _ => lasting(effect).unwrap_or_default(),
    }
}

fn places(names: &[Slug]) -> String {
    names.iter().map(Slug::spoken).join(", ")
}

pub fn time(span: &Span) -> String {
    match span {
        Span::Rounds(dice) => format!("{dice} rd"),
        Span::Minutes(dice) => format!("{dice} min"),
        Span::Of(dice, unit) if dice.count() == 0 => {
            unit.times(dice.max().unsigned_abs().into()).spoken()
        }
        Span::Of(dice, unit) => format!("{dice} x {}", unit.spoken()),
        Span::PerLevels(time, 1) => format!("{} per caster level", time.spoken()),
        Span::PerLevels(time, levels) => format!("{} per {levels} caster levels", time.spoken()),
        Span::Remainder => "the rest of the spell".into(),
    }
}

fn against(dc: Dc) -> String {
    match dc {
        Dc::Fixed(dc) => format!("DC {dc}"),
        Dc::Spell => "against the spell".into(),
        Dc::HalfLevel(None) => "DC 10 + half the foe's level".into(),
        Dc::HalfLevel(Some(ability)) => format!("DC 10 + half the foe's level + its {ability:?}"),
        Dc::BaseAttack => "DC 10 + the foe's base attack".into(),
        Dc::AttackBonus => "DC 10 + the attack bonus".into(),
        Dc::Opposed => "opposed".into(),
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
    }
}

fn circumstance(circumstance: Circumstance) -> String {
    match circumstance {
        Circumstance::Headed => "it lives and has a head".into(),
        Circumstance::Vital => "not immune to criticals".into(),
        Circumstance::Outranked => "it has fewer Hit Dice".into(),
        Circumstance::FoeInMetal => "the target wears metal".into(),
        Circumstance::FoeInMail => "the target wears medium or heavy armour".into(),
        Circumstance::Wielding => "with a weapon".into(),
        Circumstance::Solid => "it is physical".into(),
        Circumstance::Wounds => "the rules have wounds".into(),
        plain => plain.to_string().replace('-', " "),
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
        _ => format!("{stat:?}"),
    }
}
