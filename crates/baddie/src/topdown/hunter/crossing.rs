//! A hunter's tick in a level with saws, solid movers, timed tiles or links. See [`timing`](crate::topdown::timing).
//!
//! It knows only its next run. It searches again when it comes to the start of that, when it is due to set off, and
//! at the end of it, so each run is timed by the latest that is known of the parts and of other bodies.

use std::sync::Arc;

use super::forecast::{Aim, Forecast};
use super::leg::{DRIFT, Footwork, Leg};
use super::{Errand, Hunter, planning};
use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;
use crate::brain::hunting::Hunt;
use crate::level::Planes;
use crate::topdown::collider::GRAZE;
use crate::topdown::motor::Throttle;
use crate::topdown::navigator::Goal;
use crate::topdown::timing::{Fenced, Run};
use crate::topdown::{Motor, Navigator};
use crate::{Intent, Level, Situation, Target};

/// It asks others to keep off a run from this many seconds before it is due.
const NOTICE: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Crossing {
    pub forecast: Forecast,
    /// Whether its leg is a run.
    is_running: bool,
    /// Whether it was at the start of its run on the last tick.
    was_there: bool,
    /// Whether it has more to do, though it may be standing still.
    pub is_busy: bool,
}
stored!(Crossing { forecast, is_running, was_there, is_busy });

impl Hunter {
    #[inline(never)]
    pub(super) fn cross(
        &mut self,
        mut situation: Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
        errand: Errand,
    ) -> (Intent, Hunt) {
        let level = situation.level;
        let me = situation.me;
        let prey = errand.prey(level, &me);
        let touching = prey.is_some_and(|prey| prey.overlaps(&me));
        let wanted = planning::goal_of(level, motor, errand);
        let aim = match wanted {
            _ if touching || matches!(errand, Errand::Hold(_)) => Aim::Stay,
            Some(Goal::Reach(area)) => Aim::Reach(area, prey.is_some()),
            _ => Aim::Shelter,
        };
        let hunt = Hunt { touching, no_target: wanted.is_none(), ..Hunt::default() };
        let mut fenced = Fenced::follow(navigator.fenced.take(), level);
        self.crossing.forecast.tick();
        let (intent, hunt) = match self.go_on(&mut situation, motor, &fenced.level) {
            Some(intent) => (intent, hunt),
            None => self.look_and_go(situation, (motor, navigator, &mut fenced), (errand, aim), hunt),
        };
        navigator.fenced = Some(fenced);
        let forecast = &self.crossing.forecast;
        (
            intent,
            Hunt {
                no_route: hunt.no_route || forecast.has_no_route,
                searching: hunt.searching || forecast.is_stalled(),
                ..hunt
            },
        )
    }

    /// The rest of a run, and of coming to a stop where it is exposed.
    fn go_on(&mut self, situation: &mut Situation<'_>, motor: &Motor, fenced: &Level) -> Option<Intent> {
        let me = situation.me;
        if std::mem::take(&mut self.crossing.is_running) {
            self.leg = self.leg.and_then(|leg| leg.continued(situation.level, motor, &me));
            if let Some(leg) = self.leg {
                return Some(self.press_on(situation, motor, leg));
            }
            self.crossing.forecast.review();
        }
        (is_exposed(fenced, situation) && (motor.is_mid_step(&me) || self.coasts(motor, &me)))
            .then(Intent::default)
    }

