//! The gazers, which catch a player who is exactly in their row or column.
//!
//! The gaze runs along the line between the two centres. Whatever stops sight and touches that line
//! is cover, so cover across half the lane is enough. Two bodies that cross within a tick were in
//! line at some moment of it, and are judged as they were then.

mod don_medusa;
mod medusa;

pub use don_medusa::{Axis, DonMedusa, DonMedusaParams};
pub use medusa::{Medusa, MedusaParams};

use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::names::named_enum;
use crate::base::rect::Rect;
use crate::draw::{Layer, Shape};
use crate::level::Planes;
use crate::machine::{Chart, Machine, Transition};
use crate::topdown::collider::{Collider, leading_edge};
use crate::{Facing, Flag, Observation, Presence, Situation, Vec2};

named_enum! {
    /// What a [`Medusa`] or [`DonMedusa`] sees.
    #[non_exhaustive]
    pub enum GazerState {
        /// Nobody is near its lines.
        Idle = "idle",
        /// A player is nearly in line, and still safe.
        Alert = "alert",
        /// It has caught a player.
        Fire = "fire",
    }
}

named_enum! {
    enum Cause {
        InLine = "player in line",
        Near = "player nearly in line",
        Clear = "nobody near",
    }
}

const CHART: Chart<'static, GazerState, Cause> = Chart::new(
    GazerState::Idle,
    &[
        Transition::from_any(Cause::InLine, GazerState::Fire),
        Transition::from_any(Cause::Near, GazerState::Alert),
        Transition::from_any(Cause::Clear, GazerState::Idle),
    ],
);

const STOPS_SIGHT: Planes = Planes::of(Flag::BlocksSight);

/// Steps the machine, and returns the first opponent who is caught.
fn gaze(
    machine: &mut Machine<GazerState, Cause>,
    params: &MedusaParams,
    situation: &Situation<'_>,
    tick_rate: u32,
) -> Option<Observation> {
    let me = &situation.me;
    let leeway = from_tiles(params.alert_distance);
    let caught = situation.opponents.iter().copied().find(|player| {
        let player = player.nearest_to(situation.level, me);
        (0..2).any(|axis| {
            when_in_line(me, &player, 1 - axis, tick_rate as i32).is_some_and(|[from, to]| {
                is_open(situation, from, &Observation { x: to[0], y: to[1], ..player }, axis)
            })
        })
    });
    let is_near = |player: &Observation| {
        let player = player.nearest_to(situation.level, me);
        (0..2).any(|axis| {
            (player.centre()[1 - axis] - me.centre()[1 - axis]).abs() <= leeway
                && is_open(situation, me.centre(), &player, axis)
        })
    };
    machine.step(&CHART, &mut |cause| match cause {
        Cause::InLine => caught.is_some(),
        Cause::Near => situation.opponents.iter().any(is_near),
        Cause::Clear => true,
    });
    caught
}

/// The two centres at the moment of the last tick when they were level on an axis, if they were.
fn when_in_line(
    me: &Observation,
    player: &Observation,
    axis: usize,
    tick_rate: i32,
) -> Option<[[Fixed; 2]; 2]> {
    let now = i64::from(player.centre()[axis] - me.centre()[axis]);
    let change = i64::from(player.velocity[axis] / tick_rate - me.velocity[axis] / tick_rate);
    let crossed = now.signum() == change.signum() && now.abs() < change.abs();
    let back = |body: &Observation, axis: usize| {
        body.centre()[axis]
            - (i64::from(body.velocity[axis] / tick_rate) * now).checked_div(change).unwrap_or(0) as Fixed
    };
    (now == 0 || crossed).then(|| [me, player].map(|body| [back(body, 0), back(body, 1)]))
}

/// Whether the line from a point along an axis gets as far as the player's box, either way round a
/// level whose edges are joined.
fn is_open(situation: &Situation<'_>, from: [Fixed; 2], player: &Observation, axis: usize) -> bool {
    let level = situation.level;
    let direct = player.centre()[axis] - from[axis];
    let round = level.wrap().joins(axis).then(|| direct - direct.signum() * level.sides()[axis] * TILE);
    [direct].into_iter().chain(round).any(|offset| {
        let length = (offset.abs() - [player.half_width, player.half_height][axis]).max(0);
        reach(situation, (from, player.id), Facing::along(axis, offset), length) == length
    })
}

/// How far the gaze goes from a point, up to `most`. Its target is no cover.
fn reach(situation: &Situation<'_>, (from, target): ([Fixed; 2], u64), way: Facing, most: Fixed) -> Fixed {
    let Situation { level, me, .. } = situation;
    // One unit either side of the line, so that cover which ends on it counts.
    let eye = leading_edge(Rect::around(from, [1, 1]), way).shifted(way.times(-1));
    let mut reach = Collider::of_terrain(level, STOPS_SIGHT).room_in_terrain(eye, way, most);
    if let Some(crowd) = &situation.crowd {
        crowd.for_each(level, eye.swept(way.times(reach)), |other| {
            if other.id != me.id
                && other.id != target
                && other.presence != Presence::Player
                && other.body.overlaps(eye.swept(way.times(reach)))
            {
                reach = reach.min(eye.gaps(other.body)[way.axis()].max(0));
            }
        });
    }
    reach
}

fn draw(state: GazerState, situation: &Situation<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
    if layer != Layer::Sight {
        return;
    }
    let from = situation.me.centre();
    shapes.extend(Facing::ALL.iter().map(|&way| {
        let [dx, dy] = way.times(reach(
            situation,
            (from, situation.me.id),
            way,
            situation.level.sides()[way.axis()] * TILE,
        ));
        Shape::line(
            layer,
            state.name(),
            vec![situation.me.position(), Vec2::from_fixed(from[0] + dx, from[1] + dy)],
        )
    }));
}
