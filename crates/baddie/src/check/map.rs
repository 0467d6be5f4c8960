//! Where one body can go in a level, in the same terms for both worlds.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::areas::{AreaId, Areas, Way, components};
use super::{Check, Stage, Watcher, cells};
use crate::base::fixed::TILE;
use crate::machinery::Link;
use crate::platformer::{Baker, Graph, Motor, Network, Progress, State};
use crate::topdown::paths::{Grid, Mover};
use crate::{AnyBody, Cell, Death, Error, Footing, Intent, Level, Params, Role, Tile};

/// The steps of a bake that each thread takes between two reports of progress.
const BAKE_STEPS: usize = 64;
/// The longest that a spawn is left to fall, in seconds.
const LONGEST_FALL: u32 = 600;

const IN_A_WALL: &str = "is inside a wall";
const NO_ROOM: &str = "has no room for the body";
const ON_A_HAZARD: &str = "is on a hazard";

#[allow(clippy::large_enum_variant, reason = "there are only ever a few")]
pub(super) enum Ground {
    /// With the area of each node.
    Side(Network<'static>, Vec<AreaId>),
    Above(Grid),
}

pub(super) struct Map<'a> {
    pub level: &'a Level,
    pub ground: Ground,
    pub areas: Areas,
    size: [f32; 2],
}

/// A body placed at a cell.
#[derive(Clone)]
pub(super) struct Start {
    pub cell: Cell,
    /// The cell that it comes down in, if it lives.
    pub rest: Cell,
    /// The areas that it can get into. From the air there can be several.
    pub areas: Vec<AreaId>,
    /// Where it comes down if it does nothing, or else anywhere that it can.
    pub home: Vec<AreaId>,
    /// Whether it lives if it does nothing.
    pub is_safe: bool,
    /// Whether it comes down on a mover or timed tiles. Its areas are then those that it can get off to.
    pub rides: bool,
}

impl Start {
    /// A place to get back to, from which nobody sets out.
    pub fn exit(cell: Cell, area: AreaId) -> Self {
        Self { cell, rest: cell, areas: Vec::new(), home: vec![area], is_safe: true, rides: false }
    }
}

/// For each area, whether some start leads to it, and whether it leads to some start.
pub(super) struct Reach {
    pub onward: Vec<bool>,
    pub homeward: Vec<bool>,
}

impl Reach {
    pub fn both_ways(&self) -> Vec<bool> {
        self.onward.iter().zip(&self.homeward).map(|(&onward, &homeward)| onward && homeward).collect()
    }
}

