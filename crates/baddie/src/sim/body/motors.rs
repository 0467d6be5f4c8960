//! The motors that bodies share.

use std::sync::Arc;

use super::Frame;
use crate::{flight, platformer, topdown};

/// One of each motor in use, for all the bodies that have it.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Motors {
    platformer: Vec<Arc<platformer::Motor>>,
    topdown: Vec<Arc<topdown::Motor>>,
    flight: Vec<Arc<flight::Motor>>,
}

impl Motors {
    pub fn share(&mut self, frame: &mut Frame) {
        fn share<M: PartialEq>(known: &mut Vec<Arc<M>>, motor: &mut Arc<M>) {
            if let Some(same) = known.iter().rfind(|known| *known == motor) {
                return motor.clone_from(same);
            }
            known.retain(|known| Arc::strong_count(known) > 1);
            known.push(Arc::clone(motor));
        }
        match frame {
            Frame::Platformer { motor, .. } => share(&mut self.platformer, motor),
            Frame::Topdown { motor, .. } => share(&mut self.topdown, motor),
            Frame::Flight { motor, .. } => share(&mut self.flight, motor),
        }
    }
}
