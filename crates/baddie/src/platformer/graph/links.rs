//! The coarse graph: the links into a piece that the move table and open space allow, at optimistic costs.

use super::Graph;
use crate::base::area::Area;
use crate::base::fixed::{TILE, cell_of, to_tiles};
use crate::level::Planes;
use crate::platformer::prover::{Label, Sweep, length};
use crate::platformer::terrain::{PIECE, Side, Spot, SpotId};

/// A time in sixteenths of a tick.
pub(crate) type Cost = u32;
pub(crate) const TICK: Cost = 16;

/// In ticks: what leaving the ground counts for, so that near-ties go to the calmer way, and needing a wall or
/// another platform on the way.
const FLIGHT: f32 = 3.0;
/// And each column flown, so that they go to the shorter flight, which less can get in the way of.
const COLUMN: f32 = 0.25;
/// A fall that is short by more columns than this is not tried.
const MOST_LACKING: f32 = 1.5;
const RELAY: f32 = 6.0;
/// Only the quickest few links from each direction are kept. Further pieces get here by way of those.
const MOST_FROM_A_DIRECTION: usize = 3;
/// The same for those from far above, and for doubtful ones, which are counted apart so that they crowd out no others.
const MOST_UNLIKELY: usize = 2;

pub(crate) fn cost_of(ticks: f32) -> Cost {
    ((ticks * TICK as f32) as Cost).min(1 << 24)
}

/// A move that may get from one piece to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub from: SpotId,
    /// By the spot that it ends on, then the one that it starts from. All are shifted down by `shift`.
    costs: [[u8; PIECE]; PIECE],
    shift: u8,
}

impl Link {
    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> Option<Cost> {
        let cost = self.costs[to][from];
        (cost != u8::MAX).then(|| Cost::from(cost) << self.shift)
    }

    /// The least cost, and the indices of the two spots that have it. Of equals it is the nearest two.
    pub fn best(&self, source: &[Spot], piece: &[Spot]) -> Option<(Cost, usize, usize)> {
        let pairs = source.iter().flat_map(|from| piece.iter().map(move |to| (from, to)));
        let rank = |(from, to): (&Spot, &Spot)| {
            let start = usize::from(from.index);
            let end = usize::from(to.index);
            Some((self.cost(start, end)?, (from.x - to.x).abs() + (from.feet - to.feet).abs(), start, end))
        };
        pairs.filter_map(rank).min().map(|(cost, _, from, to)| (cost, from, to))
    }
}

impl Graph {
    /// The links into a piece, by the piece that they are from, and the steps that took. `sweep.area` is then
    /// what they depend on.
    pub(super) fn find_links(&self, piece: &[Spot], sweep: &mut Sweep) -> (Vec<Link>, u32) {
        let terrain = &self.terrain;
        let mut steps = sweep.run(&self.terrain, &self.table, piece, None);
        let [first, last] = [&piece[0], &piece[piece.len() - 1]];
        let along = [(first, -1), (last, 1)].map(|(end, direction)| {
            terrain.along(end, direction).take_while(|spot| sweep.area.grown(4, 8).contains(spot.id.cell()))
        });
        let own: Vec<SpotId> =
            along.into_iter().flatten().filter(|spot| spot.index == 0).map(|spot| spot.id).collect();
        let mut found = Vec::new();
        for source in terrain.pieces_near(sweep.area.grown(3, 3)) {
            // Dropping down a ladder beats climbing it.
            let is_far_above = first.id.is_ladder() && source[0].id.place() < first.id.place() - PIECE as i32;
            let is_swept = source.iter().any(|spot| sweep.label_of(spot.id).is_some());
            steps +=
                if is_swept { 4 + (first.feet - source[0].feet).max(0) as u32 / TILE as u32 / 2 } else { 0 };
            if is_swept && source[0].id != first.id && (is_far_above || !own.contains(&source[0].id)) {
                found.extend(self.link(source, piece, sweep).and_then(|link| {
                    let (cost, from, to) = link.best(source, piece)?;
                    let [from, to] = [&source[from], &piece[to]];
                    // One long fall is quicker than several short ones, so each depth has links of its own.
                    let rows = (to.feet - from.feet) / (2 * TILE);
                    let band = if rows > 0 { 1 + ((rows + 1) / 2).ilog2() as i32 } else { rows.signum() };
                    let side = (cell_of(from.x) - cell_of(to.x)).signum();
                    let kind = (band, self.is_doubtful([from, to], sweep), from.id.is_ladder(), side);
                    (!self.is_roundabout([from, to], sweep)).then_some((kind, cost, link))
                }));
            }
        }
        found.sort_unstable_by_key(|&(kind, cost, link)| (kind, cost, link.from));
        let directions = found.chunk_by(|a, b| a.0 == b.0);
        let kept = directions.flat_map(|links| {
            let (band, is_doubtful, ..) = links[0].0;
            links.iter().take(if band > 1 || is_doubtful { MOST_UNLIKELY } else { MOST_FROM_A_DIRECTION })
        });
        let mut links: Vec<_> = kept.map(|link| link.2).collect();
        links.sort_unstable_by_key(|link| link.from);
        links.shrink_to_fit();
        (links, steps + links_overhead(found.len()))
    }

