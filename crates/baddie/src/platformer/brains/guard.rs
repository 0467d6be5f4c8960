//! The platformer's `guard`: the shared rules of `tactics::guard`, on the hunter's legs.

use super::ends::safe_end;
use crate::base::fixed::{Fixed, cell_of};
use crate::base::params::params;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::brain::nav_graph::NavGraph;
use crate::draw::{Layer, Shape};
use crate::platformer::{Hunter, HunterParams, Move, Navigator};
use crate::tactics::escape::Escape;
use crate::tactics::guard::{GUARD_CHART, Order, Watch};
use crate::tactics::judgement::Task;
use crate::{Cell, Facing, Footing, GuardState, Intent, Level, Situation, Target, Tile};

params! {
    /// The tuning of a platformer [`Guard`].
    pub struct GuardParams {}
    include {
        /// What it has in common with the top-down guard.
        duty: crate::DutyParams;
        /// How it finds its way.
        hunter: HunterParams;
    }
}

/// An enemy that patrols until it sees or hears a player, and acts only on what it has sensed.
///
/// With no `route`, it paces the platform that it first stands on, and turns no sooner than
/// `look_time` after its last turn. Pass it its own
/// [facing](crate::Observation::with_facing), and turn it as [`Intent::look`] says.
#[derive(Debug, Default)]
pub struct Guard {
    pub(crate) params: GuardParams,
    pub(crate) watch: Watch,
    pub(crate) legs: Hunter,
    /// Where its feet first stood, and the way that it faced.
    post: Option<((Fixed, Fixed), Facing)>,
    /// Version 1 has two numbers here, which nothing uses.
    spare: (u32, u32),
    escape: Escape,
}
clone_in_place!(Guard { params, watch, legs, post, spare, escape });
stored!(Guard { params, watch, legs, post, spare, escape });

impl Guard {
    brain_basics!(GuardState, GuardParams, GUARD_CHART, watch.machine);

    /// Decides one tick. Its strike is one tick of [`Intent::attack`].
    pub fn think(&mut self, mut situation: Situation<'_>, navigator: &mut Navigator) -> Intent {
        let me = situation.me;
        let params = &self.params.duty;
        self.post = self.post.or((me.footing == Footing::Ground).then_some(((me.x, me.feet()), me.facing)));
        let (order, mut gesture) =
            self.legs.with_travel(&self.params.hunter, &mut situation, navigator, |situation, mut travel| {
                self.watch.decide(params, situation, &mut travel, &mut self.escape)
            });
        let task = match order {
            Order::Task(task) => task,
            // The same goal as when it last saw the player, so that a glimpse does not make it shuffle.
            Order::Inspect(_, Some(body)) if body.footing != Footing::Air => Task::Go(Target::Body(body)),
            Order::Inspect([x, y], _) => Task::Go(Target::Cell(Cell::new(cell_of(x), cell_of(y)))),
            Order::Patrol(lap) if !params.route.is_empty() => Task::Go(params.waypoint(lap).into()),
            Order::Patrol(lap) => {
                let beat = self.post.map(|(post, facing)| (post, facing.turned(2 * (lap % 2) as i32)));
                // With no room to walk, it still looks each way in turn.
                gesture.look = beat.map(|(_, way)| way).filter(|_| self.legs.is_resting(&me));
                Task::Go(beat.and_then(|(post, way)| safe_end(&navigator.graph, post, way.sign())).into())
            }
        };
        gesture.apply(self.legs.carry_out(&mut situation, navigator, &task))
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.legs.seed(seed);
    }

    /// Drops its plans, and a post that a changed level has buried or left with no ground.
    pub(crate) fn adapt(&mut self, level: &Level) {
        self.legs.forget_level();
        self.escape = Escape::default();
        self.post = self.post.filter(|&((x, feet), _)| {
            let [own, under] = [feet - 1, feet].map(|y| level.tile([cell_of(x), cell_of(y)]));
            let holds = |tile| matches!(tile, Tile::OneWay | Tile::Ladder | Tile::Floor(_));
            !own.fills_cell() && own != Tile::Hazard && (under.fills_cell() || holds(under))
        });
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.legs.current_move()
    }

    /// Adds the shapes of its senses, its attack and its route.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        self.watch.draw(&self.params.duty, &situation, layer, shapes);
        if layer == Layer::Escape {
            let draw =
                |nav: &mut dyn NavGraph| self.watch.draw_escape(&situation, (nav, &self.escape), shapes);
            self.legs.with_nav_graph(&situation, navigator, draw);
        }
        self.legs.draw(situation, navigator, layer, shapes);
    }
}
