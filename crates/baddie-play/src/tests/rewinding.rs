use std::collections::BTreeMap;

use baddie_files::{Vocabulary, read_recording};

use super::*;
use crate::engine::Motion;

impl Window {
    fn seek(&mut self, share: f32) {
        let rect = self.get_by_label("Timeline").rect();
        self.drag(&[rect.center(), rect.lerp_inside([share, 0.5])]);
    }
}

#[test]
fn the_timeline_goes_back_over_more_than_a_minute_to_exactly_what_was() {
    let mut window = Window::exhibit("patrol");
    window.state_mut().preferences.stops_when_caught = false;
    (0..3).for_each(|_| window.press(Key::CloseBracket));
    while window.frame().now < 70 * 60 {
        window.step();
    }
    let mut playback = baddie_files::Playback::new(&window.session().draft().unwrap().scene()).unwrap();
    let mut places = BTreeMap::new();
    for tick in 1..5000 {
        playback.step();
        places.insert(
            tick,
            Vec::from_iter(playback.sim().actors().map(|actor| actor.observation().position())),
        );
    }
    for share in [0.03, 0.8, 0.4] {
        window.seek(share);
        let Frame { now, end, motion, .. } = *window.frame();
        assert!((now as f32 / end as f32 - share).abs() < 0.02 && motion == Motion::Paused);
        assert_eq!(window.places(), places[&now]);
    }
}

#[test]
fn steps_are_single_ticks_and_changes_of_state_are_marked() {
    let mut window = Window::exhibit("guard-platformer");
    window.wait_for("Live state follow");
    window.press(Key::P);
    let now = window.frame().now;
    let places = window.places();
    window.click("Step");
    assert_eq!(window.frame().now, now + 1);
    window.press(Key::Comma);
    assert_eq!((window.frame().now, window.places()), (now, places));

    let changes = &window.frame().selected.as_ref().unwrap().changes;
    let marked = (0..=now).rev().filter(|&tick| window.frame().marks[tick as usize].selected);
    assert!(
        changes.len() >= 2 && marked.eq(changes.chunk_by(|a, b| a.tick == b.tick).map(|same| same[0].tick))
    );
}

#[test]
fn play_goes_on_from_any_point_and_the_recording_of_it_all_replays() {
    let mut window = Window::level(HALL);
    window.hold(Key::A, 10);
    window.click("Edit");
    window.click("Solid");
    window.drag_cells(&[[25, 1]]);
    window.run_steps(20);
    let old_end = window.frame().now;
    window.hold(Key::Backspace, 8);
    let branch = window.frame().now;
    assert!(branch < old_end - 30 && window.frame().end >= old_end);
    window.press(Key::Enter);
    window.hold(Key::D, 2);
    window.press(Key::P);
    let end = window.frame().end;
    let places = window.places();
    assert!(branch < end && end < old_end);

    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.name_file("run");
    // This is all that `baddie replay` does.
    let (recording, blueprints) = read_recording(window.path("run.rec"), &Vocabulary::default()).unwrap();
    assert_eq!((recording.ticks() as u64, recording.first_difference(&blueprints).unwrap()), (end, None));

    window.press_with(Modifiers::COMMAND, Key::O);
    window.name_file("run.rec");
    window.click("Drop edits");
    assert_eq!((window.frame().motion, window.tile([25, 1])), (Motion::Replay, Tile::Empty));
    window.run_steps(end as usize / 3);
    assert_eq!((window.frame().now, window.places(), window.tile([25, 1])), (end, places, Tile::Solid));
}

#[test]
fn a_key_takes_a_replay_over() {
    let mut window = Window::exhibit("keep");
    window.run_steps(30);
    window.seek(0.02);
    window.press(Key::P);
    assert_eq!(window.frame().motion, Motion::Replay);
    window.hold(Key::ArrowLeft, 2);
    assert!(window.frame().motion == Motion::Live && window.frame().end < 60);
}
