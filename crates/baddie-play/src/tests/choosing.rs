use baddie::World;
use baddie_files::{Legend, ReadOptions, Scene, read_level};

use super::*;

const FULL: &str = include_str!("levels/one-full-layer.tmx");
const WALLS: &str = include_str!("levels/wall-size-in-fields.ldtk");
const GUESS: &str = "only a guess";

impl Window {
    fn asked(name: &str, text: &str) -> Self {
        let mut window = Self::gallery();
        window.open(name, text);
        window.wait_for(GUESS);
        window
    }

    fn rows(&self) -> String {
        self.frame().level.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn mark(&mut self, meaning: &str, cell: [i32; 2]) {
        self.click(meaning);
        self.drag_cells(&[cell]);
        self.run_steps(2);
    }

    fn accept_name(&mut self) {
        self.run_steps(2);
        self.press(Key::Enter);
        self.run_steps(3);
    }

    /// As a game would read it, with no question.
    fn read_with(&self, level: &str, legend: &str) -> baddie_files::LevelFile {
        let mut options = ReadOptions::default();
        options.legend = Some(Legend::read(self.path(legend)).unwrap());
        read_level(self.path(level), None, &options).unwrap()
    }
}

#[test]
fn tiles_are_chosen_by_clicking_and_played_and_saved_as_a_legend() {
    let mut window = Window::asked("room.tmx", FULL);
    assert_eq!(window.rows(), "###### #....# #..### ######");
    window.mark("empty", [3, 2]);
    window.mark("ladder", [4, 2]);
    window.click("platformer");
    assert_eq!(window.rows(), "###### #....# #...H# ######");
    assert!(!window.shows(GUESS) && window.session().is_unsaved());
    window.wait_for("Caught by");

    window.press_with(Modifiers::COMMAND, Key::L);
    window.accept_name();
    let read = window.read_with("room.tmx", "room-legend.toml");
    assert!(read.level == *window.frame().level && read.world == World::Platformer);
    assert!(!window.session().is_unsaved() && window.read("room.tmx") == FULL);

    // The legend is followed from now on.
    window.write("room-legend.toml", &window.read("room-legend.toml").replace("ladder", "one_way"));
    window.run_steps(15);
    assert_eq!(window.tile([4, 2]), Tile::OneWay);
}

#[test]
fn each_reading_can_be_tried_and_undone() {
    for (name, text) in [("room.tmx", FULL), ("room.ldtk", WALLS)] {
        let mut window = Window::asked(name, text);
        let guess = window.rows();
        let candidates = window.state().chooser().unwrap().question.clone().unwrap().candidates;
        assert!(candidates.len() > 1);
        for candidate in &candidates {
            window.click(&candidate.summary);
            window.write("wanted.toml", &candidate.lines.join("\n"));
            assert!(
                window.read_with(name, "wanted.toml").level == *window.frame().level && !window.shows(GUESS)
            );
        }
        candidates.iter().for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
        window.wait_for(GUESS);
        assert!(window.rows() == guess && !window.session().is_unsaved());
    }
}

#[test]
fn a_layer_is_chosen_in_the_list_and_a_tile_behind_another_by_opening_its_layer() {
    let mut window = Window::asked("room.ldtk", WALLS);
    window.click("empty");
    window.click("Drawing");
    window.click("solid");
    window.drag_cells(&[[3, 0]]);
    window.run_steps(2);
    assert_eq!(window.rows(), "...#.... ........ ........ #....... ........");
    window.click("Open Drawing");
    window.mark("solid", [3, 0]);
    assert_eq!(window.rows(), "######## #....... #....... #....... #.......");
}

#[test]
fn a_scene_that_asks_is_saved_with_its_legend_and_the_users_own_is_left_alone() {
    let mut window = Window::gallery();
    let mine = "# mine\nworld = 'topdown'\n";
    window.write("room.tmx", FULL);
    window.write("mine.toml", mine);
    window.open("scene.toml", "level = 'room.tmx'\nlegend = 'mine.toml' # for now\n");
    window.wait_for(GUESS);
    window.mark("water", [3, 2]);
    window.click("Gallery");
    window.click("Save first…");
    for taken in ["mine", "scene"] {
        window.name_file(taken);
        assert!(window.shows("choose another name"));
    }
    window.name_file("better");
    assert!(window.state().session.is_none() && window.read("mine.toml") == mine);
    assert_eq!(window.read("scene.toml"), "level = 'room.tmx'\nlegend = \"better.toml\" # for now\n");
    let level = Scene::read(window.path("scene.toml")).unwrap().level;
    assert_eq!((level.world, level.level.tile([3, 2])), (World::Topdown, Tile::Water));
}

#[test]
fn choices_outlast_a_reload_and_a_legend_is_saved_again_only_while_it_is_ours() {
    let mut window = Window::asked("room.tmx", FULL);
    window.mark("hazard", [3, 2]);
    window.write("room.tmx", &FULL.replace("3,5,5,5,5,3", "3,6,5,5,5,3 "));
    window.wait_for("Reloaded");
    assert_eq!(window.tile([1, 1]), Tile::Hazard);

    window.press_with(Modifiers::COMMAND, Key::S);
    window.accept_name();
    window.mark("ladder", [3, 2]);
    window.press_with(Modifiers::COMMAND, Key::L);
    window.accept_name();
    window.click("Replace");
    assert_eq!(window.read_with("room.tmx", "room-legend.toml").level.tile([1, 1]), Tile::Ladder);

    window.write("room-legend.toml", &(window.read("room-legend.toml") + "# mine now"));
    window.press_with(Modifiers::COMMAND, Key::L);
    window.name_file("room-legend");
    assert!(window.shows("choose another name"));
}
