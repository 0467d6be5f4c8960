//! The `ray-fighter`: an arena opponent that acts on what its rays touch, on the hunter's legs.
//!
//! - Its rays look for the nearest player only. One whose box overlaps its own counts as hit across.
//! - In the air it changes state only to evade or to strike a player on a ladder, and it always finishes a jump.
//! - A ladder is no platform, so where it would choose one it goes straight for a player on a ladder. One
//!   in reach there counts as hit across.
//! - Going to a platform, or round to a player whom it has hit across, takes its rays off the player.
//!   It keeps its state until it is there, or the player has moved by `rethink_distance`.
//! - It takes no platform from which the player is unreachable, and tries those that it has not lately
//!   chosen first. In both searches it walks straight at a player on its own platform.
//! - In `attack` it strikes within reach and closes to half of that, so that a step back is no escape.
//! - With no player it stands still, unless it needs health.

mod evade;
mod params;
mod platforms;
mod rays;
mod search;

pub use params::RayFighterParams;

use crate::base::fixed::{from_tiles, ticks};
use crate::base::names::named_enum;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Machine, Transition};
use crate::platformer::{Hunter, Move, Navigator};
use crate::tactics::attack::is_within;
use crate::{Facing, Focus, Footing, Intent, Observation, Situation};
use evade::Evasion;
use rays::Rays;
use search::{Bout, Search};

named_enum! {
    /// What a [`RayFighter`] is doing.
    #[non_exhaustive]
    pub enum RayFighterState {
        /// No ray hits. It goes to the end of its platform, and on to another.
        HorizontalSearch = "horizontal-search",
        /// A vertical ray has hit. It goes to a platform above or below.
        VerticalSearch = "vertical-search",
        /// A horizontal ray has hit. It closes in and strikes.
        Attack = "attack",
        /// It goes for health, or gets away.
        Evade = "evade",
    }
}

named_enum! {
    enum Cause {
        LowHealth = "low health",
        Healed = "healed",
        Across = "horizontal ray hits",
        Vertical = "vertical ray hits",
        NoHit = "no ray hits",
    }
}

const CHART: Chart<'static, RayFighterState, Cause> = {
    use RayFighterState::{Attack, Evade, HorizontalSearch, VerticalSearch};
    Chart::new(
        HorizontalSearch,
        &[
            Transition::from_any(Cause::LowHealth, Evade),
            Transition::new(HorizontalSearch, Cause::Across, Attack),
            Transition::new(HorizontalSearch, Cause::Vertical, VerticalSearch),
            Transition::new(VerticalSearch, Cause::Across, Attack),
            Transition::new(VerticalSearch, Cause::NoHit, HorizontalSearch),
            Transition::new(Attack, Cause::Vertical, VerticalSearch),
            Transition::new(Attack, Cause::NoHit, HorizontalSearch),
            Transition::new(Evade, Cause::Healed, HorizontalSearch),
        ],
    )
};

/// A fighter that finds its opponent with rays, platform by platform, and goes for health when it is
/// hurt. Pass it its own [health](Observation::with_health), and turn it as [`Intent::look`] says.
///
/// ```
/// use baddie::platformer::RayFighter;
/// use baddie::{Outcome, Placement, Sim, World};
///
/// let mut sim = Sim::new(World::Platformer, "..........\n####..####".parse()?);
/// sim.add_player(Placement::new("player", [9, 0]))?;
/// sim.add_enemy(Placement::new("fighter", [0, 0]), RayFighter::default())?;
/// for _ in 0..300 {
///     sim.step();
/// }
/// assert_eq!(sim.outcome(), Some(Outcome::Caught));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RayFighter {
    pub(crate) params: RayFighterParams,
    machine: Machine<RayFighterState, Cause>,
    focus: Focus,
    pub(crate) legs: Hunter,
    search: Search,
    evasion: Evasion,
    /// The ticks until it can strike again.
    cooling: u32,
    /// Identifies the level that its spots and platforms belong to.
    graph_stamp: u64,
}
stored!(RayFighter { params, machine, focus, legs, search, evasion, cooling, graph_stamp });

impl Default for RayFighter {
    fn default() -> Self {
        Self {
            params: RayFighterParams::default(),
            machine: Machine::new(&CHART),
            focus: Focus::default(),
            legs: Hunter::default(),
            search: Search::default(),
            evasion: Evasion::default(),
            cooling: 0,
            graph_stamp: 0,
        }
    }
}

