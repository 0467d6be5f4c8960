//! One physics step: the bodies go in, and the buttons come out.

use baddie_engine::baddie::{Footing, Intent, World};
use baddie_engine::{ActorId, Body};
use godot::prelude::*;

use super::BaddieLevel;
use super::cast::Member;
use super::contacts::allow_for_solid_players;
use crate::convert::point;

/// The fewest steps between two looks at the terrain.
const LEAST_WAIT: usize = 6;

/// A look is put off by one step for so many cells, which holds its mean cost steady.
const CELLS_A_STEP: usize = 500;

#[derive(Default)]
pub struct Clock {
    /// The game's time that has yet to be thought about, in ticks. It is under 1 while the game is slowed down.
    owed: f64,
    steps_to_look: usize,
    has_drawn: bool,
    /// These are kept so that a step allocates little.
    bodies: Vec<Body>,
    intents: Vec<Intent>,
}

impl Member {
    /// `ladder` is the name of the variable that says whether it climbs, if it can.
    pub fn body(&self, actor: ActorId, ladder: Option<&StringName>) -> Body {
        let mut body = Body::at(actor, point(self.bounds.place(&self.node)));
        if let Some(character) = &self.character {
            body.velocity = point(character.get_velocity());
            if self.build.world != World::Platformer {
                return body;
            } else if ladder.is_some_and(|name| character.get(name).booleanize()) {
                body.footing = Footing::Ladder;
            } else if !character.is_on_floor() {
                body.footing = Footing::Air;
            }
        }
        body
    }
}

impl BaddieLevel {
    pub(super) fn tick(&mut self, delta: f64) {
        let is_due = self.clock.steps_to_look == 0;
        if is_due {
            if self.follow_edits || self.scan.is_none() {
                self.look();
            }
            self.cast.retry(self.base().instance_id());
            self.clock.steps_to_look =
                self.scan.as_ref().map_or(0, |scan| scan.cost() / CELLS_A_STEP).max(LEAST_WAIT);
        }
        self.clock.steps_to_look -= 1;
        self.gather(is_due);
        self.learn(delta);
        self.think(delta);
        let draws = self.debug_draw != 0;
        if std::mem::replace(&mut self.clock.has_drawn, draws) || draws {
            self.base_mut().queue_redraw();
        }
    }

    /// Makes the cast match the scene.
    pub(super) fn gather(&mut self, measures: bool) {
        let level = self.base().instance_id();
        let Some(stage) = &mut self.stage else {
            self.cast.waiting.retain(|agent| super::cast::belongs(agent, level));
            return self.cast.waiting.iter().for_each(|agent| agent.bind().pad.borrow_mut().release());
        };
        let mut gone = Vec::new();
        for (&actor, member) in &self.cast.members {
            match member.pad.as_ref().map(|pad| pad.borrow()).zip(member.agent.as_ref()) {
                Some((pad, _)) if pad.is_gone => gone.push(actor),
                Some((pad, (agent, _))) if pad.is_stale => self.cast.waiting.push(agent.clone()),
                _ => {}
            }
        }
        gone.into_iter().for_each(|actor| self.cast.remove(&mut stage.game, actor));
        self.admit_players(measures);
        self.admit_agents();
    }

    fn think(&mut self, delta: f64) {
        let Some(stage) = &mut self.stage else { return };
        let rate = stage.game.sim().tick_rate();
        self.clock.owed = (self.clock.owed + delta * f64::from(rate)).min(1.5);
        if self.clock.owed < 0.999 {
            for pad in self.cast.members.values().filter_map(|member| member.pad.as_ref()) {
                let held = pad.borrow().now;
                pad.borrow_mut().press(held);
            }
            return;
        }
        self.clock.owed = (self.clock.owed - 1.0).max(0.0);
        stage.report_movers();
        let ladder = stage.has_ladders.then(|| StringName::from("on_ladder"));
        self.clock.bodies.clear();
        for (&actor, member) in &mut self.cast.members {
            let mut body = member.body(actor, ladder.as_ref());
            if ![body.position, body.velocity].iter().all(|it| it.x.is_finite() && it.y.is_finite()) {
                body = stage.game.actor(actor).map_or(body, |last| last.body);
            }
            // Its script does not run, so it must not take standing still for a failed move.
            if member.agent.is_some() && !member.node.can_process() {
                stage.game.stun(actor, 2.0 / rate as f32).ok();
            }
            self.clock.bodies.push(body);
        }
        allow_for_solid_players(&mut self.clock.bodies, &self.cast, stage.grid.tile);
        self.clock.intents.clear();
        let thought = stage.game.think(self.clock.bodies.iter().copied().map(Ok));
        if let Err(error) = thought.map(|intents| self.clock.intents.extend(intents)) {
            return self.complain(&super::sentence(&error));
        }
        for ((member, body), &intent) in
            self.cast.members.values().zip(&self.clock.bodies).zip(&self.clock.intents)
        {
            let Some(mut pad) = member.pad.as_ref().map(|pad| pad.borrow_mut()) else { continue };
            pad.press(intent);
            if body.footing == Footing::Ladder && pad.drops_unheard() {
                godot_warn!(
                    "{} would leave its ladder sooner if its script let go while the action \"drop\" is pressed.",
                    member.node.get_name()
                );
            }
        }
        self.announce();
    }
}
