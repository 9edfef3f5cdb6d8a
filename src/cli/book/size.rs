//! What a command says of the book that it has written.

use std::io::{self, Write};
use std::path::Path;

use crate::book::Header;
use crate::cli::input::print_json;

/// Says how large the book in `path` now is.
pub(super) fn print_size(path: &Path, header: Header, json: bool) -> anyhow::Result<()> {
    let (positions, links, depth) = (header.positions, header.links, header.settings.depth);
    if json {
        return print_json(&serde_json::json!({ "positions": positions, "links": links, "depth": depth }));
    }
    Ok(writeln!(io::stdout(), "{}: {positions} positions, {links} links, depth {depth}", path.display())?)
}
