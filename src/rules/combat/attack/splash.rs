//! Splash weapons, which strike one creature and splash those around it.

use super::Attempt;
use crate::model::{Circumstance, Instant, Slug};
use crate::rules::combat::powers::Power;
use crate::rules::engine::Table;
use crate::rules::engine::catalog::Definition;

/// Whether it is an attack on the first of those named that does something else to the rest, as
/// a flask or a bomb is.
pub fn splashes(rules: &Definition) -> bool {
    fn is_splash(effect: &Instant) -> bool {
        let Instant::Cases(cases) = effect else { return false };
        cases.iter().any(|it| it.0 == Circumstance::Secondary)
            && effect.has(|it| matches!(it, Instant::Attack { .. }))
    }
    rules.used.iter().any(|it| it.has(is_splash))
}

impl Attempt<'_> {
    /// A stat block's weapon says so itself. Any other attack has the name of what made it.
    pub(super) fn is_splash(&self, table: &Table) -> bool {
        let name = Slug::new(&self.attack.name);
        let power =
            |id| Power::owned(&table[id].sheet, &name).unwrap_or_else(|| Power::spell(&name));
        self.attack.has("splash")
            || (self.attack.touch && self.attacker.is_some_and(|id| splashes(power(id).rules)))
    }
}
