//! Bodies, drawn as little characters. Enemies have horns and a scowl, so colour is not the only cue.

use std::f32::consts::TAU;

use baddie::{Actor, Brain, Cell, Facing, Footing, Observation, Team, World};

use super::drawing::{Colour, Drawing, Pen, Point};
use super::ship;
use super::theme::{ENEMY, GREEN, INK, OUTLINE_PEN, PAPER, PLAYER, RIM, SKY, VIOLET, YELLOW, team_colour};
use super::view::View;

/// A figure is at least this many pixels tall, so that it can be found on a huge level.
const SMALLEST: f32 = 9.0;
/// The tiles covered by two steps.
const STRIDE: f32 = 1.5;

/// What a figure's face shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    /// Its eyes are open.
    Awake,
    /// It waits for something to wake it.
    Asleep,
    /// It is running away.
    Afraid,
    /// It can press nothing.
    Stunned,
    /// It has died.
    Dead,
}

impl Mood {
    fn of(actor: &Actor) -> Self {
        match actor.state() {
            _ if !actor.is_alive() => Self::Dead,
            _ if actor.is_stunned() => Self::Stunned,
            "eaten" => Self::Dead,
            "sleeping" | "waiting" => Self::Asleep,
            "frightened" | "flee" => Self::Afraid,
            _ => Self::Awake,
        }
    }
}

/// All that is needed to draw one body.
#[derive(Clone, Copy)]
pub struct Figure {
    /// Its box, motion and facing.
    pub body: Observation,
    /// Whether enemies chase it.
    pub is_player: bool,
    /// Whether it is drawn as a ship.
    pub is_ship: bool,
    /// Whether it is drawn as a ghost.
    pub is_ghost: bool,
    /// What its face shows.
    pub mood: Mood,
    /// Unless it is on its role's.
    pub team: Option<Team>,
    /// Whether blows pass it by.
    pub is_invulnerable: bool,
    /// It marks where someone began.
    pub is_faded: bool,
    /// It is in a link.
    pub is_hidden: bool,
}

impl From<&Actor> for Figure {
    fn from(actor: &Actor) -> Self {
        let usual = if actor.is_player() { Team::PLAYERS } else { Team::ENEMIES };
        Self {
            team: Some(actor.team()).filter(|&team| team != usual),
            is_invulnerable: actor.is_invulnerable(),
            is_player: actor.is_player(),
            is_ship: actor.world() == World::Flight,
            is_ghost: matches!(actor.brain(), Some(Brain::Ghost(_))),
            mood: Mood::of(actor),
            is_hidden: actor.transit().is_some(),
            ..Self::enemy(actor.observation())
        }
    }
}

impl Figure {
    /// A plain enemy with this body.
    pub fn enemy(body: Observation) -> Self {
        Self {
            body,
            is_player: false,
            is_ship: false,
            is_ghost: false,
            mood: Mood::Awake,
            team: None,
            is_invulnerable: false,
            is_faded: false,
            is_hidden: false,
        }
    }

    /// The colour of its body.
    pub fn colour(&self) -> Colour {
        self.team.map_or(if self.is_player { PLAYER } else { ENEMY }, team_colour)
    }

    /// A body of this size as a scene would place it.
    pub fn placed(world: World, at: Cell, [width, height]: Point) -> Self {
        let left = at.column as f32;
        let top = at.row as f32;
        let centre = match world {
            World::Platformer => [left + 0.5, top + 1.0 - height / 2.0],
            _ => [left + width.ceil() / 2.0, top + height.ceil() / 2.0],
        };
        Self { is_ship: world == World::Flight, ..Self::enemy(Observation::new(centre, [width, height])) }
    }

    /// The same, paler.
    pub fn faded(self) -> Self {
        Self { is_faded: true, ..self }
    }

    /// The same, moved by so many tiles.
    pub fn shifted(self, [x, y]: Point) -> Self {
        let old = self.body;
        let centre = self.body.position();
        if [x, y] == [0.0; 2] {
            return self;
        }
        let body = Observation::new([centre.x + x, centre.y + y], old.size());
        Self { body: body.with_facing(old.facing()).with_velocity(old.velocity()), ..self }
    }