    pub(super) fn link(&self, source: &[Spot], piece: &[Spot], sweep: &Sweep) -> Option<Link> {
        let mut costs = [[Cost::MAX; PIECE]; PIECE];
        let braking = self.braking_ticks(&piece[0]);
        for from in source {
            let Some(label) = sweep.label_of(from.id) else { continue };
            let Some(entry) = piece.get(label.entry()) else { continue };
            let Some(relayed) = self.needs_relay(from, entry, label, sweep) else { continue };
            let lacking = sweep.columns_lacking(&self.table, from.id.cell());
            if lacking > MOST_LACKING {
                continue;
            }
            let braking = braking + lacking / self.table.air_speed.max(1e-3) * 2.0;
            for to in piece {
                let ticks = self.flight_ticks([from, entry, to], label, sweep)
                    + braking
                    + if relayed { RELAY } else { 0.0 };
                costs[usize::from(to.index)][usize::from(from.index)] = cost_of(ticks);
            }
        }
        let most = costs.as_flattened().iter().filter(|&&cost| cost != Cost::MAX).max()?;
        let shift = (0..).find(|shift| most >> shift < u8::MAX.into()).unwrap_or(0);
        let narrow = |cost: Cost| if cost == Cost::MAX { u8::MAX } else { (cost >> shift).max(1) as u8 };
        Some(Link { from: source[0].id, costs: costs.map(|row| row.map(narrow)), shift })
    }

    /// What a body loses by having to be able to stop on a short platform.
    fn braking_ticks(&self, spot: &Spot) -> f32 {
        let ground = &self.table.ground;
        let runway = self.table.runway();
        if !self.table.carries_momentum() || spot.id.is_ladder() {
            return 0.0;
        }
        let share = (length(&self.terrain, spot, runway) / runway).min(1.0);
        (1.0 - share.sqrt()).powi(2) * ground.speed() / ground.acceleration
    }

    /// How high a flight from a spot has to get, and how much higher it ends.
    fn heights(&self, from: &Spot, to: &Spot, label: Label, sweep: &Sweep) -> (f32, f32) {
        let up = to_tiles(from.feet - to.feet);
        let rise = if label.is_relayed() { 0.0 } else { to_tiles(from.feet - sweep.peak(label)) };
        (rise.max(up).max(0.0), up)
    }

    /// The columns between two spots, by the open way.
    fn columns(from: &Spot, entry: &Spot, label: Label) -> f32 {
        to_tiles(entry.x - from.x).abs().max(label.columns() as f32 - 0.5)
    }

    /// The same from edge to edge.
    fn gap(from: &Spot, entry: &Spot, label: Label) -> f32 {
        let overhang = |spot: &Spot| to_tiles((spot.x - spot.span[0]).max(spot.span[1] - spot.x));
        let corners = if label.columns() > cell_of((entry.x - from.x).abs()) + 1 { 1.0 } else { 0.0 };
        Self::columns(from, entry, label) - overhang(from) - overhang(entry) - corners
    }

    /// `None` if the table rules the flight out, or else whether only a wall or a platform on the way allows it.
    fn needs_relay(&self, from: &Spot, entry: &Spot, label: Label, sweep: &Sweep) -> Option<bool> {
        let table = &self.table;
        let (rise, up) = self.heights(from, entry, label, sweep);
        // Any part of a spot will do, and a ladder can be climbed a little first.
        let slack = to_tiles(from.feet - from.heights()[0] + entry.heights()[1] - entry.feet) + 0.05;
        let slack = slack + if from.id.is_ladder() || entry.id.is_ladder() { 0.5 } else { 0.0 };
        let is_direct = rise - slack <= table.highest()
            && Self::gap(from, entry, label) <= 1.04 * table.reach(up - slack) + 0.1;
        let to_relay = to_tiles(from.feet - sweep.peak(label));
        let is_relayed = label.is_relayed()
            && to_relay <= table.highest() + slack
            && (table.jumps_off_walls() || rise - slack <= table.highest())
            && (sweep.is_guide || label.columns() as f32 - 2.0 <= table.reach(to_relay - 1.0));
        (is_direct || is_relayed).then_some(!is_direct)
    }

