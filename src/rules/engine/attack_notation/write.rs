//! Writes attacks back as a stat block prints them.

use itertools::Itertools;

use crate::model::{Attack, DamageType};

/// One attack: `2 slams +10 (1d8+6/19-20 plus grab)`.
pub fn notation(attack: &Attack) -> String {
    let blow = blow(attack);
    let rolled = !attack.bonuses.is_empty();
    let words = [
        attack.count.map(|count| count.to_string()),
        Some(attack.name.clone()),
        rolled.then(|| attack.bonuses.iter().map(|bonus| format!("{bonus:+}")).join("/")),
        (rolled && attack.touch && !attack.name.ends_with("touch")).then(|| "touch".into()),
        (!rolled || !blow.is_empty()).then(|| format!("({blow})")),
    ];
    words.into_iter().flatten().join(" ")
}

/// Attacks of one kind, as a Melee or Ranged line.
pub fn line(attacks: &[Attack]) -> String {
    let routines = attacks.chunk_by(|one, next| one.routine == next.routine);
    routines.map(|routine| routine.iter().map(notation).join(", ")).join(" or ")
}

fn blow(attack: &Attack) -> String {
    let threat = attack.threat.map(|threat| format!("/{threat}-20"));
    let multiplier = attack.multiplier.map(|multiplier| format!("/x{multiplier}"));
    let critical: String = threat.into_iter().chain(multiplier).collect();

    let damage = attack.damage.iter().map(|dice| {
        // A weapon's name implies its physical types, so books print only energy.
        let energy = attack.types.iter().filter(|damage_type| damage_type.physical().is_none());
        let energy = energy.map(DamageType::to_string);
        std::iter::once(format!("{dice}{critical}")).chain(energy).join(" ")
    });
    let extra = attack.extra.iter().map(|extra| match extra.damage_type {
        Some(damage_type) => format!("{} {damage_type}", extra.dice),
        None => extra.dice.to_string(),
    });
    let after = extra.chain(attack.riders.iter().cloned()).join(" and ");

    let mut blow: String = damage.collect();
    if attack.nonlethal {
        blow += if attack.types.iter().all(|t| t.physical().is_some()) { " " } else { ", " };
        blow += "nonlethal";
    }
    if !after.is_empty() {
        // Without the `plus`, dice in first place would be read back as the damage.
        let plus = !blow.is_empty() || after.starts_with(|c: char| c.is_ascii_digit());
        blow += if plus { " plus " } else { "" };
        blow += &after;
    }
    if attack.damage.is_none() {
        blow += &critical;
    }
    blow.trim().to_owned()
}
