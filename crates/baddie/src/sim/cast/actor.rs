//! The players and enemies of a simulation.

use std::sync::Arc;

use super::Team;
use crate::base::stored::{Stored, save_bytes};
use crate::flight::Assistant;
use crate::machine::Change;
use crate::platformer::Move;
use crate::sim::body::Frame;
use crate::sim::fight::Fight;
use crate::sim::movement::Passage;
use crate::sim::saving::Library;
use crate::sim::script::Scripted;
use crate::sim::{Brain, Event};
use crate::{ActorId, AttackParams, Cell, Facing, Intent, Observation, Role, Vec2, World};

/// A player or an enemy.
#[derive(Clone, Debug)]
pub struct Actor {
    pub(in crate::sim) id: ActorId,
    pub(in crate::sim) role: Role,
    /// The one in its [`Fight`], or else its role's.
    pub(in crate::sim) team: Team,
    pub(in crate::sim) frame: Frame,
    /// Where the game last put it. While there is one, the state in `frame` is not used.
    pub(in crate::sim) observed: Option<Box<Observation>>,
    pub(in crate::sim) intent: Intent,
    pub(in crate::sim) alive: bool,
    /// What it has, and the most.
    pub(in crate::sim) health: [u16; 2],
    /// The ticks until it can strike again.
    pub(in crate::sim) cooling: u32,
    pub(in crate::sim) brain: Option<Brain>,
    /// Whether its brain has entered a state that it has yet to exit.
    pub(in crate::sim) thinking: bool,
    /// Whether it had hold of a player on the last tick.
    pub(in crate::sim) catching: bool,
    /// Whether it is on its cast's list for upkeep. If not, no clock of its fight is running, and it is in no link.
    pub(in crate::sim) is_busy: bool,
    pub(in crate::sim) scripted: Scripted,
    pub(in crate::sim) cold: Box<Cold>,
}

/// What a tick does not read of an actor that is not busy, and that meets nobody.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Cold {
    pub name: Box<str>,
    pub attack: Arc<AttackParams>,
    pub fight: Fight,
    pub passage: Passage,
}

impl Actor {
    /// Its handle.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// The name that it was placed with.
    pub fn name(&self) -> &str {
        &self.cold.name
    }

    /// Whether it is one of those who are chased.
    pub fn is_player(&self) -> bool {
        self.role == Role::Player
    }

    /// False once it has died or been removed.
    pub fn is_alive(&self) -> bool {
        self.alive
    }

    /// The world whose motor moves it.
    pub fn world(&self) -> World {
        self.frame.world()
    }

    /// What brains are shown of it.
    #[inline]
    pub fn observation(&self) -> Observation {
        let body = self.observed.as_deref().map_or_else(|| self.frame.observe(), |body| *body);
        Observation { health: self.health, id: self.id.0, ..body }
    }

    /// The centre of its box.
    pub fn position(&self) -> Vec2 {
        self.observation().position()
    }

    /// The cell that it would be placed at: that of a platformer body's feet, or the top left of any
    /// other body's block.
    pub fn cell(&self) -> Cell {
        self.observed_cell().unwrap_or_else(|| self.frame.cell())
    }

    /// The way that it looks.
    pub fn facing(&self) -> Facing {
        self.observation().facing
    }

    /// The health that it has left.
    pub fn health(&self) -> u16 {
        self.health[0]
    }

    /// What it is pressing, before any assistance. That is nothing while it is stunned, and nothing against a knock-back.
    #[inline]
    pub fn intent(&self) -> Intent {
        self.allowed(self.intent)
    }

    /// What drives it, unless the game does.
    pub fn brain(&self) -> Option<&Brain> {
        self.brain.as_ref()
    }

    /// What filters a ship's intent, if anything does.
    pub fn assistant(&self) -> Option<&Assistant> {
        let Frame::Flight { assistant, .. } = &self.frame else { return None };
        assistant.as_deref()
    }

    /// The name of its brain's state, or nothing if it has no brain.
    pub fn state(&self) -> &'static str {
        self.brain.as_ref().map_or("", Brain::state)
    }

    /// The platformer move that its brain is making, if any.
    pub fn current_move(&self) -> Option<Move> {
        self.brain.as_ref()?.driver().current_move()
    }
}

impl Actor {
    /// Takes it out of everyone's way, and exits its brain's state.
    pub(in crate::sim) fn retire(&mut self, crowd: &mut crate::Crowd, events: &mut Vec<Event>) {
        self.alive = false;
        self.cold.fight.calm();
        self.cold.passage = Passage::default();
        crowd.remove(self.id.0);
        if std::mem::take(&mut self.thinking) {
            events.push(Event::Stopped { actor: self.id, state: self.state() });
        }
    }

    /// Reports its brain's changes of state on this tick.
    #[inline(always)]
    pub(in crate::sim) fn report_changes(&self, events: &mut Vec<Event>) {
        let Some(brain) = &self.brain else { return };
        brain.for_each_change(|Change { from, to, cause, .. }| {
            events.push(Event::StateChanged { actor: self.id, from, to, cause });
        });
    }

    /// What the game has it press is left out, since a recording keeps that apart.
    pub(in crate::sim) fn save(&self, out: &mut Vec<u8>) {
        let Self {
            id,
            role,
            frame,
            observed,
            intent,
            alive,
            health,
            cooling,
            brain,
            thinking,
            catching,
            scripted,
            cold,
            team: _,
            is_busy: _,
        } = self;
        let Cold { name, attack, fight, passage } = &**cold;
        ((*id, *role), [*alive, *thinking, *catching], (*health, *cooling)).save(out);
        save_bytes(name.as_bytes(), out);
        observed.save(out);
        frame.save(out);
        attack.save(out);
        fight.save(out);
        passage.save(out);
        scripted.save(out);
        brain.as_ref().map(|_| *intent).save(out);
        brain.iter().for_each(|brain| brain.save(out));
    }

    pub(in crate::sim) fn load(input: &mut &[u8], library: &mut Library<'_>) -> Option<Self> {
        let ((id, role), [alive, thinking, catching], (health, cooling)) = Stored::load(input)?;
        let name = String::load(input)?.into();
        let observed = Stored::load(input)?;
        let ((frame, attack), (fight, passage, scripted), intent): (_, (Fight, _, _), Option<Intent>) =
            Stored::load(input)?;
        let brain = if intent.is_some() { Some(Brain::load(input, library)?) } else { None };
        let intent = intent.unwrap_or_default();

        let team = fight.team.unwrap_or(Team::of(role));
        let cold = Box::new(Cold { name, attack, fight, passage });
        let mut actor = Self {
            id,
            role,
            team,
            frame,
            observed,
            intent,
            alive,
            health,
            cooling,
            brain,
            thinking,
            catching,
            is_busy: false,
            scripted,
            cold,
        };
        actor.is_busy = actor.needs_upkeep();
        Some(actor)
    }

    pub(in crate::sim) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.save(&mut bytes);
        bytes
    }
}
