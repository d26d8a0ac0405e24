//! An attack's threat range and multiplier. A stat block may or may not print its feats into them,
//! so each is worked out from the plain weapon, and the better of that and the printed one counts.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Figures;
use crate::model::{Attack, Lasting, Rating, Slug, Stat, folded};
use crate::rules::engine::assets::table;
use crate::rules::engine::attack_notation::last_noun;
use crate::rules::engine::validate::within;

table!(static CRITICALS: Vec<(i32, i32, Vec<String>)> = "pathfinder/criticals", |rows| {
    within("a threat", 2..=20, rows.iter().map(|it| it.0))?;
    within("a multiplier", 1..=Attack::LARGEST_MULTIPLIER.into(), rows.iter().map(|it| it.1))
});

/// The lowest roll that threatens, and the multiplier, of each plain weapon.
static PLAIN: LazyLock<HashMap<String, (i32, i32)>> = LazyLock::new(|| {
    let named =
        CRITICALS.iter().flat_map(|row| row.2.iter().map(|name| (folded(name), (row.0, row.1))));
    named.collect()
});

impl Figures<'_> {
    /// The lowest roll that threatens, and the multiplier, before any feat or quality.
    pub fn plain_critical(&self, attack: &Attack) -> (i32, i32) {
        let mut ammunition = self.pick(|effect| match effect {
            &Lasting::Critical(threat, times) => Some((threat.into(), times.into())),
            _ => None,
        });
        ammunition
            .next()
            .or(attack.is_natural().then_some((20, 2)))
            .or_else(|| last_noun(&Slug::new(&attack.name), &PLAIN))
            .unwrap_or((attack.threat(), attack.multiplier()))
    }

    fn is_recast(&self) -> bool {
        self.source_of(|effect| matches!(effect, Lasting::Critical(..))).is_some()
    }

    /// The lowest natural roll that threatens, for the attack that these figures are wielding.
    pub fn threat(&self, attack: &Attack) -> i32 {
        if self.weapon_is("broken-weapon", attack) {
            return 20;
        }
        if let Some(threat) = self.rules.attack_roll().threat(self, attack) {
            return threat;
        }
        let times = self.rating(Rating::ThreatTimes).max(self.is_recast().into());
        let widened =
            if times > 0 { (21 - self.plain_critical(attack).0) * times.min(20) } else { 0 };
        let (printed, edge) = (21 - attack.threat(), self.bonus_to(Stat::Threat).value());
        // A multiplied range takes no further widening, though it can be dulled.
        21 - (printed + edge).max(widened + edge.min(0)).clamp(1, 19)
    }

    pub fn multiplier(&self, attack: &Attack) -> i32 {
        if self.weapon_is("broken-weapon", attack) {
            return attack.multiplier().min(2);
        }
        let more = self.bonus_to(Stat::Multiplier).value();
        if more <= 0 && !self.is_recast() {
            return (attack.multiplier() + more).max(1);
        }
        let raised = self.plain_critical(attack).1 + more;
        raised.clamp(attack.multiplier(), Attack::LARGEST_MULTIPLIER.into())
    }
}
