//! Edax's arguments, which clients hard-code, rewritten as ours before they are parsed.

use std::ffi::OsString;

use crate::protocol::edax::Setting;

/// Rewrites Edax's arguments, unless there is a subcommand. Anything unknown is left for the parser to judge.
pub(in crate::cli) fn translate_edax_arguments(arguments: Vec<OsString>) -> Vec<OsString> {
    let words: Vec<&str> = arguments.iter().map(|argument| argument.to_str().unwrap_or_default()).collect();
    if !words.get(1).is_some_and(|&first| first.starts_with('-') || first == "option-file") {
        return arguments;
    }
    let gtp = words.iter().any(|word| matches!(word.trim_start_matches('-'), "gtp" | "protocol=gtp"));
    let mut translated = vec![arguments[0].clone()];
    let mut rest = arguments.iter().zip(&words).skip(1).peekable();
    while let Some((argument, &word)) = rest.next() {
        let Some(name) = option_name(word) else {
            translated.push(argument.clone());
            continue;
        };
        let value = rest.peek().map(|(_, value)| **value);
        let ours = match name {
            "gtp" | "nboard" | "xboard" | "cassio" | "edax" => {
                translated.push("--as-edax".into());
                format!("--protocol={name}")
            }
            "q" | "quiet" => "--quiet".to_owned(),
            "vv" => "--edax-option=verbose=2".to_owned(),
            "nobook" => "--no-book".to_owned(),
            "v" | "version" => "--version".to_owned(),
            "?" | "help" => "--help".to_owned(),
            "solve" => "--solve".to_owned(),
            "o" | "option-file" => "--option-file".to_owned(),
            "cpu" | "info" | "follow-cassio" | "debug-cassio" => continue,
            "h" if value.is_none_or(|value| value.parse::<u32>().is_err()) => word.to_owned(),
            _ if Setting::exists(name) && !matches!(word, "--depth" | "--book") => {
                rest.next();
                format!("--edax-option={}={}", if gtp && name == "t" { "n" } else { name }, value.unwrap_or_default())
            }
            _ => word.to_owned(),
        };
        translated.push(ours.into());
    }
    translated
}

/// Edax takes one dash or two, and OthelloTk gives its `option-file` none.
fn option_name(word: &str) -> Option<&str> {
    word.strip_prefix("--").or(word.strip_prefix('-')).or((word == "option-file").then_some(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_keep_their_meaning_in_edax() {
        for (given, expected) in [
            ("-xboard -n 1 option-file a.ini", "--as-edax --protocol=xboard --edax-option=n=1 --option-file a.ini"),
            ("-gtp -nobook -t 2", "--as-edax --protocol=gtp --no-book --edax-option=n=2"),
            ("--level 3 -alpha -1", "--edax-option=level=3 --edax-option=alpha=-1"),
            ("-t 2 -h 20 -solve l", "--edax-option=t=2 --edax-option=h=20 --solve l"),
            ("--book my.book -book-usage on", "--book my.book --edax-option=book-usage=on"),
            ("-h", "-h"),
            ("--depth 3 --protocol gtp", "--depth 3 --protocol gtp"),
            ("analyse -l 3", "analyse -l 3"),
        ] {
            let arguments = ["outflank"].into_iter().chain(given.split(' ')).map(OsString::from).collect();
            assert_eq!(translate_edax_arguments(arguments)[1..].join(" ".as_ref()), expected);
        }
    }
}
