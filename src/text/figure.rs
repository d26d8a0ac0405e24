//! A creature's figures as they are printed, on its sheet and by `show`.

use std::fmt;

use crate::rules::figures::Figures;
use crate::text::summary::{self, Listed};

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
