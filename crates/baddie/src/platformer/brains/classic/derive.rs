//! Finds the six hints on a graph's surfaces, by running the jumps that a walker would make.

use super::trial::{STRIDE, Trial, is_higher};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::platformer::terrain::{Side, Spot, SpotId, side_index};
use crate::platformer::{BodyState, Graph, Navigator};
use crate::{Cell, Footing, Hint, Hints, Level};

/// A place on a surface, as a body that runs through it, and the tile under that body.
pub(super) type Footprint = (Cell, BodyState);

impl Graph {
    /// The hints for this graph's body, each on a tile that it stands on.
    ///
    /// A jump is tried as a hint's reader makes it: at a run, with the direction held until it lands.
    /// It counts if it gets there from where the body steps onto the tile, and is survived, with room to
    /// stop, from every eighth of the tile.
    ///
    /// - An up hint is where such a jump lands on a higher surface.
    /// - A jump hint is at the end of a surface, if such a jump gets past the gap, hazard or wall.
    ///   Where it is safe to walk off, the jump must land above that drop, and no higher than it began.
    /// - An edge hint is at any other end, unless it is a drop that the body survives.
    ///
    /// ```
    /// use baddie::platformer::{Body, Graph, Motor};
    /// use baddie::{Hint, Level};
    ///
    /// let level: Level = "..........\n####..####".parse()?;
    /// let hints = Graph::bake(&level, &Motor::new(&Body::default(), 60)?).derive_hints();
    /// assert!(hints.has([3, 1], Hint::JumpRight) && hints.has([0, 1], Hint::EdgeLeft));
    /// # Ok::<(), baddie::Error>(())
    /// ```
    pub fn derive_hints(&self) -> Hints {
        let mut hints = Hints::default();
        let mut prints = Vec::new();
        let terrain = &self.terrain;
        let trial = Trial::on_tiles(self.level(), self.motor());
        for left in
            terrain.spots_in(terrain.whole()).filter(|spot| !spot.id.is_ladder() && spot.next(-1).is_none())
        {
            let right = terrain.end(left, 1, usize::MAX);
            for (start, end, way) in [(left, right, 1), (right, left, -1)] {
                let run = Run { graph: self, trial, start, end, way };
                let is_whole = run.footprints(start, None, &mut prints);
                run.hints(&prints, is_whole, None, |cell, hint| _ = hints.set(cell, hint, true));
            }
        }
        hints
    }

    /// A bit for each of those hints that is on one tile. It runs only the few tiles round that.
    pub(super) fn derive_hints_at(&self, cell: Cell, prints: &mut Vec<Footprint>) -> u8 {
        let terrain = &self.terrain;
        let trial = Trial::on_tiles(self.level(), self.motor());
        let reach = cell_of(terrain.physics.half_width) + 2;
        let near = Area::of(cell).grown(reach, reach + 1);
        let is_first = |spot: &&Spot| spot.next(-1).is_none_or(|next| !near.contains(next.cell()));
        let mut bits = 0;
        for spot in terrain.spots_in(near).filter(|spot| !spot.id.is_ladder()).filter(is_first) {
            let [left, right] = [-1, 1].map(|way| terrain.end(spot, way, usize::MAX));
            for (start, end, way) in [(left, right, 1), (right, left, -1)] {
                let run = Run { graph: self, trial, start, end, way };
                let behind = (spot.id.place() - cell.column) * way + reach + 1;
                let from = terrain.end(spot, -way, behind as usize);
                let is_whole =
                    run.footprints(from, Some((cell.column + way * (reach + 1)) * TILE + HALF), prints);
                run.hints(prints, is_whole, Some(cell), |_, hint| bits |= 1 << hint as u8);
            }
        }
        bits
    }
}

/// A run along one surface, from the end at `start`.
struct Run<'a> {
    graph: &'a Graph,
    trial: Trial<'a>,
    start: &'a Spot,
    end: &'a Spot,
    way: i32,
}