impl<'a> Map<'a> {
    pub fn new(
        check: &Check<'a>,
        body: &AnyBody,
        role: Role,
        (stage, watch): (Stage, &mut Watcher<'_>),
    ) -> Result<Self, Error> {
        match body {
            AnyBody::Platformer(body) => {
                let (mut baker, steps) = on_every_core(Baker::new(
                    &as_open_to(check.level, role),
                    &Motor::new(body, check.tick_rate)?,
                ));
                while let Progress::OutOfSteps { done, total } = baker.advance(steps) {
                    watch(stage, done, total);
                }
                Ok(Self::from_the_side(check.level, baker.finish(), [body.width, body.height]))
            }
            AnyBody::Topdown(body) => {
                body.validate()?;
                watch(stage, 0, 1);
                let size = [body.width, body.height];
                let mover = Mover::new(size).with_role(role).with_flight(body.flies);
                Ok(Self::from_above(check.level, mover.in_world(check.body.world()), size, Some(role)))
            }
            // The same things stop a ship as a player from above. It may not be able to turn as tightly.
            AnyBody::Flight(body) => {
                body.validate()?;
                let size = [body.width, body.height];
                Ok(Self::from_above(check.level, Mover::new(size).with_role(Role::Player), size, None))
            }
        }
    }

    fn from_the_side(level: &'a Level, graph: Graph, size: [f32; 2]) -> Self {
        let graph = Network::new(Cow::Owned(graph)).with_parts();
        let (area_of, count) = components(graph.nodes().end, |node| graph.successors(node));
        let area = |node: u32| area_of[node as usize];
        let links =
            graph.nodes().flat_map(|from| graph.successors(from).map(move |to| (area(from), area(to))));
        let cells = graph.footholds().flat_map(|(nodes, cell)| nodes.map(move |node| (area(node), cell)));
        let areas = Areas::new(count, links.filter(|(from, to)| from != to).collect(), cells.collect());
        Self { level, ground: Ground::Side(graph, area_of), areas, size }
    }

    /// It takes the links of a `role`, if it has one.
    fn from_above(level: &'a Level, mover: Mover, size: [f32; 2], role: Option<Role>) -> Self {
        let grid = Grid::new(level, mover);
        let cells: Vec<_> = level.tiles().filter_map(|(cell, _)| Some((grid.region(cell)?, cell))).collect();
        let count = cells.iter().map(|&(region, _)| region as usize + 1).max().unwrap_or(0);
        let open = level.links().iter().filter(|link| role.is_some_and(|role| admits(link, role)));
        let back = mover.block().map(|side| -(side / 2));
        let links = open
            .flat_map(Link::ways)
            .filter_map(|[from, to]| grid.region(from.plus(back)).zip(grid.region(to)));
        let areas = Areas::new(count, links.filter(|(from, to)| from != to).collect(), cells);
        Self { level, ground: Ground::Above(grid), areas, size }
    }

    /// Places a body, or says what is wrong with a spawn there.
    pub fn enter(&self, cell: Cell) -> Result<Start, &'static str> {
        let misfit = match self.level.tile(cell) {
            _ if !self.level.contains(cell) => return Err("is outside the level"),
            Tile::Hazard => ON_A_HAZARD,
            tile if tile.fills_cell() => IN_A_WALL,
            _ => NO_ROOM,
        };
        let (graph, area_of) = match &self.ground {
            Ground::Side(graph, area_of) => (graph, area_of),
            Ground::Above(grid) => {
                let areas = vec![grid.region(cell).ok_or(misfit)?];
                return Ok(Start {
                    cell,
                    rest: cell,
                    home: areas.clone(),
                    areas,
                    is_safe: true,
                    rides: false,
                });
            }
        };
        let motor = graph.graph.motor();
        let placed = motor.place(self.level, cell).map_err(|_| misfit)?;
        let mut state = State::from(placed);
        let mut death = None;
        let mut now = self.level.tick();
        for tick in 0..LONGEST_FALL * motor.tick_rate() {
            death = motor.advance_at(self.level, now, &mut state, Intent::default());
            now += 1;
            if tick == 0 && death == Some(Death::Hazard) {
                return Err(ON_A_HAZARD);
            } else if death.is_some() || state.body.footing() != Footing::Air {
                break;
            }
        }
        let body = state.body;
        if let Some((block, _)) = motor.deck_of(self.level, now, &body, TILE / 64).filter(|_| death.is_none())
        {
            let landings = graph.graph.landings_from(block).into_iter();
            let areas = Vec::from_iter(landings.filter_map(|spot| Some(area_of[graph.node(spot)? as usize])));
            return Ok(Start {
                cell,
                rest: body.cell(),
                home: areas.clone(),
                areas,
                is_safe: true,
                rides: true,
            });
        }
        let areas_of =
            |body| -> Vec<_> { graph.joins(body).iter().map(|&node| area_of[node as usize]).collect() };
        let mut areas = areas_of(&placed);
        let home = if death.is_none() { areas_of(&body) } else { Vec::new() };
        areas.extend(&home);
        match death {
            _ if !home.is_empty() => {
                Ok(Start { cell, rest: body.cell(), home, areas, is_safe: true, rides: false })
            }
            _ if !areas.is_empty() => {
                Ok(Start { cell, rest: cell, home: areas.clone(), areas, is_safe: false, rides: false })
            }
            Some(Death::Hazard) => Err("falls onto a hazard"),
            Some(_) => Err("falls out of the level"),
            None => Err("has nothing to stand on"),
        }
    }

