//! The players and enemies of a simulation.

use super::Brain;
use super::fight::Fight;
use super::frame::Frame;
use super::links::Passage;
use super::script::Scripted;
use super::snapshot::Library;
use crate::base::stored::{Stored, save_bytes};
use crate::flight::Assistant;
use crate::platformer::Move;
use crate::{ActorId, AttackParams, Cell, Facing, Intent, Observation, Role, Vec2, World};

/// A player or an enemy.
#[derive(Clone, Debug)]
pub struct Actor {
    pub(super) id: ActorId,
    pub(super) name: Box<str>,
    pub(super) role: Role,
    pub(super) frame: Frame,
    /// Where the game last put it. While there is one, the state in `frame` is not used.
    pub(super) observed: Option<Box<Observation>>,
    pub(super) intent: Intent,
    pub(super) alive: bool,
    /// What it has, and the most.
    pub(super) health: [u16; 2],
    pub(super) attack: AttackParams,
    /// The ticks until it can strike again.
    pub(super) cooling: u32,
    pub(super) brain: Option<Brain>,
    /// Whether its brain has entered a state that it has yet to exit.
    pub(super) thinking: bool,
    /// Whether it had hold of a player on the last tick.
    pub(super) catching: bool,
    pub(super) fight: Fight,
    pub(super) passage: Passage,
    pub(super) scripted: Scripted,
}

impl Actor {
    /// Its handle.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// The name that it was placed with.
    pub fn name(&self) -> &str {
        &self.name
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
    /// What the game has it press is left out, since a recording keeps that apart.
    pub(super) fn save(&self, out: &mut Vec<u8>) {
        let Self {
            id,
            name,
            role,
            frame,
            observed,
            intent,
            alive,
            health,
            attack,
            cooling,
            brain,
            thinking,
            catching,
            fight,
            passage,
            scripted,
        } = self;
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

    pub(super) fn load(input: &mut &[u8], library: &mut Library<'_>) -> Option<Self> {
        let ((id, role), [alive, thinking, catching], (health, cooling)) = Stored::load(input)?;
        let name = String::load(input)?.into();
        let observed = Stored::load(input)?;
        let ((frame, attack), (fight, passage, scripted), intent): (_, _, Option<Intent>) =
            Stored::load(input)?;
        let brain = if intent.is_some() { Some(Brain::load(input, library)?) } else { None };
        let intent = intent.unwrap_or_default();
        Some(Self {
            id,
            name,
            role,
            frame,
            observed,
            intent,
            alive,
            health,
            attack,
            cooling,
            brain,
            thinking,
            catching,
            fight,
            passage,
            scripted,
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.save(&mut bytes);
        bytes
    }
}
