//! Saving throws, ability checks and skill checks.

use super::powers::Power;
use super::{effects, unknowns};
use crate::dice::Dice;
use crate::model::{
    Creature, CreatureId, D20, Decision, Fact, Figure, Label, Save, Size, Skill, Slug, Test,
    Trigger,
};
use crate::rules::engine::catalog::Category;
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
        Test::Save(save) => {
            table.need(id, Figure::Save(save))?;
            unknowns::need_race_for(table, id, test, tags)?;
        }
        Test::Ability(ability) => table.need(id, Figure::Score(ability))?,
        Test::Skill(_) if table.announced_total.is_some_and(|it| it.0 == id) => return Ok(0),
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
    table.test = Some(test);
    let mut roll = match test {
        Test::Skill(_) if let Some(total) = table.take_announced(id) => {
            D20::totalling(total.saturating_add(bonus))
        }
        _ => table.d20(id, purpose, bonus, dc)?,
    };
    if purpose == Label::Save && !roll.beats(dc) && rerolls(table, id, test, roll)? {
        roll = table.d20(id, purpose, bonus, dc)?;
    }
    table.test = None;
    let passed = match test {
        Test::Save(_) | Test::Against(_) => roll.beats(dc),
        // Other checks have no automatic result, except that a 20 always stabilises.
        _ => roll.total() >= dc || (purpose.is_rally() && roll.face == 20),
    };
    let against = table.source().clone();
    table.log(id, Fact::Checked { purpose, test, roll, dc, passed, against });
    spend_boons(table, id, test)?;
    Ok(Check { test, roll, dc, passed })
}

/// Uses up whatever helps one save or skill check, as guidance does.
fn spend_boons(table: &mut Table, id: CreatureId, test: Test) -> Ruling {
    match test {
        Test::Save(_) | Test::Skill(_) if !table[id].status.ongoing.is_empty() => {
            effects::fire_spells(table, id, Trigger::Tested)
        }
        _ => Ok(()),
    }
}

/// How many times over a check halves what a save halves. Evasion leaves nothing.
pub fn halvings(figures: &Figures, test: Test, passed: bool) -> Option<u8> {
    let evades = |feat| {
        test == Test::Save(Save::Ref) && figures.creature.sheet.has(feat) && !figures.is("helpless")
    };
    let improved = evades("improved-evasion");
    (!passed || !(improved || evades("evasion"))).then_some(u8::from(passed || improved))
}

/// The feat with which it could still roll this save again today.
pub fn second_chance(creature: &Creature, test: Test) -> Option<Power> {
    let feats = creature.sheet.features.iter().filter_map(|it| Category::Feat.get(it));
    let feats = feats.filter(|(_, it)| it.rerolls.map(Test::Save) == Some(test));
    feats.map(Power::of).find(|it| it.limit().is_ready(&creature.status))
}

/// Spends that feat on a failed save. A foe always does, and a player is asked.
fn rerolls(table: &mut Table, id: CreatureId, test: Test, failed: D20) -> Ruling<bool> {
    let Some(feat) = second_chance(&table[id], test) else { return Ok(false) };
    let choices = vec!["roll it again".into(), "let it stand".into()];
    if table[id].in_party() && table.choose(Decision::Reroll(feat.name.clone()), choices)? > 0 {
        return Ok(false);
    }
    feat.limit().spend(table, id, false)?;
    table.log(id, Fact::Rerolled { source: feat.name, face: failed.face });
    Ok(true)
}

/// Rolls for a defence that works so often in a hundred, and says whether it does.
pub fn holds_by_chance(
    table: &mut Table,
    id: CreatureId,
    source: &str,
    chance: i32,
) -> Ruling<bool> {
    if chance <= 0 {
        return Ok(false);
    }
    let roll = table.face(id, Label::Chance, 100)? as i32;
    table.log(id, Fact::Chanced { source: Slug::new(source), roll, chance });
    Ok(roll <= chance)
}

/// Whether what calls for this save does nothing to the creature, as a Fortitude effect does nothing
/// to the undead unless it works on objects too. The log tells of it.
pub fn shrugs(table: &mut Table, id: CreatureId, test: Test, tags: &[Slug]) -> bool {
    let shrugs = test == Test::Save(Save::Fort)
        && !tags.iter().any(|it| it == "objects")
        && table.figures(id).is_immune("fortitude-effects");
    if shrugs {
        table.log(id, Fact::Immune { to: "fortitude-effects".into() });
    }
    shrugs
}

/// A skill or ability check for each, logged from the best. `field` is a Knowledge or the like.
pub fn best_first(
    table: &mut Table,
    ids: &[CreatureId],
    test: Test,
    field: Option<&Slug>,
    dc: Option<i32>,
    tags: &[Slug],
) -> Ruling {
    let mut rolls = Vec::new();
    for &id in ids {
        let sheet = &table[id].sheet;
        let bonus = match test {
            // A stat block leaves out the skills in which it has only its ability's modifier.
            Test::Skill(skill) if field.is_some() || !table[id].in_party() => {
                let printed = field
                    .and_then(|it| sheet.skills.get(it).copied())
                    .or(sheet.known(Figure::Skill(skill)));
                let hides = if skill == Skill::Stealth {
                    4 * (Size::Medium as i32 - sheet.size as i32)
                } else {
                    0
                };
                printed.unwrap_or(sheet.modifier(skill.ability()) + hides)
                    + Figures::against(&table[id], &table.encounter.rules, None, tags)
                        .test(test)
                        .change()
            }
            _ => bonus_against(table, id, test, None, tags)?,
        };
        table.test = Some(test);
        let total = table.roll(Some(id), Label::Check, &Dice::d(20).plus(bonus))?;
        rolls.push((id, D20 { face: total - bonus, bonus }));
    }
    table.test = None;
    rolls.sort_by_key(|(_, roll)| std::cmp::Reverse(roll.total()));
    rolls.into_iter().for_each(|(id, roll)| table.log(id, Fact::Tested { test, roll, dc }));
    ids.iter().try_for_each(|&id| spend_boons(table, id, test))
}
