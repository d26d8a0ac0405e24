//! The effects that decide which others happen, and to whom.

use super::{Cause, Verdict, amounts, happen};
use crate::model::{
    Amount, Circumstance, CreatureId, Decision, Fact, Instant, Label, Remark, Save, Slug, Test,
};
use crate::rules::combat::{checks, turns};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

pub fn holds(table: &Table, id: CreatureId, circumstance: &Circumstance, cause: &Cause) -> bool {
    if let Circumstance::MadeBy(margin) = circumstance {
        return cause.check.is_some_and(|it| it.roll.total() >= it.dc + margin);
    }
    let other = cause.other.map(|other| &table[other]);
    Figures::against(&table[id], &table.encounter.rules, other, &cause.tags)
        .holds(circumstance, cause.attack)
}

pub fn check(
    table: &mut Table,
    id: CreatureId,
    (test, dc, label): (Test, Option<&Amount>, Option<Label>),
    [half, pass, fail]: [&[Instant]; 3],
    cause: &Cause,
) -> Ruling<Verdict> {
    // Without a Con score there is no body to go into shock or to struggle on.
    if matches!(label, Some(Label::Shock | Label::Act)) && !table.figures(id).has_con() {
        return Ok(Verdict::Stands);
    }
    let dc = dc.map_or(Ok(cause.dc), |dc| {
        amounts::roll_whole(table, id, dc, Label::Contest, cause).map(|it| it.1)
    })?;
    let label = label.unwrap_or(if matches!(test, Test::Save(_) | Test::Against(_)) {
        Label::Save
    } else {
        Label::Contest
    });
    let bonus = checks::bonus_against(table, id, test, cause.other, &cause.tags)?;
    let check = checks::check_with(table, id, label, test, bonus, dc)?;
    let cause = Cause { check: Some(check), ..cause.clone() };
    let evades = |feat| {
        test == Test::Save(Save::Ref)
            && table[id].sheet.has(feat)
            && !table.figures(id).is("helpless")
    };
    let improved = evades("improved-evasion");
    if check.passed && !half.is_empty() && (improved || evades("evasion")) {
        table.log(id, Fact::Foiled { source: Slug::new("evasion"), wholly: true });
    } else {
        let halvings = cause.halvings + u8::from(check.passed || improved);
        happen(table, id, half, &Cause { halvings, ..cause.clone() })?;
    }
    happen(table, id, if check.passed { pass } else { fail }, &cause)
}

/// Left to the GM unless both figures are known.
pub fn maneuver(
    table: &mut Table,
    id: CreatureId,
    whole: &Instant,
    effects: &[Instant],
    cause: &Cause,
) -> Ruling<Verdict> {
    let by = cause.other.unwrap_or(id);
    let Some((cmb, cmd)) =
        table.figures(by).cmb().zip(table.figures(id).cmd()).map(|it| (it.0.value(), it.1.value()))
    else {
        table.log(id, Fact::Unapplied { source: cause.name.clone(), effect: whole.clone() });
        return Ok(Verdict::Stands);
    };
    let roll = table.d20(by, Label::Contest, cmb, cmd)?;
    table.log(by, Fact::Maneuver { source: cause.name.clone(), roll, cmd });
    happen(table, id, effects.iter().filter(|_| roll.beats(cmd)), cause)
}

pub fn ally(
    table: &mut Table,
    id: CreatureId,
    effects: &[Instant],
    cause: &Cause,
) -> Ruling<Verdict> {
    let mut ally = cause.ally;
    if ally.is_none() {
        let others =
            table.encounter.creatures.iter().filter(|it| it.id != id && Some(it.id) != cause.other);
        let allies =
            others.filter(|it| it.status.side == table[id].status.side && turns::takes_turns(it));
        let (ids, mut names): (Vec<_>, Vec<_>) =
            allies.map(|it| (it.id, it.name().to_owned())).unzip();
        if ids.is_empty() {
            table.remark(id, Remark::NoAlly);
            return Ok(Verdict::Stands);
        }
        names.push("nobody is in reach".into());
        ally = ids.get(table.choose(Decision::StruckAlly, names)?).copied();
    }
    ally.map_or(Ok(Verdict::Stands), |ally| happen(table, ally, effects, cause))
}
