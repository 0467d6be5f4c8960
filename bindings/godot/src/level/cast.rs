//! The nodes that a simulation's actors stand for.

use std::collections::BTreeMap;

use baddie_engine::baddie::World;
use baddie_engine::{ActorId, Game, Result, Settings};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::stage::Stage;
use super::{BaddieLevel, sentence};
use crate::agent::{BaddieAgent, Build, Order};
use crate::buttons::SharedPad;
use crate::convert::present;
use crate::movement::template;
use crate::shapes::Bounds;

/// The side of a player who has no collision shape, in tiles.
const PLAIN_SIDE: f32 = 0.5;

pub struct Member {
    pub node: Gd<Node2D>,
    pub character: Option<Gd<CharacterBody2D>>,
    pub bounds: Bounds,
    pub build: Build,
    /// A player has none of these.
    pub pad: Option<SharedPad>,
    pub agent: Option<(Gd<BaddieAgent>, Order)>,
}

#[derive(Default)]
pub struct Cast {
    pub members: BTreeMap<ActorId, Member>,
    /// The actor of each agent and of each player's node.
    pub actors: BTreeMap<InstanceId, ActorId>,
    /// Agents that have yet to be added.
    pub waiting: Vec<Gd<BaddieAgent>>,
    /// Those that were refused, each with why. They are tried again now and then, as they may move out of a wall.
    refused: Vec<(Gd<BaddieAgent>, String)>,
    /// Those that have died.
    pub dead: Vec<Gd<BaddieAgent>>,
    /// The health of agents whose simulation was closed.
    health: BTreeMap<InstanceId, u16>,
    /// Whether the movement that they share has changed.
    pub is_stale: bool,
}

impl Member {
    pub fn of(agent: &BaddieAgent, order: Order, build: Build) -> Self {
        let character = Some(order.body.clone());
        Self {
            node: order.body.clone().upcast(),
            character,
            bounds: order.bounds,
            build,
            pad: Some(agent.pad.clone()),
            agent: Some((agent.to_gd(), order)),
        }
    }

    fn key(&self) -> InstanceId {
        self.agent
            .as_ref()
            .map_or(self.node.instance_id_unchecked(), |(agent, _)| agent.instance_id_unchecked())
    }
}

impl Cast {
    pub fn insert(&mut self, actor: ActorId, member: Member) {
        self.actors.insert(member.key(), actor);
        self.members.insert(actor, member);
    }

    pub fn take(&mut self, actor: ActorId) -> Option<Member> {
        let member = self.members.remove(&actor)?;
        self.actors.remove(&member.key());
        Some(member)
    }

    pub fn remove(&mut self, game: &mut Game, actor: ActorId) {
        self.take(actor);
        // It may have died already.
        game.remove(actor).ok();
    }

    /// Has every agent wait for a new simulation.
    pub fn recall(&mut self, stage: Option<&Stage>) {
        self.actors.clear();
        for (actor, member) in std::mem::take(&mut self.members) {
            let health = stage.and_then(|stage| stage.game.actor(actor).ok()).map(|actor| actor.health);
            self.health.extend(health.map(|health| (member.key(), health)));
            self.waiting.extend(member.agent.map(|(agent, _)| agent));
        }
    }

    /// Sends every agent off to look for another level.
    pub fn dismiss(&mut self, level: InstanceId) {
        self.recall(None);
        let Self { waiting, refused, dead, .. } = std::mem::take(self);
        for mut agent in waiting.into_iter().chain(dead).chain(refused.into_iter().map(|(agent, _)| agent)) {
            if belongs(&agent, level) {
                agent.bind_mut().leave();
            }
        }
    }

    pub fn retry(&mut self, level: InstanceId) {
        self.dead.retain(|agent| belongs(agent, level));
        self.refused.retain(|(agent, _)| belongs(agent, level));
        self.waiting.extend(self.refused.iter().map(|(agent, _)| agent.clone()));
    }
}

/// The first agent under a node.
pub fn agent_of(node: &Node) -> Option<Gd<BaddieAgent>> {
    node.get_children().iter_shared().find_map(|child| child.try_cast().ok())
}

pub fn belongs(agent: &Gd<BaddieAgent>, level: InstanceId) -> bool {
    agent.is_instance_valid()
        && agent.bind().level.as_ref().is_some_and(|own| own.instance_id_unchecked() == level)
}

impl BaddieLevel {
    /// Asks about an agent's actor, which is added first if it is still waiting.
    pub fn ask<T>(
        &mut self,
        agent: &BaddieAgent,
        question: impl FnOnce(&mut Game, ActorId, &Build) -> Result<T>,
    ) -> Option<Result<T>> {
        let node = agent.to_gd();
        if !self.cast.actors.contains_key(&node.instance_id())
            && self.cast.waiting.iter().any(|it| it.instance_id_unchecked() == node.instance_id())
        {
            self.prepare();
            self.enrol(agent).ok()?;
        }
        let actor = *self.cast.actors.get(&node.instance_id())?;
        Some(question(&mut self.stage.as_mut()?.game, actor, &self.cast.members.get(&actor)?.build))
    }

