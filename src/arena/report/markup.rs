//! The head of the page, and text that is safe to put in it.

use std::io::{self, Write};

use crate::records::printable;

pub(super) fn begin(out: &mut impl Write, title: &str, style: &str) -> io::Result<()> {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(out, "<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">")?;
    writeln!(
        out,
        "<title>{title}</title>\n<style>\n{}{style}</style>\n<body>\n<h1>{title}</h1>",
        include_str!("base.css")
    )
}

pub(super) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
