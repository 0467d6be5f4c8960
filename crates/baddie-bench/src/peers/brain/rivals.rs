//! The logic of `sentry.toml`, as a `bonsai-bt` tree and as a `match`.

use baddie::{Intent, Vec2};
use bonsai_bt::{Action, BT, Event, RUNNING, Select, Sequence, Status, UpdateArgs};

use super::{Agent, TICK_RATE};

const SIGHT: f32 = 8.0;
const REACH: f32 = 1.5;
const BEAT: u32 = 2 * TICK_RATE;

fn distance(me: Vec2, player: Vec2) -> f32 {
    ((player.x - me.x).powi(2) + (player.y - me.y).powi(2)).sqrt()
}

fn follow(me: Vec2, player: Vec2) -> Intent {
    Intent::new(f32::from(i8::from(player.x > me.x) - i8::from(player.x < me.x)), 0.0)
}

fn patrol(ticks: &mut u32) -> Intent {
    let intent = Intent::new(if *ticks < BEAT { 1.0 } else { -1.0 }, 0.0);
    *ticks = if *ticks + 1 == 2 * BEAT { 0 } else { *ticks + 1 };
    intent
}

#[derive(Clone, Copy)]
enum Leaf {
    IsWithinReach,
    IsWithinSight,
    Attack,
    Follow,
    Patrol,
}

/// A reactive selector, which never rebuilds a node. Its blackboard counts the ticks of a patrol.
#[derive(Clone)]
pub(super) struct Tree(BT<Leaf, u32>);

impl Tree {
    pub(super) fn new() -> Self {
        let guarded = |test, act| Sequence(vec![Action(test), Action(act)]).memory(false);
        let choices = vec![
            guarded(Leaf::IsWithinReach, Leaf::Attack),
            guarded(Leaf::IsWithinSight, Leaf::Follow),
            Action(Leaf::Patrol),
        ];
        Self(BT::new(Select(choices).memory(false), 0))
    }
}

impl Agent for Tree {
    type Body = Vec2;
    type Shared = ();

    #[inline]
    fn decide(&mut self, &me: &Vec2, &player: &Vec2, (): &mut ()) -> Intent {
        let frame: Event = UpdateArgs { dt: (TICK_RATE as bonsai_bt::Float).recip() }.into();
        let distance = distance(me, player);
        let mut intent = Intent::default();
        self.0.tick(&frame, &mut |args, patrolled: &mut u32| {
            let test = |holds| (if holds { Status::Success } else { Status::Failure }, args.dt);
            match *args.action {
                Leaf::IsWithinReach => return test(distance <= REACH),
                Leaf::IsWithinSight => return test(distance <= SIGHT),
                Leaf::Attack => (intent, *patrolled) = (Intent::default().with_attack(true), 0),
                Leaf::Follow => (intent, *patrolled) = (follow(me, player), 0),
                Leaf::Patrol => intent = patrol(patrolled),
            }
            RUNNING
        });
        intent
    }
}

#[derive(Clone, Copy)]
pub(super) enum Match {
    Patrol(u32),
    Follow,
    Attack,
}

impl Agent for Match {
    type Body = Vec2;
    type Shared = ();

    #[inline]
    fn decide(&mut self, &me: &Vec2, &player: &Vec2, (): &mut ()) -> Intent {
        let distance = distance(me, player);
        loop {
            *self = match self {
                Self::Patrol(_) if distance <= SIGHT => Self::Follow,
                Self::Patrol(ticks) => return patrol(ticks),
                Self::Follow if distance <= REACH => Self::Attack,
                Self::Follow if distance > SIGHT => Self::Patrol(0),
                Self::Follow => return follow(me, player),
                Self::Attack if distance > REACH => Self::Follow,
                Self::Attack => return Intent::default().with_attack(true),
            }
        }
    }
}
