//! The rules of the `guard`, which each world gives its own legs.
//!
//! - It acts only on what its senses report or its pack calls out, and never reads where an unseen player is.
//! - Once it has seen a player its eyes follow, so only range and cover lose it again.
//! - A wind-up outlasts a hop or a quick step out of reach, and the cooldown runs on.
//! - While it cannot get at a player that it sees, it paces.
//! - The time of a `search` counts from when it has got as near to the place as it can.
//! - In `flee`, with nowhere left to run, it turns and strikes.

mod chart;
mod params;
mod sensing;

pub(crate) use chart::GUARD_CHART;
pub use chart::GuardState;
pub use params::DutyParams;

use crate::base::fixed::{Fixed, ticks};
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::nav_graph::{Place, STRIDE, Scratch, with_scratch};
use crate::draw::{Layer, Shape};
use crate::machine::{Hooks, Machine};
use crate::senses::Senses;
use crate::tactics::attack::is_within;
use crate::tactics::escape::Escape;
use crate::tactics::judgement::{Approach, Task};
use crate::tactics::striking::{Arm, Gesture, facing_toward};
use crate::tactics::travel::Travel;
use crate::{Focus, Observation, Situation, Target};
use chart::Cause;

/// In seconds: how long it stares at a player that it cannot get at, and how long it then walks.
const STARE: f32 = 1.5;
const PACE: f32 = 1.25;
/// With nowhere to run, it turns on a player within this many tiles, for at most so many seconds.
const AT_BAY: f32 = 2.0;
const LAST_STAND: f32 = 3.0;

/// Where the legs are to go.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Task(Task),
    /// To the place on its patrol that comes after this many.
    Patrol(u32),
    /// To a place, with the body that it last saw there.
    Inspect([Fixed; 2], Option<Observation>),
}

#[derive(Debug)]
pub(crate) struct Watch {
    pub machine: Machine<GuardState, Cause>,
    senses: Senses,
    /// How long its legs have been at the end of their present order, in ticks. `None` just after a new one.
    rested: Option<u32>,
    arm: Arm,
    /// Where it last saw or heard anything.
    place: Option<[Fixed; 2]>,
    visited: u32,
    /// Whether its search had gone on long enough by the end of its last tick.
    pub has_searched: bool,
    /// The one that it has chosen among those that it sees.
    focus: Focus,
    /// The ticks for which it keeps to that one, seen or not.
    loyalty: u32,
    /// The ticks that are left of pacing or of a last stand, and where it is pacing to.
    spell: u32,
    pacing: Option<Place>,
    /// The ticks since it set off for the present place of its patrol.
    leg: u32,
}
clone_in_place!(Watch {
    machine,
    senses,
    rested,
    arm,
    place,
    visited,
    has_searched,
    focus,
    loyalty,
    spell,
    pacing,
    leg
});
stored!(Watch { machine, senses, rested, arm, place, visited, has_searched } added "watch" { focus, loyalty, spell, pacing, leg });

/// One tick's answers for the machine.
struct Findings {
    is_weak: bool,
    sees: bool,
    hears: bool,
    in_range: bool,
    gives_up: bool,
    has_changed: bool,
}

impl Hooks<GuardState, Cause> for Findings {
    fn holds(&mut self, cause: Cause) -> bool {
        match cause {
            Cause::LowHealth => self.is_weak,
            Cause::Healed => !self.is_weak,
            Cause::Sees => self.sees,
            Cause::LostSight => !self.sees,
            Cause::Hears => self.hears,
            Cause::InRange => self.in_range,
            Cause::OutOfRange => !self.in_range,
            Cause::GaveUp => std::mem::take(&mut self.gives_up),
        }
    }

    fn exit(&mut self, _: GuardState) {
        self.has_changed = true;
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            machine: Machine::new(&GUARD_CHART),
            senses: Senses::default(),
            rested: None,
            arm: Arm::default(),
            place: None,
            visited: 0,
            has_searched: false,
            focus: Focus::default(),
            loyalty: 0,
            spell: 0,
            pacing: None,
            leg: 0,
        }
    }
}