    /// Whether a flight needs a relay, a way round something, or nearly all that the body can do.
    fn is_doubtful(&self, [from, to]: [&Spot; 2], sweep: &Sweep) -> bool {
        sweep.label_of(from.id).is_none_or(|label| {
            let (rise, up) = self.heights(from, to, label, sweep);
            let is_round =
                label.columns() > cell_of((to.x - from.x).abs()) + PIECE as i32 || rise > up.max(0.0) + 1.0;
            is_round || rise > self.table.highest() || Self::gap(from, to, label) > 0.9 * self.table.reach(up)
        })
    }

    fn flight_ticks(&self, [from, entry, to]: [&Spot; 3], label: Label, sweep: &Sweep) -> f32 {
        let table = &self.table;
        let (mut rise, up) = self.heights(from, if to.id.is_ladder() { to } else { entry }, label, sweep);
        let columns = Self::columns(from, entry, label) + to_tiles(to.x - entry.x).abs();
        if Self::gap(from, entry, label) > (table.glide.ticks(-up, 0.0) + 1.0) * table.air_speed + 0.1 {
            let is_fixed = table.lowest_jump >= table.jump.height;
            rise = rise.max(if is_fixed { table.jump.height } else { 0.25 });
        }
        let by_ladder = if from.id.is_ladder() || to.id.is_ladder() {
            (up - table.highest()).clamp(0.0, 4.0)
        } else {
            0.0
        };
        let flight = table.flight_ticks(
            rise.min(table.highest().max(up)) - by_ladder,
            up - by_ladder,
            to.id.is_ladder(),
        );
        let flight = flight + by_ladder / table.ladder.speed().max(1e-4);
        let flight = flight.max(columns / table.air_speed.max(table.ground.speed()).max(1e-4))
            + FLIGHT
            + COLUMN * columns;
        let is_beside =
            (cell_of(from.x) - cell_of(entry.x)).abs() <= 1 && (from.id.is_ladder() || to.id.is_ladder());
        let climb = up.abs().max(to_tiles(to.x - from.x).abs()) / table.ladder.speed().max(1e-4);
        // A body that climbs faster than it runs would otherwise dip onto each ladder that it walks over.
        let across = to_tiles(to.x - from.x).abs() / table.ground.speed().max(1e-4);
        let climb = if across > 0.0 { climb.max(across + 1.0) } else { climb };
        if is_beside { climb.min(flight) } else { flight }
    }

    /// Whether a link is only a longer way to make one between two pieces that are nearer each other.
    fn is_roundabout(&self, [from, to]: [&Spot; 2], sweep: &Sweep) -> bool {
        let way = (cell_of(to.x) - cell_of(from.x)).signum();
        let Some(label) = sweep.label_of(from.id) else {
            return false;
        };
        let (rise, up) = self.heights(from, to, label, sweep);
        let flight = self.table.flight_ticks(rise.max(0.25), up, to.id.is_ladder()) * self.table.air_speed;
        if way == 0 || to_tiles(to.x - from.x).abs() < flight + 1.0 {
            return false;
        }
        let is_nearer = |next: SpotId| {
            sweep.label_of(next).is_some_and(|next| next.columns() < label.columns() || next.is_relayed())
        };
        let walks_on = !from.id.is_ladder() && from.next(way).is_some_and(is_nearer);
        let column = cell_of(to.x) - way;
        let above = Area::new((column, column), (cell_of(from.feet.min(to.feet)) - 4, cell_of(to.feet - 1)));
        let lands_sooner = !to.id.is_ladder()
            && matches!(to.side(-way), Side::Open(_))
            && !self.terrain.level.any(Planes::FULL.or(Planes::HAZARD).or(Planes::ONE_WAY), above);
        walks_on || lands_sooner
    }
}

fn links_overhead(found: usize) -> u32 {
    8 + 6 * found as u32
}
