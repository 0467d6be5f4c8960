//! One player or enemy of a scene, and the keys that describe it.

use baddie::flight::{Assist, AssistParams, Assistant, ManualPilot};
use baddie::{AnyBody, AttackParams, Brain, Cell, Facing, FightParams, Intent, Placement, Role, World};

use super::{Links, moves, read_world, teams};
use crate::error::Result;
use crate::message::quote;
use crate::params::{self, read_named};
use crate::toml_file::{Table, Value};
use crate::{body, is_brain_file, parse_brain};

const ENEMY_KEYS: [&str; 12] = [
    "name",
    "brain",
    "world",
    "at",
    "facing",
    "body",
    "params",
    "health",
    "max_health",
    "attack",
    "team",
    "fight",
];
const PLAYER_KEYS: [&str; 3] = ["moves", "assist", "assist_params"];

/// A player or an enemy of a [`Scene`](crate::Scene).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneActor {
    /// Unique in the scene. Only a player is named `player`.
    pub name: String,
    /// The starting cell.
    pub at: Cell,
    /// The way it looks at the start.
    pub facing: Facing,
    /// Its size and abilities.
    pub body: AnyBody,
    /// What drives it. Without one, a player makes its `moves`, and an enemy is a hunter,
    /// or in flight a manual pilot.
    pub brain: Option<Brain>,
    /// Its health at the start.
    pub health: u16,
    /// The most health that it can have.
    pub max_health: u16,
    /// Its strike, unless its brain has its own.
    pub attack: AttackParams,
    /// The name of its team, unless it is on its role's.
    pub team: Option<String>,
    /// What its touch does, and how it takes blows.
    pub fight: FightParams,
    /// A player's buttons, and the ticks for which each set is held. After the last, it waits.
    pub moves: Vec<(Intent, u32)>,
    /// What filters the buttons of a player's ship, if anything does.
    pub assistant: Option<Assistant>,
}

impl SceneActor {
    /// A still player or a hunter, with the name that a file gives the one of this number, from 1.
    pub fn new(role: Role, number: usize, at: Cell, world: World) -> Self {
        let brain = (role == Role::Enemy).then(|| hunter(world));
        Self {
            name: default_name(role, number),
            at,
            facing: Facing::default(),
            body: AnyBody::of(brain.as_ref().map_or(world, Brain::world)),
            brain,
            health: Placement::HEALTH,
            max_health: Placement::HEALTH,
            attack: AttackParams::default(),
            team: None,
            fight: FightParams::default(),
            moves: Vec::new(),
            assistant: None,
        }
    }

    /// How it starts, for adding it to a [`Sim`](baddie::Sim) that is already running.
    pub fn placement(&self) -> Placement {
        let placement = Placement::new(&self.name, self.at)
            .with_facing(self.facing)
            .with_body(self.body.clone())
            .with_health(self.health, self.max_health)
            .with_attack(self.attack.clone())
            .with_fight(self.fight.clone());
        let placement = self.team.iter().fold(placement, Placement::with_team);
        self.assistant.iter().cloned().fold(placement, Placement::with_assistant)
    }

    /// Whether this enemy is on a player's side.
    pub fn is_ally_of(&self, player: Option<&Self>) -> bool {
        let [enemies, players] = baddie::Team::BUILT_IN;
        let usual = if self.brain.as_ref().is_some_and(Brain::is_friendly) { players } else { enemies };
        self.team.as_deref().unwrap_or(usual)
            == player.and_then(|player| player.team.as_deref()).unwrap_or(players)
    }

    /// Applies an entry of a scene file, all but its `at`.
    pub(super) fn read(
        &mut self,
        table: Table,
        role: Role,
        world: World,
        (teams, links): (&[String], &Links),
    ) -> Result<()> {
        self.name = table.optional("name", name)?.unwrap_or(std::mem::take(&mut self.name));
        self.read_basics(table, role, world, links)?;
        if let Some(value) = table.get("body") {
            let world = self.body.world();
            self.body = match value.as_text() {
                Some(_) => table.source.files.read_body(links.follow(table, "body file", value)?, world)?,
                None => body::read(value.any_table("width")?, world)?,
            };
        }
        match (&mut self.brain, table.get("params"), table.get("moves")) {
            (None, Some(value), _) if table.get("assist").is_some() => {
                return Err(value.error("`params` tunes a brain; for the assists, rename it `assist_params`"));
            }
            (None, Some(value), _) => return Err(value.error("`params` tunes a brain; add a `brain`")),
            (Some(_), _, Some(value)) => {
                return Err(value.error("the player has both `moves` and a `brain`; remove one"));
            }
            (Some(brain @ Brain::Custom(_)), Some(value), _) if params::keys(brain).is_empty() => {
                let fix = "name them under `params` there, or move these to its states";
                return Err(value.error(format!("its brain file has no parameters of its own; {fix}")));
            }
            (Some(brain), Some(value), _) => params::tune(brain, value)?,
            _ => {}
        }
        if let Some(value) = table.get("attack") {
            if let Some(brain) = self.brain.as_ref().filter(|brain| has_own_strike(brain)) {
                let message = format!("a `{}` has its own strike; move these keys to `params`", brain.name());
                return Err(value.error(message));
            }
            let attack = value.table(&params::keys(&self.attack))?;
            params::fill(&mut self.attack, attack)?;
        }
        self.team = table.optional("team", |value| teams::choose(value, teams))?.or(self.team.take());
        if let Some(value) = table.get("fight") {
            let fight = value.table(&params::keys(&self.fight))?;
            params::fill(&mut self.fight, fight)?;
        }
        self.moves = table.items("moves").into_iter().map(moves::read).collect::<Result<_>>()?;
        self.assistant = read_assistant(table, self.body.world())?;
        Ok(())
    }

