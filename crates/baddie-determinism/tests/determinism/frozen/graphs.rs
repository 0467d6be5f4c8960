//! Baked graphs.

use baddie::platformer::{Graph, Motor};
use baddie::{Cell, Error, Level, Unreadable};

use super::stage::{STEP, level, motor};
use super::*;

const BODIES: [&str; 4] = ["default", "slight-inertia", "margin", "custom"];

fn refusal(bytes: &[u8], level: &Level, motor: &Motor) -> Option<Unreadable> {
    match Graph::from_bytes(bytes, level, motor) {
        Err(Error::Unreadable { cause, .. }) => Some(cause),
        _ => None,
    }
}

fn check(name: &str, level: &Level, body: &str, across: Cell) {
    let own = motor(body);
    let fresh = Graph::bake(level, &own);
    let reach = fresh.reachable_cells([0, 5]).unwrap();
    assert!(reach.contains(&across), "{name}");
    let mut edited = level.clone();
    edited.set([0, 0], Tile::Solid).unwrap();
    for version in VERSIONS {
        let bytes = versioned(name, version, || fresh.to_bytes());
        let graph = Graph::from_bytes(&bytes, level, &own).unwrap();
        assert_eq!(graph.reachable_cells([0, 5]).unwrap(), reach, "{name}");
        let again = Graph::from_bytes(&graph.to_bytes(), level, &own).unwrap();
        assert_eq!(again.reachable_cells([0, 5]).unwrap(), reach, "{name}");

        assert_eq!(refusal(&bytes, &edited, &own), Some(Unreadable::OtherLevel), "{name}");
        for other in BODIES.into_iter().filter(|&other| other != body) {
            assert_eq!(refusal(&bytes, level, &motor(other)), Some(Unreadable::OtherBody), "{name}, {other}");
        }
    }
}

#[test]
fn a_graph_opens_for_its_own_level_and_body_only() {
    check("graph", &LEVEL.parse().unwrap(), "default", Cell::new(23, 5));
    for body in ["slight-inertia", "margin"] {
        check(&format!("graph-{body}"), &level(STEP), body, Cell::new(5, 5));
    }
}

#[test]
fn so_does_that_of_a_games_own_step_function() {
    check("graph-custom", &level(STEP), "custom", Cell::new(5, 5));
}
