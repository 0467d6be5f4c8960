//! Turns a tick's events into agents' signals.

use baddie_engine::{ActorId, Event, EventKind, Missile};
use godot::prelude::*;

use super::BaddieLevel;
use super::cast::{Member, agent_of};
use crate::agent::BaddieAgent;

use crate::convert::{emit_later, present, vector};
use crate::shapes::Bounds;

#[godot_api(secondary)]
impl BaddieLevel {
    /// Makes the scene for an enemy that a brain file has spawned. It is called for you.
    #[func(gd_self)]
    fn _spawn(mut this: Gd<Self>, actor: u32, parent: Variant) {
        let parent = parent.try_to::<Gd<BaddieAgent>>().ok().filter(|parent| present(parent).is_some());
        let made = parent.as_ref().and_then(|parent| Self::instantiate(&this, actor, parent));
        let adopted = made
            .as_ref()
            .is_some_and(|(_, agent)| this.is_instance_valid() && this.bind_mut().adopt(actor, agent));
        match (parent, made) {
            (Some(parent), Some((character, _))) if adopted && parent.is_instance_valid() => {
                emit_later(&parent, "spawned", &[character.to_variant()]);
            }
            _ if this.is_instance_valid() => {
                drop(this.bind_mut().stage.as_mut().map(|stage| stage.game.remove(actor)))
            }
            _ => {}
        }
    }
}

impl BaddieLevel {
    pub(super) fn announce(&mut self) {
        let Some(stage) = &self.stage else { return };
        let rate = stage.game.sim().tick_rate();
        let member = |actor: Option<ActorId>| self.cast.members.get(&actor?);
        let agent = |actor| member(actor).and_then(|it| it.agent.as_ref()).map(|(agent, _)| agent);
        let node = |actor| member(actor).map(|it| it.node.to_variant());
        let mut striker = None;
        let mut dead = Vec::new();
        for Event { kind, actor, by, amount, name, velocity, missile, .. } in stage.game.events() {
            let text = || Some(vec![StringName::from(&*name).to_variant()]);
            let (whose, signal, arguments) = match kind {
                EventKind::Started | EventKind::StateChanged => (actor, "state_changed", text()),
                EventKind::Told => (actor, "told", text()),
                EventKind::Animated => (actor, "animation_changed", text()),
                EventKind::Died => {
                    dead.extend(actor);
                    (actor, "died", text())
                }
                EventKind::Attacked => {
                    striker = actor;
                    (actor, "attacked", Some(Vec::new()))
                }
                // A strike's hits come straight after it.
                EventKind::Hit => {
                    let signal = if by == striker { "struck" } else { "caught" };
                    (by, signal, node(actor).map(|target| vec![target, amount.to_variant()]))
                }
                EventKind::Fired => {
                    (actor, "fired", missile.map(|missile| vec![describe(&missile, rate).to_variant()]))
                }
                EventKind::Stomped => (
                    actor,
                    "stomped",
                    node(by).zip(velocity).map(|(by, push)| vec![by, vector(push).to_variant()]),
                ),
                EventKind::Spawned => {
                    let parent = agent(by).map(ToGodot::to_variant).unwrap_or_default();
                    self.to_gd().call_deferred("_spawn", &[actor.unwrap_or(0).to_variant(), parent]);
                    continue;
                }
                EventKind::Limited => {
                    self.complain(&name);
                    continue;
                }
                _ => continue,
            };
            if let Some((agent, arguments)) = agent(whose).zip(arguments) {
                emit_later(agent, signal, &arguments);
            }
        }
        dead.into_iter().for_each(|actor| self.bury(actor));
    }

    fn bury(&mut self, actor: ActorId) {
        let Some(stage) = &mut self.stage else { return };
        if let Some((agent, _)) = self.cast.take(actor).and_then(|member| member.agent) {
            agent.bind().pad.borrow_mut().release();
            self.cast.dead.push(agent);
        }
        // A player's life is the game's to end, so one that stays in the scene is added again.
        stage.game.remove(actor).ok();
    }

    /// The game's own code runs in here, so nothing is borrowed meanwhile.
    fn instantiate(
        this: &Gd<Self>,
        actor: ActorId,
        parent: &Gd<BaddieAgent>,
    ) -> Option<(Gd<Node2D>, Gd<BaddieAgent>)> {
        let born = this.bind().stage.as_ref()?.game.actor(actor).ok()?;

        let mut home = parent.get_parent()?.get_parent()?;
        let scene = parent.bind().spawn_scene.clone();
        let root = scene.and_then(|scene| scene.instantiate());
        let agent = root.as_ref().and_then(|root| agent_of(root));
        let Some((mut character, agent)) =
            root.clone().and_then(|root| root.try_cast::<Node2D>().ok()).zip(agent)
        else {
            godot_warn!(
                "{}: Its brain spawns enemies. Set Spawn Scene to a character with an agent under it.",
                parent.get_path()
            );
            root.into_iter().for_each(Gd::free);
            return None;
        };
        let bounds = Bounds::of(&character);
        let scale = bounds.map_or(1.0, |bounds| (born.size.x / bounds.size.x * 32.0).round() / 32.0);
        character.apply_scale(Vector2::splat(scale));
        let offset =
            bounds.map_or(Vector2::ZERO, |bounds| character.get_transform().basis_xform(bounds.centre));
        let place = vector(born.body.position) - offset;
        character.set_position(home.clone().try_cast::<Node2D>().map_or(place, |home| home.to_local(place)));
        character.set("velocity", &vector(born.body.velocity).to_variant());
        home.add_child_ex(&character).force_readable_name(true).done();
        (character.is_instance_valid() && agent.is_instance_valid()).then_some((character, agent))
    }

    /// Gives an agent an actor that is there already.
    pub(super) fn adopt(&mut self, actor: ActorId, agent: &Gd<BaddieAgent>) -> bool {
        let Ok(order) = agent.bind().order(self.kind()) else { return false };
        let Ok(build) = self.build_for(&order) else { return false };
        if let Some((stage, &own)) = self.stage.as_mut().zip(self.cast.actors.get(&agent.instance_id())) {
            self.cast.remove(&mut stage.game, own);
        }
        self.cast.insert(actor, Member::of(&agent.bind(), order, build));
        true
    }
}

fn describe(missile: &Missile, tick_rate: u32) -> VarDictionary {
    vdict! {
        "name" => missile.name,
        "position" => vector(missile.position),
        "velocity" => vector(missile.velocity),
        "size" => vector(missile.size),
        "gravity" => missile.gravity,
        "seconds" => missile.ticks_left as f32 / tick_rate as f32,
        "damage" => missile.damage,
        "through" => missile.through
    }
}
