//! Attacks in stat-block notation, and what their names imply.
