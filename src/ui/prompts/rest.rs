//! The prompt for how long to rest.

use itertools::Itertools;

use super::{Next, Prompt, UiState};
use crate::command::{self, call};
use crate::model::Duration;

pub fn prompt(in_bed: bool, ui: &UiState) -> Next {
    Prompt::new(if in_bed { "Rest in bed for" } else { "Rest for" })
        .example("8h · 3d · 3w · 1mo · next · fit · then bed, or anyway")
        .runs(ui, move |text, _, _| {
            let call = call!("rest").with_options_in(text)?.with_flags(in_bed.then_some("bed"));
            let (flags, time): (Vec<_>, Vec<_>) =
                command::bare_words(text).map(|it| call.verb.flag(it).ok_or(it)).partition_result();
            let time = Some(time.join(" ")).filter(|it| !it.is_empty());
            // `30` reads as rounds and `1m` as a minute, but the GM surely means days or a month.
            if time
                .iter()
                .flat_map(|it| it.parse())
                .any(|it: Duration| it < Duration::MINUTE.times(10))
            {
                return Err(
                    "that is only rounds or minutes: 30d is thirty days, and 1mo a month".into()
                );
            }
            Ok(call.with_flags(flags).with_each("time", time))
        })
}
