//! Decides on each tick whether the body goes by its route among the tiles, or by a plan through time.

use super::leg::Leg;
use super::setbacks::Setbacks;
use super::timetable::{Timetable, Verdict};
use super::{Follower, Plan, Scene, Sighting};
use crate::base::fixed::{Fixed, TILE, from_tiles, to_tiles};
use crate::level::machinery::Machinery;
use crate::platformer::graph::Cost;
use crate::platformer::navigator::Avoid;
use crate::platformer::timing::{Forecast, Site};
use crate::platformer::{BodyState, Graph, Move};
use crate::{Footing, Intent, Level, Observation};

/// It looks along its route on one tick in so many.
const GLANCES: u64 = 4;
/// In seconds: how long it leaves a way that it has found no time for.
const BARRED: u32 = 8;
/// When the level's clock has stood for so many of its own ticks, the game is taken to have no moving parts.
const STOPPED: u8 = 4;

impl Follower {
    /// As [`Follower::observe`] and [`Follower::steer`], in a level with moving parts.
    #[inline(never)]
    pub fn steer_among(
        &mut self,
        scene: &mut Scene<'_>,
        machinery: &Machinery,
        me: &Observation,
        team: &str,
    ) -> Intent {
        let same =
            if self.clock.0 == machinery.tick() { self.clock.1.saturating_add(1).min(STOPPED) } else { 0 };
        self.clock = (machinery.tick(), same);
        self.bar_parts(machinery, team);
        if same == STOPPED {
            if let Some(timetable) = self.timetable.take() {
                self.tracker.resume(timetable.state);
                self.tracker.excuse();
            }
            let (sighting, _) = self.observe(scene.navigator, scene.level, me);
            return self.steer(scene, sighting);
        }
        if let Some(intent) = self.keep_time(scene, machinery, me) {
            return intent;
        }
        let before = self.tracker.state.body;
        let sighting = Sighting(self.tracker.read(&scene.navigator.graph, scene.level, me));
        let body = BodyState { jump_held: before.jump_held, ..self.tracker.state.body };
        let intent = self.steer(scene, sighting);
        let must_move = self.is_bound_for_parts(scene, machinery, &body, me);
        if !must_move && !self.foresees_parts(scene, machinery, &body) {
            return intent;
        }
        let mut state = self.tracker.state.clone();
        state.body = body;
        self.timetable = Some(Timetable::new(state, must_move).into());
        (self.leg, self.link, self.searching) = (Leg::None, None, None);
        self.keep_time(scene, machinery, me).unwrap_or_default()
    }

