//! A creature's figures as they are printed, on its sheet and by `show`.

use std::fmt;

use itertools::Itertools;
use strum::VariantArray;

use crate::model::Skill;
use crate::rules::figures::Figures;
use crate::text::summary::{self, Listed};

#[derive(PartialEq, Eq)]
pub struct ShownFigure {
    pub name: String,
    pub value: String,
    /// What has changed it, if anything has.
    pub reasons: String,
}

impl ShownFigure {
    /// The main ones, and any others that have changed.
    pub fn listed(figures: &Figures) -> impl Iterator<Item = Self> {
        let listed = summary::listed(figures).into_iter();
        listed.filter(|it| it.main || !it.figure.changes.is_empty()).map(Self::of)
    }

    /// The change to each skill, the worst first. Skills that changed for the same reasons go together.
    pub fn skills(figures: &Figures) -> Vec<Self> {
        let changed = figures.skill_changes();
        let all_changed = changed.len() == Skill::VARIANTS.len();
        let by_reasons = changed
            .into_iter()
            .map(|(skill, by)| ((by, summary::reasons(&figures.skill(skill))), skill));
        let mut groups =
            by_reasons.into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
        let largest = groups.iter().position_max_by_key(|(_, skills)| skills.len());
        let rest = largest.filter(|_| all_changed).map(|index| groups.remove(index).0);
        let rest_name = if groups.is_empty() { "All skills" } else { "Other skills" };
        let named = groups.into_iter().map(|(change, skills)| {
            (change, skills.into_iter().map(summary::skill_name).join(", "))
        });
        let shown = |((by, reasons), name)| Self { name, value: format!("{by:+}"), reasons };
        named.chain(rest.map(|change| (change, rest_name.into()))).map(shown).collect()
    }

    fn of(listed: Listed) -> Self {
        Self { value: listed.now(), reasons: listed.reasons(), name: listed.name }
    }

    /// It is neither known nor changed.
    pub fn is_blank(&self) -> bool {
        self.value == Listed::UNKNOWN && self.reasons.is_empty()
    }
}

/// `Speed 15 (left leg -15)`.
impl fmt::Display for ShownFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, reasons } = self;
        match reasons.as_str() {
            "" => write!(f, "{name} {value}"),
            _ => write!(f, "{name} {value} ({reasons})"),
        }
    }
}
