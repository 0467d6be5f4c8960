//! Everything that a brain does to a simulation passes through here, to be noted or overruled.

use super::decisions::{Buttons, Decision};
use crate::base::fixed::Fixed;
use crate::blueprint::Effect;
use crate::{ActorId, AttackParams, Crowd, Intent, Overrides};

/// Each method is given what was decided, and returns what is to be done.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) enum Tape {
    #[default]
    Off,
    Writing(Vec<(ActorId, Decision)>),
    /// In order of actor.
    Reading(Vec<(ActorId, Decision)>),
}

impl Tape {
    pub(super) fn into_list(self) -> Vec<(ActorId, Decision)> {
        match self {
            Self::Off => Vec::new(),
            Self::Writing(list) | Self::Reading(list) => list,
        }
    }

    #[inline]
    pub fn is_off(&self) -> bool {
        matches!(self, Self::Off)
    }

    /// `held` is the actor's intent on the tick before.
    #[inline]
    pub fn press(&mut self, actor: ActorId, held: &Intent, intent: Intent) -> Intent {
        if matches!(self, Self::Off) { intent } else { self.pass_changes(actor, held, intent) }
    }

    #[inline(never)]
    fn pass_changes(&mut self, actor: ActorId, held: &Intent, intent: Intent) -> Intent {
        // Bits, so that NaN is no change from itself.
        let change = |old: f32, new: f32| (old.to_bits() != new.to_bits()).then_some(new);
        let x = self.pass(actor, change(held.x, intent.x), Decision::X, |decision| match *decision {
            Decision::X(axis) => Some(axis),
            _ => None,
        });
        let y = self.pass(actor, change(held.y, intent.y), Decision::Y, |decision| match *decision {
            Decision::Y(axis) => Some(axis),
            _ => None,
        });
        let before = Buttons::of(held);
        let change = Some(Buttons::of(&intent)).filter(|&now| now != before);
        let buttons = self.pass(actor, change, Decision::Buttons, |decision| match *decision {
            Decision::Buttons(buttons) => Some(buttons),
            _ => None,
        });
        buttons.unwrap_or(before).with_axes(x.unwrap_or(held.x), y.unwrap_or(held.y))
    }

    pub fn assist(&mut self, actor: ActorId, pressed: &Intent, helped: Intent) -> Intent {
        let change = (helped != *pressed).then_some(helped);
        let change = self.pass(actor, change, Decision::Assist, |decision| match *decision {
            Decision::Assist(intent) => Some(intent),
            _ => None,
        });
        change.unwrap_or(*pressed)
    }

    /// The room that a top-down body has reserved, if the tape needs to know.
    #[inline]
    pub fn claim_of(&self, actor: ActorId, crowd: &Crowd) -> Option<[Fixed; 2]> {
        if matches!(self, Self::Off) { None } else { crowd.member(actor.0).map(|member| member.ahead) }
    }

    /// A brain makes its claim in the crowd itself, so that is where it is overruled.
    pub fn claim(&mut self, actor: ActorId, before: [Fixed; 2], crowd: &mut Crowd) {
        let change = self.claim_of(actor, crowd).filter(|&now| now != before);
        let change = self.pass(actor, change, Decision::Claim, |decision| match *decision {
            Decision::Claim(ahead) => Some(ahead),
            _ => None,
        });
        crowd.claim(actor.0, change.unwrap_or(before));
    }

    /// A change in whom it has hold of.
    #[inline]
    pub fn catch(&mut self, actor: ActorId, change: Option<Option<ActorId>>) -> Option<Option<ActorId>> {
        self.pass(actor, change, Decision::Catch, |decision| match *decision {
            Decision::Catch(player) => Some(player),
            _ => None,
        })
    }

    /// Whether its touch hurts on this tick, and whom its gaze does.
    pub fn wound(
        &mut self,
        actor: ActorId,
        wound: Option<(bool, Option<ActorId>)>,
    ) -> Option<(bool, Option<ActorId>)> {
        self.pass(
            actor,
            wound,
            |(touches, seen)| Decision::Wound(touches, seen),
            |decision| match *decision {
                Decision::Wound(touches, seen) => Some((touches, seen)),
                _ => None,
            },
        )
    }

    /// The brain's own strike, if it has one.
    pub fn strike(&mut self, actor: ActorId, own: Option<AttackParams>) -> Option<AttackParams> {
        self.pass(actor, own, Decision::Strike, |decision| match decision {
            Decision::Strike(attack) => Some(attack.clone()),
            _ => None,
        })
    }

    /// A change in what its state does to its body.
    pub fn overrides(&mut self, actor: ActorId, change: Option<Overrides>) -> Option<Overrides> {
        self.pass(actor, change, Decision::Overrides, |decision| match decision {
            Decision::Overrides(overrides) => Some(overrides.clone()),
            _ => None,
        })
    }

    /// Those that only tell somebody something are left to the brain.
    pub fn effects(&mut self, actor: ActorId, effects: &mut Vec<Effect>) {
        let decision = |effect: &Effect| match *effect {
            Effect::Fire(missile) => Some(Decision::Fire(missile)),
            Effect::Spawn(child) => Some(Decision::Spawn(child)),
            Effect::Die => Some(Decision::Die),
            Effect::Spare => Some(Decision::Spare),
            _ => None,
        };
        match self {
            Self::Off => {}
            Self::Writing(list) => list.extend(effects.iter().filter_map(decision).map(|it| (actor, it))),
            Self::Reading(list) => {
                effects.retain(|effect| decision(effect).is_none());
                effects.extend(decisions_of(list, actor).filter_map(|decision| match *decision {
                    Decision::Fire(missile) => Some(Effect::Fire(missile)),
                    Decision::Spawn(child) => Some(Effect::Spawn(child)),
                    Decision::Die => Some(Effect::Die),
                    Decision::Spare => Some(Effect::Spare),
                    _ => None,
                }));
            }
        }
    }

    #[inline]
    fn pass<T: Clone>(
        &mut self,
        actor: ActorId,
        decided: Option<T>,
        wrap: impl FnOnce(T) -> Decision,
        unwrap: impl Fn(&Decision) -> Option<T>,
    ) -> Option<T> {
        match self {
            Self::Off => decided,
            Self::Writing(list) => {
                list.extend(decided.clone().map(|value| (actor, wrap(value))));
                decided
            }
            Self::Reading(list) => decisions_of(list, actor).find_map(unwrap),
        }
    }
}

fn decisions_of(list: &[(ActorId, Decision)], actor: ActorId) -> impl Iterator<Item = &Decision> {
    let rest = &list[list.partition_point(|&(other, _)| other < actor)..];
    rest.iter().take_while(move |&&(other, _)| other == actor).map(|(_, decision)| decision)
}
