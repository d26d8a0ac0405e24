//! Potions, oils, scrolls and wands, which are spells with charges.

use super::Power;
use super::casting::{self, Declared};
use crate::model::{Carried, CreatureId, Fact, Instant, ItemForm, Remark, Sheet, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{differences, health};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Hint, Ruling, Table, refuse};
use crate::rules::figures::Figures;

/// A new one, if the name is that of an item of a known spell: `wand-of-sleep`.
pub fn named(name: &str) -> Option<Carried> {
    // Torn Asunder's oil of mending has nothing to do with the spell.
    if Category::Remedy.get(name).is_some_and(|it| !matches!(it.1.used[..], [Instant::Cast(..)])) {
        return None;
    }
    let (form, spell) = name.split_once("-of-")?;
    let form = form.parse().ok().filter(|_| Category::Spell.has(&Power::spell(spell).name))?;
    let count = if form == ItemForm::Wand { Carried::FULL_WAND } else { 1 };
    Some(Carried { form, spell: Slug::new(spell), cl: None, count, note: String::new() })
}

/// The sheet's next of this name to be used, or else one that is used up.
fn position(sheet: &Sheet, name: &Slug) -> Option<usize> {
    let all = sheet.carried.iter().enumerate().filter(|it| it.1.name() == *name);
    all.min_by_key(|it| it.1.count == 0).map(|it| it.0)
}

pub fn carried<'a>(sheet: &'a Sheet, name: &Slug) -> Option<&'a Carried> {
    position(sheet, name).map(|index| &sheet.carried[index])
}

/// The doses or charges of all that it has of this name, if it has ever had one.
pub fn left(sheet: &Sheet, name: &Slug) -> Option<usize> {
    let all = sheet.carried.iter().filter(|it| it.name() == *name);
    all.map(|it| usize::from(it.count)).reduce(|sum, it| sum + it)
}

/// The caster level that it is made at.
pub fn level(item: &Carried) -> i32 {
    item.cl.unwrap_or_else(|| Power::spell(&item.spell).rules.least_level())
}

/// Whether its spell gives back hit points.
pub fn heals(item: &Carried) -> bool {
    let cures = |it: &Instant| matches!(it, Instant::Cure(..) | Instant::Heal(_));
    Power::spell(&item.spell).rules.used.iter().any(|it| it.has(cures))
}

/// The GM's correction of how many are left, which gives the creature the item if it has none.
pub fn correct(table: &mut Table, id: CreatureId, item: &Carried, count: u16) {
    let (name, carried) = (item.name(), &mut table[id].sheet_mut().carried);
    carried.retain(|it| it.name() != name);
    carried.push(Carried { count, ..item.clone() });
    table.log(id, Fact::Spent { name, left: count.into() });
}

/// Takes one charge from its user, if that has it on its sheet, and casts the spell.
fn discharge(table: &mut Table, item: &Carried, declared: &Declared, cause: &Cause) -> Ruling {
    let (name, mut item) = (item.name(), item.clone());
    if let Some((id, index)) =
        cause.other.and_then(|id| Some((id, position(&table[id].sheet, &name)?)))
    {
        if table[id].sheet.carried[index].count == 0 && !declared.anyway {
            let message = format!("{}'s {} is used up", table[id].name(), name.spoken());
            return Hint::Add("anyway", "uses it all the same").refuse(message);
        }
        let own = &mut table[id].sheet_mut().carried[index];
        own.count = own.count.saturating_sub(1);
        item = own.clone();
    }
    let forms = &Power::spell(&item.spell).rules.choices;
    let printed = forms.iter().find(|it| Slug::new(&item.note).starts_with(&***it));
    let mut cause = cause.clone();
    cause.origin.choice = cause.origin.choice.or(printed.cloned());
    let declared = Declared {
        name: item.spell.clone(),
        cl: declared.cl.or(Some(level(&item))),
        item: Some(item.form),
        ..declared.clone()
    };
    casting::cast(table, &declared, &cause)
}

fn log_left(table: &mut Table, name: Slug, user: Option<CreatureId>) {
    if let Some((id, left)) = user.and_then(|id| Some((id, left(&table[id].sheet, &name)?))) {
        table.log(id, Fact::Spent { name, left });
    }
}

/// Uses it on the declared targets. Its user is the other creature of `cause`.
pub fn use_on(table: &mut Table, item: &Carried, declared: &Declared, cause: &Cause) -> Ruling {
    let is_for_many = matches!(item.form, ItemForm::Scroll | ItemForm::Wand)
        && (!heals(item) || item.spell.starts_with("mass-"));
    let own = Vec::from_iter(cause.other);
    if is_for_many {
        discharge(table, item, declared, cause)?;
    } else {
        for &id in if declared.targets.is_empty() { &own } else { &declared.targets } {
            discharge(table, item, &Declared { targets: vec![id], ..declared.clone() }, cause)?;
        }
    }
    log_left(table, item.name(), cause.other);
    Ok(())
}

/// Uses it again and again, each time on the worst hurt, until all are well or it is used up.
pub fn until_healed(
    table: &mut Table,
    item: &Carried,
    declared: &Declared,
    cause: &Cause,
) -> Ruling {
    let (name, before) = (item.name(), table.encounter.clone());
    if !heals(item) {
        return refuse(format!("a {} heals nobody", name.spoken()));
    }
    let lacks = |table: &Table, id: CreatureId| {
        let figures = table.figures(id);
        figures.max_hp().value() - figures.hp() + table[id].status.nonlethal
    };
    // A cure would harm the undead, and an inflict spell the living.
    let is_for_undead = item.spell.contains("inflict") || item.spell == *"harm";
    let mut hurt = declared.targets.clone();
    hurt.retain(|&id| {
        let is_undead = table.figures(id).counts_as("undead");
        !table[id].status.dead && lacks(table, id) > 0 && is_undead == is_for_undead
    });
    let (Some(&first), patients) = (hurt.first(), hurt.clone()) else {
        return refuse(format!("none of them has need of a {}", name.spoken()));
    };
    let own = cause.other.and_then(|id| left(&table[id].sheet, &name));
    let (charges, mut used) = (own.unwrap_or(Carried::FULL_WAND.into()).max(1), 0);
    table.quietly(|table| {
        while let Some(&id) = hurt.iter().min_by_key(|&&id| table.figures(id).hp())
            && used < charges
        {
            table.report(used as f64 / charges as f64)?;
            let lacked = lacks(table, id);
            discharge(table, item, &Declared { targets: vec![id], ..declared.clone() }, cause)?;
            used += 1;
            // One whom it does not help is tried no more.
            hurt.retain(|&it| it != id || (1..lacked).contains(&lacks(table, id)));
        }
        Ok(())
    })?;
    for id in patients {
        let was = Figures::of(&before[id], &before.rules);
        for fact in differences::between(&was, &table.figures(id)) {
            table.log(id, fact);
        }
        health::log_state(table, id);
    }
    table.remark(cause.other.unwrap_or(first), Remark::Charges(name.clone(), used));
    log_left(table, name, cause.other);
    Ok(())
}
