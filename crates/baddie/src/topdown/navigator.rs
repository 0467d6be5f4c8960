//! What all the top-down enemies of a level share: where each size of body fits, and the searches.

use std::fmt;

use super::Motor;
use super::hunter::Scout;
use super::paths::{Cost, DistanceField, FleeField, Grid, Mover, Search, Step};
use super::timing::{Door, Fenced, Guide, Timetable, doors};
use crate::base::area::Area;
use crate::base::random::StateHash;
use crate::base::recent::Recent;
use crate::base::stored::stored;
use crate::draw::Shape;
use crate::{Cell, Facing, Level};

/// Searches are kept for this many goals, or as many as fit in `FIELD_CELLS` cells.
const MOST_FIELDS: usize = 128;
const FIELD_CELLS: usize = 1 << 23;
/// A cell of a search at any angle takes so much longer that it counts as this many against a budget.
const ANY_ANGLE_STEPS: u32 = 32;
/// Beyond this many tiles of walking, a body has got away.
const SAFE_DISTANCE: f32 = 32.0;

/// The searches over one level. Keep one, and lend it to every top-down brain that asks for it:
/// those of the same size with the same target then cost one search. It follows edits by itself.
#[derive(Clone, Default)]
pub struct Navigator {
    maps: Vec<Map>,
    scout: Scout,
    timetable: Timetable,
    /// For a level with moving parts.
    pub(super) fenced: Option<Box<Fenced>>,
    pub(super) scratch: crate::brain::nav_graph::Scratch,
    /// The part of a field that a simulation wants drawn, if not all.
    pub(crate) drawn: Option<Area>,
}

/// The ways that a body may move, if it moves freely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directions {
    Four,
    Eight,
    Any,
}

impl From<bool> for Directions {
    fn from(diagonal: bool) -> Self {
        if diagonal { Self::Eight } else { Self::Four }
    }
}

/// Where a body is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// To put the top left of its block in one of these cells.
    Reach(Area),
    /// Away from a threat in this cell.
    Flee(Cell),
}
stored!(enum Goal { 0 => Reach(value), 1 => Flee(value) });

/// The searches for one [`Mover`].
#[derive(Clone)]
pub(super) struct Map {
    pub grid: Grid,
    fields: Recent<Area, DistanceField>,
    escapes: Recent<Cell, FleeField>,
    /// For a region and a cell outside it, the region's nearest cell.
    nearest: Recent<(u32, Cell), Option<Cell>>,
    /// By the goal, whether there is prey in it, and a hash of the links that may be taken.
    guides: Recent<(Area, bool, u64), Guide>,
    searched: u64,
}