    /// Adds its shapes.
    pub fn draw(&self, drawing: &mut Drawing, view: &View) {
        if self.is_hidden {
            return;
        }
        let centre = view.pixel(self.body.position());
        if !view.shows(&[centre]) {
            return;
        }
        let size = Point::from(self.body.size());
        let scale = view.scale.max(SMALLEST / size[0].max(size[1]));
        let [width, height] = size.map(|length| length * scale);
        if self.is_invulnerable && !self.is_faded {
            let radius = 0.8 * width.max(height);
            let turn = |step: u8| f32::from(step) * TAU / 20.0;
            let ring = (0..=20)
                .map(|step| [centre[0] + radius * turn(step).cos(), centre[1] + radius * turn(step).sin()]);
            drawing.line(Vec::from_iter(ring), Pen::solid(INK, (0.06 * radius).max(1.0)));
        }
        if self.is_ship {
            return ship::draw(drawing, self, centre, [width, height]);
        }
        let unit = width.min(height);
        let forward = if self.body.facing() == Facing::Left { -1.0 } else { 1.0 };
        // Where the middle of the face is, and where the pupils are in the eyes.
        let ([face_x, face_y], [gaze_x, gaze_y]) = match self.body.facing() {
            Facing::Up => ([0.0, 0.24], [0.0, -0.07]),
            Facing::Down => ([0.0, 0.55], [0.0, 0.07]),
            _ => ([0.085, 0.42], [0.05, 0.02]),
        };
        // Features are placed from the top of the head, in units of the shorter side.
        let head = |x: f32, y: f32| [centre[0] + forward * x * unit, centre[1] - height / 2.0 + y * unit];
        let tint = |colour: Colour| colour.toward(SKY, if self.is_faded { 0.6 } else { 0.0 });
        let skin = tint(match self.mood {
            _ if self.is_player || self.team.is_some() => self.colour(),
            Mood::Afraid => VIOLET,
            Mood::Dead if self.is_ghost => RIM,
            _ => ENEMY,
        });

        if self.is_ghost {
            let at = |x: f32, y: f32| [centre[0] + x * width, centre[1] + y * height];
            let hem = (0..=6_u8)
                .map(|fold| at(0.5 - f32::from(fold) / 6.0, if fold % 2 == 0 { 0.5 } else { 0.34 }));
            drawing.polygon(Vec::from_iter([at(-0.5, -0.1), at(0.5, -0.1)].into_iter().chain(hem)), skin);
        }
        for (side, lift) in [-1.0, 1.0].into_iter().zip(self.foot_lifts()).filter(|_| !self.is_ghost) {
            let foot = [centre[0] + side * 0.24 * width, centre[1] + height / 2.0 - (0.13 + lift) * unit];
            drawing.rounded(foot, [0.36 * width, 0.26 * unit], 0.1 * unit, skin.toward(SKY, 0.2));
            if !self.is_player {
                let horn = [head(side * 0.12, 0.12), head(side * 0.5, -0.26), head(side * 0.46, 0.26)];
                drawing.polygon(horn, tint(INK));
            }
        }
        let roundness = if self.is_player || self.is_ghost { 0.48 } else { 0.28 };
        drawing.rounded(
            [centre[0], centre[1] - 0.08 * unit],
            [width, height - 0.16 * unit],
            roundness * unit,
            skin,
        );
        let face = |x: f32, y: f32| head(face_x + x, face_y + y);
        for x in [-0.185, 0.185] {
            if self.mood == Mood::Asleep {
                drawing.line(
                    [face(x - 0.11, 0.0), face(x, 0.07), face(x + 0.11, 0.0)],
                    Pen::solid(PAPER, 0.07 * unit),
                );
            } else if self.mood == Mood::Stunned {
                drawing.line([face(x - 0.11, 0.0), face(x + 0.11, 0.0)], Pen::solid(PAPER, 0.07 * unit));
                drawing.disc(head(1.3 * x, -0.3 - 0.3 * x), 0.09 * unit, tint(YELLOW));
            } else if self.mood == Mood::Dead {
                for slant in [-0.1, 0.1] {
                    drawing
                        .line([face(x - 0.1, -slant), face(x + 0.1, slant)], Pen::solid(PAPER, 0.07 * unit));
                }
            } else {
                drawing.disc(face(x, 0.0), 0.17 * unit, tint(INK));
                drawing.disc(face(x + gaze_x, gaze_y), 0.09 * unit, PAPER);
            }
        }
        // From behind, the brow is out of sight.
        if !self.is_player && self.mood == Mood::Awake && self.body.facing() != Facing::Up {
            let brow = [face(-0.365, -0.22), face(0.005, -0.07), face(0.335, -0.22)];
            drawing.line(brow, Pen::solid(PAPER, 0.09 * unit));
        }
        let health = self.body.health_share();
        if health < 1.0 && !self.is_faded {
            let [left, top] = [centre[0] - width / 2.0, centre[1] + height / 2.0 - 0.14 * unit];
            let bottom = top + (0.14 * unit).max(2.0);
            drawing.block([left - 1.0, top - 1.0], [left + width + 1.0, bottom + 1.0], PAPER);
            if health > 0.0 {
                drawing.block([left, top], [left + health * width, bottom], GREEN);
            }
        }
    }

    /// Adds only the edge of its box.
    pub fn outline(&self, drawing: &mut Drawing, view: &View) {
        let centre = self.body.position();
        let size = self.body.size();
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
        drawing.line(
            corners.map(|[x, y]| view.pixel([centre.x + x * size.x, centre.y + y * size.y])),
            OUTLINE_PEN,
        );
    }

    /// The feet take turns with the distance covered, so they need no clock.
    fn foot_lifts(&self) -> [f32; 2] {
        let position = self.body.position();
        let velocity = self.body.velocity();
        if self.body.footing() == Footing::Air || (velocity.x == 0.0 && velocity.y == 0.0) {
            return [0.0; 2];
        }
        let swing = 0.14 * ((position.x + position.y) * TAU / STRIDE).sin();
        [swing.max(0.0), (-swing).max(0.0)]
    }
}
