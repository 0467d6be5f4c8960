//! A trip as text and as a GIF.

use baddie::{Cell, Level, Tile, Vec2};
use baddie_art::theme;
use baddie_testkit::games::arcade::{Frame, Game, Run};

use crate::Failure;

/// Pixels a tile.
const SCALE: i32 = 12;
/// The most tiles in view. The view follows the body.
const VIEW: [i32; 2] = [48, 28];
const FRAMES_A_SECOND: u32 = 10;

/// Indices into the palette.
#[derive(Clone, Copy)]
enum Ink {
    Sky,
    Stone,
    Wood,
    Spike,
    Goal,
    Path,
    Body,
}

/// A line for each tick.
pub fn trace(run: &Run) -> String {
    let line = |(tick, Frame { intent, state, motion }): (usize, &Frame)| {
        let buttons = [(intent.jump, 'J'), (intent.drop, 'V'), (intent.dash, 'D')];
        let buttons = String::from_iter(buttons.map(|(held, letter)| if held { letter } else { '.' }));
        let at = motion.position;
        let speed = motion.velocity;
        format!(
            "{tick:5} {:2} {buttons} at {:8.3} {:8.3} speed {:7.2} {:7.2} {:?} {state}\n",
            intent.x, at.x, at.y, speed.x, speed.y, motion.footing
        )
    };
    let lines = String::from_iter(run.frames.iter().enumerate().map(line));
    format!("{:?}\n{lines}{:?}\n", run.trip, run.ending)
}

/// The body and its path so far, over the level as the hunter is shown it.
pub fn gif(level: &Level, game: &Game, run: &Run) -> Result<Vec<u8>, Failure> {
    let colours =
        [theme::SKY, theme::RIM, theme::WOOD, theme::SPIKE, theme::GREEN, theme::YELLOW, theme::ENEMY];
    let palette = colours.map(|colour| colour.channels());
    let width = SCALE * level.width().min(VIEW[0]);
    let height = SCALE * level.height().min(VIEW[1]);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, palette.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let pixel = |tiles: f32| (tiles * SCALE as f32).round() as i32;
    let stride = (game.tick_rate() / FRAMES_A_SECOND) as usize;
    // Counted from the end, so that the last tick is shown.
    for tick in ((run.frames.len() - 1) % stride..run.frames.len()).step_by(stride) {
        let body = run.frames[tick].motion.position;
        let left = (pixel(body.x) - width / 2).clamp(0, SCALE * level.width() - width);
        let top = (pixel(body.y) - height / 2).clamp(0, SCALE * level.height() - height);
        let ink = |index| terrain(level, run.trip.goal, left + index % width, top + index / width) as u8;
        let mut pixels = Vec::from_iter((0..width * height).map(ink));
        let mut fill = |centre: Vec2, size: Vec2, ink: Ink| {
            let span = |at: f32, length: f32, from: i32, limit: i32| {
                (pixel(at - length / 2.0) - from).max(0)..(pixel(at + length / 2.0) - from).min(limit)
            };
            for y in span(centre.y, size.y, top, height) {
                span(centre.x, size.x, left, width)
                    .for_each(|x| pixels[(y * width + x) as usize] = ink as u8);
            }
        };
        let dot = Vec2::new(0.15, 0.15);
        run.frames[..tick].iter().for_each(|frame| fill(frame.motion.position, dot, Ink::Path));
        fill(body, game.size(), Ink::Body);
        let mut frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
        frame.delay = (100 / FRAMES_A_SECOND) as u16;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

fn terrain(level: &Level, goal: Cell, x: i32, y: i32) -> Ink {
    let cell = Cell::new(x / SCALE, y / SCALE);
    let [across, down] = [x, y].map(|at| ((at % SCALE) as f32 + 0.5) / SCALE as f32);
    match level.tile(cell) {
        tile if tile.fills_cell() => Ink::Stone,
        Tile::Floor(floor) if 1.0 - down < floor.left() + (floor.right() - floor.left()) * across => {
            Ink::Stone
        }
        Tile::Hazard => Ink::Spike,
        _ if down < 0.25 && level.has(cell, baddie::Flag::OneWay) => Ink::Wood,
        _ if cell == goal => Ink::Goal,
        _ => Ink::Sky,
    }
}
