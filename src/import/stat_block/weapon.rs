//! An attack as character builders keep it: its name, bonuses and damage apart.

use itertools::Itertools;

use crate::model::{Attack, AttackKind, DamageType};
use crate::rules::engine::attack_notation;
use crate::text::{between, joined};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PrintedWeapon {
    pub name: String,
    pub kind: AttackKind,
    /// The 2 of `2 claws`.
    pub count: Option<u8>,
    pub bonuses: Vec<i32>,
    /// `1d8+2 plus 2d6 fire`.
    pub damage: String,
    /// `19-20/x2`.
    pub critical: String,
    pub types: Vec<DamageType>,
    /// Natural attacks are made together, and weapons one instead of another.
    pub natural: bool,
}

impl PrintedWeapon {
    /// The bonuses in `+12/+7`.
    pub(in crate::import) fn bonuses(printed: &str) -> Vec<i32> {
        let each = printed.split('/').map(|bonus| super::figure::leading(bonus.trim()));
        each.take(Attack::MOST_REPEATS.into()).map_while(|read| Some(read?.0)).collect()
    }

    /// For a source that does not say which it is.
    pub(in crate::import) fn kind_by_name(name: &str) -> AttackKind {
        let read = attack_notation::read_each(&format!("{name} +0"), None).pop();
        read.and_then(Result::ok).map(|attack| attack.kind).unwrap_or_default()
    }

    /// The types in `B/P` or `PS`.
    pub(in crate::import) fn types(initials: &str) -> Vec<DamageType> {
        use DamageType::*;
        let all = [('B', Bludgeoning), ('P', Piercing), ('S', Slashing)].into_iter();
        all.filter(|(initial, _)| initials.contains(*initial)).map(|(_, kind)| kind).collect()
    }

    /// Those of one kind, as a Melee or Ranged line.
    pub(in crate::import) fn line(weapons: &[Self], kind: AttackKind) -> String {
        let weapons = weapons.iter().filter(|weapon| weapon.kind == kind).collect_vec();
        let routines = weapons.chunk_by(|one, next| one.natural && next.natural);
        routines.map(|routine| routine.iter().map(|it| it.notation()).join(", ")).join(" or ")
    }

    fn notation(&self) -> String {
        let (dice, rest) = self.damage.split_at(self.damage.find(' ').unwrap_or(self.damage.len()));
        let unusual = self.critical.split('/').filter(|it| !["", "20", "x2", "×2"].contains(it));
        let critical: String = unusual.flat_map(|mark| ["/", mark]).collect();
        let blow = match dice.starts_with(|c: char| c.is_ascii_digit()) {
            true => format!("{dice}{critical}{rest}"),
            false => self.damage.trim_start_matches('-').trim().to_owned(),
        };
        let words = [
            self.count.map(|count| count.to_string()).unwrap_or_default(),
            self.name.clone(),
            self.bonuses.iter().map(|bonus| format!("{bonus:+}")).join("/"),
            between("(", &blow, ")"),
        ];
        joined(" ", words)
    }
}
