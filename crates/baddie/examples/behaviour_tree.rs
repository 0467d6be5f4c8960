//! baddie's brains as the leaves of a `bonsai-bt` tree: patrol until the player is seen, hunt it
//! down, and rest. The tree chooses, and each leaf says which buttons to press.

use baddie::platformer::{Body, Hunter, Motor, Navigator, Patrol};
use baddie::senses::{SenseParams, Senses};
use baddie::{Facing, HunterState, Intent, Situation, TextLevel};
use bonsai_bt::{Action, BT, Event, RUNNING, Sequence, Status, UpdateArgs, Wait};

const TICK_RATE: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Leaf {
    PatrolUntilSeen,
    Hunt,
}

/// The brains are plain values, so the blackboard can hold them.
#[derive(Default)]
struct Blackboard {
    patrol: Patrol,
    hunter: Hunter,
    senses: Senses,
}

fn main() -> Result<(), baddie::Error> {
    let text = TextLevel::parse(
        "
.................P..
...............=====
.E..................
############..######",
    )?;
    let level = &text.level;
    let motor = Motor::new(&Body::default(), TICK_RATE)?;
    let mut navigator = Navigator::on_demand(level, &motor);
    let players = [motor.observe(&motor.place(level, text.players[0])?)];
    let mut body = motor.place(level, text.enemies[0])?;
    let mut facing = Facing::Right;

    let tree = Sequence(vec![Action(Leaf::PatrolUntilSeen), Action(Leaf::Hunt), Wait(0.5)]);
    let mut tree = BT::new(tree, Blackboard::default());
    let frame: Event = UpdateArgs { dt: (TICK_RATE as bonsai_bt::Float).recip() }.into();
    let mut leaves = Vec::new();
    for _ in 0..10 * TICK_RATE {
        navigator.begin_tick();
        let mut intent = Intent::default();
        let me = motor.observe(&body).with_facing(facing);
        tree.tick(&frame, &mut |args, brains: &mut Blackboard| {
            let situation = Situation::new(level, me).with_opponents(&players);
            let is_done = match *args.action {
                Leaf::PatrolUntilSeen => {
                    brains.senses.update(&SenseParams::default(), &situation, TICK_RATE);
                    intent = brains.patrol.think(situation, &motor);
                    brains.senses.seen().is_some()
                }
                Leaf::Hunt => {
                    intent = brains.hunter.think(situation, &mut navigator);
                    brains.hunter.state() == HunterState::Arrived
                }
            };
            leaves.push(*args.action);
            if is_done { (Status::Success, args.dt) } else { RUNNING }
        });
        motor.step(level, &mut body, intent);
        facing = facing.steered(intent);
    }
    leaves.dedup();
    println!("ran {leaves:?}, and ended at {}", body.cell());
    assert!(tree.is_finished() && motor.observe(&body).overlaps(&players[0]));
    Ok(())
}
