//! A trip in any world, as `route` reports, traces and draws it.

use baddie::machinery::Link;
use baddie::platformer::{Move, Refusal};
use baddie::{Cell, Footing, HunterState, Level, Observation, Vec2};
use serde::Serialize;

pub struct Journey {
    pub reachable: bool,
    pub arrived: bool,
    /// Of the shortest path from cell to cell, in a top-down world.
    pub length: Option<f64>,
    pub reason: Option<String>,
    /// The attempt that fails, in a platformer.
    pub refusal: Option<Refusal>,
    pub legs: Vec<Leg>,
    /// The start, then every tick.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub body: Observation,
    pub state: HunterState,
    pub motion: Option<Move>,
    pub holds_jump: bool,
}

#[derive(Serialize)]
pub struct Leg {
    #[serde(rename = "move")]
    pub name: &'static str,
    pub from: Cell,
    pub to: Cell,
    pub ticks: usize,
}

impl Step {
    pub fn jumped_since(&self, before: &Self) -> bool {
        self.holds_jump && !before.holds_jump
    }

    /// Whether it has come out of a link: it is at rest at one end, and was just at the other.
    pub fn is_through_link(&self, before: &Self, level: &Level) -> bool {
        let is_at = |body: Observation, cell: Cell| {
            let at = body.position();
            let size = body.size();
            let centre = cell.centre();
            (at.x - centre.x).abs() <= size.x / 2.0 + 0.5 && (at.y - centre.y).abs() <= size.y / 2.0 + 0.5
        };
        let from = before.body.position();
        let to = self.body.position();
        let mut ways = level.links().iter().flat_map(Link::ways);
        (to.x - from.x).hypot(to.y - from.y) > 0.5
            && self.body.velocity() == Vec2::new(0.0, 0.0)
            && ways.any(|[entrance, exit]| is_at(before.body, entrance) && is_at(self.body, exit))
    }
}

/// Groups the ticks of a trip by what `name` calls each and the one before it. Two jumps in a row
/// are two legs.
pub fn legs(
    steps: &[Step],
    name: impl Fn(&Step, &Step) -> &'static str,
    cell: impl Fn(Observation) -> Cell,
) -> Vec<Leg> {
    let mut legs: Vec<Leg> = Vec::new();
    for [before, after] in steps.array_windows() {
        let name = name(before, after);
        let to = cell(after.body);
        let took_off = before.body.footing() != Footing::Air && after.jumped_since(before);
        // A body that is in a link seems to wait at its entrance.
        if let Some(leg) = legs.last_mut().filter(|leg| (leg.name, name) == ("wait", "link")) {
            leg.name = name;
        }
        match legs.last_mut().filter(|leg| leg.name == name && !took_off) {
            Some(leg) => (leg.to, leg.ticks) = (to, leg.ticks + 1),
            None => legs.push(Leg { name, from: cell(before.body), to, ticks: 1 }),
        }
    }
    legs
}
