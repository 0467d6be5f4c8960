use std::fmt::Write;
use std::process::Command;

use baddie::platformer::Baker;
use baddie::{Recording, Replayed, Snapshot};

use super::*;

#[test]
fn the_hashes_are_pinned_on_one_thread_and_two() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("hashes.txt");
    for threads in [1, 2] {
        let mut hashes = String::new();
        for (name, scene) in scenes() {
            let mut playback = Playback::new(&scene).unwrap();
            let sim = playback.sim_mut();
            let graphs = sim.actors().filter_map(|actor| sim.graph(actor.id()));
            let graphs =
                graphs.map(|graph| Baker::new(graph.level(), graph.motor()).with_threads(threads).finish());
            Vec::from_iter(graphs).into_iter().for_each(|graph| sim.add_graph(graph));
            let (tick, hash) = finish(&mut playback);
            writeln!(hashes, "{name} {tick} {hash:016x}").unwrap();
        }
        if threads == 1 && std::env::var_os("BADDIE_REWRITE").is_some() {
            std::fs::write(&path, &hashes).unwrap();
        }
        let pinned = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        assert_eq!(hashes, pinned, "if a change of behaviour is meant, run this test with BADDIE_REWRITE=1");
    }
}

#[test]
fn every_scene_passes_the_sync_test_and_replays() {
    for (name, scene) in scenes() {
        let mut plain = Playback::new(&scene).unwrap();
        let mut twice = plain.clone();
        let mut recording = Recording::new(plain.sim());
        while !is_over(&plain) {
            let events = recording.step(plain.prepare()).unwrap();
            assert_eq!(twice.prepare().step_twice(), Ok(events), "{name}");
        }
        assert_eq!(twice.sim().snapshot(), plain.sim().snapshot(), "{name}");
        let blueprints = scene.actors().filter_map(|(_, actor)| actor.brain.as_ref()?.blueprint().cloned());
        let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
        let blueprints = Vec::from_iter(blueprints);
        assert_eq!(recording.first_difference(&blueprints), Ok(None), "{name}");
        let mut again = recording.start(&blueprints).unwrap();
        for index in 0..recording.ticks() {
            assert_eq!(recording.play_as_recorded(index, &mut again), Ok(Replayed::Same), "{name}");
        }
        assert_eq!(again.snapshot(), plain.sim().snapshot(), "{name}");
    }
}

/// The parent saves every tick of every scene, and a child process carries on from each.
#[test]
fn a_snapshot_from_any_tick_goes_on_the_same_in_a_new_process() {
    const FOLDER: &str = "BADDIE_SNAPSHOTS";
    if let Some(folder) = std::env::var_os(FOLDER) {
        for (name, scene) in scenes() {
            let text = std::fs::read(Path::new(&folder).join(&name)).unwrap();
            carry_on(&name, &scene, &serde_json::from_slice::<Vec<_>>(&text).unwrap());
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, scene) in scenes() {
        let mut playback = Playback::new(&scene).unwrap();
        let mut ticks = vec![(playback.sim().snapshot(), playback.sim().hash(), String::new())];
        while !is_over(&playback) {
            let events = format!("{:?}", playback.step());
            ticks.push((playback.sim().snapshot(), playback.sim().hash(), events));
        }
        std::fs::write(folder.path().join(name), serde_json::to_vec(&ticks).unwrap()).unwrap();
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    let child = child.arg("in_a_new_process").env(FOLDER, folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && said.contains("1 passed"), "{said}");
}

fn carry_on(name: &str, scene: &Scene, ticks: &[(Snapshot, u64, String)]) {
    let fresh = Playback::new(scene).unwrap();
    for (tick, pair) in ticks.windows(2).enumerate() {
        // A copy that has never stepped has nothing cached.
        let mut playback = fresh.clone();
        playback.sim_mut().restore(&pair[0].0).unwrap();
        assert_eq!(playback.sim().hash(), pair[0].1, "{name} at {tick}");
        assert_eq!(format!("{:?}", playback.step()), pair[1].2, "{name} at {tick}");
        assert_eq!(playback.sim().snapshot(), pair[1].0, "{name} at {tick}");
        if tick % 37 == 0 {
            assert_eq!(finish(&mut playback).1, ticks[ticks.len() - 1].1, "{name} from {tick}");
        }
    }
}
