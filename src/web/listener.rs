//! Accepts connections, and closes those that do not get to the point.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

/// A listener with room for every player to reconnect at once after a restart.
pub(super) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// A connection has `patience` to send the head of each request. The guard times the body.
pub(super) async fn serve(mut listener: TcpListener, routes: Router, patience: Duration) {
    loop {
        let (stream, peer) = Listener::accept(&mut listener).await;
        // Without this a move could wait 40 ms for the acknowledgement of the one before.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(routes.clone().layer(Extension(ConnectInfo(peer))));
        let mut settings = http1::Builder::new();
        settings.timer(TokioTimer::new()).header_read_timeout(patience);
        tokio::spawn(settings.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}