    pub fn reach(&self, starts: &[Start]) -> Reach {
        Reach {
            onward: self.areas.flood(starts.iter().flat_map(|start| start.areas.clone()), Way::Forward),
            homeward: self.areas.flood(starts.iter().flat_map(|start| start.home.clone()), Way::Backward),
        }
    }

    /// The cells of the chosen areas.
    pub fn cells(&self, chosen: &[bool]) -> Vec<Cell> {
        cells::sorted(self.areas.all_cells().iter().filter(|pair| chosen[pair.0 as usize]).map(|pair| pair.1))
    }

    pub fn standing(&self) -> Vec<Cell> {
        cells::sorted(self.areas.all_cells().iter().map(|pair| pair.1))
    }

    /// The cells that a body's box can be in while it stands in one.
    pub fn covered(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let (columns, rows) = match &self.ground {
            Ground::Above(grid) => (0..grid.mover().block()[0], 0..grid.mover().block()[1]),
            Ground::Side(..) => {
                // Two bodies on one slope can have their feet in different rows.
                let is_slope = |below| matches!(self.level.tile(cell.plus([0, below])), Tile::Floor(_));
                let beside = (self.size[0] / 2.0) as i32;
                let slack = i32::from(is_slope(0) || is_slope(1));
                (-beside..beside + 1, 1 - self.size[1].ceil() as i32 - slack..1 + slack)
            }
        };
        let offsets = columns.flat_map(move |column| rows.clone().map(move |row| [column, row]));
        offsets.filter_map(move |offset| self.level.wrapped(cell.plus(offset)))
    }

    pub fn is_on_edge(&self, cell: Cell) -> bool {
        [0, self.level.width() - 1].contains(&cell.column) || [0, self.level.height() - 1].contains(&cell.row)
    }

    /// The largest of some areas. Many rows count for more than a flat roof, and an area that runs
    /// round the level may be only the void outside a building.
    pub fn largest(&self, areas: impl Iterator<Item = AreaId>) -> Option<AreaId> {
        let width = self.level.width();
        let height = self.level.height();
        let is_on_edge = |cell: &Cell| self.is_on_edge(*cell);
        let worth = |area| {
            let cells = || self.areas.cells(area);
            let weight = match self.ground {
                Ground::Side(..) => cells().map(|cell| cell.row).collect::<BTreeSet<_>>().len(),
                Ground::Above(_) if cells().filter(is_on_edge).count() as i32 > width + height => 1,
                Ground::Above(_) => 4,
            };
            cells().len() * weight
        };
        areas.min_by_key(|&area| Reverse(worth(area)))
    }

    pub fn best_start(&self) -> Option<Cell> {
        let area = self.largest(self.areas.ids())?;
        let is_within = |&cell: &Cell| self.enter(cell).is_ok_and(|start| start.home.contains(&area));
        self.areas.cells(area).find(is_within)
    }
}

/// A link for any team but the players' is taken to be the enemies'.
fn admits(link: &Link, role: Role) -> bool {
    link.is_open && link.team.as_ref().is_none_or(|team| (team == "players") == (role == Role::Player))
}

/// The level with the links shut that a role may not take.
fn as_open_to(level: &Level, role: Role) -> Cow<'_, Level> {
    let mut open = Cow::Borrowed(level);
    for (index, _) in level.links().iter().enumerate().filter(|(_, link)| link.is_open && !admits(link, role))
    {
        _ = open.to_mut().set_link_open(index, false);
    }
    open
}

/// The baker, and the steps to give it at a time.
fn on_every_core(baker: Baker) -> (Baker, usize) {
    #[cfg(feature = "threads")]
    if let Ok(threads) = std::thread::available_parallelism() {
        return (baker.with_threads(threads.get()), BAKE_STEPS * threads.get());
    }
    (baker, BAKE_STEPS)
}
