//! Everything that a brain is shown on one tick.

use super::bins::Airspace;
use super::{Crowd, Missile, Pack};
use crate::base::stored::stored;
use crate::{Cell, Level, Observation, Vec2};

/// A sound that enemies may hear.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where it was made.
    pub at: Vec2,
    /// How many tiles of walking it carries.
    pub loudness: f32,
    /// The place that it tells of, as a shout does. Those who hear it take that for where it was made.
    pub about: Option<Vec2>,
}
stored!(Noise { at, loudness } added "noise" { about });

impl Noise {
    /// A noise that carries for `loudness` tiles of walking.
    pub fn new(at: impl Into<Vec2>, loudness: f32) -> Self {
        Self { at: at.into(), loudness, about: None }
    }
}

/// What a game shows a brain on one tick. Each brain reads only what it needs.
///
/// ```
/// use baddie::{Level, Observation, Situation};
///
/// let level: Level = "....".parse()?;
/// let players = [Observation::new([3.5, 0.5], [1.0, 1.0])];
/// let situation = Situation::new(&level, Observation::new([0.5, 0.5], [1.0, 1.0])).with_opponents(&players);
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Debug)]
pub struct Situation<'a> {
    pub(crate) level: &'a Level,
    pub(crate) me: Observation,
    pub(crate) opponents: &'a [Observation],
    pub(crate) allies: &'a [Observation],
    pub(crate) noises: &'a [Noise],
    pub(crate) missiles: &'a [Missile],
    pub(crate) ships: &'a [Observation],
    pub(crate) airspace: Option<&'a Airspace>,
    pub(crate) crowd: Option<&'a mut Crowd>,
    pub(crate) partner: Option<&'a Observation>,
    pub(crate) leaders: &'a [Observation],
    pub(crate) pack: Option<&'a mut Pack>,
    pub(crate) team: &'a str,
}

impl<'a> Situation<'a> {
    /// A body alone in a level as it is now.
    #[inline]
    pub fn new(level: &'a Level, me: Observation) -> Self {
        Self {
            level,
            me,
            opponents: &[],
            allies: &[],
            noises: &[],
            missiles: &[],
            ships: &[],
            airspace: None,
            crowd: None,
            partner: None,
            leaders: &[],
            pack: None,
            team: "enemies",
        }
    }

    /// The same with these players, or whoever else the brain is up against.
    #[must_use]
    #[inline]
    pub fn with_opponents(self, opponents: &'a [Observation]) -> Self {
        Self { opponents, ..self }
    }

    /// The same with the other bodies of its team, for a brain file to count and to turn at. Its own may be among them.
    #[must_use]
    #[inline]
    pub fn with_allies(self, allies: &'a [Observation]) -> Self {
        Self { allies, ..self }
    }

    /// The same with the noises made since the last tick.
    #[must_use]
    pub fn with_noises(self, noises: &'a [Noise]) -> Self {
        Self { noises, ..self }
    }

    /// The same with the missiles in flight.
    #[must_use]
    pub fn with_missiles(self, missiles: &'a [Missile]) -> Self {
        Self { missiles, airspace: None, ..self }
    }

    /// The same among other ships, which a pilot keeps clear of and does not fire through. The list
    /// can hold the pilot's own ship and its opponents too.
    #[must_use]
    pub fn with_ships(self, ships: &'a [Observation]) -> Self {
        Self { ships, airspace: None, ..self }
    }

    /// The same among other top-down bodies.
    #[must_use]
    pub fn with_crowd(self, crowd: &'a mut Crowd) -> Self {
        Self { crowd: Some(crowd), ..self }
    }

    /// The same with the ally that a `flank` [ghost](crate::topdown::Ghost) works with.
    #[must_use]
    pub fn with_partner(self, partner: &'a Observation) -> Self {
        Self { partner: Some(partner), ..self }
    }

    /// The same with the players of its own team, one of whom a companion follows.
    #[must_use]
    #[inline]
    pub fn with_leaders(self, leaders: &'a [Observation]) -> Self {
        Self { leaders, ..self }
    }

    /// The same with what the hunters and guards of its team have agreed.
    #[must_use]
    #[inline]
    pub fn with_pack(self, pack: &'a mut Pack) -> Self {
        Self { pack: Some(pack), ..self }
    }

    /// The same for a member of this team, which decides the [links](crate::machinery::Link) that it may take. The default
    /// is `enemies`.
    #[must_use]
    #[inline]
    pub fn with_team(self, team: &'a str) -> Self {
        Self { team, ..self }
    }

    /// The same situation, to lend to a brain that runs inside another.
    #[inline]
    pub fn reborrow(&mut self) -> Situation<'_> {
        Situation { crowd: self.crowd.as_deref_mut(), pack: self.pack.as_deref_mut(), ..*self }
    }

    /// Reserves the room for a move of its own body, in place of any earlier claim.
    #[inline]
    pub(crate) fn claim(&mut self, by: [crate::base::fixed::Fixed; 2]) {
        if let Some(crowd) = &mut self.crowd {
            crowd.claim(self.me.id, by);
        }
    }

    /// The terrain.
    pub fn level(&self) -> &'a Level {
        self.level
    }

    /// The brain's own body.
    pub fn me(&self) -> Observation {
        self.me
    }

    /// All that it is up against, seen or not.
    pub fn opponents(&self) -> &'a [Observation] {
        self.opponents
    }

    /// The other bodies of its team.
    pub fn allies(&self) -> impl Iterator<Item = &'a Observation> + use<'a> {
        let id = self.me.id;
        self.allies.iter().filter(move |other| other.id != id)
    }

    /// The noises made since the last tick, whether or not they carry to it.
    pub fn noises(&self) -> &'a [Noise] {
        self.noises
    }

    /// The missiles in flight.
    pub fn missiles(&self) -> &'a [Missile] {
        self.missiles
    }
}

/// What a hunter is after.
///
/// An [`Observation`] or a [`Cell`] converts into one, and so does an `Option` of either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Nothing. The hunter stops and stands still.
    #[default]
    None,
    /// A body to touch. If it is in the air, a platformer hunter heads for where it will land.
    Body(Observation),
    /// A cell to stop in. In a platformer, one in mid-air means the ground below.
    Cell(Cell),
}

impl From<Observation> for Target {
    fn from(body: Observation) -> Self {
        Self::Body(body)
    }
}

impl From<Cell> for Target {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl<T: Into<Target>> From<Option<T>> for Target {
    fn from(target: Option<T>) -> Self {
        target.map_or(Self::None, Into::into)
    }
}
