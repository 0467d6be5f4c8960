//! What happened on a tick, in one flat shape that any language can hold.

use std::borrow::Cow;

use baddie::{Cell, Vec2};

use crate::actors::to_handle;
use crate::{ActorId, Game, Missile};

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal,)+) => {
        /// What happened. Each says which fields of its [`Event`] it uses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum EventKind {
            $($(#[$doc])* $kind,)+
        }

        impl EventKind {
            /// Its name in lower case, such as `state_changed`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)+
                }
            }
        }
    };
}

kinds! {
    /// The brain of `actor` entered its first state, `name`.
    Started = "started",
    /// `actor` died or was removed in the state `name`.
    Stopped = "stopped",
    /// The brain of `actor` entered the state `name`.
    StateChanged = "state_changed",
    /// baddie's motor, or a controller that it ran, began a jump for `actor`.
    Jumped = "jumped",
    /// baddie's motor, or a controller that it ran, landed `actor`.
    Landed = "landed",
    /// `actor` died of `name`. An enemy's id is stale from now on.
    Died = "died",
    /// The enemy `by` caught the player `actor`.
    Caught = "caught",
    /// `actor` struck, whether or not it hit.
    Attacked = "attacked",
    /// `by` took `amount` of health from `actor`.
    Hurt = "hurt",
    /// `actor` launched a missile. `missile` describes it.
    Fired = "fired",
    /// A missile of `by` hit `actor`.
    Shot = "shot",
    /// A missile of `by` met terrain at `cell`.
    MissileStopped = "missile_stopped",
    /// `actor` took the tile `amount` from `cell`.
    Collected = "collected",
    /// `actor` pushed a block to `cell`.
    Pushed = "pushed",
    /// `cell` now holds the tile `amount`.
    TileChanged = "tile_changed",
    /// `actor` was stunned for `amount` ticks, by a blow of `by` or by a call.
    Stunned = "stunned",
    /// The stun of `actor` ended.
    Recovered = "recovered",
    /// `actor` became invulnerable for `amount` ticks.
    Invulnerable = "invulnerable",
    /// The invulnerability of `actor` ended.
    Vulnerable = "vulnerable",
    /// `actor` was thrown, by a blow of `by` or by a call. `velocity` says how fast.
    Knocked = "knocked",
    /// The player `actor` came back to life at `cell`. A game that moves it must put it there.
    Revived = "revived",
    /// `actor` joined the team `name`.
    TeamChanged = "team_changed",
    /// The spring of index `amount` threw `actor`.
    Sprung = "sprung",
    /// `actor` went into the link `name`, of index `amount`, which leads to `cell`.
    EnteredLink = "entered_link",
    /// `actor` came out of that link at `cell`. A game that moves it must put it there, at rest.
    LeftLink = "left_link",
    /// `by` landed on `actor` and bounced. `velocity` says how fast.
    Stomped = "stomped",
    /// The brain of `by` added the enemy `actor`. baddie moves it until it is given to [`Game::think`].
    Spawned = "spawned",
    /// `actor` called to its team.
    Shouted = "shouted",
    /// The brain of `actor` tells the game `name`.
    Told = "told",
    /// The animation of `actor` became `name`. Only a brain file that names animations says so.
    Animated = "animated",
    /// With the option `events_only`, a strike, touch or gaze of `by` would take `amount` of health from `actor`.
    Hit = "hit",
    /// The brain of `actor` asked for too much. `name` is a message with the cause and the fix.
    Limited = "limited",
}

/// Something that happened on a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// What happened.
    pub kind: EventKind,
    /// To whom.
    pub actor: Option<ActorId>,
    /// Who did it to them.
    pub by: Option<ActorId>,
    /// Where.
    pub cell: Option<Cell>,
    /// Health, ticks, an index, a tile's character, or 0.
    pub amount: u32,
    /// A state, a cause, a team, a link, an animation, a message, or nothing.
    pub name: Cow<'a, str>,
    /// What a game that moves the body should give it, a second.
    pub velocity: Option<Vec2>,
    /// What was fired, as it set off.
    pub missile: Option<Missile<'a>>,
}

