//! The search's heuristic: which buttons are worth trying from a state, and how long the move may then take.

use super::search::{Node, PRESSES};
use super::{Label, Press, Problem, Steer};
use crate::base::area::Area;
use crate::base::fixed::{HALF, TILE, cell_of, to_tiles};
use crate::level::Planes;
use crate::platformer::BodyState;
use crate::platformer::table::Leap;
use crate::{Cell, Footing};

/// What a tick too little in the air counts for, and a place that the sweep did not reach.
const SHORTFALL: f32 = 3.0;
const UNSWEPT: f32 = 25.0;
const WRONG_WAY: f32 = 14.0;

/// What lies between a body and the target, in tiles.
pub(super) struct Way {
    /// To the aim, and to the nearest edge.
    distance: f32,
    gap: f32,
    /// Its speed that way.
    speed: f32,
    /// How far above the target is, and how high it has to get first.
    pub up: f32,
    rise: f32,
    penalty: f32,
    /// How much further up a ladder the aim is.
    climb: f32,
    /// How far it has to walk before it can go down.
    lead: f32,
    /// How the guide would steer, and whether that is a way round something.
    pub advice: Steer,
    pub is_detour: bool,
}

impl Problem<'_> {
    pub(super) fn is_at_wall(&self, body: &BodyState) -> bool {
        let collider = self.motor.collider(self.level);
        self.table.jumps_off_walls()
            && [-1, 1].into_iter().any(|way| !collider.fits(body.x + way * TILE / 8, body.feet))
    }

    /// Whether it has only just run off a lip, and can still jump as if from there.
    pub(super) fn is_late(&self, node: &Node) -> bool {
        node.airborne <= self.table.coyote_ticks.into() && !node.kind.is_flight_by_button()
    }

    /// The jump that a press of the button would start.
    pub(super) fn leap(&self, node: &Node, body: &BodyState) -> Option<Leap> {
        let table = self.table;
        let leap = match body.footing {
            Footing::Air if self.is_at_wall(body) => table.wall_jump,
            Footing::Air if node.jumps < table.air_jumps => table.air_jump,
            Footing::Air if !self.is_late(node) || self.is_strict => return None,
            _ => table.jump,
        };
        (leap.height > 0.0).then_some(leap)
    }

    /// A bit for each of [`PRESSES`] that can do anything here.
    pub(super) fn presses(&self, node: &Node, body: &BodyState) -> u32 {
        (0..PRESSES.len())
            .fold(0, |all, index| all | u32::from(self.allows(node, body, PRESSES[index])) << index)
    }

    #[inline(always)]
    fn allows(&self, node: &Node, body: &BodyState, press: Press) -> bool {
        let table = self.table;
        let collider = || self.motor.collider(self.level);
        let is_near = |planes: Planes, rows: (i32, i32)| {
            let columns = (cell_of(body.x) - 1, cell_of(body.x) + 1);
            self.level.uses(planes) && self.level.any(planes, Area::new(columns, rows))
        };
        let below = (cell_of(body.feet + HALF) - 1, cell_of(body.feet + HALF) + 1);
        let is_held = body.footing == Footing::Air && body.jump_held && (body.vy <= 0 || table.glides());
        let dashes =
            if body.footing == Footing::Air { node.dashes < table.dash.in_air } else { table.dash.on_ground };
        let wants_ladder = self.target.piece.is_none_or(|piece| piece.is_ladder()) && table.climbs();
        let is_on_ladder = body.footing == Footing::Ladder;
        match press {
            Press::Nothing => !is_held || table.glides() || table.lowest_jump < table.jump.height,
            Press::Hold => is_held,
            Press::Jump if body.footing == Footing::Ground && self.is_strict => {
                table.jump.height > 0.0
                    && self.terrain.spot_of(body).is_some_and(|spot| self.has_room(body, spot))
            }
            Press::Jump => self.leap(node, body).is_some(),
            Press::Drop if is_on_ladder => true,
            Press::Drop => {
                // In many games a drop lasts longer than the press, so it is not tried at the target's own platform.
                let above_target = (below.0, below.1.min(cell_of(self.target.heights[1] - 1)));
                let rows = if self.target.piece.is_some() { above_target } else { below };
                self.drops && body.vy >= 0 && rows.0 <= rows.1 && is_near(Planes::ONE_WAY, rows)
            }
            Press::Up => is_on_ladder || wants_ladder && is_near(Planes::LADDER, collider().rows(body.feet)),
            Press::Down => {
                is_on_ladder
                    || wants_ladder && body.footing == Footing::Ground && is_near(Planes::LADDER, below)
            }
            Press::Dash => dashes,
            Press::DashUp => dashes && table.dash.rise > 0.0,
            Press::Scramble => false,
        }
    }

    /// Whether it has stopped rising at a wall, with further to go up.
    pub(super) fn should_wall_jump(&self, body: &BodyState, way: &Way) -> bool {
        way.up > 0.0 && body.footing == Footing::Air && body.vy >= 0 && self.is_at_wall(body)
    }

    pub(super) fn side_of_aim(&self, body: &BodyState) -> Steer {
        if self.target.aim[0] < body.x { Steer::Left } else { Steer::Right }
    }

    /// Whether it is coming to a platform that is in its way down.
    pub(super) fn should_drop(&self, node: &Node, body: &BodyState, way: &Way) -> bool {
        way.up < -0.75
            && way.rise == 0.0
            && way.lead == 0.0
            && body.footing != Footing::Ladder
            && self.allows(node, body, Press::Drop)
    }

    pub(super) fn way(&self, node: &Node, body: &BodyState) -> Way {
        let target = self.target;
        let table = self.table;
        let dx = target.aim[0] - body.x;
        let nearest = body.feet.min(target.heights[1]).max(target.heights[0]);
        let up = to_tiles(body.feet - nearest);
        let mut way = Way {
            distance: to_tiles(dx).abs(),
            gap: to_tiles((target.span[0] - body.x).max(body.x - target.span[1]).max(0)),
            speed: to_tiles(body.vx * dx.signum()),
            up,
            rise: up.max(0.0),
            penalty: 0.0,
            climb: if target.is_ladder() { to_tiles(nearest - target.aim[1]) } else { 0.0 },
            lead: 0.0,
            advice: Steer::Aim,
            is_detour: false,
        };
        let Some(guide) = self.guide else { return way };
        let Some(piece) = target.piece else { return way };
        let cell = body.cell();
        let rises = body.footing != Footing::Air
            || body.vy < 0
            || table.rise_left(node.jumps, node.dashes) > 0.0
            || table.jumps_off_walls()
            || table.carries_momentum();
        let Some(label) = guide.label(cell, rises) else {
            // It can climb to where the sweep did reach.
            return Way { penalty: if body.footing == Footing::Ladder { 0.0 } else { UNSWEPT }, ..way };
        };
        if rises && !label.is_relayed() {
            way.rise = way.rise.max(to_tiles(body.feet - guide.peak(label)));
        }
        let entry = piece.cell().column + if piece.is_ladder() { 0 } else { label.entry() as i32 };
        let toward = if dx < 0 { -1 } else { 1 };
        let columns =
            |by: i32| guide.label(Cell { column: cell.column + by, ..cell }, rises).map(Label::columns);
        let nearer = [toward, -toward]
            .into_iter()
            .find(|&side| columns(side).is_some_and(|next| next < label.columns()));
        let side = nearer.unwrap_or(toward);
        let along = to_tiles((body.x - cell.column * TILE - HALF) * side);
        if body.footing == Footing::Ground && up < -0.5 && way.rise == 0.0 {
            let steps = (1..12).take_while(|&by| columns(by * side) == Some(label.columns() - by)).count();
            way.lead = (steps as f32 - along - 0.25).max(0.0) * f32::from(steps > 0);
        }
        way.is_detour = label.columns() > (cell.column - entry).abs();
        if way.is_detour {
            // It need only get its box past the corner, and not its middle to the middle of the next cell.
            let along = if nearer.is_some() { along } else { 0.0 };
            way.gap = way.gap.max(label.columns() as f32 - along - 2.0);
            way.distance =
                label.columns() as f32 - along + to_tiles(target.aim[0] - entry * TILE - HALF).abs();
            way.speed = to_tiles(body.vx * side);
        }
        let is_short_of_aim = (cell_of(target.aim[0]) - cell.column) * side > 0;
        let is_over_lip = way.gap == 0.0 && label.columns() == 1;
        let is_wall = |side: i32| {
            !self.motor.collider(self.level).fits(cell.column * TILE + HALF + side * TILE, body.feet)
        };
        let next_side = || {
            let way_up = if way.rise > 0.0 { -1 } else { 1 };
            let mut beside = (1..=6)
                .flat_map(|rows| [toward, -toward].map(|side| (side, cell.plus([side, rows * way_up]))));
            beside
                .find(|&(_, next)| {
                    guide.label(next, rises).is_some_and(|next| next.columns() < label.columns())
                })
                .map(|found| found.0)
        };
        // It leans on a wall that it will have to jump from, for height or for distance.
        let needed_wall = || {
            let spare =
                table.reach(0.0) - table.flight_ticks(table.jump.height, 0.0, false) * table.air_speed;
            let is_too_far = || {
                body.vy > 0 && way.gap > table.glide.ticks(-up, to_tiles(body.vy)) * table.air_speed + spare
            };
            let needs_one = label.is_relayed()
                && table.jumps_off_walls()
                && if up > 0.0 { nearer.is_none() } else { is_too_far() };
            [toward, -toward].into_iter().find(|&side| needs_one && is_wall(side))
        };
        way.advice = match nearer {
            _ if let Some(side) = needed_wall() => {
                if side < 0 {
                    Steer::Left
                } else {
                    Steer::Right
                }
            }
            Some(_) if (is_short_of_aim || is_over_lip) && !way.is_detour => Steer::Aim,
            Some(side) if side < 0 => Steer::Left,
            Some(_) => Steer::Right,
            None if label.columns() == 0
                && (up.abs() < 1.0 || !is_short_of_aim || columns(toward) == Some(0)) =>
            {
                Steer::Aim
            }
            // Leaning on a wall lets it in at the first opening.
            None if let Some(side) = next_side().filter(|side| is_wall(*side)) => match side {
                _ if side == toward && !way.is_detour => Steer::Aim,
                -1 => Steer::Left,
                _ => Steer::Right,
            },
            None => Steer::Centre,
        };
        way
    }

    /// The ticks that the rest of the move may take after a press, or `None` if it is hopeless.
    pub(super) fn estimate(&self, node: &Node, body: &BodyState, way: &Way, press: Press) -> Option<f32> {
        let table = self.table;
        let grabs = self.target.is_ladder();
        if self.target.piece.is_none() {
            return Some(0.0);
        }
        let mut jumps = node.jumps;
        let mut dashes = node.dashes;
        let mut dashed = 0.0;
        let rising = |height: f32| Leap { height, ticks: table.jump.ticks_for(height) };
        let (leap, falling) = match (press, body.footing) {
            (Press::Jump, _) => {
                jumps += u8::from(body.footing == Footing::Air && !self.is_at_wall(body));
                (self.leap(node, body)?, 0.0)
            }
            (Press::Dash | Press::DashUp, _) => {
                dashes += u8::from(body.footing == Footing::Air);
                dashed = if press == Press::Dash { table.dash.distance } else { 0.0 };
                (
                    Leap {
                        height: if press == Press::Dash { 0.0 } else { table.dash.rise },
                        ticks: table.dash.ticks,
                    },
                    0.0,
                )
            }
            (Press::Drop, Footing::Ground | Footing::Ladder) => {
                (Leap { height: 0.0, ticks: table.ground.ticks(way.lead, way.speed) }, 0.0)
            }
            (_, Footing::Air) if body.vy < 0 => {
                let left = to_tiles(body.feet - node.peak).max(0.0);
                let is_cut = press != Press::Hold && body.jump_held && table.lowest_jump < table.jump.height;
                (rising(if is_cut { left / 4.0 } else { left }), 0.0)
            }
            (_, Footing::Air) => (Leap::default(), to_tiles(body.vy)),
            // It is still to leave its surface, and may do so in any way.
            _ => {
                let is_wrong = press == Press::Up && way.up < 0.0
                    || press == Press::Down && way.up > 0.0
                    || press == Press::Nothing && body.footing == Footing::Ladder && way.up > 0.5;
                let rise = way.rise.max(way.up + way.climb);
                let up = way.up + way.climb;
                let excess = (rise - table.highest()).max(0.0);
                let flight = match press {
                    Press::Up | Press::Down if body.footing == Footing::Ground => {
                        up.abs() / table.ladder.speed()
                    }
                    _ if grabs || body.footing == Footing::Ladder => {
                        let climb = up.abs() / table.ladder.speed();
                        climb.min(
                            table.flight_ticks(rise - excess, up - excess, grabs)
                                + excess / table.ladder.speed(),
                        )
                    }
                    _ => table.flight_ticks(rise, up, grabs),
                };
                let across = table.ground.ticks(way.distance, way.speed);
                let flight = flight + table.ground.ticks(way.lead, way.speed);
                let penalty = way.penalty + SHORTFALL * self.lack_of_run_up(body, way);
                return Some(across.max(flight) + penalty + if is_wrong { WRONG_WAY } else { 0.0 });
            }
        };
        let relays = table.jumps_off_walls() || table.carries_momentum();
        let lacking = way.rise - leap.height;
        let spare = table.rise_left(jumps, dashes);
        if way.up - leap.height > spare + 0.25 && !relays {
            return None;
        }
        let dashes_left = if press == Press::Dash && body.footing != Footing::Air {
            table.dash.in_air
        } else {
            table.dash.in_air.saturating_sub(dashes)
        };
        let more = if table.air_jumps > jumps { table.air_jump } else { table.wall_jump };
        let down = if lacking > 0.0 {
            let climb = lacking * more.ticks.max(8.0) / more.height.max(0.5);
            leap.ticks
                + climb
                + 2.0 * climb.min((lacking - 0.85 * spare).max(0.0) * 10.0)
                + table.fall.ticks(way.rise - way.up, 0.0)
        } else if grabs && way.up + way.climb.max(0.0) >= way.rise && way.up + way.climb > 0.0 {
            leap.ticks_to(way.up + way.climb)
                + (way.up + way.climb - leap.height).max(0.0) / table.ladder.speed()
        } else if grabs && way.climb < 0.0 {
            leap.ticks + table.fall.ticks(leap.height - way.up - way.climb, falling)
        } else if press == Press::Jump || press == Press::Hold {
            let least = if press == Press::Jump {
                table.lowest_jump
            } else {
                leap.height * table.lowest_jump / table.jump.height.max(0.1)
            };
            let peak = (way.rise + 0.125).max(least).min(leap.height);
            leap.ticks_for(peak) + table.fall.ticks(peak - way.up, 0.0)
        } else {
            leap.ticks + table.fall.ticks(leap.height - way.up, falling)
        };
        let jumps_left = f32::from(table.air_jumps.saturating_sub(jumps));
        let depth = (leap.height + spare - way.up) / (1.0 + jumps_left);
        let later = jumps_left * (table.air_jump.ticks + table.glide.ticks(depth, 0.0));
        let hang = leap.ticks + table.glide.ticks(depth, falling) + later;
        let across = |distance: f32| {
            let left = (distance - dashed).max(0.0);
            table.air.ticks(left, way.speed) + if dashed > 0.0 { table.dash.ticks } else { 0.0 }
        };
        let shortfall = across(way.gap - f32::from(dashes_left) * table.dash.distance) - hang;
        if shortfall > 0.2 * hang + 6.0 && !relays {
            return None;
        }
        // A ledge's wall holds it up until it has risen far enough.
        let is_walled = self.target.is_solid && way.up > 0.0 && way.gap > 0.0;
        let held_up = if is_walled { (leap.ticks_to(way.up) - across(way.gap)).max(0.0) } else { 0.0 };
        let ticks = (across(way.distance) + held_up).max(down);
        Some(ticks + SHORTFALL * (shortfall + 0.15 * later).clamp(0.0, 60.0) + way.penalty)
    }

    /// The ticks in the air that a body would be short of if it ran for the lip now.
    fn lack_of_run_up(&self, body: &BodyState, way: &Way) -> f32 {
        let table = self.table;
        let side = if self.target.aim[0] < body.x { -1 } else { 1 };
        let needs_one =
            !table.ground.is_instant && body.footing == Footing::Ground && way.gap > 1.0 && !way.is_detour;
        let Some(spot) = needs_one.then(|| self.terrain.spot_of(body)).flatten() else { return 0.0 };
        let run =
            to_tiles((self.terrain.end(spot, side, 12).span[usize::from(side > 0)] - body.x) * side).max(0.0);
        let speed =
            (way.speed * way.speed + 2.0 * table.ground.acceleration * run).sqrt().min(table.ground.speed());
        let hang = table.reach(way.up) / table.air_speed.max(1e-4);
        let short = table.air.ticks((way.gap - run).max(0.0), speed) - hang + 1.0;
        if short > 0.0 { (8.0 + short).min(60.0) } else { 0.0 }
    }

    /// The ways to steer, the likeliest first. `None` is however the guide advises, from cell to cell.
    pub(super) fn steering(&self, body: &BodyState, way: &Way, press: Press) -> [Option<Steer>; 5] {
        let is_leftward =
            way.advice == Steer::Left || way.advice != Steer::Right && self.side_of_aim(body) == Steer::Left;
        let [toward, away] =
            if is_leftward { [Steer::Left, Steer::Right] } else { [Steer::Right, Steer::Left] };
        let [rest, other] = if self.table.air.is_proportional {
            [Steer::Centre, Steer::Neutral]
        } else {
            [Steer::Neutral, Steer::Centre]
        };
        let mut all = [Steer::Aim, toward, rest, away, other].map(Some);
        if body.footing == Footing::Ladder && matches!(press, Press::Up | Press::Down) {
            all = [Steer::Centre, Steer::Aim, toward, away, away].map(Some);
        } else if way.is_detour || way.advice != Steer::Aim {
            all = [None, Some(Steer::Aim), Some(toward), Some(rest), Some(away)];
        } else if press == Press::Jump
            && self.table.air.run_up() > 1.0
            && way.gap > 0.6 * self.table.reach(way.up)
        {
            // To stop at the aim it would have to brake, and fall short.
            all.swap(0, 1);
        }
        all
    }
}