    /// Applies the keys that a scene's entry and a spawn's fields have in common.
    pub(super) fn read_basics(
        &mut self,
        table: Table,
        role: Role,
        world: World,
        links: &Links,
    ) -> Result<()> {
        let own_world = table.optional("world", read_world)?;
        if let Some(value) = table.get("brain").filter(|value| value.as_text().is_some_and(is_brain_file)) {
            let brain = links.brain(table, value)?;
            if own_world.is_some_and(|world| world != brain.world()) {
                return Err(table.error_at(
                    "world",
                    format!("its brain file is for the world `{}`; remove this", brain.world()),
                ));
            }
            self.brain = Some(brain);
        } else if let Some(value) = table.get("brain") {
            let brain = parse_brain(value.text()?, Some(own_world.unwrap_or(world)));
            self.brain = Some(brain.map_err(|error| value.error(error))?);
        } else if let Some(world) = own_world.filter(|&world| world != self.body.world()) {
            self.brain = (role == Role::Enemy).then(|| hunter(world));
        }
        let world = self.brain.as_ref().map(Brain::world).or(own_world).unwrap_or(self.body.world());
        if world != self.body.world() {
            self.body = AnyBody::of(world);
        }
        self.facing =
            table.optional("facing", |value| read_named(value, Facing::ALL))?.unwrap_or(self.facing);
        let points = |key| table.optional(key, |value| value.integer(1..=u16::MAX));
        let health = points("health")?;
        let most = points("max_health")?;
        self.max_health = most.or(health).unwrap_or(self.max_health);
        self.health = health.or(most).unwrap_or(self.health);
        Ok(())
    }
}

pub(super) fn has_own_strike(brain: &Brain) -> bool {
    brain.blueprint().is_none() && params::keys(brain).contains(&"damage")
}

pub(crate) fn keys(role: Role) -> Vec<&'static str> {
    ENEMY_KEYS.into_iter().chain(PLAYER_KEYS.into_iter().filter(|_| role == Role::Player)).collect()
}

/// Where a key that an entry cannot have does belong.
pub(crate) fn proper_home(key: &str) -> Option<String> {
    params::keys(&FightParams::default())
        .contains(&key)
        .then(|| format!("{} goes in `fight`, as in `fight = {{ {key} = 1 }}`", quote(key)))
}

fn read_assistant(table: Table, world: World) -> Result<Option<Assistant>> {
    let tuning = table.get("assist_params");
    let Some(list) = table.get("assist") else {
        let message = "`assist_params` tunes the assists; add some, as in `assist = [\"bumpers\"]`";
        return tuning.map_or(Ok(None), |value| Err(value.error(message)));
    };
    if world != World::Flight {
        let message =
            format!("`assist` is for ships, and this is a {world} body; set the `world` to `flight`");
        return Err(list.error(message));
    }
    let assists: Vec<_> =
        list.items().into_iter().map(|name| read_named(name, Assist::ALL)).collect::<Result<_>>()?;
    let mut settings = AssistParams::default();
    if let Some(value) = tuning {
        let table = value.table(&params::keys(&settings))?;
        params::fill(&mut settings, table)?;
    }
    Assistant::new(assists).with_params(settings).map(Some).map_err(|error| list.error(error))
}

/// Flight has no hunter, so its default is the pilot that can fly any field.
pub(super) fn hunter(world: World) -> Brain {
    Brain::named(world, "hunter").unwrap_or_else(|| ManualPilot::default().into())
}

pub(super) fn default_name(role: Role, number: usize) -> String {
    if (role, number) == (Role::Player, 1) { role.name().into() } else { format!("{role}{number}") }
}

pub(super) fn name(value: Value) -> Result<String> {
    let name = value.text()?;
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(value.expected("a name that is not blank and has no control characters"));
    }
    Ok(name.to_owned())
}
