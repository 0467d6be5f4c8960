//! Who is on whose side.

use super::{Actor, Cast, Search};
use crate::base::stored::{Stored, stored};
use crate::sim::body::Frame;
use crate::sim::stage::Stage;
use crate::{Error, Event, Pack, Role};

/// One side of a [`Sim`](crate::Sim). [`Sim::team_name`](crate::Sim::team_name) has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(pub(in crate::sim) u16);

impl Team {
    /// `enemies`, which enemies are on unless they are given another.
    pub const ENEMIES: Self = Self(0);
    /// `players`, which players are on unless they are given another.
    pub const PLAYERS: Self = Self(1);
    /// The names of the two that every simulation has, in order of [index](Team::index).
    pub const BUILT_IN: [&'static str; 2] = ["enemies", "players"];
    /// The most that a simulation can have.
    pub const MOST: usize = 256;

    /// Its place in [`Sim::teams`](crate::Sim::teams).
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(in crate::sim) fn of(role: Role) -> Self {
        if role == Role::Player { Self::PLAYERS } else { Self::ENEMIES }
    }

    pub(super) fn unless_usual(self, role: Role) -> Option<Self> {
        Some(self).filter(|&team| team != Self::of(role))
    }

    /// Whose terrain a member crosses.
    pub(in crate::sim) fn terrain_for(self, role: Role) -> Role {
        if self == Self::PLAYERS { Role::Player } else { role }
    }
}

impl Stored for Team {
    fn save(&self, out: &mut Vec<u8>) {
        self.0.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        u16::load(input).map(Self)
    }
}

/// Each team's name and pack, in order of index.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Teams {
    names: Vec<String>,
    pub packs: Vec<Pack>,
}
stored!(Teams { names, packs } if |teams| {
    teams.names.len() == teams.packs.len() && (Team::BUILT_IN.len()..=Team::MOST).contains(&teams.names.len())
});

impl Default for Teams {
    fn default() -> Self {
        Self { names: Team::BUILT_IN.map(String::from).into(), packs: vec![Pack::new(), Pack::new()] }
    }
}

impl Teams {
    #[inline]
    pub fn of(&mut self, team: Team) -> (&str, &mut Pack) {
        (&self.names[team.index()], &mut self.packs[team.index()])
    }

    /// Declares a team, unless there is one of this name already.
    pub fn add(&mut self, name: &str) -> Result<Team, Error> {
        if let Ok(team) = self.named(name) {
            return Ok(team);
        }
        let Teams { names, packs } = self;
        let message = if name.trim().is_empty() {
            "has a blank name; give each team a name".into()
        } else if names.len() == Team::MOST {
            format!("has no room for {name:?}; use at most {}, with the two built in", Team::MOST)
        } else {
            names.push(name.into());
            packs.push(Pack::new());
            return Ok(Team(names.len() as u16 - 1));
        };
        Err(Error::Invalid { key: "teams", message })
    }

    pub fn named(&self, name: &str) -> Result<Team, Error> {
        let index = self.names().position(|known| known == name);
        let unknown = || Error::UnknownTeam { name: name.into(), known: self.names.clone() };
        index.map(|index| Team(index as u16)).ok_or_else(unknown)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn name(&self, team: Team) -> &str {
        self.names.get(team.index()).map_or("", String::as_str)
    }

    pub fn has(&self, team: Team) -> bool {
        team.index() < self.names.len()
    }
}

impl Actor {
    /// The side that it is on.
    #[inline]
    pub fn team(&self) -> Team {
        self.team
    }

    fn set_team(&mut self, team: Team) {
        self.team = team;
        self.cold.fight.team = team.unless_usual(self.role);
    }
}

impl Cast {
    /// Moves an actor to another team, and a top-down body to where it may then be.
    pub fn set_team(
        &mut self,
        index: usize,
        team: Team,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let old = &self.actors[index];
        let actor = old.id;
        if old.team() == team {
            return Ok(());
        }
        let mut frame = old.frame.clone();
        if let Frame::Topdown { motor, .. } = &mut frame {
            *motor = (**motor).clone().with_role(team.terrain_for(old.role)).into();
            self.crowd.set_team(actor.0, team.0);
            if old.is_stepped() && !frame.make_room(&stage.level, &mut self.crowd, (actor, team)) {
                let mut moved = Actor { frame, ..old.clone() };
                moved.set_team(team);
                let Some(free) = Search::new(&stage.level, &self.crowd, &moved).nearest() else {
                    self.crowd.set_team(actor.0, old.team().0);
                    return Err(Error::Crowded { cell: old.cell() });
                };
                frame = free;
                frame.make_room(&stage.level, &mut self.crowd, (actor, team));
            }
        }
        let changed = &mut self.actors[index];
        changed.frame = frame;
        changed.set_team(team);
        self.shared.share(changed);
        self.revision += 1;
        changed.catching = false;
        if changed.world() == crate::World::Topdown {
            // Its plan may rest on the other side's terrain.
            self.interrupt(index, stage);
        }
        events.push(Event::TeamChanged { actor, team });
        Ok(())
    }
}
