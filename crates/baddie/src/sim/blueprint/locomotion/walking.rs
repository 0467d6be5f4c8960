//! Going straight on: `walk`, `wander` and `charge`.

use crate::base::params::params;
use crate::blueprint::{Action, Moment, Way};
use crate::{Error, Facing, Footing, Intent, Vec2, World};

params! {
    /// The tuning of `walk`.
    pub struct WalkParams {
        /// Whether it turns at a wall or a hazard. If not, it pushes on.
        turn_at_walls: bool = true;
        /// Whether it turns where the ground ends. If not, it falls.
        turn_at_ledges: bool = false;
        /// Whether it turns on meeting one of its own team.
        turn_at_allies: bool = true;
        /// It turns when it is this far from home.
        range: Option<f32> = None, 0..=8192 "tiles";
    }
}

pub(super) fn walk(params: &WalkParams, moment: &mut Moment<'_, '_>) -> Intent {
    let is_barred = |moment: &Moment<'_, '_>, way: Facing| {
        params.turn_at_walls && (moment.is_at_wall(way) || moment.is_at_hazard(way))
            || params.turn_at_ledges && moment.is_at_ledge(way)
            || params.turn_at_allies && !moment.overrides().through && moment.is_at_ally(way)
            || params.range.is_some_and(|range| strayed(moment, way) >= range)
    };
    let ahead = level_heading(moment);
    let may_turn = !moment.is_faced();
    let way = [ahead, ahead.turned(2)]
        .into_iter()
        .take(1 + usize::from(may_turn))
        .find(|&way| !is_barred(moment, way));
    moment.head(way.unwrap_or(ahead));
    way.map_or(Intent::default(), |way| stride(moment, way))
}

/// One who runs cannot head up or down.
fn level_heading(moment: &Moment<'_, '_>) -> Facing {
    if moment.has_weight() && moment.heading().axis() == 1 {
        moment.situation().me().facing()
    } else {
        moment.heading()
    }
}

/// How far it is from home along a way.
fn strayed(moment: &Moment<'_, '_>, way: Facing) -> f32 {
    -moment.offset_to(moment.home()).dot(way.into())
}

fn stride(moment: &mut Moment<'_, '_>, way: Facing) -> Intent {
    if moment.table.world == World::Flight {
        moment.fly(Vec2::from(way) * moment.speed())
    } else {
        way.into()
    }
}

fn is_stopped(moment: &Moment<'_, '_>, way: Facing) -> bool {
    moment.is_at_wall(way) || moment.is_at_hazard(way) || moment.is_at_ledge(way)
}

params! {
    /// The tuning of `wander`.
    pub struct WanderParams {
        /// The least that it goes at a time, if there is room.
        min: u32 = 1, 1..=64 "tiles";
        /// The most.
        max: u32 = 4, 1..=64 "tiles";
        /// How long it stands after each.
        pause: f32 = 0.5, 0..=600 "seconds";
        /// It stays within this of home, across and down.
        range: Option<f32> = None, 1..=8192 "tiles";
    }
    check |params: &WanderParams| check_order(params.min as f32, params.max as f32);
}

pub(super) fn check_order(min: f32, max: f32) -> Result<(), Error> {
    if min <= max {
        return Ok(());
    }
    Err(Error::Invalid {
        key: "min",
        message: format!("is {min}, which is above `max`, {max}; raise that too"),
    })
}

pub(super) fn wander(params: &WanderParams, moment: &mut Moment<'_, '_>) -> Intent {
    let tick = moment.ticks_in_state() as f32;
    let rate = moment.tick_rate() as f32;
    let [is_moving, _, _, _, until, ..] = *moment.locals();
    if is_moving == 0.0 {
        if tick < until || moment.has_weight() && moment.situation().me().footing() == Footing::Air {
            return Intent::default();
        }
        let leg = choose_leg(params, moment);
        let (way, goal) = leg.unwrap_or((moment.heading(), moment.position()));
        // One that is held up gives up, in time.
        let until = tick + rate * (1.0 + 2.0 * moment.offset_to(goal).length() / moment.speed());
        moment.locals()[..5].copy_from_slice(&[1.0, goal.x, goal.y, way as u8 as f32, until]);
        moment.set_finished(false);
    }
    let [_, x, y, way, until, ..] = *moment.locals();
    let goal = Vec2::new(x, y);
    let way = Facing::Right.turned(way as u8 as i32);
    let slack = if moment.has_weight() { moment.speed() / rate / 2.0 } else { 1.0 / 256.0 };
    if moment.offset_to(goal).dot(way.into()) <= slack || tick >= until || is_stopped(moment, way) {
        moment.locals()[..5].copy_from_slice(&[0.0, 0.0, 0.0, 0.0, tick + params.pause * rate]);
        moment.finish();
        return Intent::default();
    }
    moment.head(way);
    if moment.has_weight() { way.into() } else { moment.steer_to(goal) }
}

