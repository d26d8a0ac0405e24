//! The attack lines of a block, and what is doubtful in them.

use itertools::Itertools;

use super::attack_lines;
use crate::import::grammar::topics;
use crate::import::stat_block::label::BlockLabel;
use crate::import::stat_block::{PrintedWeapon, StatBlock};
use crate::import::text::excerpt;
use crate::model::{Attack, AttackKind, PartKind, Wielded};
use crate::rules::engine::{attack_notation, catalog};

/// No book prints so many, and each takes far more memory than its few letters.
const MOST_ATTACKS: usize = 100;

pub fn read(block: &StatBlock, doubts: &mut Vec<String>) -> Vec<Attack> {
    let line = |label| Some(block.text(label)).filter(|line| !is_nothing(line));
    let weapons =
        |kind| Some(PrintedWeapon::line(&block.weapons, kind)).filter(|line| !line.is_empty());
    // The 3.5 SRD's single attack is part of its full attack.
    let mixed = line(BlockLabel::FullAttack).or(line(BlockLabel::Attack));
    let has_melee = line(BlockLabel::Melee).is_some_and(|line| line.contains(char::is_alphabetic));
    let lines = [
        (line(BlockLabel::Melee).map(attack_lines::standard), Some(AttackKind::Melee)),
        (line(BlockLabel::Ranged).map(attack_lines::standard), Some(AttackKind::Ranged)),
        (mixed.filter(|_| !has_melee).map(attack_lines::standard), None),
        (weapons(AttackKind::Melee), Some(AttackKind::Melee)),
        (weapons(AttackKind::Ranged), Some(AttackKind::Ranged)),
    ];
    let lines =
        lines.into_iter().filter_map(|(line, kind)| Some(attack_notation::read_each(&line?, kind)));
    let mut entries = lines.flatten();
    let (mut attacks, unread): (Vec<_>, Vec<_>) =
        entries.by_ref().take(MOST_ATTACKS).partition_result();
    doubts
        .extend(entries.next().map(|_| format!("Only the first {MOST_ATTACKS} attacks are read.")));
    doubts.extend(unread.iter().map(|cause| format!("An attack was left out: {cause}.")));
    let is_alone = attacks.len() == 1;
    attacks.iter_mut().for_each(|attack| complete(attack, is_alone, block));
    attacks.retain(|attack| !is_only_a_bonus(attack));
    doubts.extend(attacks.iter().filter_map(doubt).unique());
    attacks.sort_by_key(|attack| attack.kind);
    // Hero Lab lists constriction among the blows of a full attack, which it is no part of.
    let apart = attacks.iter().map(|it| it.routine).max().unwrap_or(0).saturating_add(1);
    attacks.iter_mut().filter(|it| catalog::is_part_of_hold(it)).for_each(|it| it.routine = apart);
    attacks
}

/// Adds what the source has apart from the attack's own notation.
fn complete(attack: &mut Attack, is_alone: bool, block: &StatBlock) {
    let damage = attack_lines::damage_of(&attack.name, is_alone, block.text(BlockLabel::Damage));
    if let Some(damage) = damage.filter(|_| attack.damage.is_none()) {
        let whole = format!("{} ({damage})", attack_notation::notation(attack));
        if let Some(Ok(whole)) =
            attack_notation::read_each(&whole, Some(attack.kind)).into_iter().next()
        {
            *attack = Attack { routine: attack.routine, ..whole };
        }
    }
    let own = block.weapons.iter().find(|it| it.name == attack.name && !it.types.is_empty());
    if let Some(weapon) = own.filter(|_| attack.guessed && attack.wounds_as().is_some()) {
        (attack.types, attack.guessed) = (weapon.types.clone(), false);
    }
}

/// A character sheet's `Melee +7` or `Ranged total +9`, and PCGen's `within 30 ft. +5`.
fn is_only_a_bonus(attack: &Attack) -> bool {
    let does_nothing = attack.damage.is_none() && !attack.touch;
    does_nothing && topics::is_topic(&attack.name) || attack.name.starts_with("within ")
}

fn is_nothing(line: &str) -> bool {
    line.trim_matches(['-', '—', ' ', '.']).is_empty() || line.eq_ignore_ascii_case("none")
}

fn doubt(attack: &Attack) -> Option<String> {
    let name = excerpt(&attack.name);
    let is_swarm = attack.wielded == Wielded::Natural(PartKind::Torso);
    let damage = attack.damage.as_ref();

    if attack.bonuses.is_empty() && !is_swarm {
        Some(format!("{name} has no attack bonus, so it always hits."))
    } else if damage.is_none()
        && attack.riders.is_empty()
        && !attack.touch
        && !attack.types.is_empty()
    {
        Some(format!("{name} has no damage."))
    } else if attack.guessed && damage.is_some() && attack.wounds_as().is_some() {
        Some(format!("{name} is guessed to be {}.", attack.types.iter().join(" and ")))
    } else {
        None
    }
}
