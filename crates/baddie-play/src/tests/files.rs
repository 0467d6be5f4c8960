use std::path::Path;
use std::sync::Arc;

use baddie_files::Scene;
use eframe::egui::{DroppedFile, ViewportCommand, ViewportEvent, ViewportId};

use super::*;
use crate::engine::Motion;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("it is read by its path".into())
    }
}

fn edited() -> Window {
    let mut window = Window::level(LEDGE);
    window.click("Edit");
    window.click("Ladder");
    window.drag_cells(&[[0, 2]]);
    window
}

#[test]
fn a_dropped_level_with_no_spawns_plays_at_once() {
    let mut window = Window::gallery();
    let path = window.write("bare.txt", "..........\n..........\n##########");
    window.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.wait_for("Caught by");
    assert_eq!(window.session().title, "bare.txt");
}

#[test]
fn a_broken_file_says_where_and_opens_once_it_is_mended() {
    let mut window = Window::gallery();
    window.open("a.toml", "rows = 'P.E'\nwrold = 'topdown'");
    assert!(window.shows("a.toml:2:1") && window.shows("`world`"));
    window.write("a.toml", "rows = 'P.E'\nworld = 'topdown' ");
    window.wait_for("Caught by");
    assert!(!window.shows("a.toml:2"));
}

#[test]
fn each_kind_of_file_reloads_and_a_broken_one_leaves_the_last_running() {
    let mut window = Window::gallery();
    let brain = include_str!("../../../../scenes/brains/wanderer.toml");
    let scene = "world = 'topdown'\nlevel = 'level.txt'\n[[enemy]]\nbrain = 'brain.toml'\n";
    window.write("level.txt", "E...#..\n....#.P");
    window.write("brain.toml", brain);
    window.open("scene.toml", scene);

    window.write("level.txt", "E...#..T\n....#.P.");
    window.run_steps(15);
    assert_eq!(window.tile([7, 0]), Tile::Tree);
    window.write("scene.toml", &format!("{scene}name = 'renamed'"));
    window.wait_for("renamed");
    window.press(Key::N);
    window.press(Key::N);
    window.write("brain.toml", &brain.replace("\"wander\"", "\"saunter\""));
    window.wait_for("state saunter");

    window.write("brain.toml", "[[[");
    window.wait_for("brain.toml:1");
    let now = window.frame().now;
    window.run_steps(2);
    assert!(
        window.frame().now > now && window.frame().motion == Motion::Live && window.shows("state saunter")
    );
    window.write("brain.toml", brain);
    window.wait_for("state wander");
    assert!(!window.shows("brain.toml:1"));
}

#[test]
fn saving_makes_a_new_scene_and_never_touches_the_level() {
    let mut window = edited();
    window.press_with(Modifiers::COMMAND, Key::S);
    window.name_file("level.txt");
    assert!(window.shows("no level is overwritten"));
    window.write("taken.toml", "# mine");
    window.name_file("taken");
    assert!(window.shows("Replace it?"));
    window.name_file("new");
    assert_eq!(Scene::read(window.path("new.toml")).unwrap().level.level.tile([0, 2]), Tile::Ladder);
    assert_eq!(
        ["level.txt", "taken.toml"].map(|name| fs::read_to_string(window.path(name)).unwrap()),
        [LEDGE, "# mine"]
    );
    assert!(!window.session().is_unsaved());
}

#[test]
fn a_built_in_scene_is_saved_with_its_brain_file() {
    let mut window = Window::exhibit("boss");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.name_file("mine");
    assert_eq!(
        Scene::read(window.path("mine.toml")).unwrap().linked_files,
        [window.path("brains/boss.toml")]
    );
}

#[test]
fn nothing_drops_edits_without_asking() {
    let mut window = edited();
    window.click("Gallery");
    window.click("Cancel");
    window.write("level.txt", HALL);
    window.wait_for("reloading would drop your edits");
    window.click("Reload");
    window.click("Cancel");

    let root = window.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap();
    root.events.push(ViewportEvent::Close);
    window.step();
    assert!(
        window.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    window.wait_for("Drop your edits?");
    window.click("Cancel");
    assert_eq!(window.tile([0, 2]), Tile::Ladder);

    window.click("Gallery");
    window.click("Save first…");
    window.name_file("kept");
    assert!(window.path("kept.toml").exists() && window.state().session.is_none());
}
