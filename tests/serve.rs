//! `woundbook serve`, as a browser meets it. Every server here listens on loopback.

#[cfg(test)]
mod serve {
    mod host;
    mod limits;
    mod pages;
    mod visitor;
}
