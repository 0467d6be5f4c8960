//! The selected actor's route to the cell under the pointer, or why there is none.

use baddie::draw::Layer;
use baddie::platformer::Navigator;
use baddie::topdown::paths::{Grid, Mover, PathFinder};
use baddie::{Cell, Error, Level, ParamValue, Params, Role, World};
use baddie_art::drawing::Pen;
use baddie_art::theme::{INK, REFUSED_PEN, marked_move, move_pen};

use super::oven::Oven;
use super::{Stop, Study};
use crate::engine::{Detail, Frame, Walker};
use crate::line::Line;
use crate::worker::Shared;

const ROUTE_PEN: Pen = Pen::solid(INK, 2.5);
/// A trip cannot be sliced, and in a larger platformer level one could hold up a page for seconds.
const MOST_CELLS: i32 = 40_000;

#[derive(Clone, PartialEq)]
pub struct Question {
    level: Shared<Level>,
    legs: Legs,
    from: Cell,
    to: Cell,
}

#[derive(Clone, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Legs {
    Side(Walker),
    Above(Mover),
}

pub struct Answer {
    pub words: String,
    pub is_route: bool,
    pub lines: Vec<Line>,
}

impl Question {
    /// Ships plan no routes, so there is none to ask for them.
    pub fn new(frame: &Frame, to: Cell) -> Option<Self> {
        let Detail { actor, start, .. } = frame.selected.as_ref()?;
        let cells = frame.level.width() * frame.level.height();
        let legs = match actor.world() {
            World::Platformer if crate::IN_BROWSER && cells > MOST_CELLS => return None,
            World::Platformer => Legs::Side(frame.walker.clone()?),
            World::Topdown => {
                let params = actor.brain().map(Params::list).unwrap_or_default();
                let diagonal =
                    params.iter().any(|one| one.key == "diagonal" && one.value == ParamValue::Switch(true));
                let role = if actor.is_player() { Role::Player } else { Role::Enemy };
                Legs::Above(Mover::new(actor.observation().size()).with_role(role).with_diagonal(diagonal))
            }
            _ => return None,
        };
        Some(Self { level: frame.level.clone(), legs, from: *start, to })
    }
}

pub fn spawn() -> Study<Question, Answer> {
    let mut navigator = None::<Navigator>;
    let mut grid = None::<Grid>;
    let mut oven = Oven::default();
    Study::spawn(move |Question { level, legs, from, to }, stop| match legs {
        Legs::Side(walker) => {
            navigator.take_if(|known| *known.graph().motor() != walker.motor);
            if crate::IN_BROWSER && navigator.is_none() {
                // A bake can be sliced, and the proofs that a trip would make on demand cannot.
                navigator = Some(oven.graph(&level, &walker.motor, stop)?.clone().into());
            }
            let navigator = navigator.get_or_insert_with(|| Navigator::on_demand(&level, &walker.motor));
            from_the_side((navigator, &mut oven, stop), &level, [from, to]).unwrap_or_else(|error| {
                Some(refusal(match error {
                    Error::InsideWall { cell, .. } if cell == to => format!("{to} is inside a wall"),
                    _ => format!("it cannot set out from {from}"),
                }))
            })
        }
        Legs::Above(mover) => {
            grid.take_if(|known| known.mover() != mover);
            let grid = grid.get_or_insert_with(|| Grid::new(&level, mover));
            grid.update(&level);
            Some(from_above(grid, &level, [from, to]))
        }
    })
}

/// `None` if it had to stop first.
fn from_the_side(
    (navigator, oven, stop): (&mut Navigator, &mut Oven, &Stop),
    level: &Level,
    [from, to]: [Cell; 2],
) -> Result<Option<Answer>, Error> {
    let trip = navigator.trip(level, from, to)?;
    if !trip.arrived {
        // The reason needs the whole graph, and the next question can use it too.
        let Some(graph) = oven.graph(level, navigator.graph().motor(), stop) else { return Ok(None) };
        let Some(why) = graph.why_no_route(from, to)? else {
            return Ok(Some(refusal("the planned trip does not arrive".into())));
        };
        return Ok(Some(Answer {
            lines: vec![Line { pen: REFUSED_PEN, ..why.shape().into() }],
            ..refusal(why.to_string())
        }));
    }
    let line = |shape| Line { pen: marked_move(&shape).map_or(ROUTE_PEN, move_pen), ..shape.into() };
    let lines: Vec<_> = trip.shapes().into_iter().map(line).collect();
    let seconds = trip.ticks() as f32 / navigator.graph().motor().tick_rate() as f32;
    let jumps = match lines.iter().filter(|line| line.label.ends_with("jump")).count() {
        0 => String::new(),
        1 => ", with 1 jump".into(),
        count => format!(", with {count} jumps"),
    };
    Ok(Some(Answer { words: format!("Route to {to}: {seconds:.1} s{jumps}"), is_route: true, lines }))
}

fn from_above(grid: &Grid, level: &Level, [from, to]: [Cell; 2]) -> Answer {
    let Some(path) = PathFinder::new().find(grid, from, to) else {
        let small = Grid::new(level, Mover::default());
        return refusal(match (small.is_open(to), grid.is_open(to), small.is_connected(from, to)) {
            (false, false, _) => format!("the terrain at {to} stops it"),
            (_, false, _) => format!("its body has no room at {to}"),
            (_, _, true) => format!("too narrow for its body on the way to {to}"),
            _ => format!("the terrain cuts {to} off"),
        });
    };
    // Across a joined edge, the line starts again on the other side.
    let runs = path.cells().chunk_by(|a, b| (a.column - b.column).abs().max((a.row - b.row).abs()) <= 1);
    let line = |run: &[Cell]| {
        let points = run.iter().map(|cell| cell.centre()).collect();
        Line { layer: Layer::Route, label: "walk".into(), pen: ROUTE_PEN, points }
    };
    let words = format!("Route to {to}: {:.0} tiles", path.length());
    Answer { words, is_route: true, lines: runs.map(line).collect() }
}

fn refusal(why: String) -> Answer {
    Answer { words: format!("No route: {why}"), is_route: false, lines: Vec::new() }
}
