//! Dependencies point one way: between the crate's modules, and between any two of its files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use petgraph::graph::DiGraph;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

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
    &["page"],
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

/// A path of names, as `["search", "tt", "Slot"]`. That of a module starts below the crate's root.
type Names = Vec<String>;

/// The paths that one file names, as it writes them.
#[derive(Default)]
struct Uses {
    /// What each `use` brings in, by the name that it gets.
    imports: BTreeMap<String, Names>,
    paths: Vec<Names>,
    /// The inline modules around the item that is being visited.
    depth: usize,
    with_tests: bool,
}

impl Uses {
    fn add(&mut self, mut path: Names) -> Names {
        let inner = path.iter().take(self.depth).take_while(|name| *name == "super").count();
        path.drain(..inner);
        self.paths.push(path.clone());
        path
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let below = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.add_tree(&below(&path.ident), &path.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_tree(prefix, tree)),
            UseTree::Glob(_) => ("*".to_owned(), prefix.to_vec()),
            UseTree::Name(name) if name.ident == "self" => (prefix.last().unwrap().clone(), prefix.to_vec()),
            UseTree::Name(name) => (name.ident.to_string(), below(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), below(&rename.ident)),
        };
        let path = self.add(path);
        if self.depth == 0 {
            self.imports.insert(name, path);
        }
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let is_test = |attribute: &Attribute| attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test");
    attributes.iter().any(|attribute| attribute.path().is_ident("cfg") && is_test(attribute))
}

impl Visit<'_> for Uses {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) && !self.with_tests => {}
            Item::Mod(_) => {
                self.depth += 1;
                visit::visit_item(self, item);
                self.depth -= 1;
            }
            Item::Use(import) => self.add_tree(&[], &import.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// Each file's uses, by its module.
struct Crate(BTreeMap<Names, Uses>);

impl Crate {
    fn parse(files: impl IntoIterator<Item = (String, String)>, with_tests: bool) -> Self {
        let parse = |(path, source): (String, String)| {
            let mut uses = Uses { with_tests, ..Uses::default() };
            uses.visit_file(&syn::parse_file(&source).unwrap());
            (path.split(['/', '\\']).filter(|name| *name != "lib").map(String::from).collect(), uses)
        };
        Self(files.into_iter().map(parse).collect())
    }

    fn read(with_tests: bool) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let files = rust_files(&root).into_iter().map(|file| {
            let path = file.strip_prefix(&root).unwrap().with_extension("");
            (path.to_str().unwrap().to_owned(), fs::read_to_string(&file).unwrap())
        });
        Self::parse(files.filter(|(path, _)| path != "main" && (with_tests || !path.contains("tests"))), with_tests)
    }

    /// The file that defines what `path` means in `module`, through any re-exports. Another crate's item stays at home.
    fn home(&self, module: &[String], path: &[String]) -> Names {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0[module].imports.get(first)) {
            ("crate", _) => self.home(&[], rest),
            ("super", _) => self.home(&module[..module.len() - 1], rest),
            ("self", _) => self.home(module, rest),
            _ if self.0.contains_key(&child) => self.home(&child, rest),
            (_, Some(import)) if import.first() != Some(first) => self.home(module, &[import, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// Each file with each other file that it uses.
    fn edges(&self) -> BTreeSet<(&Names, Names)> {
        let all =
            self.0.iter().flat_map(|(file, uses)| uses.paths.iter().map(move |path| (file, self.home(file, path))));
        all.filter(|(file, used)| *file != used).collect()
    }

    /// The uses that lie on a circle.
    fn circles(&self) -> Vec<String> {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: BTreeMap<_, _> = self.0.keys().map(|file| (file, graph.add_node(()))).collect();
        let mut edges = self.edges();
        graph.extend_with_edges(edges.iter().map(|(file, used)| (nodes[file], nodes[used])));
        edges.retain(|(file, used)| petgraph::algo::has_path_connecting(&graph, nodes[used], nodes[file], None));
        edges.iter().map(|(file, used)| format!("{} uses {}", file.join("/"), used.join("/"))).collect()
    }

    /// The uses of a module that is not of an earlier layer.
    fn uses_out_of_order(&self) -> Vec<String> {
        let layer = |file: &Names| layer(&file[0]).unwrap_or_else(|| panic!("{} has no place in LAYERS", file[0]));
        let mut edges = self.edges();
        edges.retain(|(file, used)| {
            !file.is_empty() && file.first() != used.first() && (used.is_empty() || layer(used) >= layer(file))
        });
        edges.iter().map(|(file, used)| format!("{} uses {}", file.join("/"), used.join("/"))).collect()
    }
}

fn sample(files: &[(&str, &str)]) -> Crate {
    Crate::parse(files.iter().map(|&(path, source)| (path.to_owned(), source.to_owned())), false)
}

#[test]
fn a_circle_is_seen_through_re_exports_and_paths_in_code() {
    let files = sample(&[
        ("lib", "pub use board::Square;"),
        ("board", "mod game; mod square; pub use {game::Game, square::Square};"),
        ("board/game", "use super::{Square as Place, square}; // crate::board::flip"),
        ("board/square", "fn f() { crate::board::Game::new(); } #[cfg(test)] mod tests { use crate::board::flip; }"),
        ("board/flip", "use crate::Square; use std::fmt;"),
    ]);
    assert_eq!(files.circles(), ["board/game uses board/square", "board/square uses board/game"]);
}

#[test]
fn a_use_of_a_later_layer_is_seen() {
    let files = sample(&[
        ("lib", "pub use engine::Engine;"),
        ("board", "use crate::{Engine, sys};"),
        ("engine", "use super::board::Board;"),
        ("sys", ""),
    ]);
    assert_eq!(files.uses_out_of_order(), ["board uses engine"]);
}

#[test]
fn a_module_uses_only_those_of_earlier_layers() {
    let faults = Crate::read(true).uses_out_of_order();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let faults = Crate::read(false).circles();
    assert!(faults.is_empty(), "{faults:#?}");
}
