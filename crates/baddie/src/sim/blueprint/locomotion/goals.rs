//! Making for a place: `go`, `leap` and `keep`.

use super::nearby::nearby;
use super::walking::check_order;
use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};
use crate::blueprint::{Action, Moment};
use crate::senses::line_of_fire;
use crate::{Cell, Facing, Footing, Intent, Target, Vec2, World};

named_enum! {
    /// A place to make for.
    pub enum Goal {
        /// Where it started.
        Home = "home",
        /// The nearest opponent, seen or not.
        Opponent = "opponent",
        /// Where it last saw or heard something, or was told of it.
        Clue = "clue",
        /// A random place with room, from `min` to `max` tiles from the opponent.
        Near = "near",
        /// The same, in the opponent's row or column.
        Line = "line",
    }
}
choice_field!(Goal);

/// Where its centre should be, and what a hunter would be given for that.
fn place(to: Goal, at: Option<Cell>, range: [f32; 2], moment: &mut Moment<'_, '_>) -> Option<(Vec2, Target)> {
    let at = match (at, to) {
        (None, Goal::Near | Goal::Line) => Some(nearby(moment, range, to == Goal::Line)?),
        _ => at,
    };
    let point = |point: Vec2| (point, Target::Cell(moment.cell_at(point)));
    match (at, to) {
        (Some(cell), _) => Some((moment.centre_in(cell), cell.into())),
        (_, Goal::Home) => Some(point(moment.home())),
        (_, Goal::Clue) => {
            let memory = moment.senses()?.memory()?;
            Some(memory.body.map_or(point(memory.at), |body| (memory.at, moment.cell_of(&body).into())))
        }
        _ => moment.opponent().map(|other| (other.position(), (*other).into())),
    }
}

params! {
    /// The tuning of `go` and `leap`.
    pub struct GoalParams {
        /// Where it goes: `home`, to the `opponent`, to its last `clue` of one, or to a random place `near` one or in `line`.
        /// A leap is at where that is when it sets off.
        to: Goal = Goal::Home;
        /// A cell to go to instead.
        at: Option<Cell> = None;
        /// The nearest to the opponent that a random place is.
        min: f32 = 3.0, 0..=64 "tiles";
        /// The furthest.
        max: f32 = 6.0, 0..=64 "tiles";
    }
    check |params: &GoalParams| check_order(params.min, params.max);
}

impl GoalParams {
    pub fn at_opponent() -> Self {
        Self { to: Goal::Opponent, ..Self::default() }
    }
}

pub(super) fn go(params: &GoalParams, moment: &mut Moment<'_, '_>) -> Intent {
    // A random place is chosen once.
    let [is_chosen, column, row, ..] = *moment.locals();
    let at = params.at.or((is_chosen > 0.0).then_some(Cell::new(column as i32, row as i32)));
    let Some((point, target)) = place(params.to, at, [params.min, params.max], moment) else {
        let intent = moment.go_to(Target::None);
        moment.finish();
        return intent;
    };
    if let (Goal::Near | Goal::Line, Target::Cell(cell)) = (params.to, target) {
        moment.locals()[..3].copy_from_slice(&[1.0, cell.column as f32, cell.row as f32]);
    }
    let flies = moment.overrides().floats() || moment.table.world == World::Flight;
    let intent = if flies { moment.fly_to(point) } else { moment.go_to(target) };
    if moment.is_finished() && (params.to, params.at) == (Goal::Home, None) {
        moment.head(moment.home_facing());
    }
    intent
}

pub(super) fn leap(params: &GoalParams, moment: &mut Moment<'_, '_>) -> Intent {
    let runs = moment.has_weight();
    let footing = moment.situation().me().footing();
    if moment.is_finished() || moment.locals()[0] == 0.0 && runs && footing == Footing::Air {
        return Intent::default();
    }
    if moment.locals()[0] == 0.0 {
        let start = moment.position();
        let (mut goal, target) =
            place(params.to, params.at, [params.min, params.max], moment).unwrap_or((start, Target::None));
        if let (Target::Body(other), true) = (target, runs) {
            // It comes down with its feet where theirs are, or if they are in the air, on ground like its own.
            let level = goal.y + (other.size().y - moment.situation().me().size().y) / 2.0;
            goal.y = if other.footing() == Footing::Air { start.y } else { level };
        }
        let offset = moment.offset_to(goal);
        moment.locals()[..5].copy_from_slice(&[1.0, start.x, start.y, offset.x, offset.y]);
        if offset.x != 0.0 && moment.is_side_on() {
            moment.head(Facing::along(0, offset.x.signum() as i32));
        }
        if runs {
            moment.perform(&Action::Jump);
            return Intent::default();
        }
    }
    let [_, x, y, across, down, ..] = *moment.locals();
    let start = Vec2::new(x, y);
    let offset = Vec2::new(across, down);
    if runs { steer_to_landing(moment, start + offset) } else { swoop(moment, start, offset) }
}

