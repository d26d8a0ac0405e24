//! Tracker sheets and the log, to print or to keep with a campaign's notes.

pub mod silhouette;
