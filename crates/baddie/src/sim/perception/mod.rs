//! What brains are shown and hear of each other.

mod allies;
mod nearby;
mod partners;
mod sides;
mod sounds;

pub(in crate::sim) use sides::Sides;
pub(in crate::sim) use sounds::{Sound, Sounds};

use super::brains::{Navigators, Turn};
use super::cast::Cast;
use super::movement::Traffic;
use super::stage::Stage;
use crate::brain::bins::Airspace;
use crate::{Actor, Brain, Level, Missile, Noise, Observation, Situation, Team};
use allies::Allies;
use partners::Partners;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Perception {
    pub sides: Sides,
    pub sounds: Sounds,
    partners: Partners,
    allies: Allies,
    /// Whether any brain is shown its allies.
    minds_allies: bool,
    /// That of the cast when it was last sorted into who is listed.
    revision: Option<u64>,
    airspace: Airspace,
    /// Whether that is of the ships and missiles as they are listed.
    is_filed: bool,
}

impl Perception {
    /// Lists everyone afresh, for brains to decide on.
    pub fn survey(&mut self, cast: &Cast) {
        let actors = &cast.actors;
        if self.revision.replace(cast.revision) != Some(cast.revision) {
            self.sides.watch(actors);
            self.minds_allies = actors.iter().any(|actor| actor.ally_range().is_some());
        }
        self.refresh(actors);
        if self.minds_allies {
            self.allies.fill(actors);
        }
    }

    /// Lists the same actors where they are now.
    pub fn refresh(&mut self, actors: &[Actor]) {
        self.partners.forget();
        self.sides.list(actors);
        self.is_filed = false;
    }

    /// Files the listed ships and these missiles by place, until the next listing. More may be fired, but none may move or go.
    pub fn file_airspace(&mut self, level: &Level, missiles: &[Missile]) {
        self.is_filed = !self.sides.ships.is_empty();
        if self.is_filed {
            self.airspace.ships.fill(level, self.sides.ships.iter());
            self.airspace.missiles.fill(level, missiles.iter().map(|missile| &missile.body));
        }
    }

    #[inline]
    pub fn traffic<'a>(&'a self, missiles: &'a [Missile]) -> Traffic<'a> {
        Traffic { ships: &self.sides.ships, missiles, airspace: self.is_filed.then_some(&self.airspace) }
    }

    /// Runs something on a living actor's brain, if it has one.
    #[inline(always)]
    pub fn with_turn<T>(
        &mut self,
        index: usize,
        stage: &Stage,
        cast: &mut Cast,
        navigators: &mut Navigators,
        missiles: &[Missile],
        run: impl FnOnce(&mut Brain, Turn<'_>) -> T,
    ) -> Option<T> {
        let partner = self.partners.of(&cast.actors, index);
        let actor = &mut cast.actors[index];
        let team = actor.team();
        let (opponents, leaders) = self.sides.shown_to(team);
        let (name, pack) = cast.teams.of(team);
        let allies = actor
            .ally_range()
            .map_or(&[][..], |range| self.allies.near(&stage.level, team, &actor.observation(), range));
        let situation = Situation::new(&stage.level, actor.observation())
            .with_allies(allies)
            .with_opponents(opponents)
            .with_leaders(leaders)
            .with_noises(self.sounds.heard_by(actor.id, team))
            .with_ships(&self.sides.ships)
            .with_missiles(missiles)
            .with_crowd(&mut cast.crowd)
            .with_team(name)
            .with_pack(pack);
        let airspace = self.is_filed.then_some(&self.airspace);
        let situation = Situation { partner: partner.as_ref(), airspace, ..situation };
        let brain = actor.brain.as_mut().filter(|_| actor.alive)?;
        Some(run(brain, Turn { situation, legs: actor.frame.legs(navigators) }))
    }

    /// The sound of a strike, unless no brain of another team is there to hear it.
    pub fn sound_strike(&mut self, team: Team, body: &Observation, loudness: f32) {
        if loudness > 0.0 && (team != Team::ENEMIES || self.sides.lists_enemies()) {
            let noise = Noise::new(body.position(), loudness);
            self.sounds.made.push(Sound { noise, team: Some(team), caller: None });
        }
    }
}
