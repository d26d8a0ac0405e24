//! Whatever a release has stored opens, whole, in every later one.
//!
//! `tests/saves/N/` holds files of format N as that release wrote them, and they are never made
//! again. Beside each save, `NAME.json` has the figures that the release showed, and
//! `NAME.past.json` the length of its log and its figures after so many undos.

#[cfg(test)]
mod formats {
    mod abilities;
    mod home;
    mod kept;
    mod migration;
    mod saves;
    mod words;
}
