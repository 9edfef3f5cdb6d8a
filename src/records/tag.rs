//! The tags of PGN, as `[Black "name"]`.

/// Whether a line is meant as a tag, though it may be damaged.
pub(super) fn is_tag(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.starts_with(char::is_alphabetic) && inside.contains('"'))
}

/// The name in lower case, the value, and what follows the tag. A quote that should have been escaped is let through.
pub(super) fn split_tag(line: &str) -> Option<(String, String, &str)> {
    let (name, quoted) = line.trim_start().strip_prefix('[')?.split_once('"')?;
    let (mut value, mut symbols) = (String::new(), quoted.chars());
    loop {
        match symbols.next()? {
            '\\' if symbols.as_str().starts_with(['"', '\\']) && !ends_last_tag(symbols.as_str()) => {
                value.extend(symbols.next());
            }
            '"' if symbols.as_str().trim_start().starts_with(']') => {
                return Some((name.trim().to_ascii_lowercase(), value, &symbols.as_str().trim_start()[1..]));
            }
            symbol => value.push(symbol),
        }
    }
}

fn ends_last_tag(text: &str) -> bool {
    text.strip_prefix("\"]").is_some_and(|rest| rest.trim_start().is_empty())
}
