//! Recordings.

use baddie::{Outcome, Recording, Replayed};
use baddie_files::LoadedBrain;

use super::stage::{PIT, level};
use super::*;

fn blueprints(recording: &Recording) -> Vec<Blueprint> {
    let parse = |(name, text)| LoadedBrain::parse(text, name, &Vocabulary::default()).unwrap().blueprint;
    recording.sources().map(parse).collect()
}

/// The simulation at its end, and how each tick played.
fn play(recording: &Recording) -> (Sim, Vec<Replayed>) {
    let mut sim = recording.start(&blueprints(recording)).unwrap();
    let ticks = (0..recording.ticks()).map(|index| recording.play_as_recorded(index, &mut sim).unwrap());
    let ticks = ticks.collect();
    (sim, ticks)
}

#[test]
fn a_first_recording_plays_and_says_that_it_is_one() {
    for (name, ticks, end) in
        [("recording", 120, 180), ("recording-inertia", 180, 180), ("recording-margin", 180, 180)]
    {
        let recording = Recording::from_bytes(&first(name)).unwrap();
        let resaved = Recording::from_bytes(&recording.to_bytes()).unwrap();
        for recording in [&recording, &resaved] {
            assert_eq!(
                (recording.version(), recording.has_decisions(), recording.ticks()),
                (1, false, ticks)
            );
        }
        let (sim, replayed) = play(&recording);
        assert_eq!(sim.tick(), end, "{name}");
        let (again, replayed_again) = play(&resaved);
        assert_eq!((again.snapshot(), replayed_again), (sim.snapshot(), replayed), "{name}");
    }
}

#[test]
fn in_a_first_recording_the_player_moves_as_it_did_and_is_caught() {
    for name in ["recording-inertia", "recording-margin"] {
        let (mut sim, _) = play(&Recording::from_bytes(&first(name)).unwrap());
        assert_eq!(sim.level().fingerprint(), level(PIT).fingerprint());
        assert_eq!(sim.actors().next().unwrap().observation().position().x, 14.500183, "{name}");
        // Another hunter may be a little slower.
        (0..60).for_each(|_| _ = sim.step());
        assert_eq!(sim.outcome(), Some(Outcome::Caught), "{name}");
    }
}

/// Its brain is a text that stands still, but the one that ran set off on its eighth tick.
#[test]
fn a_first_recording_names_the_tick_that_differs_and_can_be_recorded_onto() {
    let mut recording = Recording::from_bytes(&first("recording-differs")).unwrap();
    assert_eq!(recording.first_difference(&blueprints(&recording)), Ok(Some(8)));
    recording.truncate(7);
    let (mut sim, _) = play(&recording);
    (0..5).for_each(|_| _ = recording.step(&mut sim).unwrap());
    let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
    assert_eq!((recording.version(), play(&recording).1), (1, vec![Replayed::Same; 12]));
}

#[test]
fn a_second_recording_plays_as_it_was_recorded() {
    let bytes = versioned("recording", 2, || {
        let mut sim = menagerie();
        let mut recording = Recording::new(&sim);
        (0..120).for_each(|_| _ = recording.step(&mut sim).unwrap());
        recording.to_bytes()
    });
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!((recording.version(), recording.has_decisions()), (2, true));
    assert_eq!(play(&recording).1, [Replayed::Same; 120]);
}