    /// Adds the agents that are waiting, and takes in the changes of those who have any.
    pub(super) fn admit_agents(&mut self) {
        let level = self.base().instance_id();
        if std::mem::take(&mut self.cast.is_stale) {
            self.cast
                .waiting
                .extend(self.cast.members.values().filter_map(|it| Some(it.agent.as_ref()?.0.clone())));
        }
        for mut agent in
            std::mem::take(&mut self.cast.waiting).into_iter().filter(|agent| belongs(agent, level))
        {
            let enrolled = self.enrol(&agent.bind());
            let before = self
                .cast
                .refused
                .iter()
                .position(|(known, _)| known.instance_id_unchecked() == agent.instance_id());
            let before = before.map(|index| self.cast.refused.swap_remove(index).1);
            let mut own = agent.bind_mut();
            own.pad.borrow_mut().is_stale = false;
            match enrolled {
                Ok(actor) => {
                    let member = &self.cast.members[&actor];
                    own.start.get_or_insert(member.bounds.place(&member.node));
                    own.pad.borrow_mut().is_ship = member.build.world == World::Flight;
                }
                Err(problem) => {
                    if before.as_ref() != Some(&problem) {
                        godot_warn!("{}: {problem}", own.base().get_path());
                    }
                    self.cast.refused.push((own.to_gd(), problem));
                }
            }
        }
    }

    /// The movement of agents who have none of their own.
    pub(super) fn shared_movement(&mut self, world: World) -> Settings {
        let shared = self.movement.clone().or_else(|| self.learned()).filter(|it| it.bind().kind() == world);
        shared.map_or_else(|| template(world), |movement| movement.bind().settings())
    }

    pub(super) fn build_for(&mut self, order: &Order) -> std::result::Result<Build, String> {
        let mut stage =
            self.stage.take().ok_or("Its level has no terrain. See the warnings of the BaddieLevel.")?;
        let build = order.build(&mut stage.game, |world| self.shared_movement(world));
        self.stage = Some(stage);
        build.map_err(|error| sentence(&error))
    }

    /// If a change is refused, the agent goes on as it was.
    fn enrol(&mut self, agent: &BaddieAgent) -> std::result::Result<ActorId, String> {
        let key = agent.base().instance_id();
        let order = agent.order(self.kind())?;
        let build = self.build_for(&order)?;
        let game = &mut self.stage.as_mut().ok_or("")?.game;
        let old = self.cast.actors.get(&key).copied();
        let known = old.and_then(|actor| self.cast.members.get(&actor));
        let kept = old
            .filter(|_| known.and_then(|it| it.agent.as_ref()).is_some_and(|(_, it)| it.mind == order.mind));
        let actor = match kept {
            Some(actor) if known.is_some_and(|it| it.build == build) => Ok(actor),
            Some(actor) => build.options(game).and_then(|body| game.set_body(actor, &body)).map(|()| actor),
            None => order.mind.add(game, &build, order.centre(), agent.start.unwrap_or(order.centre())),
        };
        let actor = actor.map_err(|error| sentence(&error))?;
        let mut health = self.cast.health.remove(&key);
        if let Some(old) = old.filter(|&old| old != actor) {
            health = game.actor(old).ok().map(|it| it.health);
            self.cast.remove(game, old);
        }
        health
            .into_iter()
            .try_for_each(|health| game.set_health(actor, health))
            .map_err(|error| sentence(&error))?;
        self.cast.insert(actor, Member::of(agent, order, build));
        Ok(actor)
    }

    pub(super) fn players(&self) -> Vec<Gd<Node2D>> {
        let named = self.get_player().filter(|player| present(player).is_some());
        let group = self.base().get_tree().get_nodes_in_group(&self.player_group);
        let grouped = group.iter_shared().filter_map(|node| node.try_cast::<Node2D>().ok());
        let world = self.base().get_world_2d();
        let others = grouped.filter(|node| Some(node) != named.as_ref() && node.get_world_2d() == world);
        // An enemy that was made by copying the player is still in its group.
        named.clone().into_iter().chain(others.filter(|node| agent_of(node).is_none())).collect()
    }

    /// Adds and removes players to match the scene. With `measures`, it also notices one whose shape has changed.
    pub(super) fn admit_players(&mut self, measures: bool) {
        let players = self.players();
        let world = self.kind();
        let Some(Stage { game, grid, .. }) = &mut self.stage else { return };
        let plain = Bounds { centre: Vector2::ZERO, size: crate::convert::vector(grid.tile) * PLAIN_SIDE };
        let gone = self.cast.members.iter().filter(|(_, it)| {
            it.agent.is_none() && (present(&it.node).is_none() || !players.contains(&it.node))
        });
        Vec::from_iter(gone.map(|(&actor, _)| actor))
            .into_iter()
            .for_each(|actor| self.cast.remove(game, actor));
        for node in players {
            let known = self.cast.actors.get(&node.instance_id()).copied();
            if known.is_some() && !measures {
                continue;
            }
            let bounds = Bounds::of(&node).unwrap_or(plain);
            if known.is_some_and(|actor| self.cast.members[&actor].bounds == bounds) {
                continue;
            }
            let build = Build { world, movement: Settings::new(), size: bounds.size };
            let actor = match known {
                Some(actor) => {
                    build.options(game).and_then(|body| game.set_body(actor, &body)).map(|()| actor)
                }
                None => build
                    .placed(game, bounds.place(&node))
                    .and_then(|(cell, options)| game.add_player(None, cell, options)),
            };
            // One who is deep in the terrain is tried again on the next step.
            if let Ok(actor) = actor {
                self.cast.insert(
                    actor,
                    Member {
                        character: node.clone().try_cast().ok(),
                        node,
                        bounds,
                        build,
                        pad: None,
                        agent: None,
                    },
                );
            }
        }
    }
}
