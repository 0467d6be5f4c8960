//! Takes actions.

use super::Moment;
use crate::blueprint::{Action, Effect, Offspring, SpawnParams, Spot, Way};
use crate::{Error, Facing, Noise, Vec2, World};

impl Moment<'_, '_> {
    /// Takes an action now.
    ///
    /// # Errors
    /// As [`Action::validate`], or if its blueprint has no such state or counter.
    pub fn act(&mut self, action: &Action) -> Result<(), Error> {
        self.table.check_action(action)?;
        self.perform(action);
        Ok(())
    }

    /// Heads this way, and looks it.
    pub fn head(&mut self, way: Facing) {
        if way != self.blackboard.heading {
            self.blackboard.stalled = 0;
        }
        (self.blackboard.heading, self.blackboard.has_turned) = (way, true);
    }

    pub(in crate::sim::blueprint) fn perform(&mut self, action: &Action) {
        let counter = |name: &str| self.table.counters.iter().position(|&known| known == name);
        match *action {
            Action::Jump => self.blackboard.jump.is_wanted = true,
            Action::Turn(way) => self.turn(way, 0.0),
            Action::Fire(aim, ref params) => self.fire(aim, params),
            Action::Shout(loudness) => {
                let about = self.senses.and_then(|senses| senses.memory()).map(|memory| memory.at);
                self.blackboard.ask(Effect::Shout(Noise { about, ..Noise::new(self.position(), loudness) }));
            }
            Action::Spawn(state, ref params) => self.spawn(state, params),
            Action::Die if self.blackboard.effects.contains(&Effect::Die) => {}
            Action::Die => self.blackboard.ask(Effect::Die),
            Action::Count(name, by) if let Some(index) = counter(name) => {
                self.blackboard.counters[index] = self.blackboard.counters[index].saturating_add(by);
            }
            Action::Reset(name) if let Some(index) = counter(name) => self.blackboard.counters[index] = 0,
            Action::Count(..) | Action::Reset(_) => {}
            Action::Tell(name) => self.blackboard.ask(Effect::Tell(name)),
        }
    }

    /// Keeps to its state's `face`. An opponent has to be well past its middle, or one on top of it would shake it.
    pub(in crate::sim::blueprint) fn keep_facing(&mut self) {
        if let Some(way) = self.row.face {
            self.turn(way, self.me().size().x / 4.0);
        }
    }

    /// It keeps its heading unless another is better by `slack` tiles.
    fn turn(&mut self, way: Way, slack: f32) {
        let heading = self.heading();
        let is_upright = self.table.world != World::Topdown;
        let toward = |sign: f32| {
            let Some(other) = self.opponent else { return heading };
            let offset = (other.position() - self.position()) * sign;
            let along = |way: Facing| offset.dot(way.into());
            let axis = usize::from(!is_upright && offset.y.abs() > offset.x.abs());
            let best = Facing::along(axis, [offset.x, offset.y][axis].signum() as i32);
            let is_kept = along(best) <= along(heading) + 2.0 * slack && (!is_upright || heading.axis() == 0);
            if is_kept { heading } else { best }
        };
        let way = match way {
            Way::Round => heading.turned(2),
            Way::Toward => toward(1.0),
            Way::Away => toward(-1.0),
            Way::Random if is_upright => Facing::Right.turned(2 * self.rng().below(2) as i32),
            Way::Random => Facing::Right.turned(self.rng().below(4) as i32),
            Way::Left => Facing::Left,
            Way::Right => Facing::Right,
            Way::Up => Facing::Up,
            Way::Down => Facing::Down,
            Way::Clockwise => heading.turned(1),
            Way::Anticlockwise => heading.turned(-1),
        };
        self.head(way);
    }

    fn spawn(&mut self, state: &str, params: &SpawnParams) {
        let Some(state) = self.table.states.iter().position(|row| row.name == state) else { return };
        let here = self.position();
        let heading = self.heading();
        let there = self.opponent.map_or(here, |other| other.position());
        let start = match params.at {
            Spot::Here => here,
            Spot::Row => Vec2::new(here.x, there.y),
            Spot::Column => Vec2::new(there.x, here.y),
        };
        // Two ships in one place would crash.
        let is_on_top = self.table.world == World::Flight && start == here && params.above == 0.0;
        let clear = if is_on_top { self.me().size().x * (1.0 + params.size) / 2.0 + 0.5 } else { 0.0 };
        let ahead = params.ahead.abs().max(clear).copysign(params.ahead);
        self.blackboard.ask(Effect::Spawn(Offspring {
            state: state as u16,
            centre: (start + Vec2::from(heading) * ahead - Vec2::new(0.0, params.above)).to_fixed(),
            facing: if ahead < 0.0 { heading.turned(2) } else { heading },
            size: params.size,
            health: params.health.map(|health| health as u16),
            most: params.most,
        }));
    }
}
