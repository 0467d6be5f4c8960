//! Finds where an enemy can and cannot go in a level, before a player does.
//!
//! ```
//! use baddie::check::{Check, Kind};
//! use baddie::platformer::Body;
//!
//! let level = "....\n...#\n...#\n...#\n...#\n####".parse()?;
//! let report = Check::new(&level, Body::default()).with_starts([[0, 4]]).run()?;
//! let ledge = &report.findings[0];
//! assert_eq!(ledge.kind, Kind::Unreachable);
//! assert_eq!(ledge.reason, "too high on the way from 2,4 to 3,0");
//! assert!(ledge.fix.as_ref().is_some_and(|fix| fix.to_string().contains("jump_height")));
//! # Ok::<(), baddie::Error>(())
//! ```

mod areas;
mod cells;
mod enemy;
mod entrances;
mod finding;
mod ground;
mod ladders;
mod map;
mod margins;
mod meetings;
mod mend;
mod parts;
mod places;
mod play;
mod player;
mod range;
mod squad;
mod trials;
mod walls;

use std::fmt;

pub use enemy::{Enemy, Fate};
pub use finding::{Finding, Fix, Kind, Report};

use crate::base::error::check_range;
use crate::base::names::named_enum;
use crate::{AnyBody, Brain, Cell, Error, Level, Placement, SimConfig, World};
use enemy::Spawn;
use map::{Ground, Map};
use player::Player;
use squad::Squad;

named_enum! {
    /// A part of a check that can take a while.
    #[non_exhaustive]
    pub enum Stage {
        /// Finding where the enemy can go.
        Enemy = "finding routes",
        /// Finding where the player can go.
        Player = "finding the player's routes",
        /// Trying a weaker body.
        Margins = "looking for tight jumps",
        /// Trying one changed body after another. Its progress starts again with each.
        Fixes = "trying other bodies",
        /// Running brains.
        Brain = "running the brain",
    }
}

/// Is told the stage, the steps done in it, and how many it has.
type Watcher<'a> = dyn FnMut(Stage, usize, usize) + 'a;

/// A check of one level and its enemies, in a platformer or from above.
#[derive(Clone)]
#[must_use]
pub struct Check<'a> {
    level: &'a Level,
    body: AnyBody,
    starts: Vec<Cell>,
    enemies: Vec<(Placement, Brain)>,
    player: Option<Placement>,
    has_entrances: bool,
    player_body: Option<AnyBody>,
    brain: Option<Brain>,
    targets: usize,
    margin: f32,
    effort: f32,
    tick_rate: u32,
}

impl<'a> Check<'a> {
    /// A check with the default settings. `body` is that of every enemy of its world that has none of its own.
    pub fn new(level: &'a Level, body: impl Into<AnyBody>) -> Self {
        Self {
            level,
            body: body.into(),
            starts: Vec::new(),
            enemies: Vec::new(),
            player: None,
            has_entrances: false,
            player_body: None,
            brain: None,
            targets: 32,
            margin: 0.05,
            effort: 1.0,
            tick_rate: SimConfig::default().tick_rate,
        }
    }

    /// Where hunters start. If no enemy can, one starts where the player does, or else in the largest area.
    pub fn with_starts(self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let mut starts: Vec<_> = starts.into_iter().map(Into::into).collect();
        starts.sort_unstable();
        starts.dedup();
        Self { starts, ..self }
    }

    /// Adds an enemy just as it would be added to a [`Sim`](crate::Sim), with its own body and brain. It can be of
    /// another world, as a bat in a platformer is.
    pub fn with_enemy(mut self, placement: Placement, brain: impl Into<Brain>) -> Self {
        self.enemies.push((placement.plain(), brain.into()));
        self
    }

    /// Where the player starts.
    pub fn with_player_start(self, cell: impl Into<Cell>) -> Self {
        self.with_player(Placement::new("player", cell))
    }

    /// The player, with its own body if it has one.
    pub fn with_player(self, placement: Placement) -> Self {
        Self { player: Some(placement.plain()), ..self }
    }

    /// Whether the level is one room of a larger world. If it has no player, the gaps in its edges are then the
    /// ways in and out.
    pub fn with_entrances(self, has_entrances: bool) -> Self {
        Self { has_entrances, ..self }
    }

    /// Also finds the places where a player with this body is safe.
    pub fn with_player_body(self, body: impl Into<AnyBody>) -> Self {
        Self { player_body: Some(body.into()), ..self }
    }

    /// Also runs a brain from each start of its world, with the body there, against still players.
    pub fn with_brain(self, brain: impl Into<Brain>) -> Self {
        Self { brain: Some(brain.into()), ..self }
    }

    /// The most places that the brain is sent to from each start; the default is 32.
    pub fn with_targets(self, targets: usize) -> Self {
        Self { targets, ..self }
    }

