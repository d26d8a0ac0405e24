//! Takes connections, and bounds what each may cost. `axum::serve` has no such limits.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;

/// Half of the files that macOS lets a program open, so that saving never goes short.
const MOST: usize = 128;
/// So that one device cannot take them all.
const MOST_FROM_ONE: usize = 64;
/// Bytes in a request's line and headers. A body is never read.
const LARGEST_REQUEST: usize = 16 << 10;
/// For a request to arrive, and for a phone that has stopped reading to go on.
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn accept(listener: TcpListener, router: Router) {
    // Each open connection holds a clone of its device's `Arc`.
    let mut devices: HashMap<IpAddr, Arc<()>> = HashMap::new();
    let open = |device: &Arc<()>| Arc::strong_count(device) - 1;
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The system is short of something, and trying again at once would spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        devices.retain(|_, device| open(device) > 0);
        let all: usize = devices.values().map(open).sum();
        let device = devices.entry(peer.ip()).or_default();
        if all < MOST && open(device) < MOST_FROM_ONE {
            tokio::spawn(answer(stream, router.clone(), Arc::clone(device)));
        }
    }
}

/// One request to a connection, so that an open page holds only that of its events.
async fn answer(stream: TcpStream, router: Router, _counted: Arc<()>) {
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).keep_alive(false);
    http.max_buf_size(LARGEST_REQUEST).max_header_size(LARGEST_REQUEST).auto_date_header(false);
    // A connection that fails concerns only its own page, which tries again.
    _ = http
        .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router))
        .await;
}
