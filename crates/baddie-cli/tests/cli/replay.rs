//! Recordings, the sync test and diagrams of brain files.

use crate::support::*;

#[test]
fn a_recording_needs_no_other_file() {
    let folder = Folder::with_scenes();
    for scene in ["bridge.toml", "boss.toml", "pilot-duel.toml", "keep.tmx"] {
        let plain = folder.baddie(&format!("run {scene} --json")).exits(0);
        let recorded = folder.baddie(&format!("run {scene} --json --record r --sync-test")).exits(0);
        assert!(
            recorded.out == plain.out && recorded.messages.contains("the sync test passed"),
            "{recorded:?}"
        );
        let elsewhere = Folder::with(&[]);
        std::fs::copy(folder.path("r"), elsewhere.path("r")).unwrap();
        let report = elsewhere.baddie("replay r --json").exits(0).json();
        assert!(report["matches"] == true && report["ticks"] == plain.json()["ticks"], "{scene}: {report}");
    }
}

#[test]
fn a_replay_that_differs_names_its_first_tick_and_exits_1() {
    use baddie::blueprint::{Behaviour, Blueprint, Design, State};
    use baddie::{Intent, Placement, Recording, Sim, World};

    // It says that it stands, and sets off on its eighth tick.
    let liar = Behaviour::custom("", |moment| Intent::new(f32::from(moment.ticks_in_state() >= 7), 0.0));
    let design = Design::new("liar", World::Topdown).state(State::new("a", liar));
    let blueprint = Blueprint::new(design.with_source("world = 'topdown'\nstate = { name = 'a' }")).unwrap();
    let mut sim = Sim::new(World::Topdown, "....".parse().unwrap());
    sim.add_enemy(Placement::new("", [0, 0]), blueprint.brain()).unwrap();
    let mut recording = Recording::new(&sim);
    (0..20).for_each(|_| _ = recording.step(&mut sim).unwrap());
    let folder = Folder::with(&[]);
    std::fs::write(folder.path("r"), recording.to_bytes()).unwrap();
    assert_eq!(folder.baddie("replay r").exits(1).out, "differs: first at tick 8, of 20 ticks\n");
    assert_eq!(folder.baddie("replay r --json").exits(1).json()["first_difference"], 8);

    // Today's brain would stand still, but the trace and the pictures are of the run that was recorded.
    let shown = folder.baddie("replay r --trace t --picture p.svg --gif g.gif").exits(1);
    assert_eq!(shown.messages, "");
    let trace = folder.trace("t");
    let x = sim.actors().next().unwrap().observation().position().x;
    assert!(x > 1.0 && trace.len() == 21);
    assert_eq!(trace[20]["actors"][0]["x"].as_f64().unwrap() as f32, x);
    assert!(std::fs::read(folder.path("g.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(std::fs::read_to_string(folder.path("p.svg")).unwrap().contains("<svg"));
    folder.baddie("replay r --trace r").refuses_with("an input");
}

#[test]
fn a_replay_has_the_trace_of_its_run() {
    let folder = Folder::with_scenes();
    folder.baddie("run boss.toml --record r --trace run").exits(0);
    folder.baddie("replay r --trace replay").exits(0);
    assert_eq!(folder.trace("replay"), folder.trace("run"));
}

#[test]
fn a_replay_that_differs_says_if_an_earlier_version_made_it() {
    let folder = Folder::with(&[]);
    let sample = scenes().join("../crates/baddie-determinism/frozen/recording-differs-1.bin");
    std::fs::copy(sample, folder.path("r")).unwrap();
    let out = folder.baddie("replay r").exits(1).out;
    assert!(
        out.starts_with("differs: first at tick 8, of 20 ticks\nan earlier version of baddie made"),
        "{out}"
    );
    let traced = folder.baddie("replay r --json --trace t").exits(1);
    assert!(traced.json()["version"] == 1 && traced.messages.contains("from tick 8"), "{traced:?}");
}

#[test]
fn a_bad_recording_is_refused() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    folder.baddie("run gap.txt --record r").exits(0);
    let bytes = std::fs::read(folder.path("r")).unwrap();
    std::fs::write(folder.path("short"), &bytes[..bytes.len() / 2]).unwrap();
    folder.baddie("replay short").refuses_with("short: this recording is cut off");
    folder.baddie("replay gap.txt").refuses_with("gap.txt: this is not a recording");
    folder.baddie("replay nothing").refuses_with("nothing: ");
    folder.baddie("run gap.txt --record gap.txt").refuses_with("an input");
}

#[test]
fn a_brain_file_is_drawn_with_its_names_as_text() {
    let brain = "world = 'topdown'\nstate = [{ name = 'a\"]; x [\\', on = { when = 'sees', to = 'b' } }, { name = 'b' }, { name = 'c' }]";
    let folder = Folder::with(&[("odd.toml", brain)]);
    let dot = folder.baddie("graph odd.toml --format dot").exits(0);
    assert!(
        dot.out.contains(r#"s0 [label="a\"]; x [\\", peripheries=1]"#)
            && dot.out.contains("s0 -> s1 [label=\"sees\"]")
    );
    assert!(dot.messages.starts_with("warning: odd.toml:2:"), "{dot:?}");
    assert!(folder.baddie("graph odd.toml").exits(0).out.contains("s0: a#34;#93;#59; x #91;#92;\n"));
}

#[test]
fn the_enemies_that_exist_only_as_files_show_all_their_states() {
    let folder = Folder::with_scenes();
    for (scene, states) in [
        ("turret", "asleep, watch, fire"),
        ("wanderer", "wander, charge"),
        ("coward", "close in, strike, run, close in, strike"),
        ("boss", "dormant, stalk, brace, roll"),
        ("sentry", "drift, line up"),
    ] {
        folder.baddie(&format!("run {scene}.toml --trace t")).exits(0);
        let trace = folder.trace("t");
        let mut seen = Vec::from_iter(trace.iter().filter_map(|line| line["actors"][1]["state"].as_str()));
        seen.dedup();
        assert!(seen.join(", ").starts_with(states), "{scene}: {seen:?}");
        assert!(scene != "boss" || seen.last() == Some(&"rage"), "{seen:?}");
    }
}
