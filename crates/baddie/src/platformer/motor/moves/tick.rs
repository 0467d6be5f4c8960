//! One tick of a body that has further moves. It meets the terrain just as a plain body does.

use super::timers::{Clocks, Jump, Takeoff};
use super::{Dash, Moves};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::level::Planes;
use crate::platformer::motor::collider::Collider;
use crate::platformer::{BodyState, Motor};
use crate::{Cell, Death, Footing, Intent, Level};

/// A wall this near counts as touched.
const WALL_REACH: Fixed = TILE / 64;

pub(super) struct Tick<'a> {
    motor: &'a Motor,
    moves: &'a Moves,
    collider: Collider<'a>,
    intent: Intent,
    /// The way that the stick is held: -1, 0 or 1.
    stick: i32,
    clocks: Clocks,
}

impl<'a> Tick<'a> {
    #[inline(always)]
    pub fn new(motor: &'a Motor, level: &'a Level, body: &BodyState, intent: Intent) -> Option<Self> {
        let moves = motor.physics.moves.as_ref()?;
        let intent = motor.physics.rounded(intent);
        let stick = i32::from(intent.x > 0.0) - i32::from(intent.x < 0.0);
        let mut clocks = body.timers.unpack();
        if moves.dash.is_none() {
            // The body may have had a dash before it was refitted.
            let Clocks { takeoff, age, lock, course, .. } = clocks;
            clocks = Clocks { takeoff, age, lock, course, ..Clocks::default() };
        } else if stick != 0 {
            clocks.steered_left = stick < 0;
        }
        Some(Self { motor, moves, collider: motor.collider(level), intent, stick, clocks })
    }

    #[inline(always)]
    pub fn run(mut self, body: &mut BodyState) -> Option<Death> {
        let physics = &self.motor.physics;
        let intent = self.intent;
        let stood = body.footing == Footing::Ground;
        if let Some(dash) = self.new_dash(body) {
            self.start_dash(body, dash);
        } else if let (true, Some(dash)) = (self.clocks.dashing, self.moves.dash) {
            (body.vx, body.vy) = (body.vx.signum() * dash.speed, 0);
        } else if let Some((jump, wall)) = self.new_jump(body) {
            self.start_jump(body, jump, wall);
        } else {
            self.motor.use_ladders(&self.collider, body, intent);
            body.vy = self.vertical_speed(body);
        }
        body.jump_held = intent.jump;
        if self.moves.committed_jump && body.footing == Footing::Air && !self.clocks.dashing {
            body.vx = i32::from(self.clocks.course) * physics.air_speed;
        } else if !self.clocks.is_committed() {
            body.vx = self.moves.steer(physics, body.vx, intent.x, body.footing == Footing::Ground);
        }
        let death = self.motor.travel(&self.collider, body, intent);
        self.age_flight(body, stood);
        self.age_dash(body);
        body.timers = self.clocks.pack();
        death
    }

    /// Whether a jump of any kind starts on this tick.
    pub fn jumps(&self, body: &BodyState) -> bool {
        !self.clocks.dashing && self.new_dash(body).is_none() && self.new_jump(body).is_some()
    }

    #[inline(always)]
    fn new_dash(&self, body: &BodyState) -> Option<Dash> {
        let is_ready = self.intent.dash && !self.clocks.dash_held && self.clocks.dash == 0;
        let has_one = |dash: &Dash| body.footing != Footing::Air || self.clocks.air_dashes_used < dash.in_air;
        self.moves.dash.filter(|dash| is_ready && has_one(dash))
    }

    fn start_dash(&mut self, body: &mut BodyState, dash: Dash) {
        let clocks = &mut self.clocks;
        clocks.air_dashes_used += u8::from(body.footing == Footing::Air);
        (clocks.dashing, clocks.dash, clocks.lock) = (true, dash.ticks.into(), 0);
        clocks.cut_power();
        (body.vx, body.vy) = (if clocks.steered_left { -dash.speed } else { dash.speed }, 0);
        if body.footing == Footing::Ladder {
            body.footing = Footing::Air;
        }
    }

    /// The jump that starts now, and the side of its wall. A free one is taken before an air jump.
    #[inline(always)]
    fn new_jump(&self, body: &BodyState) -> Option<(Jump, i32)> {
        if !self.intent.jump || body.jump_held {
            return None;
        }
        let can_jump = self.motor.physics.jump_speed > 0;
        if body.footing != Footing::Air || can_jump && self.clocks.takeoff == Takeoff::Coyote {
            return can_jump.then_some((Jump::Footing, 0));
        }
        let sides = if self.stick < 0 { [-1, 1] } else { [1, -1] };
        let wall =
            self.moves.wall_jump.and_then(|_| sides.into_iter().find(|&side| self.has_wall(body, side)));
        wall.map(|side| (Jump::Wall, side))
            .or((can_jump && body.air_jumps_left > 0).then_some((Jump::Air, 0)))
    }

