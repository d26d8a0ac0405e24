//! Feeds libFuzzer's inputs to the target that `FUZZ_TARGET` names.
#![no_main]

#[path = "../support/mod.rs"]
mod support;
#[path = "../parsers/targets.rs"]
mod targets;
#[path = "../import/zipped.rs"]
mod zipped;

use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "dice" => targets::dice(text),
        "commands" => targets::commands(text),
        // These differ only in their seeds, so that no reader's inputs crowd out another's.
        "import" | "notes" | "trees" => targets::import(text),
        "specials" => targets::specials(text),
        "portfolio" if bytes.starts_with(b"PK") => targets::file(bytes),
        "portfolio" => targets::portfolio(text),
        "save" => targets::save(text),
        "journal" => targets::journal(text),
        _ => panic!("set FUZZ_TARGET to one of the targets in tests/fuzz/run"),
    }
});
