//! One of each motor and tuning in use, for all the actors that have it.

use std::sync::Arc;

use super::Actor;
use crate::sim::body::Frame;
use crate::{AttackParams, FightParams, flight, platformer, topdown};

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Shared {
    platformer: Vec<Arc<platformer::Motor>>,
    topdown: Vec<Arc<topdown::Motor>>,
    flight: Vec<Arc<flight::Motor>>,
    attacks: Vec<Arc<AttackParams>>,
    fights: Vec<Arc<FightParams>>,
}

impl Shared {
    pub fn share(&mut self, actor: &mut Actor) {
        match &mut actor.frame {
            Frame::Platformer { motor, .. } => share(&mut self.platformer, motor),
            Frame::Topdown { motor, .. } => share(&mut self.topdown, motor),
            Frame::Flight { motor, .. } => share(&mut self.flight, motor),
        }
        share_recent(&mut self.attacks, &mut actor.cold.attack);
        share_recent(&mut self.fights, &mut actor.cold.fight.params);
    }
}

fn share<T: PartialEq>(known: &mut Vec<Arc<T>>, value: &mut Arc<T>) {
    if let Some(same) = known.iter().rfind(|known| *known == value) {
        return value.clone_from(same);
    }
    known.retain(|known| Arc::strong_count(known) > 1);
    known.push(Arc::clone(value));
}

/// A game may give every enemy its own numbers, and then a search of them all would be slow for nothing.
fn share_recent<T: PartialEq>(known: &mut Vec<Arc<T>>, value: &mut Arc<T>) {
    const MOST: usize = 32;
    share(known, value);
    known.drain(..known.len().saturating_sub(MOST));
}
