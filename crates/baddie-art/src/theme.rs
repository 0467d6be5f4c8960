//! Colours and pens. The bright hues are from Okabe and Ito's colour-blind-safe set, lightened for a
//! dark ground, and moves with similar hues also differ in their dashes.

use baddie::check::Kind;
use baddie::draw::{Layer, Shape};
use baddie::platformer::Move;
use baddie::{Hint, Team};

use super::drawing::{Colour, Pen};

/// Behind everything.
pub const PAPER: Colour = Colour(0x0e111b);
/// Open cells.
pub const SKY: Colour = Colour(0x192033);
/// The lines between cells.
pub const GRID: Colour = Colour(0x28324d);
/// Solid tiles.
pub const STONE: Colour = Colour(0x3a4666);
/// The bricks in solid tiles.
pub const BRICK: Colour = Colour(0x435174);
/// The edges of solid tiles.
pub const RIM: Colour = Colour(0x56668f);
/// The lit tops of solid tiles.
pub const LIT: Colour = Colour(0x94a7d4);
/// Platforms and ladders.
pub const WOOD: Colour = Colour(0xb8946a);
/// Their shaded parts.
pub const DARK_WOOD: Colour = Colour(0x7a6248);
/// Hazards.
pub const SPIKE: Colour = Colour(0xf29c9c);
/// Their shaded parts.
pub const SPIKE_SHADE: Colour = Colour(0xc2566a);
/// Water.
pub const WATER: Colour = Colour(0x1f6aa5);
/// Trees and grass.
pub const LEAF: Colour = Colour(0x1f8a6b);
/// Text and outlines.
pub const INK: Colour = Colour(0xf1f4fb);
/// Text that matters less.
pub const SOFT_INK: Colour = Colour(0x9aa6c4);
/// Enemies.
pub const ENEMY: Colour = Colour(0xff6f3c);
/// Players.
pub const PLAYER: Colour = Colour(0x6cc6ff);
/// A bright hue, for lines and teams.
pub const YELLOW: Colour = Colour(0xf0e442);
/// A bright hue, for lines and teams.
pub const PINK: Colour = Colour(0xe58fc4);
/// A bright hue, for lines and teams.
pub const AMBER: Colour = Colour(0xf0a81c);
/// A bright hue, for lines and teams.
pub const GREEN: Colour = Colour(0x2fd1a0);
/// A bright hue, for lines and teams.
pub const VIOLET: Colour = Colour(0x8f86e8);

/// Every colour, for the animation's palette.
pub const ALL: [Colour; 22] = [
    PAPER,
    SKY,
    GRID,
    STONE,
    BRICK,
    RIM,
    LIT,
    WOOD,
    DARK_WOOD,
    SPIKE,
    SPIKE_SHADE,
    WATER,
    LEAF,
    INK,
    SOFT_INK,
    ENEMY,
    PLAYER,
    YELLOW,
    PINK,
    AMBER,
    GREEN,
    VIOLET,
];

/// Widths are for tiles of this many pixels.
pub const NOMINAL_TILE: f32 = 28.0;
/// A player's trail.
pub const PLAYER_PEN: Pen = Pen::solid(PLAYER, 2.0).dashed(0.05, 3.0);
/// A ride on a moving part.
pub const RIDE_PEN: Pen = Pen::solid(VIOLET, 2.5);
/// A move that cannot be made.
pub const REFUSED_PEN: Pen = Pen::solid(ENEMY, 2.5).dashed(2.0, 2.2);
/// A good fit keeps the thin line inside the broad one.
pub const LOGGED_PEN: Pen = Pen::solid(WATER, 6.0);
/// The jump of a fitted body.
pub const FITTED_PEN: Pen = Pen::solid(YELLOW, 1.4);
/// The edge of a body's box.
pub const OUTLINE_PEN: Pen = Pen::solid(INK, 1.0);

/// The two built-in teams have their roles' colours, and the others take turns with the rest.
pub fn team_colour(team: Team) -> Colour {
    const OTHERS: [Colour; 6] = [GREEN, YELLOW, PINK, LIT, WOOD, SPIKE_SHADE];
    match team {
        Team::ENEMIES => ENEMY,
        Team::PLAYERS => PLAYER,
        _ => OTHERS[(team.index() - Team::BUILT_IN.len()) % OTHERS.len()],
    }
}

/// How one kind of move is drawn.
pub fn move_pen(motion: Move) -> Pen {
    let pen = |colour| Pen::solid(colour, 2.5);
    match motion {
        Move::Jump => pen(YELLOW),
        Move::AirJump => pen(PINK).dashed(5.0, 2.0),
        Move::Fall => pen(PLAYER).dashed(2.5, 2.0),
        Move::Drop => pen(AMBER).dashed(0.6, 1.8),
        Move::Climb => pen(GREEN).scaled(1.4),
        Move::WallJump => pen(GREEN).dashed(2.5, 1.6),
        Move::Dash => pen(ENEMY),
        _ => pen(INK).scaled(0.8),
    }
}

/// The moves that keep their own colours among links and in routes, since an arc alone does not show them.
pub const MARKED_MOVES: [Move; 2] = [Move::WallJump, Move::Dash];

/// The marked move that a shape shows, if it does.
pub fn marked_move(shape: &Shape) -> Option<Move> {
    let is_flight = matches!(shape.layer, Layer::Links | Layer::Route);
    MARKED_MOVES.into_iter().find(|motion| is_flight && motion.name() == shape.label)
}

