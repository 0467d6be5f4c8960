//! The action of `evade`: to the nearest health, or else away from the player.

use super::platforms::nearest_health;
use super::search::Bout;
use crate::base::fixed::TILE;
use crate::base::stored::stored;
use crate::platformer::brains::classic::holds_jump;
use crate::platformer::terrain::SpotId;
use crate::tactics::escape::Escape;
use crate::tactics::judgement::Task;
use crate::{Footing, HunterState, Intent, Observation, Target};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evasion {
    /// Whether it has looked for health in the level as it is now.
    has_looked: bool,
    /// Where to take it from, and whether by a jump.
    health: Option<(SpotId, bool)>,
    is_hopping: bool,
    escape: Escape,
}
stored!(Evasion { has_looked, health, is_hopping, escape });

impl Evasion {
    pub fn evade(&mut self, bout: &mut Bout<'_, '_>, player: Option<&Observation>) -> Intent {
        let me = bout.situation.me;
        let motor = bout.navigator.graph.motor();
        let body = motor.read(bout.situation.level, &me);
        if std::mem::take(&mut self.is_hopping) {
            self.is_hopping = me.footing == Footing::Air;
            return Intent::default().with_jump(self.is_hopping && holds_jump(motor, &body));
        }
        let is_cut_off = self.health.is_some() && bout.legs.state() == HunterState::Unreachable;
        if let Some(spot) = bout.spot.filter(|_| !self.has_looked || is_cut_off) {
            let health = nearest_health(bout.navigator, bout.situation.level, &spot);
            (self.has_looked, self.health) = (health.is_ok(), health.ok().flatten());
        }
        if let Some((spot, jumps)) = self.health {
            let intent = bout.go_to(spot);
            self.is_hopping = jumps
                && bout.legs.state() == HunterState::Arrived
                && body.footing == Footing::Ground
                && body.vx.abs() <= TILE / 512;
            return if self.is_hopping { Intent::default().with_jump(true) } else { intent };
        }
        let threat = player.copied();
        let (_, mut nav) = bout.legs.parts(&me, bout.navigator);
        let next = self.escape.update(&bout.situation, &mut nav, threat.as_slice(), Escape::FAR);
        bout.carry_out(&next.map_or(Task::Go(Target::None), Task::Run))
    }

    /// Call when the graph has changed.
    pub fn forget_health(&mut self) {
        (self.has_looked, self.health) = (false, None);
    }
}
