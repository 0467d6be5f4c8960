//! The levels, the body and the chase that the platformer is timed with.

use baddie::platformer::{Body, Hunter, Motor, Navigator};
use baddie::{ActorId, Cell, Intent, Level, Placement, Rng, Sim, Situation, Tile, World};
use baddie_testkit::{bodies, levels};

use crate::corpus::Sample;
use crate::{Failure, timing};

const ROWS: i32 = 14;

/// The default body, with a jump that clears a side-scroller's four-tile walls. Without one it is
/// stopped a quarter of the way along, and neither a search nor a chase would cover the level.
pub fn body() -> Body {
    bodies::body(|body| body.jump_height = 4.25)
}

/// A body with inertia, a variable jump and a double jump.
pub fn modern(jump_height: f32) -> Body {
    let mut body = bodies::modern();
    body.jump_height = jump_height;
    body
}

/// Mario 1-1 and `true`, or else a level like it and `false`.
pub fn first_course(real: &[Sample]) -> (Level, bool) {
    let mario = real.iter().find(|sample| sample.name.ends_with("mario-1-1.txt"));
    mario.map_or_else(|| (courses(real).swap_remove(0), false), |mario| (mario.level.clone(), true))
}

/// The lowest ground at the left end of a level, and at the right.
pub fn ends(level: &Level) -> Result<[Cell; 2], Failure> {
    let starts = levels::starts(level, &bodies::motor(&body()));
    let end = |way: i32| starts.iter().copied().max_by_key(|cell| (way * cell.column, cell.row));
    Ok(end(-1).zip(end(1)).ok_or("a level has no ground")?.into())
}

/// The seconds of one motor step: the mean over a hunter's presses from end to end of a level.
/// Times in this unit change little from machine to machine.
pub fn step_time(level: &Level) -> Result<f64, Failure> {
    let [start, goal] = ends(level)?;
    let motor = bodies::motor(&body());
    let mut navigator = Navigator::new(level, &motor);
    let mut hunter = Hunter::default();
    let first = motor.place(level, start)?;
    let mut body = first;
    let mut intents = Vec::new();
    while (motor.observe(&body).position().x - goal.centre().x).abs() > 1.0 {
        let intent = hunter.pursue(Situation::new(level, motor.observe(&body)), &mut navigator, goal);
        intents.push(intent);
        if motor.step(level, &mut body, intent).is_some() || intents.len() > 60 * level.width() as usize {
            return Err("the hunter whose presses are timed did not cross the level".into());
        }
    }
    let replay = || {
        let mut body = first;
        intents.iter().for_each(|&intent| _ = std::hint::black_box(motor.step(level, &mut body, intent)));
        body
    };
    Ok(timing::least(replay) / intents.len() as f64)
}

/// A shaft 20 wide, with a ledge on every third row from the fourth. They zigzag from side to side.
pub fn shaft(height: i32) -> Result<Level, Failure> {
    let mut level = Level::new(20, height)?;
    (0..20).try_for_each(|column| level.set([column, height - 1], Tile::Solid))?;
    for (row, left) in (3..height - 1).step_by(3).zip([8, 14, 8, 2].into_iter().cycle()) {
        (left..left + 4).try_for_each(|column| level.set([column, row], Tile::Solid))?;
    }
    Ok(level)
}

/// The real levels of 14 rows, which are Mario's, or else three generated ones like them.
pub fn courses(real: &[Sample]) -> Vec<Level> {
    let courses = real.iter().map(|sample| &sample.level).filter(|level| level.height() == ROWS);
    let courses = Vec::from_iter(courses.cloned());
    if courses.is_empty() { (1..=3).filter_map(|seed| course(seed).ok()).collect() } else { courses }
}

/// Flat ground with pits, walls, stairs and rows of bricks.
fn course(seed: u64) -> Result<Level, baddie::Error> {
    let mut level = Level::new(200, ROWS)?;
    let mut rng = Rng::new(seed);
    let mut left = 6;
    (0..level.width()).try_for_each(|column| level.set([column, ROWS - 1], Tile::Solid))?;
    while left < level.width() - 10 {
        let kind = rng.below(5);
        let size = 2 + rng.below(3) as i32;
        for step in 0..if kind == 1 { 2 } else { size } {
            let (rows, tile) = match kind {
                0 => (ROWS - 1..ROWS, Tile::Empty),
                1 => (ROWS - 1 - size..ROWS, Tile::Solid),
                2 => (ROWS - 2 - step..ROWS, Tile::Solid),
                _ => (ROWS - 5..ROWS - 4, Tile::Solid),
            };
            rows.into_iter().try_for_each(|row| level.set([left + step, row], tile))?;
        }
        left += size + 3 + rng.below(6) as i32;
    }
    Ok(level)
}

/// A level repeated to this width.
pub fn repeated(pattern: &Level, width: i32) -> Result<Level, Failure> {
    let mut level = Level::new(width, pattern.height())?;
    for (column, row) in (0..pattern.height()).flat_map(|row| (0..width).map(move |column| (column, row))) {
        level.set([column, row], pattern.tile([column % pattern.width(), row]))?;
    }
    Ok(level)
}

/// Hunters scattered over a level, and players who never stop running and jumping across it.
pub struct Chase {
    pub level: Level,
    pub motor: Motor,
    pub hunters: Vec<Cell>,
    /// Where each starts, and what it presses on every tick.
    pub players: Vec<(Cell, Vec<Intent>)>,
}

impl Chase {
    /// The players of one seed run the same way, however many hunters there are.
    pub fn new(
        level: &Level,
        hunters: usize,
        players: usize,
        ticks: usize,
        seed: u64,
    ) -> Result<Self, Failure> {
        let motor = bodies::motor(&body());
        let mut rng = Rng::new(seed);
        let starts = levels::starts(level, &motor);
        let mut navigator = Navigator::new(level, &motor);
        let mut anywhere = || starts[rng.below(starts.len() as u32) as usize];
        let mut run = || -> Result<_, Failure> {
            let start = anywhere();
            let mut goal = anywhere();
            let mut runner = Hunter::default();
            let mut body = motor.place(level, start)?;
            let intents = (0..ticks).map(|_| {
                let intent = runner.pursue(Situation::new(level, motor.observe(&body)), &mut navigator, goal);
                motor.step(level, &mut body, intent);
                goal = if runner.current_move().is_none() { anywhere() } else { goal };
                intent
            });
            Ok((start, intents.collect()))
        };
        let players = (0..players).map(|_| run()).collect::<Result<_, _>>()?;
        let hunters = (0..hunters).map(|_| anywhere()).collect();
        Ok(Self { level: level.clone(), motor, hunters, players })
    }

    /// A simulation of it. The players are its first actors.
    pub fn sim(&self) -> Result<Sim, Failure> {
        let mut sim = Sim::new(World::Platformer, self.level.clone());
        let at = |cell: Cell| Placement::new("", cell).with_body(body());
        self.players.iter().try_for_each(|player| sim.add_player(at(player.0)).map(drop))?;
        self.hunters.iter().try_for_each(|&cell| sim.add_enemy(at(cell), Hunter::default()).map(drop))?;
        Ok(sim)
    }

    /// Has the players press what they do on the simulation's next tick.
    pub fn press(&self, sim: &mut Sim) -> Result<(), Failure> {
        let tick = sim.tick() as usize;
        Ok((0..)
            .zip(&self.players)
            .try_for_each(|(id, player)| sim.set_intent(ActorId::from(id), player.1[tick]))?)
    }
}
