//! Each brain's scene shows what its `about` says.

use serde_json::{Value, json};

use crate::support::*;

struct Story {
    report: Value,
    trace: Vec<Value>,
}

impl Story {
    fn of(scene: &str) -> Self {
        let folder = Folder::with_scenes();
        let report = folder.baddie(&format!("run {scene}.toml --json --trace t")).exits(0).json();
        Self { report, trace: folder.trace("t") }
    }

    fn of_actor(&self, name: &str) -> Vec<&Value> {
        self.trace
            .iter()
            .flat_map(|line| items(&line["actors"]))
            .filter(|actor| actor["name"] == name)
            .collect()
    }

    /// Its states in order, joined by spaces.
    fn states(&self, name: &str) -> String {
        let mut states: Vec<_> =
            self.of_actor(name).iter().map(|actor| actor["state"].as_str().unwrap()).collect();
        states.dedup();
        states.join(" ")
    }

    /// The centre of its box on every tick.
    fn path(&self, name: &str) -> Vec<[f64; 2]> {
        self.of_actor(name).iter().map(|actor| ["x", "y"].map(|axis| actor[axis].as_f64().unwrap())).collect()
    }

    fn ticks_of(&self, kind: &str) -> Vec<usize> {
        let has =
            |tick: &usize| items(&self.trace[*tick]["events"]).iter().any(|event| event["kind"] == kind);
        (0..self.trace.len()).filter(has).collect()
    }
}

#[test]
fn alma_follows_the_shore_and_then_rolls_at_twice_the_speed() {
    let story = Story::of("alma");
    assert_eq!(story.states("alma"), "charge patrol charge patrol roll");
    let [.., [before, _], [after, _]] = story.path("alma")[..] else { panic!() };
    assert!((after - before - 0.125).abs() < 0.001 && story.report["caught_by"] == "alma");
}

#[test]
fn the_skull_stirs_only_for_the_last_heart() {
    let story = Story::of("skull");
    let hearts = story.ticks_of("collected");
    let path = story.path("skull");
    assert_eq!(story.states("skull"), "waiting charge patrol charge");
    assert!(hearts.len() == 2 && path[hearts[1] - 1] == path[0] && path[hearts[1] + 2] != path[0]);
}

#[test]
fn the_sleeping_leeper_keeps_the_hunter_off_the_bridge() {
    let story = Story::of("leeper");
    assert!(story.states("leeper").ends_with("sleeping"));
    assert_eq!(story.path("leeper").pop(), Some([9.5, 4.5]));
    assert!(story.path("hunter").iter().all(|[x, _]| *x <= 8.5) && story.report["outcome"] == "timeout");
}

#[test]
fn a_block_stops_medusa_s_gaze_and_a_tree_does_not() {
    let story = Story::of("medusa");
    assert!(story.path("player").contains(&[6.5, 1.5]) && story.ticks_of("pushed").len() == 3);
    assert_eq!(
        (story.path("player").pop(), &story.report["caught_by"]),
        (Some([14.5, 4.5]), &json!("medusa"))
    );
}

#[test]
fn don_medusa_passes_the_hidden_player_and_fires_on_the_way_back() {
    let story = Story::of("don-medusa");
    let path = story.path("don");
    assert!(path.contains(&[15.5, 1.5]) && path.iter().all(|[_, y]| *y == 1.5));
    assert_eq!((story.states("don").as_str(), path.last()), ("idle alert fire", Some(&[8.5, 1.5])));
}

#[test]
fn the_ghosts_part_ways_take_fright_and_recover() {
    let story = Story::of("ghost");
    let names = ["direct", "ambush", "flank", "shy"];
    for (index, name) in names.into_iter().enumerate() {
        assert!(story.states(name).starts_with("scatter chase frightened"), "{name}: {}", story.states(name));
        assert!(names[..index].iter().all(|other| story.path(other)[60] != story.path(name)[60]));
    }
    assert!(story.path("player").windows(2).any(|pair| (pair[0][0] - pair[1][0]).abs() > 18.0));
    assert_eq!(story.report["outcome"], "caught");
}

#[test]
fn the_scout_takes_the_gap_round_the_mud_and_the_brute_takes_the_ford() {
    let story = Story::of("hunter-topdown");
    let crossing = |name| story.path(name).into_iter().find(|[x, _]| *x >= 11.0).unwrap()[1];
    assert_eq!([crossing("scout"), crossing("brute")], [3.5, 8.0]);
    assert!(!story.path("scout").iter().any(|[x, y]| (5.0..8.0).contains(x) && (2.0..5.0).contains(y)));
}

#[test]
fn the_top_down_guard_loses_the_player_and_goes_back_to_its_round() {
    let story = Story::of("guard-topdown");
    assert_eq!(story.states("guard"), "patrol follow search patrol");
    assert!(
        story.path("guard").iter().any(|[x, _]| *x > 13.0) && story.path("guard").pop().unwrap()[0] < 7.0
    );
}

#[test]
fn the_platformer_guard_hears_comes_and_strikes_three_times() {
    let story = Story::of("guard-platformer");
    assert_eq!(story.states("guard"), "patrol search follow attack");
    assert_eq!((story.ticks_of("hurt").len(), &story.report["actors"][0]["health"]), (3, &json!(0)));
}

#[test]
fn the_bat_gets_where_the_walker_cannot() {
    let story = Story::of("bat");
    assert!(story.states("walker").ends_with("unreachable") && story.report["caught_by"] == "bat");
}

#[test]
fn the_player_s_brain_wins_the_duel() {
    let actors = Story::of("duel").report["actors"].take();
    assert!(
        actors[0]["died"].is_null() && actors[0]["health"] != 4 && actors[1]["died"] == "wounds",
        "{actors}"
    );
}

#[test]
fn a_brain_file_that_can_never_do_harm_is_warned_of_and_catches_once_it_is_harmful() {
    let walker = "world = 'platformer'\n[[state]]\nname = 'walk'\ndo = 'press'\nparams = { x = 1 }\n";
    let scene = "ticks = 120\nrows = '''\nE..P..\n######\n'''\n[[enemy]]\nbrain = 'walker.toml'";
    for (more, outcome) in [("", "timeout"), ("harmful = true", "caught")] {
        let folder = Folder::with(&[("walker.toml", &[walker, more].concat()), ("scene.toml", scene)]);
        for command in ["run scene.toml", "graph walker.toml"] {
            let ran = folder.baddie(command);
            let warning =
                "walker.toml:3:8: this brain can never catch or hurt a player; add `harmful = true`";
            assert_eq!(ran.messages.contains(warning), more.is_empty(), "{ran:?}");
        }
        assert_eq!(folder.baddie("run scene.toml --json").json()["outcome"], outcome);
    }
}
