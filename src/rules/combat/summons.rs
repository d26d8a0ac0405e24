//! Summoned creatures, which act with their summoner and vanish.

use super::callings::{Calling, Listing};
use super::effects::{self, Cause};
use super::roster::{self, Joining};
use super::{holds, order, powers, templates, timers};
use crate::dice::Dice;
use crate::model::{CreatureId, Duration, Fact, Figure, Out, Sheet, Status, Summoned};
use crate::model::{Decision, Label, Moment, Remark, Slug, Span, short_name};
use crate::rules::engine::{Deferred, Ruling, Table, refuse};

/// Without a time they stay a round for each of the summoner's caster levels.
pub fn summon(
    table: &mut Table,
    by: CreatureId,
    sheet: Sheet,
    count: usize,
    time: Option<Duration>,
) -> Ruling<Vec<CreatureId>> {
    let time = match time {
        Some(time) => time,
        None => {
            let level =
                table.need_or(by, Figure::CasterLevel, table[by].sheet.figure(Figure::Level))?;
            table.encounter.rules.round().several(level)
        }
    };
    let until = timers::after(&table.encounter, time);
    enlist(table, by, sheet, count, Some(Summoned { by, until }))
}

/// Adds them on this creature's side. They give no experience, and take no share of it.
fn enlist(
    table: &mut Table,
    by: CreatureId,
    sheet: Sheet,
    count: usize,
    summoned: Option<Summoned>,
) -> Ruling<Vec<CreatureId>> {
    let mut model = roster::unhurt(sheet);
    let Status { side, hidden, .. } = table[by].status;
    model.status = Status { side, hidden, summoned, awarded: true, ..model.status };
    roster::join(table, &Joining { model, count, rolled_hp: false, together: false })
}

/// For as long as the spell of `cause` lasts, unless the chance in the stat block's `note` fails.
pub fn by_spell(
    table: &mut Table,
    (sheet, count): (&Sheet, Option<&Dice>),
    targets: &[CreatureId],
    note: &str,
    cause: &Cause,
) -> Ruling {
    let Some(by) = cause.other else { return refuse("a summons needs its caster, with by=") };
    let callings = Calling::of(&cause.name, note);
    let own = callings.iter().find(|it| it.is_of(&sheet.name));
    let calling = own.or(callings.first());
    let (chance, source) = (calling.map_or(100, |it| it.chance), (&cause.name, None));
    // The creatures that come say all that the note of a told spell would.
    let only_calls = cause.rules().told && cause.rules().summons;
    if only_calls {
        table.log(by, Fact::Used { name: cause.name.clone(), secret: false });
    } else {
        powers::activate(table, targets, cause)?;
    }
    if chance < 100 {
        let roll = table.follow(source, |table| table.face(by, Label::Chance, 100))? as i32;
        table.remark(by, Remark::Summons { roll, chance });
        if roll > chance {
            powers::dismiss(table, by, &cause.name);
            return Ok(());
        }
    }
    if only_calls {
        powers::linger(table, by, &mut cause.clone())?;
    }
    let count = count.or(own.map(|it| &it.count)).cloned().unwrap_or(Dice::flat(1));
    // These are no dice for a player to be asked for.
    let count = table.follow(source, |table| table.roll(None, Label::Chance, &count))?;
    let time = effects::time(table, by, &Span::Remainder, Label::Duration, cause)?;
    let is_aligned = own.is_some_and(|it| it.listing == Listing::Aligned);
    let mut sheet = if is_aligned { aligned(table, by, sheet)? } else { sheet.clone() };
    if only_calls && cause.rules().lasts.is_none() {
        return enlist(table, by, sheet, count as usize, None).map(drop);
    }
    // Augment Summoning is for spells, and a demon's call for its kin is none.
    if cause.name != *"summon" {
        sheet = augmented(&table[by].sheet, sheet)?;
    }
    summon(table, by, sheet, count as usize, time).map(drop)
}

fn rewritten(sheet: &Sheet, template: &str) -> Ruling<Sheet> {
    let template = templates::named(template).filter(|it| !sheet.has(it.0));
    template.map_or_else(|| Ok(sheet.clone()), |(name, it)| it.rewrite(name, sheet, None))
}

/// The creature as it comes to this summoner, who may have Augment Summoning.
pub fn augmented(summoner: &Sheet, sheet: Sheet) -> Ruling<Sheet> {
    if summoner.has("augment-summoning") { rewritten(&sheet, "augmented") } else { Ok(sheet) }
}

/// What Augment Summoning's +4 Con adds to the DCs of creatures that are on no sheet, as a swarm is.
pub fn augmented_dc(summoner: &Sheet) -> i32 {
    if summoner.has("augment-summoning") { 2 } else { 0 }
}

/// Celestial for a good summoner and fiendish for an evil one. Any other chooses.
fn aligned(table: &mut Table, by: CreatureId, sheet: &Sheet) -> Ruling<Sheet> {
    const KINDS: [&str; 2] = ["Celestial", "Fiendish"];
    let alignment = table[by].sheet.alignment;
    let is = |word| alignment.is_some_and(|it| it.is(word));
    let kind = KINDS[match ["good", "evil"].into_iter().position(is) {
        Some(index) => index,
        None => {
            table.choose(Decision::Form(Slug::new(&sheet.name)), KINDS.map(Into::into).into())?
        }
    }];
    let name = format!("{kind} {}", short_name(&sheet.name));
    Ok(Sheet { name, alignment, ..rewritten(sheet, &kind.to_lowercase())? })
}

/// Sends away those whom this creature has summoned until this moment.
pub fn dismiss(table: &mut Table, by: CreatureId, until: Moment) {
    let theirs = table
        .encounter
        .creatures
        .iter()
        .filter(|it| it.status.summoned == Some(Summoned { by, until }));
    theirs.map(|it| it.id).collect::<Vec<_>>().into_iter().for_each(|id| vanish(table, id));
}

/// Puts them just after their summoner, ready to act.
pub fn seat(table: &mut Table, mut after: CreatureId, ids: &[CreatureId]) {
    for &id in ids {
        table.status(id).turn.flat_footed = false;
        if let Some(index) = table.encounter.seat_of(after) {
            order::seat_beside(&mut table.encounter, id, index, true);
            after = id;
        }
    }
}

/// It takes no more turns, and is gone when the command is done.
pub fn vanish(table: &mut Table, id: CreatureId) {
    let status = table.status(id);
    if status.summoned.take().is_some() {
        status.out = Some(Out::Away);
        table.log(id, Fact::Vanished);
        holds::end_all(table, id);
        table.deferred.push(Deferred::Vanishes(id));
    }
}

/// Sends any creature off this plane. A foe that is so driven off counts as beaten.
pub fn banish(table: &mut Table, id: CreatureId) {
    if table[id].status.summoned.is_some() {
        return vanish(table, id);
    }
    let out = if table[id].in_party() { Out::Away } else { Out::Fled };
    roster::withdraw(table, &[id], Some(out));
}