/// What a body goes down to get to a goal.
#[derive(Clone, Copy)]
pub(super) enum Slope<'a> {
    /// There is no goal.
    Flat,
    Toward(&'a DistanceField),
    Away(&'a FleeField),
}

impl Navigator {
    /// A navigator that has seen no level yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many cells its searches toward targets have covered in all, to find what costs time.
    pub fn cells_searched(&self) -> u64 {
        let fenced = self.fenced.as_ref().map_or(0, |fenced| fenced.navigator.cells_searched());
        self.maps.iter().map(|map| map.searched).sum::<u64>()
            + self.scout.searched
            + self.timetable.searched
            + fenced
    }

    /// The map for a motor's body, up to date with the level.
    pub(super) fn map(
        &mut self,
        level: &Level,
        motor: &Motor,
        directions: impl Into<Directions>,
    ) -> (&mut Map, &mut Scout) {
        let index = self.update(level, motor, directions.into());
        (&mut self.maps[index], &mut self.scout)
    }

    /// The same, for a search through time.
    pub(super) fn timetable(
        &mut self,
        level: &Level,
        motor: &Motor,
        directions: Directions,
    ) -> (&mut Map, &mut Timetable) {
        let index = self.update(level, motor, directions);
        (&mut self.maps[index], &mut self.timetable)
    }

    #[inline]
    fn update(&mut self, level: &Level, motor: &Motor, directions: Directions) -> usize {
        let mover = match directions {
            Directions::Eight if motor.steps_a_tile == 0 => motor.mover().with_diagonal(true),
            Directions::Any if motor.steps_a_tile == 0 => motor.mover().at_any_angle(motor.half),
            _ => motor.mover(),
        };
        let index = self.maps.iter().position(|map| map.grid.mover() == mover).unwrap_or_else(|| {
            self.maps.push(Map::new(level, mover));
            self.maps.len() - 1
        });
        let map = &mut self.maps[index];
        if map.grid.update(level) {
            map.fields.retain(|field| field.carry_over(&map.grid));
            map.escapes.forget();
            map.nearest.forget();
            map.guides.forget();
        }
        index
    }

    /// The first step of a shortest way to a cell, or as near as there is one.
    pub(super) fn first_step(
        &mut self,
        level: &Level,
        motor: &Motor,
        from: Cell,
        to: Cell,
    ) -> Option<Facing> {
        let (map, _) = self.map(level, motor, false);
        let goal = map.within_reach(level, from, Goal::Reach(Area::of(to)))?;
        map.search(level, goal, from, u32::MAX);
        let (grid, slope) = map.slope(level, Some(goal));
        let [dx, dy] = slope.best(grid, from, [0; 2])?.by;
        Some(Facing::along(usize::from(dx == 0), dx + dy))
    }
}

impl Map {
    fn new(level: &Level, mover: Mover) -> Self {
        let fields = (FIELD_CELLS / (level.width() * level.height()) as usize).clamp(4, MOST_FIELDS);
        Self {
            grid: Grid::new(level, mover),
            fields: Recent::new(fields),
            escapes: Recent::new(fields / 2),
            nearest: Recent::new(MOST_FIELDS),
            guides: Recent::new(fields / 2),
            searched: 0,
        }
    }

    /// The way to some cells through the links that a team may take. It `dares` to enter one for a goal there.
    pub fn guide(
        &mut self,
        level: &Level,
        (motor, team): (&Motor, &str),
        (area, dares): (Area, bool),
    ) -> (&Grid, &mut Guide) {
        let grid = &self.grid;
        let mut hash = StateHash::default();
        for Door { from, to, ticks, cost, .. } in doors(level, motor, team) {
            [from.column, from.row, to.column, to.row, ticks as i32, cost as i32]
                .into_iter()
                .for_each(|part| hash.add(part));
        }
        let restart = |guide: &mut Guide| guide.restart(grid, (area, dares), doors(level, motor, team));
        (grid, self.guides.get((area, dares, hash.finish()), restart))
    }

    /// The goal itself if a route leads there, or else the nearest cell to it that has one. It is
    /// `None` from a cell with no room for the body.
    pub fn within_reach(&mut self, _: &Level, from: Cell, goal: Goal) -> Option<Goal> {
        let region = self.grid.region(from)?;
        let Goal::Reach(area) = goal else { return Some(goal) };
        if area.cells().any(|cell| self.grid.region(cell) == Some(region)) {
            return Some(goal);
        }
        let middle = Cell::new(area.left.midpoint(area.right), area.top.midpoint(area.bottom));
        let nearest =
            self.nearest.get((region, middle), |nearest| *nearest = self.grid.nearest(from, middle));
        nearest.map(|cell| Goal::Reach(Area::of(cell)))
    }

    /// Whether a search of this many steps from its start finds a way from the cell.
    pub fn search(&mut self, _: &Level, goal: Goal, from: Cell, allowance: u32) -> bool {
        let Goal::Reach(area) = goal else { return true };
        let field = self.fields.get(area, |field| field.restart(&self.grid, area.cells()));
        let allowance =
            if self.grid.mover().is_any_angle() { allowance.div_ceil(ANY_ANGLE_STEPS) } else { allowance };
        let before = field.spent();
        let search = field.search_within(&self.grid, from, allowance);
        self.searched += u64::from(field.spent() - before);
        search == Search::Found
    }

    /// It is right as far out as the cells that have been searched for.
    pub fn slope(&mut self, _: &Level, goal: Option<Goal>) -> (&Grid, Slope<'_>) {
        let grid = &self.grid;
        let slope = match goal {
            None => Slope::Flat,
            Some(Goal::Reach(area)) => {
                Slope::Toward(self.fields.get(area, |field| field.restart(grid, area.cells())))
            }
            Some(Goal::Flee(threat)) => {
                Slope::Away(self.escapes.get(threat, |field| field.restart(grid, threat, SAFE_DISTANCE)))
            }
        };
        (grid, slope)
    }
}

impl Slope<'_> {
    #[inline]
    pub fn cost(self, cell: Cell) -> Cost {
        match self {
            Self::Flat => 0,
            Self::Toward(field) => field.cost(cell),
            Self::Away(field) => field.cost(cell),
        }
    }

    /// The best move from a cell. Among equals it keeps its heading, or else goes right, down, left,
    /// up and then diagonally.
    #[inline]
    pub fn best(self, grid: &Grid, from: Cell, heading: [i32; 2]) -> Option<Step> {
        if let Self::Away(field) = self {
            let next = field.next(grid, from)?;
            return grid.moves(from).find(|step| step.to == next);
        }
        self.downhill(grid, from)
            .min_by_key(|step| (self.cost(step.to).saturating_add(step.cost), step.by != heading))
    }

    /// Every move that gets nearer, if not by the best way.
    #[inline]
    pub fn downhill(self, grid: &Grid, from: Cell) -> impl Iterator<Item = Step> {
        let here = self.cost(from);
        grid.moves(from).filter(move |step| self.cost(step.to) < here)
    }

    /// The best moves from a cell to the bottom.
    pub fn route(self, grid: &Grid, from: Cell, heading: [i32; 2]) -> impl Iterator<Item = Step> {
        std::iter::successors(self.best(grid, from, heading), move |step| self.best(grid, step.to, step.by))
    }

    pub fn draw(self, grid: &Grid, area: Option<Area>, shapes: &mut Vec<Shape>) {
        match self {
            Self::Flat => {}
            Self::Toward(field) => field.draw_within(grid, area, shapes),
            Self::Away(field) => field.draw_within(grid, area, shapes),
        }
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigator").field("cells_searched", &self.cells_searched()).finish_non_exhaustive()
    }
}
