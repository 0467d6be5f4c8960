//! Who is in a random scene. A new brain or option is one more arm in `enemy`.

use baddie::{AnyBody, Brain, Cell, Facing, ParamValue, Params, Rng, World, platformer, topdown};

use super::layouts::{self, between};
use super::scene::RIVALS;
use super::{Enemy, Part, Player, Scene, players};
use crate::bodies::{self, body};
use crate::levels::starts;
use crate::rooms::{open_cells, pick};

impl Scene {
    /// The scene of this number. The even ones are platformers, and the odd ones are top-down.
    pub fn random(number: u64) -> Self {
        let mut rng = Rng::new(number);
        let world = if number.is_multiple_of(2) { World::Platformer } else { World::Topdown };
        loop {
            let (level, doorways) = layouts::random(&mut rng, world);
            let mut scene = Self { seed: number as u32, ..Self::new(world, level) };
            scene.doors = layouts::doors(&mut rng, doorways, scene.ticks);
            if scene.cast(&mut rng).is_some() {
                players::script(&mut scene, &mut rng);
                return scene;
            }
        }
    }

    /// `None` if the level has too little room.
    fn cast(&mut self, rng: &mut Rng) -> Option<()> {
        for _ in 0..pick(rng, &[1, 1, 2]) {
            let at = self.free_cell(rng, &AnyBody::of(self.world))?;
            self.players.push(Player { at, presses: Vec::new() });
        }
        let teams: &[_] = if rng.below(8) == 0 { &["enemies", "enemies", RIVALS] } else { &["enemies"] };
        let shared = (rng.below(2) == 0).then(|| random_body(rng, self.world));
        let guards = pick(rng, &[0.0, 0.5, 1.0]);
        for _ in 0..between(rng, 1, 5) {
            let body = shared.clone().unwrap_or_else(|| random_body(rng, self.world));
            let name = if rng.unit() < guards { "guard" } else { "hunter" };
            let team = pick(rng, teams);
            let enemy = self.enemy(rng, name, body)?;
            self.enemies.push(Enemy { team, ..enemy });
        }
        for (name, team) in [("runner", "enemies"), ("companion", "players")] {
            if rng.below(8) == 0 {
                let body = random_body(rng, self.world);
                let extra = self.enemy(rng, name, body)?;
                self.enemies.push(Enemy { team, ..extra });
            }
        }
        Some(())
    }

    fn enemy(&self, rng: &mut Rng, name: &str, body: AnyBody) -> Option<Enemy> {
        let mut brain = Brain::named(self.world, name).expect("a built-in brain");
        let mut set = |key, value| brain.set(key, value).expect("a parameter of that brain");
        let part = match name {
            "hunter" => Part::Hunter,
            "guard" => {
                let stops = pick(rng, &[0, 2, 3]);
                let route: Vec<_> = (0..stops).map(|_| self.free_cell(rng, &body)).collect::<Option<_>>()?;
                set("route", ParamValue::Cells(route.clone()));
                set("sight_range", ParamValue::Number(pick(rng, &[8.0, 8.0, 16.0])));
                Part::Guard(route)
            }
            _ => Part::Free,
        };
        if part != Part::Free {
            set("skill", ParamValue::Number(pick(rng, &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.6, 0.2])));
        }
        let at = self.free_cell(rng, &body)?;
        let facing = pick(rng, &[Facing::Left, Facing::Right]);
        Some(Enemy { at, facing, body, brain, part, team: "enemies" })
    }

    /// A cell to start in, clear of the doors and of everyone else.
    fn free_cell(&self, rng: &mut Rng, body: &AnyBody) -> Option<Cell> {
        let mut cells = match body {
            AnyBody::Platformer(body) => starts(&self.level, &bodies::motor(body)),
            AnyBody::Topdown(body) => open_cells(&self.level, super::routes::block(body)),
            _ => Vec::new(),
        };
        let actors =
            self.players.iter().map(|player| player.at).chain(self.enemies.iter().map(|enemy| enemy.at));
        let taken = Vec::from_iter(actors.chain(self.doors.iter().flat_map(|door| door.cells.clone())));
        cells.retain(|cell| {
            taken.iter().all(|at| (at.column - cell.column).abs().max((at.row - cell.row).abs()) > 1)
        });
        (!cells.is_empty()).then(|| pick(rng, &cells))
    }
}

fn random_body(rng: &mut Rng, world: World) -> AnyBody {
    if world == World::Platformer {
        return platformer_body(rng).into();
    }
    let mut body = topdown::Body::default();
    body.width = pick(rng, &[0.6, 0.8, 0.8, 1.0, 1.0, 1.0, 1.5]);
    body.height = body.width;
    body.speed = pick(rng, &[2.0, 3.0, 3.75, 3.75, 5.0]);
    body.step = pick(rng, &[None, None, None, Some(0.5), Some(1.0)]);
    body.into()
}

/// Many jump less well than the player, who can then hide above them.
fn platformer_body(rng: &mut Rng) -> platformer::Body {
    let mut body = match rng.below(8) {
        0 => bodies::modern(),
        1 => body(|body| (body.acceleration, body.air_acceleration) = (Some(40.0), Some(20.0))),
        2 => body(|body| body.acceleration = Some(15.0)),
        3 => body(|body| (body.width, body.height) = (1.25, 1.75)),
        4 => body(|body| (body.width, body.height, body.climb_speed) = (0.5, 0.5, 0.0)),
        _ => platformer::Body::default(),
    };
    body.run_speed = pick(rng, &[3.0, 4.5, 6.0, 6.0, 8.0]);
    body.jump_height = pick(rng, &[1.25, 2.25, 3.25, 3.25, 4.25]);
    body
}
