//! What the reports that are web pages share. Such a page needs no other file.

use std::io::{self, Write};

use crate::records::escaped;

/// Writes all that comes before the content. `style` is added to the common one.
pub(crate) fn begin(out: &mut impl Write, title: &str, style: &str) -> io::Result<()> {
    let (title, common) = (escaped(title), include_str!("html/common.css"));
    write!(out, include_str!("html/head.html"), title = title, common = common, style = style)
}
