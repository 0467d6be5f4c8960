//! Holds the docs to the product.

use baddie::{Brain, Params};

use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(scenes().join("../docs").join(name)).unwrap().replace('\r', "")
}

/// Saves each TOML block under the last name in the text before it, and runs each command.
#[test]
fn the_tutorial_works_as_written() {
    let folder = Folder::with(&[]);
    let page = page("tutorial.md");
    std::fs::copy(scenes().join("keep.tmx"), folder.path("level.tmx")).unwrap();
    let pieces = Vec::from_iter(page.split("```"));
    let mut said = String::new();
    let mut commands = 0;
    for pair in pieces.chunks_exact(2) {
        match pair[1].split_once('\n').unwrap() {
            ("toml", text) => std::fs::write(folder.path(pair[0].rsplit('`').nth(1).unwrap()), text).unwrap(),
            ("sh", lines) => {
                for line in lines.lines().filter_map(|line| line.strip_prefix("baddie ")) {
                    let ran = folder.baddie(line).exits(0);
                    assert!(!ran.messages.contains("warning"), "{ran:?}");
                    (said, commands) = (ran.out, commands + 1);
                }
            }
            (_, shown) => assert!(said.starts_with(shown), "{said}"),
        }
    }
    assert!(commands >= 5);
}

#[test]
fn every_brain_has_its_diagram_and_parameters_in_the_manual() {
    let pages = page("brains.md") + &page("senses.md");
    for &(world, name) in Brain::ALL {
        let brain = Brain::named(world, name).unwrap();
        assert!(pages.contains(&brain.diagram().to_mermaid()), "{name}:\n{}", brain.diagram().to_mermaid());
        for param in brain.list() {
            assert!(pages.contains(&format!("`{}`", param.key)), "{name}: {}", param.key);
        }
    }
}

#[test]
fn every_word_of_the_brain_schema_is_in_the_reference() {
    fn keys<'a>(schema: &'a serde_json::Value, found: &mut Vec<&'a str>) {
        found.extend(
            schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys()).map(String::as_str),
        );
        let inner = schema.as_object().into_iter().flat_map(|keys| keys.values());
        inner.chain(schema.as_array().into_iter().flatten()).for_each(|inner| keys(inner, found));
    }
    let schema = std::fs::read_to_string(scenes().join("../schemas/brain.json")).unwrap();
    let schema: serde_json::Value = serde_json::from_str(&schema).unwrap();
    let mut found = Vec::new();
    keys(&schema, &mut found);
    let pages = ["brain-files.md", "brains.md", "senses.md"].map(page).concat();
    let is_there = |key: &&str| {
        [format!("`{key}`"), format!("{key} ="), format!("[[{key}]]")].iter().any(|form| pages.contains(form))
    };
    assert!(["most", "turn_at_ledges", "stompable"].iter().all(|key| found.contains(key)));
    assert_eq!(Vec::from_iter(found.into_iter().filter(|key| !is_there(key))), [""; 0]);
}
