//! What an evoker adds to a spell's damage.

use std::cell::Cell;
use std::rc::Rc;

use super::Power;
use crate::model::Origin;
use crate::rules::combat::effects::Cause;
use crate::rules::engine::Table;
use crate::rules::engine::catalog;

/// The caster's bonus to this spell, for the first of its blows to take.
pub fn of(table: &Table, cause: &Cause) -> Option<Rc<Cell<i32>>> {
    let caster = cause.other.filter(|_| cause.is_spell() && cause.until.is_none())?;
    let (sheet, origin) =
        (&table[caster].sheet, Origin { level: cause.origin.level, ..Origin::default() });
    let helps = |name: &&str| {
        let tag = catalog::feature(name).and_then(|it| it.1.intensifies.as_ref());
        tag.is_some_and(|it| cause.tags.contains(it))
    };
    let mut names =
        sheet.specials.iter().map(|it| &*it.name).chain(sheet.features.iter().map(|it| &**it));
    let points = Power::owned(sheet, names.find(helps)?)?.figures.points?;
    Some(Rc::new(table.figures(caster).measure(&points, &origin).into()))
}
