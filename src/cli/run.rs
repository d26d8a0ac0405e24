//! `woundbook run`: a script of commands.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use color_eyre::eyre::{Result, bail, eyre};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{say, unless_closed, warn};
use crate::app::{Outcome, Session, Voice};
use crate::command::LONGEST_LINE;
use crate::rules::Stop;
use crate::store::Home;
use crate::text::log;

pub fn run(home: Home, file: &Path, script: Option<&Path>, seed: Option<u64>) -> Result<()> {
    let source: Box<dyn Read> = match script.filter(|&path| path != "-") {
        Some(path) => Box::new(
            std::fs::File::open(path)
                .map_err(|cause| eyre!("cannot read {}: {cause}", path.display()))?,
        ),
        None => Box::new(io::stdin()),
    };
    let script = BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
    );
    let mut session = Session::open(file, home, seed, || {})?;
    session.save.notice().into_iter().for_each(warn);
    let mut out = BufWriter::new(io::stdout());
    let applied = apply(&mut session, script, &mut out);
    session.save.flush()?;
    unless_closed(out.flush())?;
    applied
}

fn apply(
    session: &mut Session,
    mut script: BufReader<impl Read>,
    out: &mut impl Write,
) -> Result<()> {
    let mut text = String::new();
    let mut number = 0;
    loop {
        // Whoever is typing, or piping a line at a time, is waiting for the answer.
        if script.buffer().is_empty() {
            unless_closed(out.flush())?;
        }
        text.clear();
        let read = script.by_ref().take(LONGEST_LINE as u64 + 1).read_line(&mut text);
        match read.map_err(|cause| eyre!("line {}: cannot read the script: {cause}", number + 1))? {
            0 => return Ok(()),
            length if length > LONGEST_LINE => {
                bail!("line {}: a line holds at most {LONGEST_LINE} bytes", number + 1)
            }
            _ => {}
        }
        for line in text.trim_end_matches(['\r', '\n']).split('\r') {
            number += 1;
            let lines = match session.run(line, Voice::default()).map_err(|halt| halt.stop) {
                Ok(Outcome::Done(events)) => {
                    log::sentences(&events).into_iter().map(|it| it.text).collect()
                }
                Ok(Outcome::Odds(odds)) => vec![crate::text::odds::line(&odds)],
                Ok(Outcome::Undone(line)) => vec![format!("Undid: {line}")],
                Ok(Outcome::Redone(line)) => vec![format!("Redid: {line}")],
                Err(Stop::Refused(reason)) => bail!("line {number}: {reason}"),
                Err(Stop::Asks(_)) => {
                    bail!("line {number}: this needs an answer that a script cannot give")
                }
            };
            if let Some(trouble) = session.save.trouble() {
                bail!("line {number}: {trouble}");
            }
            lines.iter().try_for_each(|line| say(out, line))?;
        }
    }
}
