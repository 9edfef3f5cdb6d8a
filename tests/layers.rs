//! Dependencies between the crate's modules point one way.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those of earlier layers, but not the others of its own.
const LAYERS: &[&[&str]] = &[
    &["sys", "shard"],
    &["board"],
    &["records"],
    &["eval"],
    &["search"],
    &["book"],
    &["engine"],
    &["analysis"],
    &["protocol", "arena", "ggs", "train", "web"],
    &["cli"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The first name of each path that starts at the crate's root, in a module `depth` levels below it.
fn roots_used(source: &str, depth: usize) -> BTreeSet<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut roots = BTreeSet::new();
    // The unit tests at the foot of a file are one level deeper.
    let (body, tests) = code.split_once("mod tests {").unwrap_or((&code, ""));
    for (code, depth) in [(body, depth), (tests, depth + 1)] {
        for prefix in ["crate::".to_owned(), "super::".repeat(depth)] {
            roots.extend(code.split(&prefix).skip(1).flat_map(first_names));
        }
    }
    roots
}

/// `a` from `a::b`, and `a` and `c` from `{a::{b, x}, c}`.
fn first_names(path: &str) -> Vec<String> {
    let name = |text: &str| text.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect();
    let mut names: Vec<String> = vec![name(path)];
    let mut nesting = 0;
    for (index, symbol) in path.char_indices() {
        nesting += i32::from(symbol == '{') - i32::from(symbol == '}');
        match (symbol, nesting) {
            (_, 0) => break,
            ('{' | ',', 1) => names.push(name(&path[index + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn every_way_of_naming_another_module_is_seen() {
    let source = "use crate::{a::{x, y},\n b};\nfn f() { super::super::c::g(); super::near(); }\n// crate::comment";
    assert_eq!(Vec::from_iter(roots_used(source, 2)), ["a", "b", "c"]);
}

#[test]
fn a_module_uses_only_those_of_earlier_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for file in rust_files(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("{module} has no place in LAYERS"));
        for used in roots_used(&fs::read_to_string(&file).unwrap(), path.iter().count()) {
            // A name that is no module is a re-export, which would hide where it comes from.
            if used != module && layer(&used).is_none_or(|other| other >= own) {
                faults.push(format!("{} uses crate::{used}", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
