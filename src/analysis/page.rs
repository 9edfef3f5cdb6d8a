//! What the reports that are web pages share. Such a page needs no other file.

use std::io::{self, Write};

use crate::records::printable;

/// Writes all that comes before the content. `style` is added to the common one.
pub(crate) fn begin(out: &mut impl Write, title: &str, style: &str) -> io::Result<()> {
    let (title, common) = (escaped(title), include_str!("page/common.css"));
    write!(out, include_str!("page/head.html"), title = title, common = common, style = style)
}

pub(crate) fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text).into_owned(), |text, (symbol, entity)| text.replace(*symbol, entity))
}
