//! The rules, through the command language: tables from the rule texts, transcripts and properties.

mod support;

#[cfg(test)]
mod rules {
    mod assets;
    mod attacks;
    mod bleeding;
    mod bodies;
    mod calls;
    mod conditions;
    mod criticals;
    mod downtime;
    mod health;
    mod lines;
    mod names;
    mod properties;
    mod questions;
    mod roster;
    mod turns;
    mod wounds;
}
