//! The library's imports follow the order of the tables in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

type Name = Vec<String>;

/// The paths that a module names, made absolute, and those of them that are in its own `use` items.
struct Module {
    named: Vec<Name>,
    used: Vec<Name>,
}

#[derive(Default)]
struct Imports(BTreeMap<Name, Module>);

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Collects the paths in some tokens. It reads tokens and not syntax, so that those in macros count too.
fn paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Name>) {
    let mut path = prefix.to_vec();
    let mut colons = 0;
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let goes_on = std::mem::take(&mut colons);
        match token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => colons = goes_on + 1,
            TokenTree::Ident(word) if goes_on == 2 => path.push(word.to_string()),
            TokenTree::Group(group) if goes_on == 2 && group.delimiter() == Delimiter::Brace => {
                paths(group.stream(), &path, found);
            }
            other => {
                found.push(std::mem::replace(&mut path, prefix.to_vec()));
                match other {
                    // A unit test may use anything.
                    TokenTree::Ident(word) if word == "tests" => drop(tokens.next()),
                    TokenTree::Ident(word) => path.push(word.to_string()),
                    TokenTree::Group(group) => paths(group.stream(), &[], found),
                    _ => {}
                }
            }
        }
    }
    found.push(path);
}

impl Imports {
    fn of_library() -> Self {
        let mut imports = Self::default();
        imports.read_folder(&root().join("crates/baddie/src"), &[]);
        imports
    }

    fn read_folder(&mut self, folder: &Path, module: &[String]) {
        for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = file.file_stem().unwrap().to_str().unwrap();
            let own = Vec::from_iter((stem != "mod" && stem != "lib").then(|| stem.to_owned()));
            let name = [module, &own].concat();
            if file.is_dir() {
                self.read_folder(&file, &name);
            } else {
                self.read(name, &std::fs::read_to_string(file).unwrap());
            }
        }
    }

    fn read(&mut self, module: Name, source: &str) {
        let absolute = |tokens: TokenStream| {
            let mut found = Vec::new();
            paths(tokens, &[], &mut found);
            Vec::from_iter(found.into_iter().filter(|path| path.len() > 1).map(|path| {
                let ups = path.iter().take_while(|part| *part == "super").count();
                let start = if path[0] == "crate" { &[] } else { &module[..module.len() - ups] };
                let rest =
                    path.into_iter().filter(|part| !["crate", "super", "self"].contains(&part.as_str()));
                start.iter().cloned().chain(rest).collect()
            }))
        };
        let tokens: TokenStream = source.parse().unwrap();
        let mut is_use = false;
        let uses = tokens.clone().into_iter().filter(|token| {
            let ends = matches!(token, TokenTree::Punct(mark) if mark.as_char() == ';');
            is_use = !ends && (is_use || matches!(token, TokenTree::Ident(word) if word == "use"));
            is_use
        });
        let read = Module { used: absolute(uses.collect()), named: absolute(tokens) };
        self.0.insert(module, read);
    }

    /// The module that defines what a path names, through any that only pass it on.
    fn home(&self, path: &[String]) -> Name {
        let module_of = |path: &[String]| {
            path[..(1..=path.len()).take_while(|&depth| self.0.contains_key(&path[..depth])).count()].to_vec()
        };
        let mut path = path;
        // Nothing is passed on more often, and a renamed import could lead in a circle.
        for _ in 0..8 {
            let module = module_of(path);
            let Some(name) = path.get(module.len()) else { break };
            let is_source = |other: &&Name| other.last() == Some(name) && module_of(other) != module;
            let Some(source) = self.0[&module].used.iter().find(is_source) else { break };
            path = source;
        }
        module_of(path)
    }

    /// Among the modules inside one, the uses of a later one or of another in the same row.
    fn against(&self, parent: &[&str], rows: &[Vec<String>]) -> Vec<String> {
        let child =
            |module: &Name| module.get(parent.len()).filter(|_| module[..parent.len()] == *parent).cloned();
        let row = |name: &String| {
            let row = rows.iter().position(|row| row.contains(name));
            row.unwrap_or_else(|| panic!("docs/architecture.md does not list `{name}`"))
        };
        let mut faults = Vec::new();
        for (module, Module { named: paths, .. }) in &self.0 {
            let Some(own) = child(module) else { continue };
            let own_row = row(&own);
            let is_fault = |path: &&Name| {
                child(&self.home(path)).is_some_and(|used| used != own && row(&used) >= own_row)
            };
            faults.extend(
                paths
                    .iter()
                    .filter(is_fault)
                    .map(|path| format!("{} uses {}", module.join("::"), path.join("::"))),
            );
        }
        faults
    }
}

/// The names in the first column of the table with this heading.
fn table(heading: &str) -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let lines = page.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |"))).skip(2);
    let cells = lines.map_while(|line| line.split('|').nth(1));
    cells.map(|cell| cell.split('`').skip(1).step_by(2).map(String::from).collect()).collect()
}

#[test]
fn each_layer_uses_only_those_above_it() {
    assert_eq!(Imports::of_library().against(&[], &table("Module")), [""; 0]);
}

#[test]
fn each_stage_of_the_platformer_uses_only_those_above_it() {
    assert_eq!(Imports::of_library().against(&["platformer"], &table("Stage")), [""; 0]);
}

#[test]
fn a_wrong_import_is_found_however_it_is_written() {
    let mut imports = Imports::of_library();
    for (world, source) in [
        ("level", "use crate::Sim;"),
        ("level", "use crate::{Cell, sim::{Actor as Someone}};"),
        ("level", "use super::super::brain::*;"),
        ("level", "fn wrong() { assert!(crate::Intent::default().jump) }"),
        ("flight", "use crate::topdown;"),
    ] {
        let module = vec![world.to_owned(), "planted".to_owned()];
        imports.read(module.clone(), source);
        assert!(!imports.against(&[], &table("Module")).is_empty(), "{source}");
        imports.0.remove(&module);
    }
}
