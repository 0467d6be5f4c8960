//! The top-down world.

mod any_angle;
mod avoidance;
mod budget;
mod chasers;
mod combat;
mod crossing;
mod crowds;
mod doors;
mod edits;
mod flyers;
mod gazers;
mod ghosts;
mod guard;
mod hunter;
mod inertia;
mod motor;
mod parts;

use baddie::topdown::Body;
use baddie::{
    Actor, ActorId, Brain, Cell, Event, Facing, Intent, Level, Observation, ParamValue, Params, Placement,
    Sim, TextLevel, Tile, World, Wrap,
};

/// A text level in a simulation, with its player if it has one.
struct Room {
    sim: Sim,
    player: Option<ActorId>,
    spawns: Vec<Cell>,
    mirrored: bool,
    events: Vec<Event>,
}

impl Room {
    fn new(rows: &str) -> Self {
        Self::build(rows, Wrap::None, false)
    }

    fn both_ways(rows: &str) -> [Self; 2] {
        [false, true].map(|mirrored| Self::build(rows, Wrap::None, mirrored))
    }

    fn build(rows: &str, wrap: Wrap, mirrored: bool) -> Self {
        let flip = |row: &str| if mirrored { row.chars().rev().collect() } else { row.to_owned() };
        let mut text =
            TextLevel::parse(&rows.split_whitespace().map(flip).collect::<Vec<_>>().join("\n")).unwrap();
        text.level.set_wrap(wrap);
        let mut room = Self { spawns: text.enemies, mirrored, ..Self::of(text.level) };
        room.player =
            text.players.first().map(|&at| room.sim.add_player(Placement::new("player", at)).unwrap());
        room
    }

    fn of(level: Level) -> Self {
        let sim = Sim::new(World::Topdown, level);
        Self { sim, player: None, spawns: Vec::new(), mirrored: false, events: Vec::new() }
    }

    /// A cell of the level as it was written.
    fn cell(&self, column: i32, row: i32) -> Cell {
        Cell::new(if self.mirrored { self.sim.level().width() - 1 - column } else { column }, row)
    }

    /// A direction in the level as it was written.
    fn way(&self, way: Facing) -> Facing {
        match (way, self.mirrored) {
            (Facing::Left, true) => Facing::Right,
            (Facing::Right, true) => Facing::Left,
            _ => way,
        }
    }

    /// Puts an enemy on the first spawn that is left.
    fn spawn(&mut self, brain: Brain, facing: Facing, body: Body) -> ActorId {
        let at = self.spawns.remove(0);
        self.add(at, brain, facing, body)
    }

    fn add(&mut self, at: Cell, brain: Brain, facing: Facing, body: Body) -> ActorId {
        let placement = Placement::new("enemy", at).with_facing(self.way(facing)).with_body(body);
        self.sim.add_enemy(placement, brain).unwrap()
    }

    fn enemy(&mut self, name: &str) -> ActorId {
        self.spawn(brain(name, []), Facing::Right, Body::default())
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.events.extend_from_slice(self.sim.step());
        }
    }

    /// Steps until something holds, and returns the ticks that it took.
    #[track_caller]
    fn until(&mut self, most: u32, mut holds: impl FnMut(&Self) -> bool) -> u32 {
        let ticks = (1..=most).find(|_| {
            self.run(1);
            holds(self)
        });
        let Some(ticks) = ticks else { panic!("not within {most} ticks:\n{self}") };
        ticks
    }

    fn is_caught(&self) -> bool {
        self.sim.outcome() == Some(baddie::Outcome::Caught)
    }

    /// The player holds a direction, and then lets go.
    fn walk(&mut self, way: Facing, ticks: u32) {
        self.press(toward(self.way(way)));
        self.run(ticks);
        self.press(Intent::default());
    }

    fn press(&mut self, intent: Intent) {
        self.sim.set_intent(self.player.unwrap(), intent).unwrap();
    }

    fn put_player(&mut self, position: [f32; 2]) {
        self.sim.knock(self.player.unwrap(), position, [0.0; 2]).unwrap();
    }

    fn actor(&self, id: ActorId) -> &Actor {
        self.sim.actor(id).unwrap()
    }

    fn at(&self, id: ActorId) -> [f32; 2] {
        self.actor(id).observation().position().into()
    }

    fn player_at(&self) -> [f32; 2] {
        self.at(self.player.unwrap())
    }

    /// The next cells that an actor enters, as in `2,2 3,2`.
    fn cells(&mut self, id: ActorId, count: usize) -> String {
        let cells = (0..count).map(|_| {
            let from = self.actor(id).cell();
            self.until(600, |room| room.actor(id).cell() != from);
            let Cell { column, row } = self.actor(id).cell();
            self.cell(column, row).to_string()
        });
        cells.collect::<Vec<_>>().join(" ")
    }

    /// The states that an actor has changed to.
    fn states(&self, id: ActorId) -> String {
        let states = self.events.iter().filter_map(|event| match *event {
            Event::StateChanged { actor, to, .. } if actor == id => Some(to),
            _ => None,
        });
        states.collect::<Vec<_>>().join(" ")
    }

    fn count(&self, test: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| test(event)).count()
    }

    /// Checks the terrain table and the enemies' boxes in floating point.
    #[track_caller]
    fn assert_apart(&self) {
        let level = self.sim.level();
        for actor in self.sim.actors() {
            let [[left, right], [top, bottom]] = spans(&actor.observation());
            for (row, column) in (top.floor() as i32..=bottom.floor() as i32)
                .flat_map(|row| (left.floor() as i32..=right.floor() as i32).map(move |column| (row, column)))
            {
                let tile = level.wrapped([column, row]).map_or(Tile::Solid, |cell| level.tile(cell));
                let stops = matches!(tile, Tile::Solid | Tile::Block | Tile::Tree | Tile::Water)
                    || actor.team() != baddie::Team::PLAYERS && matches!(tile, Tile::Grass | Tile::Heart);
                assert!(!stops, "{:?} is in {tile:?} at {column},{row}:\n{self}", actor.id());
            }
        }
        let is_ghost = |actor: &Actor| actor.brain().is_some_and(|brain| brain.name() == "ghost");
        let enemies = self.sim.actors().filter(|actor| !actor.is_player());
        let enemies: Vec<_> =
            enemies.map(|actor| (spans(&actor.observation()), is_ghost(actor), actor.team())).collect();
        let sides = [level.width() as f32, level.height() as f32];
        for (index, (a, a_is_ghost, a_team)) in enemies.iter().enumerate() {
            for (b, b_is_ghost, _) in enemies[..index].iter().filter(|other| other.2 == *a_team) {
                let meets = |axis: usize| {
                    [0.0, -sides[axis], sides[axis]]
                        .iter()
                        .any(|by| a[axis][0] < b[axis][1] + by && b[axis][0] + by < a[axis][1])
                };
                assert!(
                    !(meets(0) && meets(1)) || *a_is_ghost && *b_is_ghost,
                    "{a:?} overlaps {b:?}:\n{self}"
                );
            }
        }
    }
}

