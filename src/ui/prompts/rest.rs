//! The prompt for how long to rest.

use itertools::Itertools;

use super::{Grammar, Typed};
use crate::model::Duration;
use crate::ui::state::UiState;

pub struct RestPrompt {
    pub in_bed: bool,
}

impl Grammar for RestPrompt {
    fn label(&self, _: &UiState) -> String {
        if self.in_bed { "Rest in bed for" } else { "Rest for" }.into()
    }

    fn example(&self) -> &str {
        "8h · 3d · 3w · 1mo · next · fit · then bed, or anyway"
    }

    fn line(&self, typed: Typed, _: &UiState) -> Result<String, String> {
        let is_time = |word: &&str| !matches!(*word, "bed" | "anyway");
        let time = typed.text.split_whitespace().filter(is_time).join("");
        // `30` reads as rounds and `1m` as a minute, but the GM surely means days or a month.
        if time.parse::<Duration>().is_ok_and(|time| time < Duration::MINUTE.times(10)) {
            return Err(
                "that is only rounds or minutes: 30d is thirty days, and 1mo a month".into()
            );
        }
        let bed = if self.in_bed && !typed.text.contains("bed") { " bed" } else { "" };
        Ok(format!("rest {}{bed}", typed.text))
    }
}
