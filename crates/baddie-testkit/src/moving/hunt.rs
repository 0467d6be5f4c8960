//! One trip by a real hunter.

use baddie::platformer::{Body, Hunter, Navigator};
use baddie::{Cell, Death, Situation};

use super::{Course, PATIENCE, has_finished, set_clock, through_link};

/// How a trip went.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// How long it took to stand in the goal, if it did.
    pub ticks: Option<u32>,
    /// What killed it, on the way or in the second after that.
    pub death: Option<Death>,
    /// How often, on the way, it steered against the way that it last steered.
    pub reversals: u32,
    /// Where it was last.
    pub end: Cell,
}

/// Sets off on the tick `start` with nothing planned, and plans within the default budget. It does not think in a link.
///
/// # Panics
/// If the body is invalid or does not fit at the start.
pub fn hunt(course: &Course, body: &Body, start: u64) -> Run {
    let mut level = course.level.clone();
    let motor = crate::bodies::motor(body);
    set_clock(&mut level, start, 0);
    let mut state = motor.place(&level, course.start).expect("a start that the body fits");
    let mut hunter = Hunter::default();
    let mut navigator = Navigator::on_demand(&level, &motor);
    let mut run = Run { ticks: None, death: None, reversals: 0, end: course.start };
    let mut tick = 0;
    let mut way = 0.0;
    while run.death.is_none() && tick < run.ticks.map_or(PATIENCE, |ticks| ticks + 60) {
        set_clock(&mut level, start, tick);
        navigator.begin_tick();
        let intent =
            hunter.pursue(Situation::new(&level, motor.observe(&state)), &mut navigator, course.goal);
        if intent.x != 0.0 && run.ticks.is_none() {
            run.reversals += u32::from(intent.x * way < 0.0);
            way = intent.x;
        }
        if let Some((ticks, out)) = through_link(&level, &motor, &state).filter(|_| intent.y <= -0.5) {
            (tick, state) = (tick + ticks, out);
        } else {
            run.death = motor.step(&level, &mut state, intent);
            tick += 1;
        }
        run.ticks = run.ticks.or(has_finished(&state, course.goal).then_some(tick));
    }
    Run { end: state.cell(), ..run }
}