impl Watch {
    pub fn decide(
        &mut self,
        params: &DutyParams,
        situation: &mut Situation<'_>,
        travel: &mut Travel<'_>,
        escape: &mut Escape,
    ) -> (Order, Gesture) {
        let tick_rate = travel.nav.tick_rate();
        let (seen, heard) = self.sense(params, situation, travel);
        self.change_state(params, situation, travel, (seen, heard));
        self.arm.tick(tick_rate, seen.as_ref());
        self.spell = self.spell.saturating_sub(1);

        let rested = self.rested.unwrap_or(0);
        let mut gesture = Gesture::default();
        self.has_searched = self.machine.state() == GuardState::Search
            && rested >= ticks(params.search_time, tick_rate).max(1);
        let order = match (self.machine.state(), seen, self.place) {
            (GuardState::Patrol, ..) => {
                // Between two near places it would otherwise turn several times a second.
                self.leg = self.leg.saturating_add(1);
                if rested > ticks(params.pause, tick_rate) && self.leg > ticks(params.look_time, tick_rate) {
                    (self.visited, self.rested, self.leg) = (self.visited.wrapping_add(1), None, 0);
                }
                Order::Patrol(self.visited)
            }
            (GuardState::Follow, Some(body), _) => {
                gesture.look = travel.is_resting.then(|| facing_toward(situation, &body, travel.facings));
                Order::Task(self.follow(params, situation, travel, body))
            }
            (GuardState::Attack, Some(body), _) => return self.fight(params, situation, travel, body),
            (GuardState::Search, _, Some(place)) => {
                let turns = travel.is_resting
                    && rested > 0
                    && rested.is_multiple_of(ticks(params.look_time, tick_rate).max(1));
                let ways = travel.facings.iter().cycle().take(2 * travel.facings.len());
                gesture.look =
                    ways.skip_while(|&&way| way != situation.me.facing).nth(1).copied().filter(|_| turns);
                Order::Inspect(
                    place,
                    self.senses.memory().and_then(|memory| memory.body).filter(|body| body.centre() == place),
                )
            }
            (GuardState::Flee, ..) => return self.flee(params, situation, travel, (escape, seen)),
            _ => Order::Task(Task::Go(Target::None)),
        };
        (order, gesture)
    }

    fn change_state(
        &mut self,
        params: &DutyParams,
        situation: &Situation<'_>,
        travel: &Travel<'_>,
        (seen, heard): (Option<Observation>, Option<[Fixed; 2]>),
    ) {
        let Situation { level, me, .. } = situation;
        let place = seen.map(|body| body.centre()).or(heard).map(|point| level.wrapped_point(point));
        let is_shut_out = matches!(self.machine.state(), GuardState::Follow | GuardState::Search)
            && travel.is_thwarted
            && travel.judgement.is_cut_off();
        let is_resting = travel.is_resting || is_shut_out;
        self.rested = Some(self.rested.unwrap_or(0).saturating_add(is_resting.into()));
        if place.is_some() && self.machine.state() == GuardState::Search {
            self.rested = None;
        }
        self.place = place.or(self.place);
        let mut findings = Findings {
            is_weak: params.flee_health.is_some_and(|share| me.health_share() <= share),
            sees: seen.is_some(),
            hears: heard.is_some(),
            in_range: seen.is_some_and(|body| is_within(level, me, &body, params.attack.attack_range)),
            gives_up: self.has_searched && heard.is_none(),
            has_changed: false,
        };
        self.machine.tick();
        while self.machine.decide(&GUARD_CHART, &mut findings).is_some() {}
        if findings.has_changed {
            (self.rested, self.spell, self.pacing) = (None, 0, None);
        }
    }

    fn follow(
        &mut self,
        params: &DutyParams,
        situation: &Situation<'_>,
        travel: &mut Travel<'_>,
        body: Observation,
    ) -> Task {
        let tick_rate = travel.nav.tick_rate();
        if !travel.is_thwarted || self.spell > 0 {
            self.rested = None;
        } else if self.rested.is_some_and(|rested| rested >= ticks(STARE, tick_rate)) {
            let lap = self.machine.ticks_in_state();
            (self.spell, self.pacing) = (ticks(PACE, tick_rate), somewhere_to_pace(travel, lap));
        }
        match (self.pacing.filter(|_| self.spell > 0), self.arm.close_on(situation, &params.attack, body)) {
            (Some(place), _) => Task::Go(Target::Cell(place.cell())),
            (None, Task::Approach(approach)) => Task::Approach(Approach { is_near: false, ..approach }),
            (None, task) => task,
        }
    }

