//! The players' view, served to browsers on the local network.
//!
//! The server follows the save's files as `watch` does, on threads of its own, so the GM's keys never
//! wait for it. The `feed` turns each change into a redacted scene, which is all that the `routes`
//! can reach. Nothing here runs until a [`Server`] is started.

mod address;
mod connections;
mod feed;
mod pages;
pub mod qr;
mod routes;
mod token;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::{io, panic};

use tokio::sync::oneshot;

pub use address::Address;
use feed::Feed;
pub use token::Token;

use crate::players::Followed;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("Cannot listen on {address}: {cause}. {}", remedy(cause))]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("Cannot start the server: {0}.")]
    Start(#[from] io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::AddrInUse => "Stop what is serving there, or choose another port.",
        io::ErrorKind::AddrNotAvailable => "Choose one of this computer's own addresses.",
        _ => "Choose another port.",
    }
}

/// Listens until it is dropped.
pub struct Server {
    /// Where a browser finds it.
    pub reached_at: SocketAddr,
    url: String,
    feed: Feed,
    /// Dropping the sender ends the thread.
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// `token` is called only once the address is ours, so that a failed start renews nothing.
    pub fn start(
        address: Address,
        followed: Followed,
        token: impl FnOnce() -> Result<Token, ServeError>,
    ) -> Result<Self, ServeError> {
        let (address, host) = address.choose();
        let listener =
            TcpListener::bind(address).map_err(|cause| ServeError::Listen { address, cause })?;
        listener.set_nonblocking(true)?;
        let reached_at = SocketAddr::new(host, listener.local_addr()?.port());
        let (feed, shown) = Feed::start(followed)?;
        let token = token()?;
        let url = format!("http://{reached_at}/{token}/");

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let (stop, stopped) = oneshot::channel();
        let serve = async move {
            tokio::spawn(connections::accept(listener, routes::router(token, shown)));
            _ = stopped.await;
        };
        // Dropping the runtime closes the listener and every connection.
        let thread = thread::Builder::new().name("server".into());
        let thread = thread.spawn(move || runtime.block_on(serve))?;
        Ok(Self { reached_at, url, feed, running: Some((stop, thread)) })
    }

    /// The players' address, with its token.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// No other device can reach it.
    pub fn is_local(&self) -> bool {
        self.reached_at.ip().is_loopback()
    }

    /// Shows this save from now on, to the pages that are open too.
    pub fn turn_to(&self, path: PathBuf) {
        self.feed.turn_to(path);
    }

    /// Serves until the program is ended.
    pub fn wait(mut self) {
        if let Some((_stop, thread)) = self.running.take() {
            thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    }
}

impl Drop for Server {
    /// Once this returns, nothing listens and the port is free.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
