//! A scene in which a walled-off tile keeps changing while a hunter searches.

use baddie::Outcome;

use super::*;

/// The ticks on which the hunter sets off and on which it catches the player.
fn times(scene: &Scene) -> [u64; 2] {
    let mut playback = Playback::new(scene).unwrap();
    let mut set_off = None;
    while !is_over(&playback) {
        playback.prepare().step_twice().unwrap();
        let sim = playback.sim();
        set_off = set_off.or(sim.actors().any(|actor| actor.state() == "chase").then_some(sim.tick()));
    }
    assert_eq!(playback.sim().outcome(), Some(Outcome::Caught));
    [set_off.unwrap(), playback.sim().tick()]
}

#[test]
fn a_busy_tile_does_not_hold_up_a_top_down_hunter() {
    let busy = Scene::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/busy-tile.toml")).unwrap();
    let mut calm = busy.clone();
    calm.edits.clear();
    let [set_off, caught] = times(&calm);
    assert!(set_off > 15, "the search must outlast the time between edits");
    assert_eq!(times(&busy), [set_off, caught]);
}