    fn look_and_go(
        &mut self,
        mut situation: Situation<'_>,
        (motor, navigator, fenced): (&Motor, &mut Navigator, &mut Fenced),
        (errand, aim): (Errand, Aim),
        hunt: Hunt,
    ) -> (Intent, Hunt) {
        let level = situation.level;
        let me = situation.me;
        let is_exposed = is_exposed(&fenced.level, &situation);
        let on = self.cell_on(&situation, motor, is_exposed);
        let is_at_start =
            |forecast: &Forecast| forecast.itinerary.is_some_and(|it| it.run.is_some() && Some(it.via) == on);
        let forecast = &mut self.crossing.forecast;
        let is_due = forecast.run().is_some_and(|run| run.wait == 0 && (is_exposed || !run.is_blocked));
        if is_at_start(forecast) && (is_due || !self.crossing.was_there) || is_exposed != forecast.was_exposed
        {
            forecast.review();
        }
        forecast.update(&situation, (motor, &self.params), (navigator, fenced), aim, (on, is_exposed));
        let is_there = is_at_start(forecast);
        let forecast = *forecast;
        (self.crossing.was_there, self.crossing.is_busy) = (is_there, true);
        let run = forecast.run().filter(|_| is_there);
        if let Some(Run { by, .. }) = run.filter(|run| run.wait == 0 && (is_exposed || !run.is_blocked)) {
            let onto = level.offset(me.centre(), motor.lattice(1).centre_at(on.unwrap_or_default()));
            (self.heading, self.settled) = (by.map(i32::signum), false);
            self.crossing.forecast.set_off();
            return (
                self.set_off(&mut situation, motor, [0, 1].map(|axis| onto[axis] + by[axis] * TILE)),
                hunt,
            );
        }
        if is_exposed {
            return self.bide(situation, motor, errand, (on.is_some(), hunt));
        }
        let via = forecast.itinerary.filter(|it| it.run.is_some() || !it.arrives).map(|it| it.via);
        let within = Arc::clone(&fenced.level);
        let (intent, walked) = navigator.within_fence(&mut fenced.navigator, |navigator| {
            let errand = via.map_or(errand, |via| Errand::Seek(Target::Cell(via)));
            self.walk(Situation { level: &within, ..situation.reborrow() }, (motor, navigator), errand)
        });
        if !forecast.has_no_route
            && (walked.no_route || via.is_some() && self.leg.is_none() && !self.any_angle.is_active())
        {
            self.crossing.forecast.review_within(motor.tick_rate() / 2);
        }
        if run.is_some_and(|run| run.wait < NOTICE * motor.tick_rate() && self.leg.is_none()) {
            self.ask_for_room(&mut situation, (motor, navigator));
        }
        self.crossing.is_busy =
            forecast.run().is_some() || forecast.is_stalled() || via.is_some() && !forecast.has_no_route;
        let is_direct = via.is_none() && !forecast.is_stalled();
        (intent, if is_direct { walked } else { hunt })
    }

    /// The cell that it stands still on, as nearly as it can.
    fn cell_on(&self, situation: &Situation<'_>, motor: &Motor, is_exposed: bool) -> Option<crate::Cell> {
        let me = &situation.me;
        let lattice = motor.lattice(1);
        let has_done =
            if is_exposed { self.settled } else { self.leg.is_none() && self.traffic.is_resting() };
        let off = (0..2).map(|axis| lattice.to_nearest(me.centre(), axis).abs()).max()?;
        let skids =
            motor.inertia.is_some() && motor.steps_a_tile == 0 && me.velocity != [0; 2] && !is_exposed;
        // With inertia it cannot make up a hair's breadth as it goes, and would snag on a corner.
        let is_askew = motor.inertia.is_some()
            && motor.steps_a_tile == 0
            && !self.settled
            && lattice.residue(me.centre()) != [0; 2];
        let cell = lattice.cell_near(me.centre());
        (off == 0 && !skids && !is_askew || has_done && off <= DRIFT)
            .then(|| situation.level.wrapped(cell).unwrap_or(cell))
    }

    /// Where it is exposed and no run is due, it gets onto its cell and waits, or closes in on prey there.
    fn bide(
        &mut self,
        mut situation: Situation<'_>,
        motor: &Motor,
        errand: Errand,
        (is_on, hunt): (bool, Hunt),
    ) -> (Intent, Hunt) {
        let level = situation.level;
        let me = situation.me;
        let forecast = self.crossing.forecast;
        let onto = forecast.itinerary.map(|it| level.offset(me.centre(), motor.lattice(1).centre_at(it.via)));
        let prey = errand.prey(level, &me).filter(|_| forecast.lingers);
        let by = match prey {
            Some(_) if hunt.touching || matches!(errand, Errand::Hold(_)) => None,
            Some(prey) => onto.and_then(|onto| Footwork::new(&situation, motor).close_in(onto, &prey)),
            None => onto.filter(|_| !is_on),
        };
        if let Some(by) = by {
            self.settled = prey.is_none();
            return (self.set_off(&mut situation, motor, by), hunt);
        }
        (self.leg, self.any_angle) = Default::default();
        self.crossing.is_busy = !forecast.lingers && forecast.itinerary.is_some();
        self.traffic.rest();
        self.reserve(&mut situation, motor);
        situation.claim([0; 2]);
        (Intent::default(), Hunt { at_goal: forecast.lingers, ..hunt })
    }

    fn set_off(&mut self, situation: &mut Situation<'_>, motor: &Motor, by: [Fixed; 2]) -> Intent {
        let leg = Leg::new(&situation.me, by);
        (self.leg, self.any_angle, self.coasted) = (Some(leg), Default::default(), 0);
        self.traffic.move_on();
        self.reserve(situation, motor);
        self.press_on(situation, motor, leg)
    }

    fn press_on(&mut self, situation: &mut Situation<'_>, motor: &Motor, leg: Leg) -> Intent {
        self.crossing.is_running = true;
        situation.claim(leg.left);
        motor.steer(leg.left, Throttle::WALK)
    }
}

fn is_exposed(fenced: &Level, situation: &Situation<'_>) -> bool {
    fenced.any_wrapped(Planes::HAZARD, situation.me.rect().grown(-GRAZE).cells())
}
