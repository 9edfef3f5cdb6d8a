//! The page's files, built into the program.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use crate::page::refusal::Refusal;

macro_rules! embedded {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../../web/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "css/board.css",
    "css/controls.css",
    "css/page.css",
    "css/study.css",
    "css/views.css",
    "js/address.js",
    "js/board.js",
    "js/connection.js",
    "js/dom.js",
    "js/editor.js",
    "js/files.js",
    "js/game.js",
    "js/games.js",
    "js/home.js",
    "js/host.js",
    "js/learn.js",
    "js/lessons.js",
    "js/main.js",
    "js/players.js",
    "js/practice.js",
    "js/storage.js",
    "js/study.js",
    "js/study/analysis.js",
    "js/study/book.js",
    "js/study/collection.js",
    "js/study/graph.js",
    "js/study/model.js",
    "js/study/moves.js",
    "js/study/open.js",
    "js/study/review.js",
    "js/study/share.js",
    "js/study/shelf.js",
    "js/study/stepper.js",
    "js/study/tabs.js",
    "js/words.js",
];

pub(super) async fn serve(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let &(_, content) = FILES.iter().find(|&&(name, _)| name == path).ok_or(Refusal::Unknown("page"))?;
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], content))
}