/// It steers by the time that is left, so it comes down right in a game's own physics too.
fn steer_to_landing(moment: &mut Moment<'_, '_>, goal: Vec2) -> Intent {
    let me = moment.situation().me();
    let rate = moment.tick_rate() as f32;
    let [.., ticks, has_left, _] = *moment.locals();
    let is_aloft = me.footing() == Footing::Air;
    moment.locals()[5..7].copy_from_slice(&[ticks + 1.0, has_left.max(is_aloft.into())]);
    if !is_aloft {
        moment.set_finished(has_left > 0.0 || ticks > rate / 2.0);
        return Intent::default();
    }
    let offset = moment.offset_to(goal);
    let fall = me.velocity().y;
    let gravity = moment.gravity();
    let seconds = ((fall * fall + 2.0 * gravity * offset.y).max(0.0).sqrt() - fall) / gravity;
    let lean = offset.x / seconds.max(1.0 / rate) / moment.speed();
    Intent::new(lean.clamp(-1.0, 1.0), 0.0).with_look(moment.heading())
}

/// Side on, it follows a parabola whose turning point is the goal, back to the height that it left. From above it goes straight there.
fn swoop(moment: &mut Moment<'_, '_>, start: Vec2, offset: Vec2) -> Intent {
    let rate = moment.tick_rate() as f32;
    let is_curved = moment.is_side_on();
    // With no wall to slide along, one that passes through terrain would swing out of the level and be lost.
    let level = moment.situation().level();
    let half = moment.me().size().x / 2.0;
    let [left, right] = [half.min(start.x), (level.width() as f32 - half).max(start.x)];
    let point = |share: f32| {
        let x = start.x + offset.x * share;
        let drop = if is_curved { share * (2.0 - share) } else { share };
        Vec2::new(if level.wrap().joins(0) { x } else { x.max(left).min(right) }, start.y + offset.y * drop)
    };
    let share = moment.locals()[5];
    let end = if is_curved { 2.0 } else { 1.0 };
    let slope = Vec2::new(offset.x, offset.y * if is_curved { 2.0 * (1.0 - share) } else { 1.0 });
    // Straight down and up again, it slows for the turn.
    let next = (share + moment.speed() / rate / slope.length().max(offset.length() / 2.0).max(0.01)).min(end);
    moment.locals()[5] = next;
    moment.set_finished(next >= end);
    moment.fly((moment.offset_to(point(next)) * rate).limited(moment.speed()))
}

params! {
    /// The tuning of `keep`.
    pub struct KeepParams {
        /// The nearest that it likes to be to the opponent.
        min: f32 = 4.0, 0..=1000 "tiles";
        /// The furthest.
        max: f32 = 8.0, 0..=1000 "tiles";
        /// Whether it wants a line of fire from there.
        line_of_fire: bool = true;
    }
    check |params: &KeepParams| check_order(params.min, params.max);
}

/// In tiles of running: what each tile out of its range is worth avoiding, and what having no line of fire is.
const OUT_OF_RANGE: f32 = 4.0;
const NO_LINE: f32 = 40.0;
/// It passes no nearer to the opponent than this, in tiles, unless it is nearer already.
const BERTH: f32 = 2.0;

pub(super) fn keep(params: &KeepParams, moment: &mut Moment<'_, '_>) -> Intent {
    let Some(other) = moment.opponent().map(|other| other.position()) else {
        return moment.go_to(Target::None);
    };
    let level = moment.situation().level();
    let offset = moment.offset_to(other);
    let distance = offset.length();
    let has_line = !params.line_of_fire || moment.has_line_of_fire();
    let is_content = has_line && (params.min..=params.max).contains(&distance);
    // It aims inside its range, so that a small move of the opponent's does not set it off again.
    let margin = ((params.max - params.min) / 4.0).min(1.0);
    let near = params.min + margin;
    let far = params.max - margin;
    if moment.overrides().floats() || moment.table.world == World::Flight {
        let way = if distance > 0.0 { offset / distance } else { moment.heading().into() };
        let intent = if has_line {
            let error = distance - distance.clamp(near, far);
            moment.fly((way * error * moment.tick_rate() as f32).limited(moment.speed()))
        } else {
            moment.fly_to(other)
        };
        let is_cornered = has_line && moment.blackboard.stalled > 0;
        moment.set_finished(is_content || is_cornered);
        return intent;
    }
    let [has_place, mut column, mut row, due, ..] = *moment.locals();
    let tick = moment.ticks_in_state() as f32;
    if tick >= due && !(is_content && moment.is_finished()) {
        let old = (has_place > 0.0).then(|| moment.centre_in(Cell::new(column as i32, row as i32)));
        let here = moment.centre_in(moment.cell_at(moment.position()));
        let penalty = |centre: Vec2| {
            let apart = centre.distance(other);
            let is_blind = params.line_of_fire && !line_of_fire(level, centre, other);
            let is_kept = old.map_or(is_content && centre == here, |old| old == centre);
            let wanted = if is_kept { apart.clamp(params.min, params.max) } else { apart.clamp(near, far) };
            let penalty =
                OUT_OF_RANGE * (apart - wanted).abs() + NO_LINE * f32::from(is_blind) + f32::from(!is_kept);
            (apart >= BERTH.min(distance).min(near) - 0.5).then_some(penalty)
        };
        if let Some(cell) = moment.best_place(f32::MAX, penalty) {
            (column, row) = (cell.column as f32, cell.row as f32);
            let due = tick + moment.tick_rate() as f32 / 3.0;
            moment.locals()[..4].copy_from_slice(&[1.0, column, row, due]);
        }
    }
    let place = (moment.locals()[0] > 0.0).then_some(Cell::new(column as i32, row as i32));
    let intent = moment.go_to(place);
    // Where it can do no better, a line of fire is enough.
    moment.set_finished(moment.is_finished() && has_line);
    intent
}