/// A way and where it ends. It takes one with room for all of a leg if there is any.
fn choose_leg(params: &WanderParams, moment: &mut Moment<'_, '_>) -> Option<(Facing, Vec2)> {
    let turn = if moment.has_weight() { 2 } else { 1 };
    let runs = moment.has_weight();
    let mut ways = [0, 1, 2, 3].map(|index| Facing::Right.turned(index * turn));
    for last in (1..ways.len()).rev() {
        ways.swap(last, moment.rng().below(last as u32 + 1) as usize);
    }
    let wanted = params.min + moment.rng().below(params.max - params.min + 1);
    // From above it keeps to the cells, or it would never fit a door.
    let is_on_grid = moment.table.world == World::Topdown;
    let start =
        if is_on_grid { moment.centre_in(moment.cell_at(moment.position())) } else { moment.position() };
    let legs = ways.into_iter().filter(|&way| !is_stopped(moment, way)).map(|way| {
        let end = |tiles: u32| start + Vec2::from(way) * tiles as f32;
        let is_open = |&tiles: &u32| {
            let offset = moment.offset_to(end(tiles));
            let from_home = strayed(moment, way);
            (runs || moment.fits(offset))
                && params.range.is_none_or(|range| from_home + offset.dot(way.into()) <= range + 0.1)
        };
        let tiles = (1..=wanted).take_while(is_open).last().unwrap_or(0);
        (tiles, (way, end(tiles)))
    });
    let best = legs.filter(|&(tiles, _)| tiles > 0).min_by_key(|&(tiles, _)| tiles < params.min);
    best.map(|(_, leg)| leg)
}

params! {
    /// The tuning of `charge`.
    pub struct ChargeParams {
        /// Whether it goes at where the opponent is when it sets off. If not, it goes the way that it is heading.
        aim: bool = true;
        /// It stops after this far, if no wall has stopped it.
        distance: Option<f32> = None, 0..=8192 "tiles";
        /// Whether it stops at a ledge or a hazard.
        stop_at_ledges: bool = true;
    }
}

pub(super) fn charge(params: &ChargeParams, moment: &mut Moment<'_, '_>) -> Intent {
    if moment.locals()[..2] == [0.0; 2] {
        let toward =
            moment.opponent().map(|other| other.position() - moment.position()).filter(|_| params.aim);
        if params.aim {
            moment.perform(&Action::Turn(Way::Toward));
        }
        let toward = toward.filter(|&offset| offset != Vec2::ZERO && !moment.has_weight());
        let Vec2 { x, y } = toward.map_or(level_heading(moment).into(), Vec2::normalized);
        moment.locals()[..2].copy_from_slice(&[x, y]);
    }
    let [x, y, gone, ..] = *moment.locals();
    let direction = Vec2::new(x, y);
    let way = Facing::along(0, x.signum() as i32);
    let step = moment.speed() / moment.tick_rate() as f32;
    let has_hit = if moment.has_weight() {
        moment.is_at_wall(way) || params.stop_at_ledges && is_stopped(moment, way)
    } else {
        let reach = if moment.table.world == World::Flight { 0.1 + step } else { 0.1 };
        !moment.fits(direction * reach) || moment.blackboard.stalled >= moment.tick_rate() / 10
    };
    if moment.is_finished() || has_hit || params.distance.is_some_and(|distance| gone >= distance) {
        moment.finish();
        return Intent::default();
    }
    moment.locals()[2] = gone + step;
    if moment.has_weight() { way.into() } else { moment.fly(direction * moment.speed()) }
}
