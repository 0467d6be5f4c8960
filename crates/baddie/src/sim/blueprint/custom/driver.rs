//! What a simulation asks of a brain from a blueprint.

use super::Custom;
use crate::base::fixed::{from_tiles, ticks};
use crate::blueprint::Action;
use crate::blueprint::behaviour::Doing;
use crate::blueprint::blackboard::Walker;
use crate::blueprint::table::Row;
use crate::draw::{Layer, Shape};
use crate::sim::brains::{Driver, Turn};
use crate::sim::{Range, Threat};
use crate::{
    AttackParams, Error, Intent, Level, Observation, Presence, Situation, flight, platformer, topdown,
};

impl Custom {
    fn part(&self) -> Option<&dyn Driver> {
        self.part.as_ref().map(|(_, brain)| brain.driver())
    }

    /// The built-in brain that is moving it, be that only on its way to a place.
    pub(super) fn mover(&self) -> Option<&dyn Driver> {
        self.part().or_else(|| {
            Some(
                self.blackboard
                    .as_ref()
                    .filter(|blackboard| blackboard.is_walking)?
                    .walker
                    .as_ref()?
                    .driver(),
            )
        })
    }

    /// The brains that its states run.
    fn parts(&self) -> impl Iterator<Item = &dyn Driver> {
        self.blueprint.0.states.iter().filter_map(|row| match &row.doing {
            Doing::Part(brain, _) => Some(brain.driver()),
            _ => None,
        })
    }
}

impl Driver for Custom {
    #[inline(never)]
    fn drive(&mut self, turn: Turn<'_>) -> Intent {
        self.run(turn)
    }

    fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        let row = self.row();
        let Situation { level, me, .. } = &turn.situation;
        let start = shapes.len();
        self.senses.iter().for_each(|senses| senses.draw(&row.senses, level, me, layer, shapes));
        if let (Layer::Attack, Doing::Strike(params)) = (layer, &row.doing) {
            shapes.push(Shape::line(
                layer,
                "strike",
                me.rect().grown(from_tiles(params.attack.attack_range)).outline(),
            ));
        }
        // A guard has senses of its own, which would be drawn over these.
        if let Some(part) = self.mover().filter(|_| shapes.len() == start) {
            let Turn { mut situation, legs } = turn;
            legs.with_movement(row.movement.as_ref(), |mut legs| {
                part.draw(Turn { situation: situation.reborrow(), legs: legs.reborrow() }, layer, shapes);
            });
        }
    }

    fn is_harmful(&self) -> bool {
        let row = self.row();
        row.harmful.unwrap_or_else(|| {
            matches!(row.doing, Doing::Locomotion(_)) || self.part().is_some_and(Driver::is_harmful)
        })
    }

    /// All that its states may do.
    fn threat(&self) -> Threat {
        let post = Threat::of(Range::Post);
        let anywhere = Threat::of(Range::Anywhere);
        let table = &*self.blueprint.0;
        let habits = table.states.iter().map(|row| match &row.doing {
            Doing::Stand => post,
            Doing::Strike(params) => post.striking(params.attack.attack_range),
            Doing::Press(press) => {
                let moves = press.x != 0.0 || press.y != 0.0 || press.jump || press.drop || press.dash;
                if moves { anywhere } else { post }.striking(u8::from(press.attack).into())
            }
            Doing::Part(brain, _) => brain.threat(),
            Doing::Locomotion(locomotion) => Threat::of(locomotion.range()),
            Doing::Custom(..) => anywhere,
        });
        let mut actions = (0..table.states.len()).flat_map(|state| table.actions_of(state));
        let shoots = actions.any(|action| matches!(action, Action::Fire(..)));
        let is_free = table.states.iter().any(|row| row.overrides.floats() || row.overrides.through);
        habits.fold(Threat { shoots, is_free, ..post }, Threat::or)
    }

    fn harmless_states(&self) -> Option<&'static [&'static str]> {
        Some(&[])
    }

    fn adapt(&mut self, level: &Level) {
        self.part.iter_mut().for_each(|(_, brain)| brain.driver_mut().adapt(level));
        self.walker_mut().into_iter().for_each(Walker::forget_level);
    }

    fn set_memory(&mut self, bytes: &[u8]) {
        self.set_memory(bytes);
    }

    fn attack(&self) -> Option<&AttackParams> {
        if let Doing::Strike(params) = &self.row().doing {
            Some(&params.attack)
        } else {
            self.part()?.attack()
        }
    }

    fn interrupt(&mut self, tick_rate: u32) {
        self.leaned = false;
        self.part.iter_mut().for_each(|(_, brain)| brain.interrupt(tick_rate));
        match self.walker_mut() {
            Some(Walker::Platformer(hunter)) => hunter.interrupt(),
            Some(Walker::Topdown(hunter)) => hunter.interrupt(),
            None => {}
        }
        if let Doing::Strike(params) = &self.row().doing {
            let [wind_up, cooldown] =
                [params.wind_up, params.attack.cooldown].map(|time| ticks(time, tick_rate));
            let wound_up = self.machine.ticks_in_state() % (wind_up + cooldown).max(1);
            self.machine.rewind(if wound_up < wind_up { wound_up } else { 0 });
        }
    }

    fn gazes(&self) -> bool {
        self.part().is_some_and(Driver::gazes)
    }

    fn gaze(&mut self, turn: Turn<'_>) -> Option<Observation> {
        self.part.as_mut()?.1.driver_mut().gaze(turn)
    }

    fn passes_through(&self) -> bool {
        self.overrides().through
    }

    fn seed(&mut self, seed: u64) {
        self.seed(seed);
    }

    fn needs_graph(&self) -> bool {
        let is_plain = |row: &&Row| row.movement.is_none();
        let mut rows = self.blueprint.0.states.iter().filter(is_plain);
        rows.any(|row| matches!(&row.doing, Doing::Part(brain, _) if brain.driver().needs_graph()))
    }

    fn current_move(&self) -> Option<platformer::Move> {
        self.mover()?.current_move()
    }

    /// It passes through others only if it runs nothing but ghosts.
    fn presence(&self) -> Presence {
        let is_ghost = self.parts().map(|part| part.presence() == Presence::Ghost).min();
        if is_ghost == Some(true) { Presence::Ghost } else { Presence::Enemy }
    }

    /// It steps as finely as any of its brains, and dashes as fast as any.
    fn topdown_motor(&self, body: &topdown::Body, tick_rate: u32) -> Result<topdown::Motor, Error> {
        let mut motors = self.parts().map(|part| part.topdown_motor(body, tick_rate));
        motors.try_fold(topdown::Motor::new(body, tick_rate)?, |motor, other| Ok(motor.joined_with(&other?)))
    }

    /// That of its first pilot.
    fn flight_motor(&self, body: &flight::Body, tick_rate: u32) -> Result<flight::Motor, Error> {
        self.parts()
            .next()
            .map_or_else(|| flight::Motor::new(body, tick_rate), |part| part.flight_motor(body, tick_rate))
    }
}