impl std::fmt::Display for Room {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut rows: Vec<Vec<char>> =
            self.sim.level().to_string().lines().map(|row| row.chars().collect()).collect();
        for actor in self.sim.actors() {
            let Cell { column, row } = self.sim.level().wrapped(actor.cell()).unwrap();
            rows[row as usize][column as usize] = if actor.is_player() { 'P' } else { 'E' };
        }
        rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))?;
        self.sim
            .actors()
            .take(12)
            .try_for_each(|actor| writeln!(f, "{:?} {}", self.at(actor.id()), actor.state()))?;
        write!(f, "tick {}, wrap {}", self.sim.tick(), self.sim.level().wrap())
    }
}

/// A box's ends on each axis, a hair inside it.
fn spans(body: &Observation) -> [[f32; 2]; 2] {
    let centre = body.position();
    let size = body.size();
    [(centre.x, size.x), (centre.y, size.y)]
        .map(|(at, size)| [at - size / 2.0 + 1e-4, at + size / 2.0 - 1e-4])
}

fn brain<const N: usize>(name: &str, params: [(&str, ParamValue); N]) -> Brain {
    let mut brain = Brain::named(World::Topdown, name).unwrap();
    params.into_iter().for_each(|(key, value)| brain.set(key, value).unwrap());
    brain
}

fn body(change: impl FnOnce(&mut Body)) -> Body {
    let mut body = Body::default();
    change(&mut body);
    body
}

fn whole_steps() -> Body {
    body(|body| body.step = Some(1.0))
}

fn toward(way: Facing) -> Intent {
    match way {
        Facing::Left => Intent::new(-1.0, 0.0),
        Facing::Right => Intent::new(1.0, 0.0),
        Facing::Up => Intent::new(0.0, -1.0),
        _ => Intent::new(0.0, 1.0),
    }
}

fn random_body(rng: &mut baddie::Rng) -> Body {
    use baddie_testkit::rooms::pick;
    body(|body| {
        body.width = pick(rng, &[0.3, 0.9, 1.0, 1.0, 1.4, 2.0]);
        body.height = pick(rng, &[0.3, 0.9, 1.0, 1.0, body.width]);
        body.speed = pick(rng, &[1.3, 3.75, 3.75, 7.0, 23.0, 61.0, 200.0]);
        body.step = pick(rng, &[None, None, Some(0.0), Some(0.25), Some(1.0 / 3.0), Some(0.5), Some(1.0)]);
    })
}

/// Gives it an acceleration, a turning rate or both.
fn with_inertia(rng: &mut baddie::Rng, mut body: Body) -> Body {
    use baddie_testkit::rooms::pick;
    body.acceleration = pick(rng, &[None, Some(6.0), Some(15.0), Some(60.0)]);
    body.turn_rate =
        pick(rng, &[Some(180.0), Some(720.0), None, None]).or(body.acceleration.is_none().then_some(360.0));
    body
}

fn any_angle(name: &str) -> Brain {
    brain(name, [("any_angle", ParamValue::Switch(true))])
}

/// How many random cases to try. `BADDIE_CASES` multiplies it, for a longer search.
fn cases(usual: u64) -> u64 {
    usual * std::env::var("BADDIE_CASES").map_or(1, |times| times.parse().unwrap())
}
