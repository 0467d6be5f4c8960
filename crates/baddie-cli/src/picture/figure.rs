//! Bodies, drawn as little characters. Enemies have horns and a scowl, so colour is not the only cue.

use std::f32::consts::TAU;

use baddie::{Actor, Facing, Footing, Observation};

use super::drawing::{Drawing, Pen, Point};
use super::theme::{ENEMY, INK, OUTLINE_PEN, PAPER, PLAYER, SKY};
use super::view::View;

/// A figure is at least this many pixels tall, so that it can be found on a huge level.
const SMALLEST: f32 = 9.0;
/// The tiles covered by two steps.
const STRIDE: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Figure {
    pub body: Observation,
    pub facing: Facing,
    pub is_player: bool,
    pub is_dead: bool,
    /// It marks where someone began.
    pub is_faded: bool,
}

impl From<&Actor> for Figure {
    fn from(actor: &Actor) -> Self {
        let (is_player, is_dead) = (actor.is_player(), !actor.is_alive());
        Self { is_player, is_dead, ..Self::enemy(actor.observation(), actor.facing()) }
    }
}

impl Figure {
    pub fn enemy(body: Observation, facing: Facing) -> Self {
        Self { body, facing, is_player: false, is_dead: false, is_faded: false }
    }

    pub fn faded(self) -> Self {
        Self { is_faded: true, ..self }
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, view: &View) {
        let centre = view.pixel(self.body.position());
        if !view.shows(&[centre]) {
            return;
        }
        let size = Point::from(self.body.size());
        let scale = view.scale.max(SMALLEST / size[0].max(size[1]));
        let [width, height] = size.map(|length| length * scale);
        let (unit, forward) = (width.min(height), if self.facing == Facing::Left { -1.0 } else { 1.0 });
        // Features are placed from the top of the head, in units of the shorter side.
        let head = |x: f32, y: f32| [centre[0] + forward * x * unit, centre[1] - height / 2.0 + y * unit];
        let tint = |colour: super::drawing::Colour| colour.toward(SKY, if self.is_faded { 0.6 } else { 0.0 });
        let skin = tint(if self.is_player { PLAYER } else { ENEMY });

        for (side, lift) in [-1.0, 1.0].into_iter().zip(self.foot_lifts()) {
            let foot = [centre[0] + side * 0.24 * width, centre[1] + height / 2.0 - (0.13 + lift) * unit];
            drawing.rounded(foot, [0.36 * width, 0.26 * unit], 0.1 * unit, skin.toward(SKY, 0.2));
            if !self.is_player {
                let horn = [head(side * 0.12, 0.12), head(side * 0.5, -0.26), head(side * 0.46, 0.26)];
                drawing.polygon(horn, tint(INK));
            }
        }
        let roundness = if self.is_player { 0.48 } else { 0.28 };
        drawing.rounded(
            [centre[0], centre[1] - 0.08 * unit],
            [width, height - 0.16 * unit],
            roundness * unit,
            skin,
        );
        for x in [-0.1, 0.27] {
            if self.is_dead {
                for slant in [-0.1, 0.1] {
                    drawing.line(
                        [head(x - 0.1, 0.42 - slant), head(x + 0.1, 0.42 + slant)],
                        Pen::solid(PAPER, 0.07 * unit),
                    );
                }
            } else {
                drawing.disc(head(x, 0.42), 0.17 * unit, tint(INK));
                drawing.disc(head(x + 0.05, 0.44), 0.09 * unit, PAPER);
            }
        }
        if !self.is_player {
            drawing
                .line([head(-0.28, 0.2), head(0.09, 0.35), head(0.42, 0.2)], Pen::solid(PAPER, 0.09 * unit));
        }
    }

    pub(super) fn outline(&self, drawing: &mut Drawing, view: &View) {
        let (centre, size) = (self.body.position(), self.body.size());
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
        drawing.line(
            corners.map(|[x, y]| view.pixel([centre.x + x * size.x, centre.y + y * size.y])),
            OUTLINE_PEN,
        );
    }

    /// The feet take turns with the distance covered, so they need no clock.
    fn foot_lifts(&self) -> [f32; 2] {
        let (position, velocity) = (self.body.position(), self.body.velocity());
        if self.body.footing() == Footing::Air || (velocity.x == 0.0 && velocity.y == 0.0) {
            return [0.0; 2];
        }
        let swing = 0.14 * ((position.x + position.y) * TAU / STRIDE).sin();
        [swing.max(0.0), (-swing).max(0.0)]
    }
}
