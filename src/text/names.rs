//! What figures, tests and rolls are called, in the log and in a prompt.

use super::summary;
use crate::model::{Figure, Label, Peril, Save, Test};
use crate::rules::Reason;

pub fn figure_name(figure: Figure) -> String {
    match figure {
        Figure::Thac0 => "THAC0".into(),
        Figure::Ac | Figure::DescendingAc => "AC".into(),
        Figure::TouchAc => "touch AC".into(),
        Figure::Init => "initiative modifier".into(),
        Figure::Save(save) => format!("{} bonus", test_name(Test::Save(save))),
        Figure::Score(ability) => format!("{ability:?} score"),
        Figure::Level => "level".into(),
        Figure::Skill(skill) => format!("{} bonus", summary::skill_name(skill)),
        Figure::BaseDamage => "weapon's maximum dice".into(),
        Figure::Cmb => "CMB".into(),
        Figure::Cmd => "CMD".into(),
        Figure::CasterLevel => "caster level".into(),
        Figure::Concentration => "concentration bonus".into(),
        Figure::SpellDc(level) => format!("DC for a spell of level {level}"),
        Figure::Against(peril) => format!("saving throw against {}", peril_name(peril)),
        Figure::Threat => "lowest roll that threatens".into(),
        Figure::Multiplier => "critical multiplier".into(),
        Figure::Bab => "base attack bonus".into(),
    }
}

pub fn test_name(test: Test) -> String {
    match test {
        Test::Save(Save::Fort) => "Fortitude".into(),
        Test::Save(Save::Ref) => "Reflex".into(),
        Test::Save(Save::Will) => "Will".into(),
        Test::Ability(ability) => format!("{ability:?}"),
        Test::Skill(skill) => summary::skill_name(skill),
        Test::Against(peril) => peril.to_string(),
    }
}

pub fn peril_name(peril: Peril) -> &'static str {
    match peril {
        Peril::Poison => "paralyzation, poison or death",
        Peril::Wand => "rod, staff or wand",
        Peril::Petrification => "petrification or polymorph",
        Peril::Breath => "breath weapon",
        Peril::Spell => "spell",
    }
}

/// What a roll is for, as it follows "Olivia's".
pub fn roll_name(label: Label) -> String {
    match label {
        Label::Attack => "attack roll".into(),
        Label::Confirm => "roll to confirm".into(),
        Label::Location => "hit location".into(),
        Label::Bleed => "bleeding".into(),
        Label::Stabilize => "Con check to stabilise".into(),
        Label::Save => "saving throw".into(),
        Label::Shock => "save against shock".into(),
        Label::Grip => "Str check to hold on".into(),
        Label::Act => "Will save to act".into(),
        Label::Check => "Heal check".into(),
        Label::Aim => "Dex check to aim".into(),
        Label::FumbleCheck => "Dex check against a fumble".into(),
        Label::Defense => "defence roll".into(),
        Label::Threat => "open-ended dice".into(),
        Label::Chart => "roll on the critical chart".into(),
        Label::Maneuver => "CMB check".into(),
        Label::Resistance => "caster level check".into(),
        Label::Concentration => "concentration check".into(),
        Label::Contest => "check".into(),
        label => label.to_string().replace('-', " "),
    }
}

/// As [`roll_name`], with all that is known of its cause: `Fortitude save against Ghoul's paralysis`.
pub fn roll_with_reason(label: Label, reason: &Reason) -> String {
    let roll = match (label, reason.test) {
        _ if let Some(counts) = &reason.counts => counts.clone(),
        (Label::Save, Some(test)) => format!("{} save", test_name(test)),
        (Label::Check | Label::Contest, Some(test)) => format!("{} check", test_name(test)),
        _ => roll_name(label),
    };
    let joint = if label == Label::Save { "against" } else { "for" };
    let after = reason.after.map(|it| format!(", after {}", super::summary::left(it)));
    let twice = reason
        .twice
        .map(|it| if it.is_gt() { ", the better of two" } else { ", the worse of two" });
    roll + &cause(joint, reason) + twice.unwrap_or_default() + &after.unwrap_or_default()
}

/// ` for Ghoul's paralysis`, ` for longsword on Ogre`, or nothing.
pub fn cause(joint: &str, reason: &Reason) -> String {
    let owner = reason.owner.as_ref().map(|name| format!("{name}'s ")).unwrap_or_default();
    let source = Some(&reason.source).filter(|it| !it.is_empty());
    let source = source.map(|it| format!(" {joint} {owner}{}", it.spoken()));
    source.into_iter().chain(reason.target.as_ref().map(|name| format!(" on {name}"))).collect()
}