    /// The share, 0 to 0.5, by which a body can be weaker and still make every jump that is not
    /// [tight](Kind::Tight); the default is 0.05.
    pub fn with_margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// Scales the work spent on trying other bodies, 0 to 1,000; the default is 1, and 0 tries none.
    pub fn with_effort(self, effort: f32) -> Self {
        Self { effort, ..self }
    }

    /// Ticks a second, 10 to 240; the default is 60.
    pub fn with_tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Makes the check. The same check always gives the same report.
    ///
    /// # Errors
    /// If a number is out of range, the body is a ship, or the body given for the player or the brain
    /// is of another world than the body.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(|_, _, _| {})
    }

    /// The same, calling `watch` with each stage, the steps done in it, and how many it has.
    ///
    /// # Errors
    /// As [`Check::run`].
    pub fn run_with(&self, mut watch: impl FnMut(Stage, usize, usize)) -> Result<Report, Error> {
        self.validate()?;
        let watch: &mut Watcher<'_> = &mut watch;
        let spawns = self.spawns();
        let mut report = Report::default();
        let mut squads = Squad::muster(self, &spawns, &mut report.findings, watch)?;
        let player = Player::new(self, &squads, watch)?;
        report.findings.extend(player.fault.clone());
        let listed = spawns.iter().map(|Spawn { placement, body, brain }| Enemy {
            name: placement.name.clone(),
            at: placement.at,
            body: body.clone(),
            brain: brain.name(),
            fate: Fate::BadSpawn,
        });
        report.enemies = listed.collect();
        for squad in &mut squads {
            squad.rehearse(self, (&spawns, &player), watch)?;
            meetings::find_routes(squad, &player);
            for member in &squad.members {
                report.enemies[member.index].fate = member.fate(player.still.is_some());
                report.findings.extend(member.fault());
            }
        }
        for (enemy, spawn) in
            report.enemies.iter_mut().zip(&spawns).filter(|(_, it)| it.brain.threat().is_free)
        {
            enemy.fate = play::fate_of_floater(self, spawn, player.still.as_ref())?;
        }
        report.findings.extend(meetings::havens(self, &squads, &player));
        report.findings.extend(squads.iter().flat_map(|squad| meetings::cut_off(self, squad, &player)));
        let mut held_back = meetings::held_back(self, &squads, &player, watch)?;
        held_back.retain(|held| report.findings.iter().all(|found| found.enemy != held.enemy));
        report.findings.extend(held_back);
        ground::judge(self, &squads, &mut report, watch)?;
        if let Some(brain) = &self.brain {
            let failures = trials::run(self, brain, &squads, &mut report, watch)?;
            report.findings.extend(failures);
        }
        let maps = squads.iter().map(|squad| &*squad.map).chain(player.map.as_deref());
        let is_native = |map: &&Map<'_>| {
            matches!(map.ground, Ground::Side(..)) == (self.body.world() == World::Platformer)
        };
        report.findings.extend(parts::faults(self.level, &Vec::from_iter(maps.filter(is_native))));
        report.findings.sort_by_key(|finding| (finding.kind, finding.is_sealed));
        Ok(report)
    }

    fn spawns(&self) -> Vec<Spawn> {
        let hunter = Brain::named(self.body.world(), "hunter");
        let hunters =
            self.starts.iter().filter_map(|&cell| Some((Placement::new("enemy", cell), hunter.clone()?)));
        let spawn = |(placement, brain): (Placement, Brain)| {
            let shared = || Some(self.body.clone()).filter(|body| body.world() == brain.world());
            let body = placement.body.clone().or_else(shared).unwrap_or_else(|| AnyBody::of(brain.world()));
            Spawn { placement: placement.with_body(body.clone()), body, brain }
        };
        hunters.chain(self.enemies.iter().cloned()).map(spawn).collect()
    }

    fn validate(&self) -> Result<(), Error> {
        check_range("margin", self.margin, (0.0, 0.5), "as a share")?;
        check_range("effort", self.effort, (0.0, 1000.0), "times the usual")?;
        let world = self.body.world();
        if world == World::Flight {
            let message = "is `flight`, where ships have no routes to check; use `platformer` or `topdown`";
            return Err(Error::Invalid { key: "world", message: message.into() });
        }
        if let Some(brain) = self.brain.as_ref().filter(|brain| brain.world() != world) {
            return Err(Error::WrongWorld { brain: brain.name(), world: brain.world(), body: world });
        }
        match self.player_body.as_ref().map(AnyBody::world).filter(|&other| other != world) {
            Some(other) => {
                let message =
                    format!("is a {other} body, and the enemy's is a {world} one; give two of one world");
                Err(Error::Invalid { key: "player_body", message })
            }
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check")
            .field("body", &self.body)
            .field("starts", &self.starts)
            .finish_non_exhaustive()
    }
}
