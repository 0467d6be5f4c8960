//! Brains only: the game keeps its own entities and physics, and baddie supplies the buttons.

use baddie::platformer::{Body, Hunter, Motor, Navigator};
use baddie::{Error, Footing, HunterState, Intent, Level, Observation, Situation, Tile};

const SIZE: [f32; 2] = [0.75, 0.875];
const RUN_SPEED: f32 = 7.0;
const GRAVITY: f32 = 50.0;
const JUMP_HEIGHT: f32 = 2.5;
const SECONDS_A_TICK: f32 = 1.0 / 60.0;

/// The game's own character controller, in floats.
struct Goblin {
    position: [f32; 2],
    velocity: [f32; 2],
    grounded: bool,
}

impl Goblin {
    fn step(&mut self, level: &Level, intent: Intent) {
        self.velocity = [intent.x * RUN_SPEED, (self.velocity[1] + GRAVITY * SECONDS_A_TICK).min(20.0)];
        if intent.jump && self.grounded {
            self.velocity[1] = GRAVITY * SECONDS_A_TICK / 2.0 - (2.0 * GRAVITY * JUMP_HEIGHT).sqrt();
        }
        self.grounded = false;
        for axis in [0, 1] {
            self.position[axis] += self.velocity[axis] * SECONDS_A_TICK;
            if self.is_in_a_wall(level) {
                let reach = SIZE[axis] / 2.0 * self.velocity[axis].signum();
                self.position[axis] = (self.position[axis] + reach).round() - reach;
                self.grounded = axis == 1 && reach > 0.0;
                self.velocity[axis] = 0.0;
            }
        }
    }

    fn is_in_a_wall(&self, level: &Level) -> bool {
        let ends = |axis: usize| {
            [-0.4999, 0.4999].map(|side| (self.position[axis] + side * SIZE[axis]).floor() as i32)
        };
        ends(0)
            .into_iter()
            .any(|column| ends(1).into_iter().any(|row| level.tile([column, row]) == Tile::Solid))
    }
}

fn main() -> Result<(), Error> {
    let level: Level = "
#....................#
#..............#######
#....................#
#.........###........#
#....................#
#####...##############"
        .parse()?;

    // Describe how the game's character moves. The navigator plans for it a little on each tick.
    let mut body = Body::default();
    (body.run_speed, body.gravity, body.jump_height) = (RUN_SPEED, GRAVITY, JUMP_HEIGHT);
    let mut navigator = Navigator::on_demand(&level, &Motor::new(&body, 60)?);

    let player = Observation::new([19.5, 1.0 - SIZE[1] / 2.0], SIZE);
    let mut goblin = Goblin { position: [1.5, 5.0 - SIZE[1] / 2.0], velocity: [0.0; 2], grounded: true };
    let mut hunter = Hunter::default();
    let caught = (1..=600).find(|_| {
        navigator.begin_tick();
        let footing = if goblin.grounded { Footing::Ground } else { Footing::Air };
        let me = Observation::new(goblin.position, SIZE).with_velocity(goblin.velocity).with_footing(footing);
        goblin.step(&level, hunter.pursue(Situation::new(&level, me), &mut navigator, player));
        hunter.state() == HunterState::Arrived
    });
    println!("caught on tick {}", caught.expect("the goblin gets there"));
    Ok(())
}
