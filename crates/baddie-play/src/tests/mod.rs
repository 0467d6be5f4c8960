//! The whole window, driven by keys and clicks.

mod brains;
mod choosing;
mod classics;
mod editing;
mod files;
mod playing;
mod rewinding;
mod saving;
mod watching;

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use baddie::{Cell, Tile, Vec2};
use baddie_files::SceneOptions;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::Playground;
use crate::engine::{Frame, Sprite};
use crate::session::Session;

/// A ledge that the default body cannot jump onto, with the player on it.
const LEDGE: &str = "\
............
..........P.
........####
........####
........####
.E......####
############
";
/// A long run to the player.
const HALL: &str = "\
........................................
.E....................................P.
########################################
";

struct Window {
    harness: Harness<'static, Playground>,
    folder: TempDir,
}

impl Deref for Window {
    type Target = Harness<'static, Playground>;

    fn deref(&self) -> &Self::Target {
        &self.harness
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.harness
    }
}

impl Window {
    fn new(size: [f32; 2], frames_a_second: f32) -> Self {
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / frames_a_second);
        let mut harness =
            builder.build_ui_state(|ui, app: &mut Playground| app.show(ui), Playground::default().patient());
        harness.run_steps(2);
        Self { harness, folder: TempDir::new().unwrap() }
    }

    /// Each frame is three ticks.
    fn gallery() -> Self {
        Self::new([1280.0, 1000.0], 20.0)
    }

    fn level(text: &str) -> Self {
        let mut window = Self::gallery();
        window.open("level.txt", text);
        window
    }

    fn exhibit(name: &str) -> Self {
        let mut window = Self::gallery();
        let index = window.state().gallery.iter().position(|exhibit| exhibit.name == name).unwrap();
        window.state_mut().leave(crate::app::Departure::Exhibit(index));
        window.run_steps(2);
        window
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn open(&mut self, name: &str, text: &str) {
        let path = self.write(name, text);
        self.state_mut().open_with(&path, SceneOptions::default(), None);
        self.run_steps(2);
    }

    fn session(&self) -> &Session {
        self.state().session.as_ref().unwrap_or_else(|| panic!("nothing is open: {:?}", self.state().error))
    }

    fn frame(&self) -> &Frame {
        self.session().frame.as_ref().unwrap()
    }

    fn actor(&self, name: &str) -> &Sprite {
        self.frame().roster.iter().find(|sprite| sprite.pick.name == name).unwrap()
    }

    fn places(&self) -> Vec<Vec2> {
        self.frame().roster.iter().map(|sprite| sprite.figure.body.position()).collect()
    }

    fn tile(&self, cell: [i32; 2]) -> Tile {
        self.frame().level.tile(cell)
    }

    fn point(&self, cell: impl Into<Cell>) -> Pos2 {
        self.session().camera.point(cell.into().centre())
    }

    fn shows(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }

    fn press(&mut self, key: Key) {
        self.key_press(key);
        self.step();
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.key_press_modifiers(modifiers, key);
        self.step();
        self.step();
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.key_down(key);
        self.run_steps(frames);
        self.key_up(key);
        self.step();
    }

    fn click(&mut self, label: &str) {
        self.get_by_label(label).click();
        self.run_steps(3);
    }

    /// With one point, it is a click.
    fn drag(&mut self, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.hover_at(points[0]);
        self.event(button(points[0], true));
        points[1..].iter().for_each(|&point| self.hover_at(point));
        self.event(button(points[points.len() - 1], false));
        self.run_steps(2);
    }

    fn drag_cells(&mut self, cells: &[[i32; 2]]) {
        self.drag(&Vec::from_iter(cells.iter().map(|&cell| self.point(cell))));
    }

    fn paint(&mut self, tile: &str, cells: &[[i32; 2]]) {
        self.click("Edit");
        self.click(tile);
        self.drag_cells(cells);
    }

    fn tune(&mut self, key: &str, value: f64) {
        self.click("Tune");
        self.get_by_label(&format!("Value of {key}")).set_value_accesskit(value);
        self.run_steps(3);
    }

    /// Types a name into the file dialog, and sends it.
    fn name_file(&mut self, name: &str) {
        self.run_steps(2);
        self.press_with(Modifiers::COMMAND, Key::A);
        self.event(Event::Text(self.path(name).to_str().unwrap().into()));
        self.press(Key::Enter);
        self.run_steps(3);
    }

    fn wait_for(&mut self, words: &str) {
        let appears = (0..300).any(|_| {
            self.step();
            self.shows(words)
        });
        assert!(appears, "{words:?} never appeared");
        // What floats is placed by its size on the frame before.
        self.run_steps(2);
    }
}