/// The trail of a brain's state, by the order in which the states first appear.
pub fn state_pen(index: usize) -> Pen {
    let pen = |colour| Pen::solid(colour, 2.2);
    let pens = [
        pen(INK),
        pen(AMBER),
        pen(VIOLET),
        pen(GREEN).dashed(3.0, 2.0),
        pen(PINK).dashed(0.6, 1.8),
        pen(SPIKE).dashed(5.0, 2.0),
    ];
    pens[index % pens.len()]
}

/// A shape's pen, and its name in the key.
pub fn shape_style(shape: &Shape) -> (Pen, &'static str) {
    let pen = layer_pen(shape.layer);
    if let Some(motion) = marked_move(shape) {
        return (Pen { width: pen.width, ..move_pen(motion) }, motion.name());
    }
    match (shape.layer, Hint::from_name(shape.label)) {
        (Layer::Hints, Some(Hint::UpLeft | Hint::UpRight)) => (Pen { colour: YELLOW, ..pen }, "up hint"),
        (Layer::Hints, Some(Hint::JumpLeft | Hint::JumpRight)) => (Pen { colour: GREEN, ..pen }, "jump hint"),
        (Layer::Findings, _) => (finding_pen(shape.label), shape.label),
        (Layer::Hints, _) => (pen, "edge hint"),
        // A state is called `attack` too.
        (Layer::Attack, _) => (pen, "attack's reach"),
        (Layer::Fight, _) => match shape.label {
            "team" => (pen, "team badge"),
            "health" => (Pen::solid(GREEN, 2.4), "health left"),
            "stunned" => (Pen { colour: YELLOW, ..pen }, shape.label),
            "invulnerable" => (Pen { colour: PLAYER, ..pen }.dashed(2.0, 1.5), shape.label),
            "knock-back" => (Pen::solid(AMBER, 2.4), shape.label),
            label => (Pen { colour: SPIKE, ..pen }, label),
        },
        (layer, _) => (pen, layer.name()),
    }
}

/// The pen for the label of a finding's shape.
pub fn finding_pen(label: &str) -> Pen {
    match Kind::from_name(label) {
        Some(Kind::BadSpawn | Kind::BadPart) => Pen::solid(INK, 3.0),
        Some(Kind::CutOff) => Pen::solid(INK, 2.2).dashed(1.0, 2.0),
        Some(Kind::Safe) => Pen::solid(PLAYER, 2.0).dashed(3.0, 2.0),
        Some(Kind::Unreachable) => Pen::solid(SPIKE_SHADE, 2.0),
        Some(Kind::Trap) => Pen::solid(AMBER, 2.0).dashed(5.0, 2.0),
        Some(Kind::Tight) => Pen::solid(YELLOW, 2.0).dashed(0.05, 2.0),
        Some(Kind::Sticks) => Pen::solid(PINK, 3.0),
        Some(Kind::Circles) => Pen::solid(VIOLET, 1.6),
        Some(Kind::Dies) => Pen::solid(SPIKE, 2.0).dashed(3.0, 2.0),
        _ if label == "failed jump" => REFUSED_PEN,
        _ if label == "clear" => Pen::solid(GREEN, 2.5),
        _ => Pen::solid(SOFT_INK, 1.0).dashed(2.0, 3.0),
    }
}

/// How the shapes of a debug layer are drawn.
pub fn layer_pen(layer: Layer) -> Pen {
    match layer {
        Layer::Surfaces => Pen::solid(GREEN, 3.0),
        Layer::Links => Pen::solid(VIOLET, 1.1),
        Layer::Refused => Pen::solid(SPIKE_SHADE, 1.2).dashed(3.0, 3.0),
        Layer::Field => Pen::solid(LEAF, 1.1),
        Layer::Route => Pen::solid(PINK, 1.6),
        Layer::Target => Pen::solid(YELLOW, 1.5).dashed(2.0, 2.0),
        Layer::Bodies => OUTLINE_PEN,
        Layer::Sight => Pen::solid(YELLOW, 1.2),
        Layer::Memory => Pen::solid(PLAYER, 1.8).dashed(3.0, 2.0),
        Layer::Attack => Pen::solid(ENEMY, 2.2),
        Layer::Choices => Pen::solid(GREEN, 1.8),
        Layer::Hints => Pen::solid(PINK, 2.2),
        Layer::Rays => Pen::solid(SPIKE, 1.6).dashed(0.05, 2.2),
        Layer::Bumpers => Pen::solid(AMBER, 1.5).dashed(1.0, 2.0),
        Layer::Scan => Pen::solid(VIOLET, 1.6).dashed(5.0, 2.5),
        Layer::Corridors => Pen::solid(GREEN, 1.3).dashed(6.0, 3.0),
        Layer::Findings => Pen::solid(SPIKE, 2.0),
        Layer::Pack => Pen::solid(VIOLET, 1.8).dashed(4.0, 2.5),
        Layer::Escape => Pen::solid(PLAYER, 1.3),
        Layer::Fight => Pen::solid(INK, 1.5),
        _ => Pen::solid(SOFT_INK, 1.2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_moves_look_alike() {
        use Move::*;
        let pens = [Walk, Climb, Jump, AirJump, Fall, Drop, WallJump, Dash].map(move_pen);
        assert!((0..pens.len()).all(|index| !pens[..index].contains(&pens[index])));
    }

    #[test]
    fn no_two_layers_look_alike() {
        for (index, &layer) in Layer::ALL.iter().enumerate() {
            assert!(layer_pen(layer).colour != SOFT_INK, "{layer} has no pen of its own");
            assert!(Layer::ALL[..index].iter().all(|&other| layer_pen(other) != layer_pen(layer)), "{layer}");
        }
    }
}
