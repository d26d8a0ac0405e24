//! `woundbook run`: a script of commands.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::{say, unless_closed, warn};
use crate::app::{Reply, Session, Voice};
use crate::command::LONGEST_LINE;
use crate::import::bytes;
use crate::rules::Stop;
use crate::store::Home;
use crate::text::log;

pub fn run(home: Home, file: &Path, script: Option<&Path>, seed: Option<u64>) -> Result<()> {
    let source: Box<dyn Read> = match script.filter(|&path| path != "-") {
        Some(path) => Box::new(
            std::fs::File::open(path)
                .map_err(|cause| anyhow!("cannot read {}: {cause}", path.display()))?,
        ),
        None => Box::new(io::stdin()),
    };
    let mut session = Session::open(file, home, seed, || {})?;
    session.save.notice().into_iter().for_each(warn);
    let mut out = BufWriter::new(io::stdout());
    let applied = apply(&mut session, source, &mut out);
    session.save.flush()?;
    unless_closed(out.flush())?;
    applied
}

fn apply(session: &mut Session, script: impl Read, out: &mut impl Write) -> Result<()> {
    let mut number = 0;
    for passage in bytes::passages(script, LONGEST_LINE) {
        let passage = passage
            .map_err(|cause| anyhow!("line {}: cannot read the script: {cause}", number + 1))?;
        for text in passage.split_inclusive('\n') {
            if text.len() > LONGEST_LINE {
                bail!("line {}: a line holds at most {LONGEST_LINE} bytes", number + 1);
            }
            for line in text.trim_end_matches(['\r', '\n']).split('\r') {
                number += 1;
                let lines =
                    play(session, line).map_err(|reason| anyhow!("line {number}: {reason}"))?;
                lines.iter().try_for_each(|line| say(out, line))?;
            }
        }
        // Whoever is typing, or piping a line at a time, is waiting for the answer.
        unless_closed(out.flush())?;
    }
    Ok(())
}

/// What there is to say of one line, or why it is refused.
fn play(session: &mut Session, line: &str) -> Result<Vec<String>> {
    let lines = match session.run(line, Voice::default()).map_err(|halt| halt.stop) {
        Ok(Reply::Done(events)) => log::sentences(&events).into_iter().map(|it| it.text).collect(),
        Ok(Reply::Odds(odds)) => vec![crate::text::odds::line(&odds)],
        Ok(Reply::Undone(line)) => vec![format!("Undid: {line}")],
        Ok(Reply::Redone(line)) => vec![format!("Redid: {line}")],
        Err(Stop::Refused(reason)) => bail!("{reason}"),
        Err(Stop::Asks(_)) => bail!("this needs an answer that a script cannot give"),
    };
    session.save.trouble().map_or(Ok(lines), |trouble| bail!(trouble))
}
