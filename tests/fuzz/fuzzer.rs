//! Feeds libFuzzer's inputs to the target that `FUZZ_TARGET` names.
#![no_main]

#[path = "../support/mod.rs"]
mod support;
#[path = "../parsers/targets.rs"]
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&str)> =
    LazyLock::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
        Ok("dice") => targets::dice,
        Ok("commands") => targets::commands,
        Ok("import") => targets::import,
        Ok("save") => targets::save,
        Ok("journal") => targets::journal,
        _ => panic!("set FUZZ_TARGET to dice, commands, import, save or journal"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(&String::from_utf8_lossy(bytes)));