    fn fight(
        &mut self,
        params: &DutyParams,
        situation: &mut Situation<'_>,
        travel: &Travel<'_>,
        body: Observation,
    ) -> (Order, Gesture) {
        let times = [params.wind_up, params.attack.cooldown].map(|time| ticks(time, travel.nav.tick_rate()));
        let is_ready = self.machine.state() == GuardState::Attack
            || is_within(situation.level, &situation.me, &body, params.attack.attack_range);
        let strikes = is_ready
            && !travel.judgement.is_lapsing()
            && self.arm.wind(situation, (&body, travel.temper.pack), times);
        let look = Some(facing_toward(situation, &body, travel.facings));
        (Order::Task(self.arm.close_on(situation, &params.attack, body)), Gesture { look, strikes })
    }

    fn flee(
        &mut self,
        params: &DutyParams,
        situation: &mut Situation<'_>,
        travel: &mut Travel<'_>,
        (escape, seen): (&mut Escape, Option<Observation>),
    ) -> (Order, Gesture) {
        let Situation { level, me, .. } = *situation;
        let reach = params.attack.attack_range + AT_BAY;
        if let Some(body) = seen.filter(|body| is_within(level, &me, body, reach)) {
            if self.spell == 0 && travel.is_resting && escape.is_cornered() {
                self.spell =
                    ticks(LAST_STAND + params.wind_up + params.attack.cooldown, travel.nav.tick_rate());
            }
            if self.spell > 0 {
                let (order, gesture) = self.fight(params, situation, travel, body);
                self.spell *= u32::from(!gesture.strikes);
                return (order, gesture);
            }
        }
        self.spell = 0;
        let next = escape.update(situation, travel.nav, self.threat().as_slice(), Escape::FAR);
        (Order::Task(next.map_or(Task::Go(Target::None), Task::Run)), Gesture::default())
    }

    /// The player as it last knew of it.
    fn threat(&self) -> Option<Observation> {
        let memory = self.senses.memory()?;
        let place = self.place?;
        Some(memory.body.unwrap_or(Observation::exact(place, [1, 1])))
    }

    /// A wind-up starts again.
    pub fn interrupt(&mut self) {
        self.arm.wound_up = 0;
    }

    pub fn draw(
        &self,
        params: &DutyParams,
        situation: &Situation<'_>,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        self.senses.draw(&self.senses_now(params, 1.0), situation.level, &situation.me, layer, shapes);
        let state = self.machine.state();
        if state == GuardState::Attack || state == GuardState::Flee && self.spell > 0 {
            self.arm.draw(situation, &params.attack, layer, shapes);
        }
        if layer == Layer::Target && state == GuardState::Patrol && params.route.len() > 1 {
            let cells = params.route.iter().chain(params.route.first());
            shapes.push(Shape::line(layer, "patrol", cells.map(|cell| cell.centre()).collect()));
        } else if layer == Layer::Pack {
            self.draw_alert(params, situation, shapes);
        }
    }

    /// Adds the shapes of [`Layer::Escape`].
    pub fn draw_escape(
        &self,
        situation: &Situation<'_>,
        (nav, escape): (&mut dyn crate::brain::nav_graph::NavGraph, &Escape),
        shapes: &mut Vec<Shape>,
    ) {
        if self.machine.state() == GuardState::Flee {
            escape.draw(situation, nav, (self.threat().as_slice(), Escape::FAR), shapes);
        }
    }
}

/// One of the furthest places within a few steps, and another on each lap.
fn somewhere_to_pace(travel: &mut Travel<'_>, lap: u32) -> Option<Place> {
    let here = travel.nav.here()?;
    with_scratch(travel.nav, |nav, Scratch { searches: [walk, _], .. }| {
        walk.restart([(here, 0)]);
        walk.walk(nav, 3 * STRIDE).ok()?;
        let restful = walk.reached.iter().filter(|step| nav.is_restful(step.0));
        let furthest = restful.clone().next_back()?.1;
        let far = restful.filter(|step| step.1 + STRIDE / 2 > furthest);
        let index = (crate::base::random::scramble(lap.into()) % far.clone().count() as u64) as usize;
        far.clone().nth(index).map(|step| step.0)
    })
}
