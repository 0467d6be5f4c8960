//! The top-down `guard`: the shared rules of `tactics::guard`, on the hunter's legs.

use super::hunter::Hunter;
use super::{Motor, Navigator};
use crate::base::fixed::TILE;
use crate::base::params::params;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::tactics::escape::Escape;
use crate::tactics::guard::{GUARD_CHART, Order, Watch};
use crate::tactics::judgement::Task;
use crate::{Cell, Facing, Flag, GuardState, Intent, Level, Observation, Situation, Target};

params! {
    /// The tuning of a top-down [`Guard`].
    pub struct GuardParams {}
    include {
        /// What it has in common with the platformer's guard.
        duty: crate::DutyParams;
        /// How it finds its way.
        hunter: super::HunterParams;
    }
}

/// An enemy that patrols until it sees or hears a player, and acts only on what it has sensed.
///
/// With no `route`, it paces the straight line that it starts out facing along. Pass it its own
/// [facing](Observation::with_facing), and turn it as [`Intent::look`] says.
#[derive(Debug, Default)]
pub struct Guard {
    pub(crate) params: GuardParams,
    pub(crate) watch: Watch,
    pub(crate) legs: Hunter,
    /// Where it began, and the way that it faced.
    post: Option<(Cell, Facing)>,
    escape: Escape,
}
clone_in_place!(Guard { params, watch, legs, post, escape });
stored!(Guard { params, watch, legs, post } added "top-down guard" { escape });

impl Guard {
    brain_basics!(GuardState, GuardParams, GUARD_CHART, watch.machine);

    /// Decides one tick. Its strike is one tick of [`Intent::attack`].
    pub fn think(
        &mut self,
        mut situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
    ) -> Intent {
        let level = situation.level;
        let me = situation.me;
        let params = &self.params.duty;
        let post = *self.post.get_or_insert((motor.lattice(1).cell_near(me.centre()), me.facing));
        let (order, gesture) = self.legs.with_travel(
            &self.params.hunter,
            &mut situation,
            motor,
            navigator,
            |situation, mut travel| self.watch.decide(params, situation, &mut travel, &mut self.escape),
        );
        let task = match order {
            Order::Task(task) => task,
            Order::Inspect(place, _) => Task::Go(Target::Body(Observation::exact(place, [1, 1]))),
            Order::Patrol(lap) => Task::Go(Target::Cell(
                params.waypoint(lap).unwrap_or_else(|| end_of_beat(level, motor, post, lap)),
            )),
        };
        gesture.apply(self.legs.carry_out(&mut situation, motor, navigator, &task))
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.legs.seed(seed);
    }

    /// Drops its plans, and a post that a changed level has buried or left outside.
    pub(crate) fn adapt(&mut self, level: &Level) {
        self.legs.forget_level();
        self.escape = Escape::default();
        self.post =
            self.post.filter(|&(post, _)| level.contains(post) && !level.has(post, Flag::BlocksEnemies));
    }

    /// Adds the shapes of its senses, its attack and its route.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        self.watch.draw(&self.params.duty, &situation, layer, shapes);
        if layer == Layer::Escape {
            self.legs.with_nav_graph(&situation, motor, navigator, |nav| {
                self.watch.draw_escape(&situation, (nav, &self.escape), shapes);
            });
        }
        self.legs.draw(situation, motor, navigator, layer, shapes);
    }
}

/// The far end of the line through its post: ahead on even laps, and behind on odd ones.
fn end_of_beat(level: &Level, motor: &Motor, (post, facing): (Cell, Facing), lap: u32) -> Cell {
    let way = facing.turned(2 * (lap % 2) as i32);
    let side = level.sides()[way.axis()];
    // Any further round a wrapped level, and the shortest way there would be the other.
    let most = if level.wrap().joins(way.axis()) { (side - 1) / 4 } else { side };
    let from = motor.rect(motor.lattice(1).centre_at(post));
    let end = post.plus(way.times(
        motor.collider(level, None, 0).wary().indoors().room_in_terrain(from, way, most * TILE) / TILE,
    ));
    level.wrapped(end).unwrap_or(end)
}
