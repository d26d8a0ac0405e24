//! The players' pages in headless Chromium: `cargo test --test browser -- --ignored`.

#[cfg(test)]
#[path = "serve/host.rs"]
mod host;

#[cfg(test)]
mod browser {
    mod driver;
    mod evening;
}
