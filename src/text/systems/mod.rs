//! The words of the rule systems, each of which keeps its own account of a body.

pub(super) mod old_school;
pub(super) mod opposed;
pub(super) mod physician;
pub(super) mod torn_asunder;
pub(super) mod vitality;

use serde_json::Value;

pub use torn_asunder::{Care, Prospects, history, is_graded, prospects, wound_entries};

use super::figure::Listed;
use super::recovery::{Danger, Forecast};
use super::reference::Article;
use super::status::StatusLine;
use crate::model::{Creature, Encounter, Ruleset, Sheet};
use crate::rules::figures::Figures;
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::old_school::OldSchool;
use crate::rules::systems::opposed::Opposed;
use crate::rules::systems::physician::Physician;
use crate::rules::systems::torn_asunder::TornAsunder;
use crate::rules::systems::vitality::Vitality;

/// Every system is asked, in force or not, because an injury outlasts a change of rules.
pub const ALL: [&dyn Wording; 5] = [&TornAsunder, &Vitality, &Opposed, &OldSchool, &Physician];

pub trait Wording {
    fn status_lines(&self, encounter: &Encounter, figures: &Figures) -> Vec<StatusLine>;

    /// What rest is working on besides hit points, and what it cannot mend.
    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast>;

    /// What must be seen to before a rest.
    fn dangers(&self, _: &Encounter, _: &Figures) -> Vec<Danger> {
        Vec::new()
    }

    /// What the list of creatures says of its record, in place of a bare `wound`.
    fn badge(&self, _: &Figures) -> Option<String> {
        None
    }

    /// Adds its record to a creature's JSON.
    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature);

    /// Its tables, for the reference.
    fn articles(&self) -> Vec<Article> {
        Vec::new()
    }

    /// The names of those that bear on this creature now.
    fn about(&self, _: &Creature) -> Vec<String> {
        Vec::new()
    }

    /// Puts Pathfinder's figures in its own terms, if its attack roll is in force.
    fn restate<'a>(&self, _: &Figures<'a>, _: &mut Vec<Listed<'a>>) {}

    /// A stat block in a layout of its own, if these rules have one.
    fn stat_lines(&self, _: &Ruleset, _: &Sheet) -> Option<Vec<String>> {
        None
    }
}