impl RayFighter {
    brain_basics!(RayFighterState, RayFighterParams, CHART);

    /// Decides one tick. Its strike is one tick of [`Intent::attack`].
    pub fn think(&mut self, situation: Situation<'_>, navigator: &mut Navigator) -> Intent {
        let level = situation.level;
        let me = situation.me;
        let params = &self.params;
        let player = self.focus.pick(&situation);
        self.legs.params.clone_from(&params.hunter);
        self.legs.prepare(&situation, navigator);
        let graph = &navigator.graph;
        let player = self.legs.judgement.perceive(params.hunter.skill, graph.motor().tick_rate(), player);
        if std::mem::replace(&mut self.graph_stamp, navigator.stamp()) != self.graph_stamp {
            self.search = Search::default();
            self.evasion.forget_health();
        }
        self.cooling = self.cooling.saturating_sub(1);
        let body = graph.motor().read(level, &me);
        let spot = graph.terrain.spot_of(&body).copied();
        let platform = spot.filter(|spot| !spot.id.is_ladder()).map(|spot| graph.terrain.surface(&spot));
        let mut bout = Bout { params, situation, navigator, legs: &mut self.legs, spot, platform };
        self.search.review(&bout, player.as_ref());

        let rays = Rays { params, level, me: &me, player: player.as_ref() };
        let has_climber = player.is_some_and(|player| {
            is_within(level, &me, &player, params.attack.attack_range) && bout.is_on_ladder(&player)
        });
        let across = has_climber || rays.touches() || rays.hits_across();
        let is_weak = params.evade_health > 0.0 && me.health_share() <= params.evade_health;
        let has_footing = me.footing != Footing::Air;
        self.machine.tick();
        loop {
            let is_free = has_footing && !across && !self.search.is_under_way();
            let mut holds = |cause| match cause {
                Cause::LowHealth => is_weak,
                Cause::Healed => has_footing,
                Cause::Across => has_footing && across || has_climber,
                Cause::Vertical => is_free && rays.hits_vertically(),
                Cause::NoHit => is_free && !rays.hits_vertically(),
            };
            if self.machine.decide(&CHART, &mut holds).is_none() {
                break;
            }
            self.search.abandon();
            self.evasion = Evasion::default();
        }

        match (self.machine.state(), &player) {
            (RayFighterState::Evade, player) => self.evasion.evade(&mut bout, player.as_ref()),
            (_, None) => bout.stand(),
            (RayFighterState::HorizontalSearch, Some(player)) => self.search.horizontally(&mut bout, player),
            (RayFighterState::VerticalSearch, Some(player)) => self.search.vertically(&mut bout, player),
            (RayFighterState::Attack, Some(player)) => {
                if across {
                    self.search.found(player);
                }
                attack(&mut bout, player, &mut self.cooling)
            }
        }
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.legs.seed(seed);
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.legs.current_move()
    }

    /// Adds the shapes of its rays, its attack, its target and its route.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        let me = &situation.me;
        let params = &self.params;
        match layer {
            Layer::Rays => {
                let player = { self.focus }.pick(&situation);
                Rays { params, level: situation.level, me, player: player.as_ref() }.draw(shapes);
            }
            Layer::Attack if self.state() == RayFighterState::Attack => {
                let reach = me.rect().grown(from_tiles(params.attack.attack_range));
                shapes.push(Shape::line(
                    layer,
                    if self.cooling > 0 { "cooldown" } else { "ready" },
                    reach.outline(),
                ));
            }
            _ => self.legs.draw(situation, navigator, layer, shapes),
        }
    }
}

/// Closes on a body, faces it once it is in reach or as near as can be, and strikes at each cooldown.
fn attack(bout: &mut Bout<'_, '_>, player: &Observation, cooling: &mut u32) -> Intent {
    let level = bout.situation.level;
    let me = bout.situation.me;
    let attack = &bout.params.attack;
    let mut intent = bout.close_on(player);
    let in_reach = is_within(level, &me, player, attack.attack_range);
    if in_reach || bout.legs.current_move().is_none() {
        // A strike hits an overlapping body on either side, so it need not spin round for one.
        intent.look = Some(if me.overlaps(player) || me.x == player.x {
            me.facing
        } else {
            Facing::along(0, player.x - me.x)
        });
    }
    if in_reach && *cooling == 0 && !bout.legs.judgement.is_lapsing() {
        (intent.attack, *cooling) = (true, ticks(attack.cooldown, bout.navigator.graph.motor().tick_rate()));
    }
    intent
}
