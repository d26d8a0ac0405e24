//! Stat blocks and other programs' files, read into sheets.