    pub(super) fn site<'a>(
        &'a self,
        graph: &'a Graph,
        level: &'a Level,
        machinery: &'a Machinery,
    ) -> Site<'a> {
        let is_loose = self.tracker.drift.is_some() || graph.motor().custom.is_some();
        Site { level, machinery, graph, motor: self.tracker.motor(graph), is_loose }
    }

    /// Leaves out of its routes the links of other teams, and every part while the clock stands.
    fn bar_parts(&mut self, machinery: &Machinery, team: &str) {
        let first = machinery.blocks().len() + machinery.springs().len();
        let is_closed = |part: &usize| {
            let link = part.checked_sub(first).map(|index| &machinery.links()[index]);
            self.clock.1 == STOPPED || link.is_some_and(|link| link.is_open && !link.admits(team))
        };
        let closed =
            (0..first + machinery.links().len()).filter(is_closed).map(|part| Avoid::part(part as u32));
        if !closed.clone().eq(self.setbacks.iter().flat_map(|setbacks| setbacks.closed.iter().copied())) {
            self.setbacks = Setbacks::only(closed.collect());
            self.plan_afresh();
        }
    }

    /// One tick of its timetable, unless it has none or is done with that.
    fn keep_time(
        &mut self,
        scene: &mut Scene<'_>,
        machinery: &Machinery,
        me: &Observation,
    ) -> Option<Intent> {
        let mut timetable = self.timetable.take()?;
        if self.setbacks.is_some() {
            self.review_setbacks(scene);
        }
        let verdict = timetable.tick(self, scene, machinery, me);
        let goal = scene.destination.goal;
        let stamp = scene.navigator.stamp();
        let end = timetable.state.body.cell();
        let reaches = !timetable.is_cut_off();
        self.plan = Some(Plan { goal, reaches, end, cost: timetable.cost, is_proven: false, stamp });
        match verdict {
            Verdict::Press(intent, doing) => {
                (self.doing, self.ticks_waited) = (doing, timetable.is_on_its_way().into());
                self.timetable = Some(timetable);
                Some(intent)
            }
            Verdict::Leave { looks_again } => {
                self.tracker.resume(timetable.state);
                self.looks_again = looks_again;
                self.tracker.excuse();
                self.doing = self.doing.or(Some(Move::Walk));
                None
            }
        }
    }

    pub(super) fn bar(&mut self, avoid: Avoid, tick_rate: u32) {
        self.setbacks.get_or_insert_default().bar(avoid, (BARRED * tick_rate) as f32);
    }

    /// Whether a part can meet it before it could next stop.
    fn is_bound_for_parts(
        &self,
        scene: &Scene<'_>,
        machinery: &Machinery,
        body: &BodyState,
        me: &Observation,
    ) -> bool {
        let site = self.site(&scene.navigator.graph, scene.level, machinery);
        let here = [me.x, me.feet()];
        let ground = &site.graph.table.ground;
        let room =
            TILE + from_tiles(1.5 * ground.stopping_distance(to_tiles(body.vx).abs() + ground.first_tick));
        let toward =
            |to: [Fixed; 2]| [0, 1].map(|axis| here[axis] + (to[axis] - here[axis]).clamp(-room, room));
        let (to, flies) = match &self.leg {
            Leg::Move(attempt) => {
                (attempt.lands_at, attempt.kind.is_flight() && (body.footing != Footing::Air || body.vy < 0))
            }
            Leg::Walk(walk) if walk.closing.is_some() => (toward(scene.destination.at.into()), false),
            Leg::Walk(walk) => (toward(walk.to), false),
            Leg::None if me.footing == Footing::Air => ([here[0], here[1] + 8 * TILE], true),
            Leg::None => (toward([here[0] + body.vx.signum() * room, here[1]]), false),
        };
        let is_aboard = machinery.deck(me.rect(), TILE / 4, machinery.tick()).is_some();
        // Whatever its leg says, it is about to be here, and may skid on from there.
        let next = &self.tracker.state.body;
        let skid = if ground.is_instant || next.footing != Footing::Ground {
            0
        } else {
            next.vx.signum() * (room - TILE)
        };
        let steps_in = site.is_busy_between(here, [next.x + next.vx + skid, here[1]], false);
        is_aboard || steps_in || site.is_busy_between(here, to, flies)
    }

    /// Whether its route meets any within some seconds.
    fn foresees_parts(&self, scene: &mut Scene<'_>, machinery: &Machinery, body: &BodyState) -> bool {
        let is_due = machinery.tick() >= self.looks_again
            && (self.ticks_since_plan == 0 || machinery.tick().is_multiple_of(GLANCES));
        let is_free = !matches!(self.leg, Leg::Move(attempt) if attempt.has_left);
        let Some(plan) =
            self.plan.filter(|plan| is_due && is_free && plan.reaches && !plan.goal.is_any_rest())
        else {
            return false;
        };
        let Some(spot) = scene.navigator.graph.terrain.spot_of(body).map(|spot| spot.id) else {
            return false;
        };
        let is_known = scene.navigator.known_route(&plan.goal, self.avoided(), spot).is_some();
        let Some(Ok(index)) = is_known.then(|| scene.navigator.flood(&plan.goal, self.avoided(), 0)) else {
            return false;
        };
        let site = self.site(&scene.navigator.graph, scene.level, machinery);
        !Forecast { site, field: scene.navigator.field(index), most: Cost::MAX }.is_clear(spot)
    }
}
