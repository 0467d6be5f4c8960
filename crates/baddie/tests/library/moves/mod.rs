//! The keys of a body beyond running and a plain jump.

mod controllers;
mod dashes;
mod extremes;
mod handling;
mod jumps;
mod sims;
mod walls;

use baddie::Intent;
use baddie::platformer::Body;
use baddie_testkit::bodies::body;
use baddie_testkit::reference;

use crate::motor::peak;
use crate::support::{Case, Puppet, assert_near};

const RIGHT: Intent = Intent::new(1.0, 0.0);
const LEFT: Intent = Intent::new(-1.0, 0.0);
const WAIT: Intent = Intent::new(0.0, 0.0);
const JUMP: Intent = WAIT.with_jump(true);
const DASH: Intent = WAIT.with_dash(true);

/// A body in the middle of a long floor.
fn on_the_flat(change: impl FnOnce(&mut Body)) -> Puppet {
    Puppet::new(&format!("{0}P{0} {1}", ".".repeat(60), "#".repeat(121)), &body(change))
}

/// Its velocity after each of these inputs.
fn velocities<const COUNT: usize>(puppet: &mut Puppet, inputs: [(Intent, u32); COUNT]) -> [[f32; 2]; COUNT] {
    inputs.map(|(intent, ticks)| {
        puppet.hold(intent, ticks);
        puppet.velocity()
    })
}

#[track_caller]
fn assert_all_near<const COUNT: usize>(values: [f32; COUNT], wanted: [f32; COUNT]) {
    let is_near = values.iter().zip(wanted).all(|(value, wanted)| (value - wanted).abs() < 0.05);
    assert!(is_near, "{values:?} is not {wanted:?}");
}

#[test]
fn the_reference_search_finds_wall_jumps_and_dashes() {
    let reaches = |rows, change: fn(&mut Body)| {
        let case = Case::new(rows);
        reference::search(&case.level, &body(change), case.enemy).ticks.contains_key(&case.player)
    };
    let shaft = "#.P #.# #.# #.# #E# ###";
    let gap = "########## E........P #^^^^^^^^#";
    assert!(!reaches(shaft, |_| ()) && reaches(shaft, |body| body.wall_jump_height = 2.0));
    assert!(!reaches(gap, |_| ()) && reaches(gap, |body| body.dash_speed = 60.0));
}
