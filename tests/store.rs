//! Saves on a real disk: what survives a restart, a crash, a hand edit and a damaged journal.

#[cfg(test)]
mod store {
    mod cost;
    mod damage;
    mod differences;
    mod edits;
    mod files;
    mod fixture;
    mod history;
    mod journals;
    mod merges;
}