impl Run<'_> {
    /// Lists both sides of every stride, so that each tile's first and last places are there. It goes from a spot until
    /// it is past an x, and returns whether it came to the end first.
    fn footprints(&self, from: &Spot, until: Option<Fixed>, prints: &mut Vec<Footprint>) -> bool {
        let motor = self.trial.motor;
        let way = self.way;
        let back = side_index(-self.way);
        let first = (self.start.span[back], self.start.ends[back]);
        let collider = motor.collider(self.trial.level);
        let mut at = if from.id == self.start.id { first } else { (from.x, from.feet) };
        prints.clear();
        loop {
            let room = i64::from((at.0 - first.0).abs());
            let speed = (2 * i64::from(motor.physics.acceleration) * room)
                .isqrt()
                .min(motor.physics.run_speed.into());
            let body = BodyState { vx: way * speed as Fixed, ..motor.still(at.0, at.1, Footing::Ground) };
            prints.push((self.trial.underfoot(&body), body));
            let to_stride_end = if way > 0 { STRIDE - 1 - at.0 % STRIDE } else { at.0 % STRIDE };
            let distance = to_stride_end.max(1).min((self.end_x() - at.0) * way);
            let next = collider.slide(at.0, at.1, way * distance, true);
            if std::mem::replace(&mut at, next) == next {
                return true;
            } else if until.is_some_and(|until| (at.0 - until) * way > 0) {
                return false;
            }
        }
    }

    /// Finds the hints along some footprints, on every tile or `only` one.
    fn hints(
        &self,
        prints: &[Footprint],
        is_whole: bool,
        only: Option<Cell>,
        mut found: impl FnMut(Cell, Hint),
    ) {
        let mut tiles = prints.chunk_by(|a, b| a.0 == b.0).peekable();
        while let Some(tile) = tiles.next() {
            if only.is_none_or(|only| only == tile[0].0) {
                let up = self.jump(tile, is_higher).map(|_| Hint::up(self.way));
                let end = if is_whole && tiles.peek().is_none() { self.ending(tile) } else { None };
                up.into_iter().chain(end).for_each(|hint| found(tile[0].0, hint));
            }
        }
    }

    /// The hint for the last tile.
    fn ending(&self, tile: &[Footprint]) -> Option<Hint> {
        let way = self.way;
        let end = self.end;
        let drop =
            tile.last().filter(|_| end.side(way) == Side::Lip).and_then(|&(_, body)| self.walk_off(body));
        let gets_past = |landed: &BodyState, _: &BodyState| (landed.x - self.end_x()) * way > 0;
        match (self.jump(tile, gets_past), drop) {
            (Some(_), None) => Some(Hint::jump(way)),
            (Some(landed), Some(below)) => {
                // A climb is left to the up hint. As a jump hint it would close the way down.
                let crosses = is_higher(&landed, &below) && !is_higher(&landed, &tile[0].1);
                (crosses && self.surface(&landed) != self.surface(&below)).then_some(Hint::jump(way))
            }
            (None, Some(_)) => None,
            (None, None) => Some(Hint::edge(way)),
        }
    }

    /// Where a jump from the start of a tile lands, if that is on another surface and `is_wanted`, and no
    /// jump from the tile is fatal. `is_wanted` is shown the landing and then the take-off.
    fn jump(
        &self,
        tile: &[Footprint],
        is_wanted: impl Fn(&BodyState, &BodyState) -> bool,
    ) -> Option<BodyState> {
        let useful = |&(_, body): &Footprint| {
            self.trial.leap(body, self.way).filter(|landed| !self.is_own(landed) && is_wanted(landed, &body))
        };
        let landed = useful(tile.first().filter(|_| self.trial.motor.physics.jump_speed > 0)?)?;
        // A running body's first tick on a tile can be anywhere in about its first stride.
        let holds = tile.get(1).is_none_or(|print| useful(print).is_some())
            && tile
                .iter()
                .skip(3)
                .step_by(2)
                .chain(tile.last())
                .all(|&(_, body)| self.trial.leap(body, self.way).is_some());
        holds.then_some(landed)
    }

    fn walk_off(&self, mut body: BodyState) -> Option<BodyState> {
        for _ in 0..self.trial.motor.tick_rate() {
            body = self.trial.step(body, self.way, false)?;
            if body.footing == Footing::Air {
                break;
            }
        }
        self.trial.fall(body, self.way)
    }

    fn end_x(&self) -> Fixed {
        self.end.span[side_index(self.way)]
    }

    fn is_own(&self, body: &BodyState) -> bool {
        let terrain = &self.graph.terrain;
        let leads_to_an_end = |spot: &Spot| terrain.end(spot, self.way, usize::MAX).id == self.end.id;
        let is_between =
            (body.x - self.end_x()) * self.way <= TILE && (body.x - self.start.x) * self.way >= -2 * TILE;
        is_between && terrain.under(body.x, body.feet).is_some_and(leads_to_an_end)
    }

    fn surface(&self, body: &BodyState) -> Option<SpotId> {
        self.graph.terrain.under(body.x, body.feet).map(|spot| self.graph.terrain.surface(spot))
    }
}

impl Navigator {
    /// [`Graph::derive_hints`] for a level as it is now. They are kept until its terrain changes.
    pub fn hints(&mut self, level: &Level) -> &Hints {
        self.follow_edits(level);
        self.hints.whole.get_or_insert_with(|| self.graph.derive_hints())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::{Body, Motor};
    use crate::{Rng, Tile};

    #[test]
    fn one_tile_has_the_hints_that_the_whole_level_gives_it() {
        let mut rng = Rng::new(1);
        let mut found = 0;
        for case in 0..30 {
            let mut level = Level::new(30, 10).unwrap();
            for _ in 0..30 {
                let tiles =
                    [Tile::Solid, Tile::Solid, Tile::OneWay, Tile::Hazard, Tile::SLOPE_UP, Tile::SLOPE_DOWN];
                let tile = tiles[rng.below(6) as usize];
                let [column, row, length] = [22, 10, 8].map(|most| rng.below(most) as i32);
                let length = if tile == Tile::Solid || tile == Tile::OneWay { length } else { 0 };
                (0..=length).for_each(|by| level.set([column + by, row], tile).unwrap());
            }
            let acceleration = (case % 2 == 0).then_some(30.0);
            let body = Body { width: [0.4, 0.75, 2.5][case % 3], acceleration, ..Body::default() };
            let graph = Graph::new(&level, &Motor::new(&body, 60).unwrap());
            let whole = graph.derive_hints();
            for (cell, _) in level.tiles() {
                let expected = Hint::ALL.iter().filter(|&&hint| whole.has(cell, hint));
                let expected = expected.fold(0, |bits, &hint| bits | 1 << hint as u8);
                assert_eq!(graph.derive_hints_at(cell, &mut Vec::new()), expected, "{case}: {cell}\n{level}");
                found += expected.count_ones();
            }
        }
        assert!(found > 300, "{found}");
    }
}
