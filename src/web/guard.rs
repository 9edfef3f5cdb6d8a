//! What every request passes through: who may ask, how often, how much, and the headers that confine the page.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::Method;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::rate::Limiter;
use crate::page::MAX_FILE_BYTES;
use crate::page::refusal::Refusal;

/// Starting a game counts as this many requests, since it takes a place that others could use.
const NEW_GAME_COST: u64 = 20;
/// The most bytes in a request's body, which is enough for any one game with its comments.
pub(super) const MAX_BODY: usize = 64 << 10;
/// The one route that takes more: files, in base 64. Each `BYTES_PER_REQUEST` of them counts as one request.
pub(super) const PAGE_ROUTE: &str = "/api/page";
const MAX_PAGE_BODY: usize = MAX_FILE_BYTES / 3 * 4 + MAX_BODY;
const BYTES_PER_REQUEST: u64 = 256 << 10;
/// A body is given longer than the idle timeout, as if it came at this many bytes a second.
const SLOWEST_UPLOAD: u64 = 64 << 10;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) struct Guard {
    hosts: Vec<String>,
    behind_proxy: bool,
    limiter: Limiter,
    patience: Duration,
}

impl Guard {
    pub(super) fn new(hosts: Vec<String>, behind_proxy: bool, rate: u32, patience: Duration) -> Self {
        Self { hosts, behind_proxy, limiter: Limiter::new(rate), patience }
    }

    /// The request with the whole of its body, if that comes in time and is not too large.
    async fn receive(&self, request: Request) -> Result<Request, Refusal> {
        let stated = request.body().size_hint().lower();
        // Only a body that says how large it is has been paid for.
        let limit = if request.uri().path() == PAGE_ROUTE && stated > 0 { MAX_PAGE_BODY } else { MAX_BODY };
        if stated > MAX_PAGE_BODY as u64 {
            return Err(Refusal::TooLarge(limit));
        }
        let ((head, body), patience) =
            (request.into_parts(), self.patience + Duration::from_secs(stated / SLOWEST_UPLOAD));
        let bytes =
            tokio::time::timeout(patience, axum::body::to_bytes(body, limit)).await.map_err(|_| Refusal::TooSlow)?;
        Ok(Request::from_parts(head, Body::from(bytes.map_err(|_| Refusal::TooLarge(limit))?)))
    }

    fn admit(&self, peer: IpAddr, request: &Request) -> Result<(), Refusal> {
        let headers = request.headers();
        let Some(host) = text(headers, header::HOST).filter(|host| self.is_ours(host)) else {
            return Err(Refusal::Forbidden("this server does not answer to that name: start it with --host NAME"));
        };
        // Only browsers send an origin, and only they act for a visitor who may not mean it.
        let authority = text(headers, header::ORIGIN).and_then(|origin| origin.split_once("://")).map(|parts| parts.1);
        if headers.contains_key(header::ORIGIN) && !authority.is_some_and(|it| it.eq_ignore_ascii_case(host)) {
            return Err(Refusal::Forbidden("requests from other sites are not accepted"));
        }
        let cost = match request.uri().path() {
            "/api/games" if request.method() == Method::POST => NEW_GAME_COST,
            path if path.starts_with("/api/") => {
                1 + request.body().size_hint().lower().min(MAX_PAGE_BODY as u64) / BYTES_PER_REQUEST
            }
            _ => return Ok(()),
        };
        self.limiter.spend(self.forwarded_for(headers).unwrap_or(peer), cost as u32, Instant::now())
    }

    /// A foreign site can point its own name at this server, but it cannot be served from a number or `localhost`.
    fn is_ours(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.hosts.iter().map(String::as_str).chain(["localhost"]).any(|ours| ours.eq_ignore_ascii_case(name))
    }

    /// The proxy adds the last address. Any before it are the client's own claim.
    fn forwarded_for(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let list = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| self.behind_proxy)?;
        list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let admitted = guard.admit(peer.ip(), &request);
    let mut response = match async {
        admitted?;
        guard.receive(request).await
    }
    .await
    {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
