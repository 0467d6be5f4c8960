//! Picks the few actors that may have a contact to judge, with no second look at the others.

use crate::base::fixed::Fixed;
use crate::base::rect::Rect;
use crate::sim::perception::Sides;
use crate::{Actor, Level, Observation, Team};

const EVERYWHERE: Rect = Rect { left: Fixed::MIN, top: Fixed::MIN, right: Fixed::MAX, bottom: Fixed::MAX };
/// With more opponents than this, one box round them would rule out too few.
const MOST_OPPONENTS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct BroadPhase {
    /// For each actor, its team and a box round where it has been in this tick.
    bounds: Vec<(Team, Rect)>,
    picked: Vec<usize>,
}

impl BroadPhase {
    /// Call it for each actor in order, when it has moved.
    #[inline(always)]
    pub fn note(&mut self, actor: &Actor, tick_rate: u32) {
        let bounds = if actor.only_touches() { swept(&actor.observation(), tick_rate) } else { EVERYWHERE };
        self.bounds.push((actor.team(), bounds));
    }

    /// Picks among those noted, or with `picks_all` takes everyone. Returns how many it has.
    pub fn pick(&mut self, level: &Level, sides: &Sides, tick_rate: u32, picks_all: bool) -> usize {
        self.picked.resize(self.bounds.len(), 0);
        let mut count = 0;
        let mut last_team = None;
        let mut near = EVERYWHERE;
        for (index, &(team, bounds)) in self.bounds.iter().enumerate() {
            if last_team != Some(team) && !picks_all {
                last_team = Some(team);
                near = around(sides.shown_to(team).0, level, tick_rate);
            }
            // With no branch, as who is near cannot be foreseen.
            let meets_across = (bounds.left <= near.right) & (near.left <= bounds.right);
            let meets_down = (bounds.top <= near.bottom) & (near.top <= bounds.bottom);
            self.picked[count] = index;
            count += usize::from(meets_across & meets_down);
        }
        self.bounds.clear();
        count
    }

    /// The index of one that was picked. They are in order.
    pub fn picked(&self, place: usize) -> usize {
        self.picked[place]
    }
}

/// A box round all of where a body has been in the last tick.
#[inline(always)]
fn swept(body: &Observation, tick_rate: u32) -> Rect {
    // A shift is quicker than a division, and errs toward more.
    let [across, down] = body.velocity.map(|speed| speed.abs() >> tick_rate.ilog2());
    Rect::around(body.centre(), [body.half_width + across, body.half_height + down])
}

/// The same for several. Round none it is inside out, and meets only [`EVERYWHERE`].
fn around(bodies: &[Observation], level: &Level, tick_rate: u32) -> Rect {
    if bodies.len() > MOST_OPPONENTS {
        return EVERYWHERE;
    }
    let nowhere = Rect { left: Fixed::MAX, top: Fixed::MAX, right: Fixed::MIN, bottom: Fixed::MIN };
    bodies.iter().map(|body| swept(body, tick_rate)).fold(nowhere, |all, body| {
        let across = if level.wrap().joins(0) { EVERYWHERE } else { body };
        let down = if level.wrap().joins(1) { EVERYWHERE } else { body };
        Rect {
            left: all.left.min(across.left),
            top: all.top.min(down.top),
            right: all.right.max(across.right),
            bottom: all.bottom.max(down.bottom),
        }
    })
}

impl Actor {
    /// Whether it can do nothing on this tick but to an opponent that its own box has met. A ghost also meets one that it
    /// has swapped cells with.
    #[inline(always)]
    fn only_touches(&self) -> bool {
        let is_active = self.catching | self.intent.attack | (self.cooling > 0) | self.is_scripted();
        !is_active && self.brain.as_ref().is_some_and(|brain| !brain.gazes() && brain.ghost().is_none())
    }
}

#[cfg(test)]
mod tests {
    use crate::topdown::Alma;
    use crate::{Event, Level, Observation, Placement, Recording, Rng, Sim, SimConfig, World, Wrap};

    /// A recording has everyone judged.
    #[test]
    fn it_misses_no_contact_that_judging_everyone_finds() {
        let mut rng = Rng::new(1);
        let mut contacts = 0;
        for round in 0..60 {
            let mut level = Level::new(12, 12).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            let config =
                SimConfig { tick_rate: [10, 16, 60][round % 3], events_only: true, ..SimConfig::default() };
            let mut sim = Sim::with_config(World::Topdown, level, config).unwrap();
            let mut ids = Vec::new();
            for column in 0..12 {
                let placement = Placement::new("", [column, 0]);
                ids.push(match column {
                    _ if column < round as i32 % 5 => sim.add_player(placement),
                    11 => sim.add_enemy(placement.with_team("players"), Alma::default()),
                    _ => sim.add_enemy(placement, Alma::default()),
                });
            }
            for _ in 0..20 {
                for id in ids.iter().flatten() {
                    let [x, y, width, across, down] =
                        [12.0, 12.0, 2.0, 120.0, 8.0].map(|most| most * rng.unit());
                    let velocity = [across - 60.0, down - 4.0];
                    sim.observe(*id, Observation::new([x, y], [width, 1.0]).with_velocity(velocity)).unwrap();
                }
                let mut everyone = sim.clone();
                let events = sim.step();
                assert_eq!(events, Recording::new(&everyone).step(&mut everyone).unwrap());
                contacts += events.iter().filter(|event| matches!(event, Event::Hit { .. })).count();
            }
        }
        assert!(contacts > 200, "{contacts}");
    }
}
