//! The attack lines of a block, and what is doubtful in them.

use itertools::Itertools;

use super::excerpt;
use super::fields::Fields;
use super::label::{self, BlockLabel};
use crate::model::{Attack, AttackKind, PartKind, Wielded};
use crate::rules::engine::attack_notation;

/// No book prints so many, and each takes far more memory than its few letters.
const MOST_ATTACKS: usize = 100;

pub fn read(fields: &Fields<'_>, doubts: &mut Vec<String>) -> Vec<Attack> {
    let line = |label| fields.get(label).filter(|line| !is_nothing(line));
    // The 3.5 SRD's single attack is part of its full attack.
    let mixed = line(BlockLabel::FullAttack).or(line(BlockLabel::Attack));
    let lines = [
        (line(BlockLabel::Melee), Some(AttackKind::Melee)),
        (line(BlockLabel::Ranged), Some(AttackKind::Ranged)),
        (mixed.filter(|_| line(BlockLabel::Melee).is_none()), None),
    ];
    let lines =
        lines.into_iter().filter_map(|(line, kind)| Some(attack_notation::read_each(line?, kind)));
    let mut entries = lines.flatten();
    let (mut attacks, unread): (Vec<_>, Vec<_>) =
        entries.by_ref().take(MOST_ATTACKS).partition_result();
    doubts
        .extend(entries.next().map(|_| format!("Only the first {MOST_ATTACKS} attacks are read.")));
    doubts.extend(unread.iter().map(|cause| format!("An attack was left out: {cause}.")));
    doubts.extend(attacks.iter().filter_map(doubt).unique());
    attacks.sort_by_key(|attack| attack.kind);
    attacks
}

fn is_nothing(line: &str) -> bool {
    line.trim_matches(['-', '—', ' ', '.']).is_empty() || line.eq_ignore_ascii_case("none")
}

fn doubt(attack: &Attack) -> Option<String> {
    let name = excerpt(&attack.name);
    let names_a_score =
        |rider: &&String| matches!(label::spelled(rider), Some((BlockLabel::Score(_), _)));
    let is_swarm = attack.wielded == Wielded::Natural(PartKind::Torso);
    let damage = attack.damage.as_ref();

    if let Some((damage, score)) = damage.zip(attack.riders.first().filter(names_a_score)) {
        Some(format!("{name}: {damage} is taken from hit points, but may be {score}."))
    } else if attack.bonuses.is_empty() && !is_swarm {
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
