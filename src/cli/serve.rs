//! `woundbook serve`: the players' view, for browsers.

use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use crossterm::style::{Color, Stylize};

use super::{say, unless_closed, warn};
use crate::players::Followed;
use crate::serve::{Address, Server, Token, qr};
use crate::store::{self, Home};
use crate::ui::Settings;

#[derive(Args)]
pub struct Serve {
    /// The encounter to follow. Without it, whichever was opened last.
    file: Option<PathBuf>,
    /// Listen here. By default, on this computer's address in the local network.
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// 7420 by default. 0 takes a free one.
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Make a new address, and let nobody in by the old one.
    #[arg(long)]
    renew: bool,
}

impl Serve {
    pub fn run(self, home: &Home) -> Result<()> {
        let Settings { serve: usual, mistake, .. } = Settings::read(home);
        match mistake {
            // The file may have asked for a narrower address than the default.
            Some(mistake) if self.bind.is_none() => bail!(mistake),
            mistake => mistake.into_iter().for_each(warn),
        }
        let address =
            Address { bind: self.bind.or(usual.bind), port: self.port.unwrap_or(usual.port) };
        let followed = self.file.map_or_else(|| Followed::Last(home.clone()), Followed::File);
        let unreadable = store::read(&followed.path()?).err();
        let token = if self.renew { Token::renewed } else { Token::kept };
        let server = Server::start(address, followed, || token(home))?;

        say(&mut io::stdout(), server.url())?;
        unless_closed(print_code(server.url()))?;
        say(
            &mut io::stdout(),
            "Players open that address, or scan the code. Ctrl-C stops serving.",
        )?;
        if server.is_local() && address.bind.is_none() {
            warn("no local network was found, so only this computer can connect. See --bind.");
        }
        unreadable.inspect(|cause| warn(format_args!("the pages wait for the save. {cause}")));
        server.wait();
        Ok(())
    }
}

fn print_code(url: &str) -> io::Result<()> {
    let (mut out, [ink, paper]) =
        (io::stdout().lock(), [qr::WHITE, qr::BLACK].map(Color::AnsiValue));
    qr::lines(url).into_iter().try_for_each(|line| match out.is_terminal() {
        true => writeln!(out, "{}", line.with(ink).on(paper)),
        false => writeln!(out, "{line}"),
    })
}