    fn start_jump(&mut self, body: &mut BodyState, jump: Jump, wall: i32) {
        if body.footing == Footing::Ladder {
            (body.vx, body.spent_ladder) = (0, Some(cell_of(body.x) as i16));
        }
        body.air_jumps_left -= u8::from(jump == Jump::Air);
        if let (Jump::Wall, Some(off_wall)) = (jump, self.moves.wall_jump) {
            (body.vx, self.clocks.lock) = (-wall * off_wall.away, off_wall.lock.max(1));
        }
        if self.moves.committed_jump {
            self.clocks.course = if jump == Jump::Wall { -wall } else { self.stick } as i8;
        }
        (body.footing, body.vy) = (Footing::Air, -self.launch_speed(jump));
        (self.clocks.takeoff, self.clocks.age) = (Takeoff::Powered(jump), 0);
    }

    fn launch_speed(&self, jump: Jump) -> Fixed {
        let own = match jump {
            Jump::Footing => None,
            Jump::Air => self.moves.air_jump_speed,
            Jump::Wall => self.moves.wall_jump.map(|jump| jump.upward),
        };
        own.unwrap_or(self.motor.physics.jump_speed)
    }

    /// On a tick with no dash and no new jump.
    #[inline(always)]
    fn vertical_speed(&mut self, body: &BodyState) -> Fixed {
        let physics = &self.motor.physics;
        let moves = self.moves;
        let held = self.intent.jump;
        let vy = match self.clocks.takeoff {
            Takeoff::Powered(jump) if held => -moves.powered(self.launch_speed(jump), self.clocks.age),
            _ => {
                self.clocks.cut_power();
                moves.fall(physics, moves.cut(physics, body.vy, body.jump_held && !held), held)
            }
        };
        let Some(slide) = moves.wall_slide_speed else { return vy };
        if body.footing != Footing::Air {
            vy
        } else if moves.wall_grab_delay.is_some() {
            let grabs = |side: i32| side != -self.stick && self.has_wall(body, side);
            if grabs(-1) || grabs(1) { slide } else { vy }
        } else if vy > slide && self.stick != 0 && self.has_wall(body, self.stick) {
            slide
        } else {
            vy
        }
    }

    /// Whether there is a wall on this side to slide down or jump from. It is felt for from the middle of the box,
    /// as the strictest games do, so that a move which works here works in the others too.
    fn has_wall(&self, body: &BodyState, side: i32) -> bool {
        let has_jumped = matches!(self.clocks.takeoff, Takeoff::Powered(_) | Takeoff::Coasting);
        if has_jumped && self.moves.wall_grab_delay.is_some_and(|delay| self.clocks.age < delay) {
            return false;
        }
        let level = self.collider.level;
        let (left, right) = self.collider.columns(body.x + side * WALL_REACH);
        let cell =
            Cell::new(if side < 0 { left } else { right }, cell_of(body.feet - self.collider.height / 2));
        level.contains(cell) && level.any(Planes::FULL, Area::of(cell))
    }

    #[inline(always)]
    fn age_flight(&mut self, body: &BodyState, stood: bool) {
        let clocks = &mut self.clocks;
        let moves = self.moves;
        clocks.lock = if body.footing == Footing::Ladder { 0 } else { clocks.lock.saturating_sub(1) };
        if body.footing != Footing::Air {
            return clocks.land();
        }
        clocks.age = clocks.age.saturating_add(1);
        if stood
            && clocks.takeoff == Takeoff::Forgotten
            && !(self.intent.drop && self.motor.physics.drop_through)
        {
            (clocks.takeoff, clocks.age) = (Takeoff::Coyote, 0);
        }
        if body.vy >= 0 && !moves.skims || clocks.age >= moves.hold {
            clocks.cut_power();
        }
        let lasts = match clocks.takeoff {
            Takeoff::Forgotten => 0,
            Takeoff::Coyote => moves.coyote,
            Takeoff::Coasting => moves.wall_grab_delay.unwrap_or(0),
            Takeoff::Powered(_) => moves.hold,
        };
        if clocks.age >= lasts {
            (clocks.takeoff, clocks.age) = (Takeoff::Forgotten, 0);
        }
    }

    #[inline(always)]
    fn age_dash(&mut self, body: &mut BodyState) {
        let (Some(dash), clocks) = (self.moves.dash, &mut self.clocks) else { return };
        (clocks.dash, clocks.dash_held) = (clocks.dash.saturating_sub(1), self.intent.dash);
        if clocks.dashing && (clocks.dash == 0 || body.vx == 0) {
            let (top_speed, _) = self.motor.physics.control(body.footing == Footing::Ground);
            body.vx = body.vx.clamp(-top_speed, top_speed);
            (clocks.dashing, clocks.dash) = (false, dash.cooldown);
        }
    }
}
