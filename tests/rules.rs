//! The rules, through the command language: tables from the rule texts, transcripts and properties.

mod support;

#[cfg(test)]
mod rules {
    mod health;
}
