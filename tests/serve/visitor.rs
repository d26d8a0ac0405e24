//! HTTP by hand, so that every byte is seen.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::host::Host;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Visitor(BufReader<TcpStream>);

impl Visitor {
    /// Connects, and sends these bytes.
    pub fn saying(host: &Host, request: &str) -> Self {
        let mut stream = TcpStream::connect(&host.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // The server may hang up first.
        _ = stream.write_all(request.as_bytes());
        Self(BufReader::new(stream))
    }

    pub fn asking(host: &Host, method: &str, path: &str) -> Self {
        Self::saying(host, &format!("{method} {path} HTTP/1.1\r\nHost: table\r\n\r\n"))
    }

    /// For something under the token.
    pub fn at(host: &Host, path: &str) -> Self {
        Self::asking(host, "GET", &format!("{}{path}", host.root))
    }

    /// All that comes until the server hangs up.
    pub fn answer(mut self) -> String {
        let mut answer = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut answer) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        String::from_utf8(answer).unwrap()
    }

    /// The next event that is no mere beat, or `None` if the server hangs up.
    pub fn next_view(&mut self) -> Option<String> {
        let mut view = String::new();
        for line in self.0.by_ref().lines().map_while(Result::ok) {
            match line.strip_prefix("data: ") {
                Some(".") => {}
                Some(data) => view += data,
                None if view.is_empty() => {}
                None => return Some(view),
            }
        }
        None
    }
}
