//! What the players are shown, and the sheets that are printed.

mod support;

#[cfg(test)]
#[path = "rules/lines.rs"]
#[allow(dead_code)]
mod lines;

#[cfg(test)]
#[path = "ui/display.rs"]
mod display;

#[cfg(test)]
mod players {
    mod aliases;
    mod follow;
    mod magic;
    mod scene;
    mod screen;
    mod secrets;
    mod sheets;
    mod sitting;
    mod twins;
}
