//! Saving throws, ability checks and skill checks.

use crate::model::{CreatureId, D20, Fact, Figure, Label, Slug, Test};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

/// In place of a DC, for a saving throw whose number is the creature's own.
pub const OWN_NUMBER: i32 = 0;

/// A check as it was rolled.
#[derive(Clone, Copy)]
pub struct Check {
    pub test: Test,
    pub roll: D20,
    pub dc: i32,
    pub passed: bool,
}

/// What a creature adds to this test, which may take a question.
pub fn bonus(table: &mut Table, id: CreatureId, test: Test) -> Ruling<i32> {
    bonus_against(table, id, test, None, &[])
}

/// As [`bonus`], against something with these tags that comes from `other`.
pub fn bonus_against(
    table: &mut Table,
    id: CreatureId,
    test: Test,
    other: Option<CreatureId>,
    tags: &[Slug],
) -> Ruling<i32> {
    let test = table.encounter.rules.attack_roll().test(&table[id].sheet, test);
    match test {
        Test::Save(save) => table.need(id, Figure::Save(save))?,
        Test::Ability(ability) => table.need(id, Figure::Score(ability))?,
        Test::Skill(skill) => table.need(id, Figure::Skill(skill))?,
        Test::Against(_) => {}
    }
    Ok(Figures::against(&table[id], &table.encounter.rules, other.map(|it| &table[it]), tags)
        .test(test)
        .value())
}

pub fn check(
    table: &mut Table,
    id: CreatureId,
    purpose: Label,
    test: Test,
    dc: i32,
) -> Ruling<bool> {
    let bonus = bonus(table, id, test)?;
    Ok(check_with(table, id, purpose, test, bonus, dc)?.passed)
}

pub fn check_with(
    table: &mut Table,
    id: CreatureId,
    purpose: Label,
    test: Test,
    bonus: i32,
    dc: i32,
) -> Ruling<Check> {
    let rules = table.encounter.rules.attack_roll();
    let (test, dc) = match rules.test(&table[id].sheet, test) {
        made @ Test::Against(peril) if made != test || dc == OWN_NUMBER => {
            (made, rules.number_to_save(table, id, peril)?)
        }
        made => (made, dc),
    };
    let roll = table.d20(id, purpose, bonus, dc)?;
    let passed = match test {
        Test::Save(_) | Test::Against(_) => roll.beats(dc),
        // Other checks have no automatic result, except that a 20 always stabilises.
        _ => roll.total() >= dc || (purpose == Label::Stabilize && roll.face == 20),
    };
    table.log(id, Fact::Checked { purpose, test, roll, dc, passed });
    Ok(Check { test, roll, dc, passed })
}
