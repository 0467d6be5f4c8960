//! Snapshots and recordings of bodies with controllers.

use baddie::{Error, Recording, Replayed, Unreadable};

use super::*;

fn is_for_lack_of_the_hopper(error: Error) -> bool {
    matches!(error, Error::Unreadable { cause: Unreadable::UnknownController(name), .. } if name == "hopper")
}

#[test]
fn a_snapshot_in_mid_jump_goes_on_in_another_simulation_that_has_the_controller() {
    let (mut sim, _) = in_mid_jump();
    let mut other = bare_room();
    other.add_player(Placement::new("player", [12, 4])).unwrap();
    let before = other.snapshot();
    assert!(is_for_lack_of_the_hopper(other.restore(&sim.snapshot()).unwrap_err()));
    assert_eq!(other.snapshot(), before);

    other.add_controller("hopper", Hopper).unwrap();
    other.restore(&sim.snapshot()).unwrap();
    for _ in 0..60 {
        assert_eq!(other.step(), sim.step());
        assert_eq!(other.snapshot(), sim.snapshot());
    }
}

#[test]
fn a_recording_plays_once_it_is_given_the_controller() {
    let (mut sim, player) = in_mid_jump();
    let mut recording = Recording::new(&sim);
    for tick in 0..60 {
        if tick == 30 {
            sim.set_memory(player, &[5]).unwrap();
        }
        recording.step(&mut sim).unwrap();
    }
    let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
    assert!(is_for_lack_of_the_hopper(recording.start(&[]).unwrap_err()));
    let mut replay = recording.start_with(&[], |sim| sim.add_controller("hopper", Hopper)).unwrap();
    assert!((0..60).all(|tick| recording.play(tick, &mut replay) == Ok(Replayed::Same)));
}
