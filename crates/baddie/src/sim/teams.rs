//! Who is on whose side.

use super::frame::Frame;
use super::resettle::Search;
use super::{Actor, ActorId, Brain, Event, Sim};
use crate::base::stored::{Stored, stored};
use crate::{Error, Pack, Role};

/// One side of a [`Sim`]. [`Sim::team_name`] has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(pub(super) u16);

impl Team {
    /// `enemies`, which enemies are on unless they are given another.
    pub const ENEMIES: Self = Self(0);
    /// `players`, which players are on unless they are given another.
    pub const PLAYERS: Self = Self(1);
    /// The names of the two that every simulation has, in order of [index](Team::index).
    pub const BUILT_IN: [&'static str; 2] = ["enemies", "players"];
    /// The most that a simulation can have.
    pub const MOST: usize = 256;

    /// Its place in [`Sim::teams`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn of(role: Role) -> Self {
        if role == Role::Player { Self::PLAYERS } else { Self::ENEMIES }
    }

    /// Whose terrain a member crosses.
    pub(super) fn terrain_for(self, role: Role) -> Role {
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
pub(super) struct Teams {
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

    pub fn has(&self, team: Team) -> bool {
        team.index() < self.names.len()
    }
}

impl Brain {
    /// Whether an enemy with this brain starts on the team `players`, unless it is given another.
    pub fn is_friendly(&self) -> bool {
        self.driver().is_friendly()
    }
}

impl Actor {
    /// The side that it is on.
    #[inline]
    pub fn team(&self) -> Team {
        self.fight.team.unwrap_or(Team::of(self.role))
    }
}

impl Sim {
    /// Declares a team, unless there is one of this name already.
    ///
    /// ```
    /// use baddie::{Placement, Sim, World, topdown::Hunter};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// sim.add_team("wolves")?;
    /// sim.add_enemy(Placement::new("goblin", [0, 0]), Hunter::default())?;
    /// sim.add_enemy(Placement::new("wolf", [7, 0]).with_team("wolves").with_health(5, 5), Hunter::default())?;
    /// for _ in 0..300 {
    ///     sim.step();
    /// }
    /// assert_eq!(Vec::from_iter(sim.actors().map(|actor| actor.name())), ["wolf"]);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is blank, or there are [`Team::MOST`] already.
    pub fn add_team(&mut self, name: &str) -> Result<Team, Error> {
        if let Ok(team) = self.team(name) {
            return Ok(team);
        }
        let Teams { names, packs } = &mut self.teams;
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

    /// The team of this name.
    ///
    /// # Errors
    /// If it has not been [declared](Sim::add_team).
    pub fn team(&self, name: &str) -> Result<Team, Error> {
        let index = self.teams().position(|known| known == name);
        let unknown = || Error::UnknownTeam { name: name.into(), known: self.teams.names.clone() };
        index.map(|index| Team(index as u16)).ok_or_else(unknown)
    }

    /// The name of every team: the built-in two, and then the others as they were declared.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.teams.names.iter().map(String::as_str)
    }

    /// A team's name, or nothing if this simulation has no such team.
    pub fn team_name(&self, team: Team) -> &str {
        self.teams.names.get(team.index()).map_or("", String::as_str)
    }

    /// Moves an actor to another team, as when an enemy is charmed. A top-down body that may no longer be where it is,
    /// in grass or on a new teammate, goes to the nearest free cell.
    ///
    /// # Errors
    /// If there is no such actor or team, or the body has room nowhere. Nothing changes.
    pub fn set_team(&mut self, actor: ActorId, team: &str) -> Result<(), Error> {
        let index = self.index(actor)?;
        let team = self.team(team)?;
        let old = &self.actors[index];
        if old.team() == team {
            return Ok(());
        }
        let mut frame = old.frame.clone();
        if let Frame::Topdown { motor, .. } = &mut frame {
            *motor = (**motor).clone().with_role(team.terrain_for(old.role)).into();
            self.crowd.set_team(actor.0, team.0);
            if old.is_stepped() && !frame.make_room(&self.level, &mut self.crowd, (actor, team)) {
                let mut moved = Actor { frame, ..old.clone() };
                moved.fight.team = Some(team);
                let Some(free) = Search::new(&self.level, &self.crowd, &moved).nearest() else {
                    self.crowd.set_team(actor.0, old.team().0);
                    return Err(Error::Crowded { cell: old.cell() });
                };
                frame = free;
                frame.make_room(&self.level, &mut self.crowd, (actor, team));
            }
            self.motors.share(&mut frame);
        }
        let changed = &mut self.actors[index];
        changed.frame = frame;
        changed.fight.team = Some(team).filter(|&team| team != Team::of(changed.role));
        changed.catching = false;
        if changed.world() == crate::World::Topdown {
            // Its plan may rest on the other side's terrain.
            self.interrupt(index);
        }
        self.pending.push(Event::TeamChanged { actor, team });
        Ok(())
    }
}
