//! One line of the journal: a checksum, its format, a record and, after a tab, what that carries.

use std::io::{self, Write};

use serde::Serialize;

use super::record::{Offset, Record};
use crate::model::{Diff, Encounter, Misfit, Way, dialect};
use crate::store::format::VERSION;
use crate::store::format1;

/// Eight hexadecimal digits and a space.
const CHECKSUM_WIDTH: usize = 9;

/// A line that has yet to be given its place, and so its checksum.
pub struct Draft(io::Result<String>);

impl Draft {
    pub fn of(record: &Record) -> Self {
        Self(one_line(record).map(|record| format!("{VERSION} {record}")))
    }

    pub fn carrying(self, load: &impl Serialize) -> Self {
        Self(self.0.and_then(|body| Ok(body + "\t" + &one_line(load)?)))
    }

    /// Carries the change from `before` to `after`, if there is one.
    pub fn changing(self, before: &Encounter, after: &Encounter) -> Self {
        before.diff(after).iter().fold(self, Self::carrying)
    }

    /// Adds to `out` the line that is to stand at `offset`.
    pub fn seal(self, offset: Offset, out: &mut Vec<u8>) -> io::Result<()> {
        let body = self.0?;
        writeln!(out, "{:08x} {body}", checksum(offset, &body))
    }
}

/// A line that has passed its checksum. Its parts stay text until they are wanted.
pub struct Entry {
    pub offset: Offset,
    line: String,
}

impl Entry {
    /// `None` unless `line`, with its line feed, is what was written at `offset`.
    pub fn decode(line: Vec<u8>, offset: Offset) -> Option<Self> {
        let mut line = String::from_utf8(line).ok()?;
        line.pop().filter(|&last| last == '\n')?;
        let (sum, body) = line.split_at_checked(CHECKSUM_WIDTH)?;
        let sum = u32::from_str_radix(sum.strip_suffix(' ')?, 16).ok()?;
        (sum == checksum(offset, body)).then_some(Self { offset, line })
    }

    /// A line of format 1 does not begin with its format.
    pub fn is_old(&self) -> bool {
        !self.line[CHECKSUM_WIDTH..].starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn record(&self) -> Option<Record> {
        let text = self.parts().0;
        let record = if self.is_old() {
            format1::journal::record(text)
        } else {
            dialect().from_str(text).ok()
        };
        record.filter(|record: &Record| record.links_back_from(self.offset))
    }

    /// As [`Self::record`], but a step has only its link, since its events take most of the time.
    pub fn outline(&self) -> Option<Record> {
        let Some(rest) = self.parts().0.strip_prefix("Step(parent:") else { return self.record() };
        let parent = dialect().from_str(rest.split_once(',')?.0).ok()?;
        let step = Record::Step { parent, line: String::new(), events: Vec::new(), inputs: None };
        step.links_back_from(self.offset).then_some(step)
    }

    pub fn has_change(&self) -> bool {
        !self.parts().1.is_empty()
    }

    /// Makes the change that it carries, or takes it back. A misfit leaves `encounter` half changed.
    pub fn apply(&self, encounter: &mut Encounter, way: Way) -> Result<(), Misfit> {
        match self.parts().1 {
            "" => Ok(()),
            change if self.is_old() => {
                format1::journal::apply(change, encounter, way).ok_or(Misfit)
            }
            change => encounter.patch(&dialect().from_str(change).map_err(|_| Misfit)?, way),
        }
    }

    /// What a `Whole` carries.
    pub fn encounter(&self) -> Option<Encounter> {
        dialect().from_str(self.parts().1).ok()
    }

    /// The record, and what it carries.
    fn parts(&self) -> (&str, &str) {
        let body = self.line[CHECKSUM_WIDTH..].trim_start_matches(|c: char| c.is_ascii_digit());
        let body = body.trim_start_matches(' ');
        body.split_once('\t').unwrap_or((body, ""))
    }
}

/// The offset counts too: a line that has moved is damaged, because its links no longer hold.
fn checksum(offset: Offset, body: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&offset.to_le_bytes());
    hasher.update(body.as_bytes());
    hasher.finalize()
}

fn one_line(value: &impl Serialize) -> io::Result<String> {
    let ron = dialect().to_string(value).map_err(io::Error::other)?;
    // ron escapes these in a string, but not in a `char`.
    if ron.contains('\n') || ron.contains('\t') || ron.contains('\r') {
        return Ok(ron.replace('\n', r"\n").replace('\t', r"\t").replace('\r', r"\r"));
    }
    Ok(ron)
}
