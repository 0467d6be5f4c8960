//! Remembers the moves that hunters have searched for, since those in a crowd come to a lip in the same few ways.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use crate::base::area::Area;
use crate::platformer::BodyState;
use crate::platformer::prover::{Effort, Script, Solution, Target};

const MOST: usize = 3500;

/// All that a search depends on, for the built-in motor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    pub body: BodyState,
    pub aim: (Target, Area),
    /// What it tries first.
    pub script: Script,
    pub effort: Effort,
    /// Of the level that the body is in, and the graph's.
    pub fingerprints: [u64; 2],
}

/// Only by what most often differs, as hashing the whole takes as long as a short search.
impl Hash for Question {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let BodyState { x, feet, vx, vy, .. } = self.body;
        let Target { aim, onward, .. } = self.aim.0;
        let most = self.effort.most as i32;
        let level = (self.fingerprints[0] ^ self.fingerprints[1] >> 32) as i32;
        Hash::hash_slice(&[x, feet, vx, vy, aim[0], aim[1], onward, most ^ level], hasher);
    }
}

/// The best move, and the steps that finding it took.
pub(crate) type Answer = (Option<Solution>, u32);

#[derive(Clone, Default)]
pub(crate) struct Answers(HashMap<Question, Answer>);

impl Answers {
    pub fn get(&self, question: &Question) -> Option<Answer> {
        self.0.get(question).copied()
    }

    pub fn keep(&mut self, question: Question, answer: Answer) {
        if self.0.len() >= MOST {
            self.0.clear();
        }
        self.0.insert(question, answer);
    }
}
