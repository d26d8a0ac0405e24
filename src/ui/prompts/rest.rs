//! The prompt for how long to rest.

use itertools::Itertools;

use super::{Next, Prompt, UiState};
use crate::command::{self, call};
use crate::model::Duration;

pub fn prompt(in_bed: bool, ui: &UiState) -> Next {
    Prompt::new(if in_bed { "Rest in bed for" } else { "Rest for" })
        .example("5min · 8h · 3d · 3w · 1mo · next · fit · then bed, or anyway")
        .runs(ui, move |text, _, _| {
            let call = call!("rest").with_options_in(text)?.with_flags(in_bed.then_some("bed"));
            let (flags, time): (Vec<_>, Vec<_>) =
                command::bare_words(text).map(|it| call.verb.flag(it).ok_or(it)).partition_result();
            let time = Some(time.join(" ")).filter(|it| !it.is_empty());
            // `30` reads as rounds and `1m` as a minute, but the GM surely means days or a month.
            let read = time.as_ref().and_then(|it| it.parse::<Duration>().ok());
            let is_clear = time.as_ref().is_some_and(|it| it.contains("mi") || it.contains('r'));
            if read.is_some_and(|it| it < Duration::MINUTE.times(10)) && !is_clear {
                return Err(
                    "say which: 2min or 30 rounds to wait, 30d for days, 1mo for a month".into()
                );
            }
            Ok(call.with_flags(flags).with_each("time", time))
        })
}
