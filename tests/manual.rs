//! The manual says what the program does. `UPDATE_DOCS=1 cargo test` rewrites its generated parts.

#[cfg(test)]
mod manual {
    mod effects;
    mod examples;
    mod generated;
}
