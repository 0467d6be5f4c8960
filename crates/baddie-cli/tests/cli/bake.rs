//! `baddie bake`.

use baddie::TextLevel;
use baddie::platformer::{Body, Graph, Motor};

use crate::support::*;

#[test]
fn the_library_loads_the_saved_graph() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    let report = folder.baddie("bake gap.txt -o gap.graph --json").exits(0).json();
    let level = TextLevel::parse(GAP).unwrap().level;
    let motor = Motor::new(&Body::default(), 60).unwrap();
    let loaded =
        Graph::from_bytes(&std::fs::read(folder.path("gap.graph")).unwrap(), &level, &motor).unwrap();
    assert!(loaded == Graph::bake(&level, &motor) && report["links"] == loaded.link_count());
}

#[test]
fn a_stale_damaged_or_missing_graph_fails_verification_and_is_left_alone() {
    let folder = Folder::with(&[("gap.txt", GAP), ("chasm.txt", CHASM), ("weak.toml", "jump_height = 1")]);
    folder.baddie("bake gap.txt -o g").exits(0);
    let saved = std::fs::read(folder.path("g")).unwrap();
    std::fs::write(folder.path("cut"), &saved[..saved.len() / 2]).unwrap();
    assert_eq!(folder.baddie("bake gap.txt -o g --verify --json").exits(0).json()["current"], true);
    for arguments in [
        "chasm.txt -o g",
        "gap.txt -o g --body weak.toml",
        "gap.txt -o g --tick-rate 30",
        "gap.txt -o cut",
        "gap.txt -o none",
    ] {
        assert!(
            folder.baddie(&format!("bake {arguments} --verify --json")).exits(1).json()["reason"].is_string()
        );
    }
    assert_eq!(std::fs::read(folder.path("g")).unwrap(), saved);
    folder.baddie("bake gap.txt -o gap.txt").refuses_with("also an input");
    folder.baddie("bake gap.txt -o g --world topdown").refuses_with("only a platformer");
}
