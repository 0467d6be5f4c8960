//! Stomps, touches that a brain feels, and touches that hurt allies.

use super::Contacts;
use crate::base::fixed::{Fixed, TILE, ticks};
use crate::blueprint::Feeling;
use crate::sim::body::Frame;
use crate::sim::cast::Cast;
use crate::sim::fight::{Blow, Fights};
use crate::sim::perception::Sides;
use crate::sim::stage::Stage;
use crate::{Actor, ActorId, Brain, Event, Observation, Push, World};

/// Boxes this near are touching, since a game's own physics may keep them apart.
const TOUCH: Fixed = TILE / 16;
/// The longest that one who has stomped or kicked has to get clear, in seconds.
const GRACE: f32 = 0.3;

impl Actor {
    pub(in crate::sim) fn spare(&mut self, tick_rate: u32) {
        self.scripted.script.iter_mut().for_each(|script| script.sparing = ticks(GRACE, tick_rate));
    }

    /// Whether its touch lets another off: for having just stomped or kicked it, or for being on top of it.
    pub(in crate::sim) fn spares(&self, other: &Observation, tick_rate: u32) -> bool {
        self.scripted.script.as_ref().is_some_and(|script| {
            script.sparing > 0 && script.touching == Some(ActorId(other.id))
                || script.overrides.bounce.is_some() && other.was_above(&self.observation(), tick_rate)
        })
    }
}

impl Contacts {
    /// Tells a brain of a new touch or a stomp, and bounces the one who stomped.
    #[inline(never)]
    pub fn feel(
        &mut self,
        index: usize,
        stage: &Stage,
        cast: &mut Cast,
        sides: &mut Sides,
        events: &mut Vec<Event>,
    ) {
        let actor = &cast.actors[index];
        let level = &stage.level;
        let rate = stage.config.tick_rate;
        let Some(script) = actor.scripted.script.as_deref() else { return };
        let me = actor.observation();
        let id = actor.id;
        let team = actor.team();
        let before = script.touching;
        let is_sparing = script.sparing > 0;
        let bounce = script.overrides.bounce;
        let touches =
            |other: &Observation| other.nearest_to(level, &me).rect().overlaps(me.rect().grown(TOUCH));
        self.victims.clear();
        if sides.may_meet(level, team, &me) {
            sides.find((level, &cast.actors, rate as i32), (team, &me, TOUCH), touches, &mut self.victims);
        }
        let others = self.victims.iter().map(|&other| (other, &cast.actors[other]));
        let mut others = others.filter(|(_, other)| other.alive && !other.is_in_link());
        // One who has just bounced off a neighbour is still shown as falling.
        let stomper = others.clone().find(|(_, other)| {
            let body = sides.body_of(other);
            bounce.is_some()
                && other.world() == World::Platformer
                && !(is_sparing && before == Some(other.id))
                && body.stomps(&me, rate)
                && body.rect().gaps(me.rect())[0] < 0
        });
        let newcomer = others.clone().find(|(_, other)| before != Some(other.id));
        let is_still_there = others.any(|(_, other)| before == Some(other.id));
        let toucher =
            stomper.or(newcomer.filter(|_| !is_still_there)).map(|(place, other)| (place, other.id));
        let is_stomp = stomper.is_some();

        let actor = &mut cast.actors[index];
        let Some(script) = &mut actor.scripted.script else { return };
        script.sparing = if is_still_there { script.sparing.saturating_sub(1) } else { 0 };
        script.touching = toucher.map(|(_, by)| by).or(before.filter(|_| is_still_there));
        if let Some((place, by)) = toucher {
            let feeling = if is_stomp { Feeling::Stomped } else { Feeling::Touched };
            actor
                .brain
                .as_mut()
                .and_then(Brain::custom_mut)
                .into_iter()
                .for_each(|brain| brain.feel(feeling));
            if let Some(height) = bounce.filter(|_| is_stomp) {
                actor.spare(rate);
                let push = throw_up(place, height, stage, cast);
                events.push(Event::Stomped { actor: id, by, push });
            }
        }
    }
}

/// Throws a platformer body up, and returns its new velocity. It keeps its stride.
fn throw_up(index: usize, height: f32, stage: &Stage, cast: &mut Cast) -> Push {
    let actor = &mut cast.actors[index];
    let seen = actor.observation();
    let Frame::Platformer { motor, state, control, .. } = &mut actor.frame else {
        return Push::default();
    };
    let mut body = if actor.observed.is_some() { motor.read(&stage.level, &seen) } else { *state };
    motor.launch(&stage.level, (&mut body, control.as_mut().map(|control| &mut control.memory)), height);
    if actor.observed.is_none() {
        *state = body;
    }
    let push = Push::limited([seen.velocity[0], motor.observe(&body).velocity[1]]);
    cast.interrupt(index, stage);
    push
}

/// Hurts the allies that it touches, if its state says to. It has to wait for its `contact_cooldown` only after an ally has
/// lived through it.
pub(in crate::sim) fn ram(
    index: usize,
    stage: &Stage,
    cast: &mut Cast,
    fights: &mut Fights,
    events: &mut Vec<Event>,
) {
    let actor = &mut cast.actors[index];
    let me = actor.observation();
    let team = actor.team();
    let is_stunned = actor.is_stunned();
    let cooldown = actor.fight().contact_cooldown;
    let Some(script) = &mut actor.scripted.script else { return };
    script.ramming = script.ramming.saturating_sub(1);
    if script.overrides.ally_damage == 0 || script.ramming > 0 || is_stunned {
        return;
    }
    let damage = script.overrides.ally_damage;
    let blow = Blow { damage, ..Blow::touch(actor) };
    let mut is_survived = false;
    for other in (0..cast.actors.len()).filter(|&other| other != index) {
        let ally = &cast.actors[other];
        if ally.team() == team
            && ally.can_be_hurt()
            && ally.observation().nearest_to(&stage.level, &me).overlaps(&me)
        {
            fights.hurt(other, (ActorId(me.id), &me), blow, stage, cast, events);
            is_survived |= cast.actors[other].health[0] > 0;
        }
    }
    let ramming = if is_survived { ticks(cooldown, stage.config.tick_rate) } else { 0 };
    cast.actors[index].scripted.script.iter_mut().for_each(|script| script.ramming = ramming);
}
