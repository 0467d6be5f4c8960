//! What brains decided on one tick, in a few bytes for each change.

use crate::base::fixed::Fixed;
use crate::base::stored::{Stored, load_bytes, save_bytes, stored};
use crate::blueprint::Offspring;
use crate::{ActorId, AttackParams, Facing, Intent, Missile, Overrides};

/// One way in which a brain, or a ship's assistant, acts on the rest of a simulation.
#[derive(Clone, Debug)]
pub(in crate::sim) enum Decision {
    /// An axis of its intent has changed.
    X(f32),
    Y(f32),
    /// The rest of its intent has.
    Buttons(Buttons),
    /// What an assistant made of the intent, for this tick only.
    Assist(Intent),
    /// It has reserved the room for a move, which stops other top-down bodies.
    Claim([Fixed; 2]),
    /// Its touch or gaze has taken hold of this player, or let go.
    Catch(Option<ActorId>),
    /// It made this strike, in place of its placement's.
    Strike(AttackParams),
    /// Whether its touch has hurt, and whom its gaze has.
    Wound(bool, Option<ActorId>),
    /// Its state has changed its body.
    Overrides(Overrides),
    /// The effects that move or hurt anyone.
    Fire(Missile),
    Spawn(Offspring),
    Die,
    Spare,
}
stored!(enum Decision {
    0 => X(axis),
    1 => Y(axis),
    2 => Buttons(buttons),
    3 => Assist(intent),
    4 => Claim(ahead),
    5 => Catch(player),
    6 => Strike(attack),
    7 => Wound(touches, seen),
    8 => Overrides(overrides),
    9 => Fire(missile),
    10 => Spawn(child),
    11 => Die,
    12 => Spare,
});

/// All of an intent but its axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) struct Buttons {
    bits: u8,
    look: Option<Facing>,
}
stored!(Buttons { bits, look });

impl Buttons {
    pub fn of(intent: &Intent) -> Self {
        let &Intent { x: _, y: _, jump, drop, attack, dash, look } = intent;
        Self {
            bits: [dash, attack, drop, jump].iter().fold(0, |bits, &down| bits << 1 | u8::from(down)),
            look,
        }
    }

    pub fn with_axes(self, x: f32, y: f32) -> Intent {
        let [jump, drop, attack, dash] = [0, 1, 2, 3].map(|place| self.bits >> place & 1 != 0);
        Intent { x, y, jump, drop, attack, dash, look: self.look }
    }
}

/// They stay packed in memory, since a crowd makes many. Each follows the gap from the last one's actor.
#[derive(Clone, Debug)]
pub(super) struct Decisions(Box<[u8]>);

impl Decisions {
    pub fn pack(mut list: Vec<(ActorId, Decision)>) -> Self {
        list.sort_by_key(|&(actor, _)| actor);
        let mut bytes = Vec::new();
        let mut last = 0;
        for (actor, decision) in list {
            (actor.0 - std::mem::replace(&mut last, actor.0)).save(&mut bytes);
            decision.save(&mut bytes);
        }
        Self(bytes.into())
    }

    /// In order of actor. `None` if the bytes are damaged.
    pub fn unpack(&self) -> Option<Vec<(ActorId, Decision)>> {
        let mut input = &self.0[..];
        let mut list = Vec::new();
        let mut id = 0_u64;
        while !input.is_empty() {
            id = id.checked_add(u64::load(&mut input)?)?;
            list.push((id.into(), Decision::load(&mut input).filter(is_in_range)?));
        }
        Some(list)
    }
}

/// A longer claim would overflow a box.
fn is_in_range(decision: &Decision) -> bool {
    let Decision::Claim(ahead) = decision else { return true };
    ahead.iter().all(|part| part.unsigned_abs() < 1 << 28)
}

impl Stored for Decisions {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(&self.0, out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Some(Self(load_bytes(input)?.into())).filter(|decisions| decisions.unpack().is_some())
    }
}
