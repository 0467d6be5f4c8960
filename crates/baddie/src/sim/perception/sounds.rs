//! The noises that brains may hear on the next tick.

use crate::base::stored::stored;
use crate::{ActorId, Noise, Team};

/// A noise, and the team that made it. That pays it no heed, unless it is a call, which is for that team alone.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Sound {
    pub noise: Noise,
    pub team: Option<Team>,
    pub caller: Option<ActorId>,
}
stored!(Sound { noise } added "sound" { team, caller });

impl Sound {
    fn is_for(&self, listener: ActorId, team: Team) -> bool {
        (self.team == Some(team)) == self.caller.is_some() && self.caller != Some(listener)
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Sounds {
    pub made: Vec<Sound>,
    /// Room for those that one brain is to heed.
    heard: Vec<Noise>,
}

impl Sounds {
    #[inline]
    pub fn heard_by(&mut self, listener: ActorId, team: Team) -> &[Noise] {
        if self.made.is_empty() {
            return &[];
        }
        self.heard.clear();
        self.heard
            .extend(self.made.iter().filter(|sound| sound.is_for(listener, team)).map(|sound| sound.noise));
        &self.heard
    }
}
