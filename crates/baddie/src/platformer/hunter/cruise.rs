//! A short cut for the ticks on which nothing happens, which are most of them.
//!
//! In the middle of a run, or of one phase of a flight, a body with no inertia only heads for one x. While
//! it moves as predicted the rest of the hunter would decide nothing new, except which x when the goal moves.

use super::Hunter;
use super::follower::{Leg, end_of_run};
use crate::fixed::Fixed;
use crate::platformer::field::Search;
use crate::platformer::goal::Goal;
use crate::platformer::graph::script::Buttons;
use crate::platformer::{Graph, Navigator};
use crate::{Footing, HunterState, Intent, Observation};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cruise {
    aim: Fixed,
    /// In a flight, the tick of the script on which the phase ends.
    until: u16,
    jump: bool,
}

impl Hunter {
    /// How the next ticks can be taken, after one on which it did not wait.
    #[inline(never)]
    pub(super) fn plot_cruise(&self, graph: &Graph, jump_held: bool) -> Option<Cruise> {
        let physics = &graph.motor().physics;
        let is_under_way = matches!(self.state(), HunterState::Chase | HunterState::Unreachable)
            && self.machine.runs_free()
            && self.searching().is_none();
        if !is_under_way || physics.has_inertia || physics.acceleration < physics.run_speed {
            return None;
        }
        match &self.follower.leg {
            Leg::Run(node) => Some(Cruise { aim: graph.spots[*node].x, until: 0, jump: false }),
            Leg::Fly(flight) => {
                let script = self.follower.script(flight);
                let ahead = script.ahead(flight.done);
                let (phase, jump) = ahead.first().map(|phase| (phase, phase.buttons == Buttons::JUMP))?;
                let is_plain = phase.buttons == Buttons::NONE || jump && jump_held;
                is_plain.then(|| Cruise { aim: script.aim_within(ahead), until: phase.until, jump })
            }
            _ => None,
        }
    }

    /// Takes a tick, or changes nothing if it needs thought.
    #[inline(always)]
    pub(super) fn cruise(
        &mut self,
        navigator: &mut Navigator,
        me: &Observation,
        prey: Option<&Observation>,
    ) -> Option<Intent> {
        let (Cruise { aim, until, jump }, graph) = (self.cruise?, &navigator.graph);
        let (body, goal) =
            (self.tracker.confirm(graph.motor(), me)?, &self.anticipation.believed.as_ref()?.goal);
        let touching = prey.is_some_and(|prey| prey.overlaps(me));
        if touching || self.graph_stamp != graph.stamp() || self.care.is_some() || !self.machine.runs_free() {
            return None;
        }
        let mut ticks_since_plan = self.ticks_since_plan.saturating_add(1);
        let axis = match (&mut self.follower.leg, body.footing) {
            (Leg::Fly(flight), Footing::Air) if flight.done < until.into() && *goal != Goal::ANY_REST => {
                (flight.done, flight.airborne) = (flight.done + 1, true);
                if flight.done == until.into() {
                    self.cruise = self.plot_cruise(graph, jump);
                }
                graph.motor().physics.axis_for(body.vx, aim - body.x, false)
            }
            (Leg::Run(_), Footing::Ground)
                if body.x != aim && !self.anticipation.can_wait(graph, &body, prey) =>
            {
                let mut aim = aim;
                if self.planned_for.as_ref() != Some(goal) && self.may_plan(graph, ticks_since_plan) {
                    (aim, ticks_since_plan) = (self.run_on(navigator, [body.x, body.feet])?, 0);
                } else if *goal == Goal::ANY_REST {
                    return None;
                }
                Intent::axis(aim - body.x, navigator.graph.motor().physics.run_speed)
            }
            _ => return None,
        };
        self.ticks_since_plan = ticks_since_plan;
        self.machine.tick();
        self.tracker.expect_plain(body, axis, jump);
        Some(Intent::new(axis, 0.0).with_jump(jump))
    }

    /// Turns to a new goal and returns the x to run to, if the way there also starts with a run.
    #[inline(never)]
    fn run_on(&mut self, navigator: &mut Navigator, [x, feet]: [Fixed; 2]) -> Option<Fixed> {
        let (Navigator { graph, fields, .. }, goal) = (navigator, &self.anticipation.believed.as_ref()?.goal);
        if *goal == Goal::ANY_REST || self.state() != HunterState::Chase || self.backlog.is_some() {
            return None;
        }
        let (options, field) =
            (graph.terrain().strolls(graph.spots.under(x, feet)?, x), fields.get(graph, goal));
        let Search::Found { index, cost } = field.best(graph, &options, self.params.search_budget) else {
            return None;
        };
        let node = end_of_run(graph, field, x, options[index].0);
        let aim = Some(graph.spots[node].x).filter(|&aim| aim != x)?;
        (self.follower.leg, self.follower.planned_cost) = (Leg::Run(node), cost);
        (self.follower.goal, self.planned_for) = (Some(*goal), Some(*goal));
        self.cruise = Some(Cruise { aim, until: 0, jump: false });
        Some(aim)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::{Body, Motor};
    use crate::stored::Stored;
    use crate::{Level, Rng, Situation, Tile};

    const LEVEL: &str = "\
#....................#
#.==H==....##...===..#
#...H...#..........#.#
#...H..##...../#...#.#
#./#H..##..../##...#.#
######################";

    fn memory(hunter: &Hunter) -> Vec<u8> {
        let mut bytes = Vec::new();
        hunter.save(&mut bytes);
        bytes
    }

    #[test]
    fn it_does_and_remembers_just_what_a_hunter_that_never_cruises_does() {
        let (mut rng, mut cruises) = (Rng::new(1), 0);
        for kind in 0..4 {
            let mut level: Level = LEVEL.parse().unwrap();
            let body = Body { air_jumps: kind % 2, variable_jump: kind == 2, ..Body::default() };
            let motor = Motor::new(&body, 60).unwrap();
            let mut navigator = Navigator::new(&level, &motor);
            let [mut me, mut player] = [1, 17].map(|column| motor.place(&level, [column, 4]).unwrap());
            let (mut quick, mut slow, mut pressed) =
                (Hunter::default(), Hunter::default(), Intent::default());
            (quick.params.plan_interval, slow.params.plan_interval) =
                [(0.0, 0.0), (0.2, 0.2)][kind as usize / 3];
            for tick in 0..8000 {
                if rng.below(25) == 0 {
                    pressed = Intent::new(rng.below(3) as f32 - 1.0, 0.0).with_jump(rng.below(2) == 0);
                } else if rng.below(300) == 0 {
                    player = motor.place(&level, [1 + rng.below(20) as i32, 0]).unwrap();
                } else if rng.below(500) == 0 {
                    level.set([10, 3], [Tile::OneWay, Tile::Empty][rng.below(2) as usize]).unwrap();
                }
                let target = (tick % 400 < 390).then(|| motor.observe(&player));
                cruises += u32::from(quick.cruise.is_some());
                slow.cruise = None;
                let [a, b] = [&mut quick, &mut slow].map(|hunter| {
                    hunter.pursue(Situation::new(&level, motor.observe(&me)), &mut navigator, target)
                });
                assert_eq!((a, memory(&quick)), (b, memory(&slow)), "tick {tick}");
                motor.step(&level, &mut me, a);
                motor.step(&level, &mut player, pressed);
            }
        }
        assert!(cruises > 10_000, "{cruises}");
    }
}