impl Game {
    /// What happened on the last tick.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.sim.events().iter().filter_map(|event| self.report(event))
    }

    fn report<'a>(&'a self, event: &'a baddie::Event) -> Option<Event<'a>> {
        use baddie::Event as Was;
        let blank = |kind| Event {
            kind,
            actor: None,
            by: None,
            cell: None,
            amount: 0,
            name: "".into(),
            velocity: None,
            missile: None,
        };
        let of = |kind, actor| Event { actor: Some(to_handle(actor)), ..blank(kind) };
        let named = |kind, actor, name: &'a str| Event { name: name.into(), ..of(kind, actor) };
        let between = |kind, actor, by| Event { by: Some(to_handle(by)), ..of(kind, actor) };
        let at = |cell, event| Event { cell: Some(cell), ..event };
        let with = |tile: baddie::Tile, event| Event { amount: tile.to_char().into(), ..event };
        let through = |kind, actor, link: usize| {
            let name = self.sim.level().links().get(link).map_or("", |link| &link.name);
            Event { amount: link as u32, ..named(kind, actor, name) }
        };
        let pushed = |push: baddie::Push, event| Event {
            velocity: Some(self.units.vector_to_pixels(push.velocity())),
            ..event
        };
        Some(match *event {
            Was::Started { actor, state, .. } => named(EventKind::Started, actor, state),
            Was::Stopped { actor, state, .. } => named(EventKind::Stopped, actor, state),
            Was::StateChanged { actor, to, .. } => named(EventKind::StateChanged, actor, to),
            Was::Jumped { actor, .. } => of(EventKind::Jumped, actor),
            Was::Landed { actor, .. } => of(EventKind::Landed, actor),
            Was::Died { actor, cause, .. } => named(EventKind::Died, actor, cause.name()),
            Was::Caught { actor, by, .. } => between(EventKind::Caught, actor, by),
            Was::Attacked { actor, .. } => of(EventKind::Attacked, actor),
            Was::Hurt { actor, by, damage, .. } => {
                Event { amount: damage.into(), ..between(EventKind::Hurt, actor, by) }
            }
            Was::Fired { actor, ref missile, .. } => {
                Event { missile: Some(self.missile(missile)), ..of(EventKind::Fired, actor) }
            }
            Was::Shot { actor, by, .. } => between(EventKind::Shot, actor, by),
            Was::MissileStopped { by, cell, .. } => {
                at(cell, Event { by: Some(to_handle(by)), ..blank(EventKind::MissileStopped) })
            }
            Was::Collected { actor, cell, tile, .. } => at(cell, with(tile, of(EventKind::Collected, actor))),
            Was::Pushed { actor, to, .. } => at(to, of(EventKind::Pushed, actor)),
            Was::TileChanged { cell, tile, .. } => at(cell, with(tile, blank(EventKind::TileChanged))),
            Was::Stunned { actor, by, ticks, .. } => {
                Event { by: by.map(to_handle), amount: ticks, ..of(EventKind::Stunned, actor) }
            }
            Was::Recovered { actor, .. } => of(EventKind::Recovered, actor),
            Was::Invulnerable { actor, ticks, .. } => {
                Event { amount: ticks, ..of(EventKind::Invulnerable, actor) }
            }
            Was::Vulnerable { actor, .. } => of(EventKind::Vulnerable, actor),
            Was::Knocked { actor, by, push, .. } => {
                pushed(push, Event { by: by.map(to_handle), ..of(EventKind::Knocked, actor) })
            }
            Was::Revived { actor, cell, .. } => at(cell, of(EventKind::Revived, actor)),
            Was::TeamChanged { actor, team, .. } => {
                named(EventKind::TeamChanged, actor, self.sim.team_name(team))
            }
            Was::Sprung { actor, spring, .. } => {
                Event { amount: spring as u32, ..of(EventKind::Sprung, actor) }
            }
            Was::EnteredLink { actor, link, to, .. } => at(to, through(EventKind::EnteredLink, actor, link)),
            Was::LeftLink { actor, link, cell, .. } => at(cell, through(EventKind::LeftLink, actor, link)),
            Was::Stomped { actor, by, push, .. } => pushed(push, between(EventKind::Stomped, actor, by)),
            Was::Spawned { actor, by, .. } => between(EventKind::Spawned, actor, by),
            Was::Shouted { actor, .. } => of(EventKind::Shouted, actor),
            Was::Told { actor, name, .. } => named(EventKind::Told, actor, name),
            Was::Animated { actor, name, .. } => named(EventKind::Animated, actor, name),
            Was::Hit { actor, by, damage, .. } => {
                Event { amount: damage.into(), ..between(EventKind::Hit, actor, by) }
            }
            Was::Limited { actor, limit, .. } => {
                Event { name: limit.to_string().into(), ..of(EventKind::Limited, actor) }
            }
            _ => return None,
        })
    }
}
