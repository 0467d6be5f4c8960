//! Draws the terrain as agents see it, their reach, and what they are thinking.

use baddie_engine::Reach;
use baddie_engine::baddie::{Cell, Tile, World};
use godot::classes::{Engine, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::BaddieLevel;
use super::stage::Stage;
use crate::convert::{vector, vectors};

const GREEN: Color = Color::from_rgb(0.18, 0.82, 0.63);
const AMBER: Color = Color::from_rgb(0.94, 0.66, 0.11);
const RED: Color = Color::from_rgb(1.0, 0.3, 0.24);
const BLUE: Color = Color::from_rgb(0.42, 0.78, 1.0);
const YELLOW: Color = Color::from_rgb(0.94, 0.89, 0.26);
const VIOLET: Color = Color::from_rgb(0.56, 0.53, 0.91);

/// The engine's layers, in the order of the flags that follow `Terrain` in `debug_draw`.
const LAYERS: [(&str, Color); 8] = [
    ("route", YELLOW),
    ("target", RED),
    ("bodies", Color::WHITE),
    ("sight", AMBER),
    ("memory", VIOLET),
    ("attack", RED),
    ("links", GREEN),
    ("pack", BLUE),
];

impl BaddieLevel {
    pub(super) fn draw_all(&mut self) {
        let mut canvas = self.to_gd().upcast::<Node2D>();
        let is_editor = Engine::singleton().is_editor_hint();
        let Some(stage) = self.stage.as_mut().filter(|_| self.overlay.is_shown || !is_editor) else { return };
        // The node's own z index would be saved with the scene.
        RenderingServer::singleton().canvas_item_set_z_index(canvas.get_canvas_item(), 4000);
        let to_local = canvas.get_global_transform().affine_inverse();
        canvas.draw_set_transform_matrix(to_local);
        if is_editor || self.debug_draw & 1 != 0 {
            draw_terrain(&mut canvas, stage);
        }
        if is_editor {
            return self.overlay.reach.iter().for_each(|reach| draw_reach(&mut canvas, stage, reach));
        }
        for (_, (layer, colour)) in (1..).zip(LAYERS).filter(|(bit, _)| self.debug_draw >> bit & 1 != 0) {
            let lines = stage.game.lines(layer).unwrap_or_default();
            draw_lines(
                &mut canvas,
                lines.iter().flat_map(|line| [line.from, line.to].map(vector)).collect(),
                colour,
            );
        }
    }
}

fn draw_lines(canvas: &mut Gd<Node2D>, ends: PackedVector2Array, colour: Color) {
    if !ends.is_empty() {
        canvas.draw_multiline(&ends, colour);
    }
}

fn draw_terrain(canvas: &mut Gd<Node2D>, stage: &Stage) {
    let level = stage.game.sim().level();
    let units = stage.game.units();
    let mut ends = [BLUE, YELLOW, RED, AMBER].map(|colour| (colour, Vec::new()));
    for (cell, tile) in level.tiles() {
        let mut line = |pen: usize, from: [f32; 2], to: [f32; 2]| {
            let place = |[x, y]: [f32; 2]| {
                vector(units.point_to_pixels([cell.column as f32 + x, cell.row as f32 + y]))
            };
            ends[pen].1.extend([place(from), place(to)]);
        };
        match tile {
            Tile::Solid => {
                let sides = [
                    ([0, -1], [0., 0.], [1., 0.]),
                    ([0, 1], [0., 1.], [1., 1.]),
                    ([-1, 0], [0., 0.], [0., 1.]),
                    ([1, 0], [1., 0.], [1., 1.]),
                ];
                for ([across, down], from, to) in sides {
                    if !matches!(
                        level.tile(Cell::new(cell.column + across, cell.row + down)),
                        Tile::Solid | Tile::Floor(_)
                    ) {
                        line(0, from, to);
                    }
                }
            }
            Tile::Floor(floor) => line(0, [0., 1. - floor.left()], [1., 1. - floor.right()]),
            Tile::OneWay => line(1, [0., 0.], [1., 0.]),
            Tile::Ladder => line(1, [0.5, 0.], [0.5, 1.]),
            Tile::Hazard => {
                line(2, [0., 0.], [1., 1.]);
                line(2, [1., 0.], [0., 1.]);
            }
            _ if level.cost(cell) > 1 => line(3, [0., 1.], [1., 0.]),
            _ => {}
        }
    }
    ends.into_iter().for_each(|(colour, ends)| draw_lines(canvas, ends.into_iter().collect(), colour));
    for track in stage.tracks.iter().flatten() {
        let places = track
            .path
            .iter()
            .chain(track.path.first().filter(|_| track.is_loop))
            .map(|&it| Vector2::from_array(it));
        canvas.draw_polyline(&places.clone().collect(), VIOLET);
        for place in places {
            canvas
                .draw_rect_ex(Rect2::new(place - track.bounds.size / 2.0, track.bounds.size), VIOLET)
                .filled(false)
                .done();
        }
    }
    for &place in &stage.rounded {
        canvas.draw_circle_ex(place, stage.grid.tile.x * 0.6, AMBER).filled(false).done();
    }
}

/// Each kind of place has a shape of its own as well as a colour.
fn draw_reach(canvas: &mut Gd<Node2D>, stage: &Stage, reach: &Reach) {
    let tile = vector(stage.grid.tile);
    let is_side_on = stage.game.sim().world() == World::Platformer;
    for (places, colour, share) in
        [(&reach.reachable, GREEN, 1.0), (&reach.traps, AMBER, 0.7), (&reach.unreachable, RED, 0.4)]
    {
        let size = tile * Vector2::new(share, if is_side_on { 0.35 } else { share });
        let drop = if is_side_on { (tile.y - size.y) / 2.0 } else { 0.0 };
        let opacity = if is_side_on { 0.85 } else { 0.45 };
        for &place in places {
            canvas.draw_rect(
                Rect2::new(vector(place) + Vector2::new(0.0, drop) - size / 2.0, size),
                colour.with_alpha(opacity),
            );
        }
    }
    let font = ThemeDb::singleton().get_fallback_font();
    for (path, reason) in &reach.failed_jumps {
        canvas.draw_polyline_ex(&vectors(path), RED).width(tile.x / 12.0).done();
        let top = path.iter().copied().map(vector).min_by(|a, b| a.y.total_cmp(&b.y));
        if let Some((font, top)) = font.as_ref().zip(top) {
            let size = (tile.y * 0.6).max(8.0) as i32;
            canvas
                .draw_string_ex(font, top - Vector2::new(tile.x, tile.y / 4.0), *reason)
                .font_size(size)
                .modulate(RED)
                .done();
        }
    }
}
