//! Finds whom each actor's gaze, touch and strike reach. The blows that come of it are for `fight` to deal.

mod broad_phase;
mod catches;
mod stomps;

pub(super) use broad_phase::BroadPhase;
pub(in crate::sim) use catches::may_catch;
pub(super) use stomps::ram;

use super::body::Frame;
use super::cast::Cast;
use super::fight::Blow;
use super::perception::Perception;
use super::saving::Tape;
use super::stage::Stage;
use crate::base::fixed::{from_tiles, ticks};
use crate::{Actor, AttackParams, Event, Missile, Observation};

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Contacts {
    /// The indices of those whom the last touch or strike has reached.
    victims: Vec<usize>,
    pub broad_phase: BroadPhase,
}

impl Contacts {
    /// Whom the blow that was last returned is for.
    pub fn victims(&self) -> &[usize] {
        &self.victims
    }

    /// An actor strikes.
    pub fn strike(
        &mut self,
        index: usize,
        stage: &Stage,
        cast: &mut Cast,
        perception: &mut Perception,
        tape: &mut Tape,
        events: &mut Vec<Event>,
    ) -> Blow {
        let actor = &mut cast.actors[index];
        let own = actor.brain.as_ref().and_then(|brain| brain.driver().attack());
        // A brain's own strike that neither throws nor stuns leaves those to the placement.
        let own = own.map(|own| own.with_effects_of(&actor.cold.attack));
        let attack = tape.strike(actor.id, own).unwrap_or_else(|| AttackParams::clone(&actor.cold.attack));
        let team = actor.team();
        let me = actor.observation();
        actor.cooling = ticks(attack.cooldown, stage.config.tick_rate);
        events.push(Event::Attacked { actor: actor.id });
        perception.sound_strike(team, &me, stage.config.strike_noise);
        let hits = |other: &Observation| attack.hits(&stage.level, &me, other);
        let world = (&stage.level, &cast.actors[..], stage.config.tick_rate as i32);
        perception.sides.find(world, (team, &me, from_tiles(attack.attack_range)), hits, &mut self.victims);
        Blow::strike(&attack)
    }
}

impl Actor {
    /// Counts a tick of its cooldown, and says whether it attacks on this one.
    #[inline]
    pub(in crate::sim) fn attacks(&mut self) -> bool {
        self.cooling = self.cooling.saturating_sub(1);
        self.intent.attack && self.cooling == 0 && !self.is_stunned()
    }

    /// A ship's attack is its gun's.
    pub(in crate::sim) fn fire(&mut self) -> Option<Missile> {
        let Frame::Flight { motor, .. } = &self.frame else { return None };
        let (missile, cooldown) = motor.launch(&self.observation());
        self.cooling = cooldown;
        Some(missile)
    }
}
