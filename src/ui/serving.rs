//! The server of the players' pages, which outlasts each encounter that the GM opens.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::theme;
use super::writer::Writer;
use crate::players::Followed;
use crate::serve::{Address, ServeError, Server, Token};
use crate::store::Home;

/// Its clones share one server, which is off until the GM asks for it.
#[derive(Clone, Default)]
pub struct Serving(Arc<Mutex<Option<Server>>>);

impl Serving {
    pub fn server(&self) -> MutexGuard<'_, Option<Server>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does nothing if it is serving already.
    pub fn start(&self, address: Address, home: &Home, save: &Path) -> Result<(), ServeError> {
        let mut server = self.server();
        if server.is_none() {
            let followed = Followed::File(save.to_owned());
            *server = Some(Server::start(address, followed, || Token::kept(home))?);
        }
        Ok(())
    }

    /// Shuts out every open page, and serves on under a new token.
    pub fn renew(&self, address: Address, home: &Home, save: &Path) -> Result<(), ServeError> {
        self.stop();
        Token::renewed(home)?;
        self.start(address, home, save)
    }

    pub fn stop(&self) {
        *self.server() = None;
    }

    pub fn turn_to(&self, save: &Path) {
        self.server().iter().for_each(|server| server.turn_to(save.to_owned()));
    }

    /// Says in the top line that something listens.
    pub fn write_sign(&self, out: &mut Writer) {
        if self.server().is_some() {
            out.skip(3).put(" serving ", theme::RELIEF.reversed());
        }
    }
}
