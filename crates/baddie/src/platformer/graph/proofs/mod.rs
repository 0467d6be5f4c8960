//! Proves a link. The verdict depends only on the controller and a rectangle of terrain.

use super::Graph;
use super::links::{Cost, Link, TICK, cost_of};
use crate::Cell;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, to_tiles};
use crate::base::stored::stored;
use crate::level::Planes;
use crate::platformer::motor::State;
use crate::platformer::prover::{
    Effort, Move, Phase, Press, Problem, Script, Search, Solution, Sweep, TakeOffs, Target, window,
};
use crate::platformer::terrain::{INSET, Side, Spot, SpotId};

/// The two pieces of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ends {
    pub from: SpotId,
    pub to: SpotId,
}
stored!(Ends { from, to });

/// A way to make a link, from rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// It can be some way along the surface from the link's own piece.
    pub start: SpotId,
    pub x: Fixed,
    /// How many rungs down it climbs before it leaves a ladder.
    pub rungs: i8,
    /// The spots that it aims for and lands on.
    pub aim: SpotId,
    pub landing: SpotId,
    pub phases: Box<[Phase]>,
    pub ticks: u16,
    pub kind: Move,
    /// How many ticks longer it takes than the link's own costs say, if that is much.
    pub delay: u16,
    /// If the body cannot stop where it lands: a bit for each spot of the piece that it runs across.
    pub touches: u8,
    /// Whether it lacks the room for error that the body's margin asks for.
    pub is_tight: bool,
}
stored!(Proof { start, x, rungs, aim, landing, phases, ticks, kind, delay, touches, is_tight });

/// A tight link counts as this many seconds longer, so that it is taken only for want of another way.
const RISK: u32 = 20;
/// It looks this many rows further down for ground to fall on, should it miss.
const SAFE_FALL: i32 = 12;
/// A plain arc past another surface gets one part in so many of the effort. Most that are not found by then just fail,
/// and the surface is another way.
const SHORTCUT: u32 = 4;

impl Proof {
    pub fn script(&self) -> Script {
        Script::new(self.phases.iter().copied())
    }

    pub fn is_safe(&self) -> bool {
        self.touches == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub from: SpotId,
    /// What it cost to reach.
    pub steps: u32,
    /// With none, the link is refused.
    pub proof: Option<Proof>,
}
stored!(Verdict { from, steps, proof });

impl Verdict {
    /// Whether the link is as good as it looked.
    #[inline]
    pub fn confirms(&self) -> bool {
        self.proof.as_ref().is_some_and(|proof| proof.is_safe() && proof.delay == 0)
    }
}

/// A proof in progress, which can be paused. It keeps its working space.
#[derive(Clone, Default)]
pub(crate) struct Prover {
    pub search: Search,
    pub sweep: Sweep,
    job: Option<Job>,
}

#[derive(Clone)]
struct Job {
    ends: Ends,
    target: Target,
    aim: SpotId,
    /// Each start's spot and x.
    starts: [(SpotId, Fixed); 5],
    link: Option<Link>,
    take_offs: Option<TakeOffs>,
    /// The most steps that its search may take.
    most: u32,
    /// Whether it asks for the margin's room for error, and the steps that went on doing so in vain.
    is_strict: bool,
    spent: u32,
}

impl Prover {
    /// Gives up the proof in progress, if its link passes a test.
    pub fn abandon_if(&mut self, test: impl FnOnce(Ends) -> bool) {
        self.job.take_if(|job| test(job.ends));
    }

    /// Goes on with a proof until it has taken so many steps in all.
    pub fn run(&mut self, graph: &Graph, ends: Ends, until: u32) -> Option<Verdict> {
        if self.job.as_ref().is_none_or(|job| job.ends != ends) {
            self.job = self.begin(graph, ends, graph.motor.physics.margin > 0);
        }
        let Some(job) = &self.job else { return Some(Verdict { from: ends.from, steps: 1, proof: None }) };
        let problem = graph.problem(&job.target, graph.window(ends), job.is_strict);
        let problem = Problem { guide: Some(&self.sweep), take_offs: job.take_offs.as_ref(), ..problem };
        let effort = Effort { most: job.most, ..graph.effort() };
        if !self.search.run(&problem, effort, until.saturating_sub(job.spent)) {
            return None;
        }
        let touch = self.search.touch.as_ref().filter(|touch| touch.touches != 0);
        let proof = self.search.solutions.first().or(touch).map(|solution| job.proof(graph, solution));
        let steps = job.spent + self.search.steps;
        if proof.is_none() && job.is_strict && graph.is_safe_to_miss(ends) {
            // A move that only lacks room for error is found soon or not at all.
            self.job =
                self.begin(graph, ends, false).map(|job| Job { spent: steps, most: job.most / 4, ..job });
            return self.run(graph, ends, until);
        }
        self.job = None;
        Some(Verdict { from: ends.from, steps, proof })
    }

    fn begin(&mut self, graph: &Graph, ends: Ends, is_strict: bool) -> Option<Job> {
        let terrain = &graph.terrain;
        let table = &graph.table;
        let area = graph.window(ends);
        let [source, piece] = [ends.from, ends.to].map(|id| terrain.piece(id));
        (source.first()?.id == ends.from && piece.first()?.id == ends.to).then_some(())?;
        self.search.reset();
        self.search.steps = self.sweep.run(terrain, table, piece, Some(area));
        let link = graph.link(source, piece, &self.sweep);
        let pairs = source.iter().flat_map(|from| piece.iter().map(move |to| (from, to)));
        let nearest = pairs.min_by_key(|(from, to)| (from.x - to.x).abs() + (from.feet - to.feet).abs())?;
        let (from, to) = link
            .and_then(|link| link.best(source, piece))
            .map_or(nearest, |best| (&source[best.1], &piece[best.2]));
        let target = graph.target(from, to, to);
        let problem = Problem { guide: Some(&self.sweep), ..graph.problem(&target, area, is_strict) };
        let mut starts = [(from.id, from.x); 5];
        // A margin means that the body is not quite the table's.
        let is_bounded = graph.motor.physics.margin == 0 && target.nearby > 0;
        let take_offs = is_bounded.then(|| problem.take_offs(from)).flatten();
        self.search.steps += take_offs.map_or(0, |take_offs| take_offs.steps);
        let may_reach = take_offs.is_none_or(|take_offs| !take_offs.is_empty());
        for (slot, (spot, x, penalty)) in starts.iter_mut().zip(graph.starts(from, to)).filter(|_| may_reach)
        {
            *slot = (spot.id, x);
            self.search.add_start(&problem, &graph.at_rest(spot, x), penalty);
        }
        let is_shortcut = take_offs.is_some() && graph.has_surface_between(from, to);
        let most = graph.effort().most / if is_shortcut { SHORTCUT } else { 1 };
        Some(Job { ends, target, aim: to.id, starts, link, take_offs, most, is_strict, spent: 0 })
    }
}

impl Job {
    fn proof(&self, graph: &Graph, solution: &Solution) -> Proof {
        let (start, x) = self.starts[solution.start];
        let table = &graph.table;
        let [source, piece] = [self.ends.from, self.ends.to].map(|id| graph.terrain.piece(id));
        let hoped = self.link.and_then(|link| link.best(source, piece)).map_or(0, |best| best.0);
        // A run from rest is slower than one that is under way, and may start further back.
        let speeding =
            if table.ground.is_instant { 0.0 } else { table.ground.speed() / table.ground.acceleration };
        let back = to_tiles(x - self.starts[0].1).abs() / table.ground.speed().max(1e-4);
        let taken = cost_of(
            solution.ticks as f32 + self.target.ticks_onward(table, &solution.landed) - speeding - back,
        );
        let climbs = solution.script.iter().map_while(|phase| match phase.control.press {
            Press::Up => Some(-f32::from(phase.ticks)),
            Press::Down => Some(f32::from(phase.ticks)),
            _ => None,
        });
        let rungs = if solution.kind.is_flight() { climbs.sum::<f32>() * table.ladder.speed() } else { 0.0 };
        let is_tight = !self.is_strict && graph.motor.physics.margin > 0;
        Proof {
            is_tight,
            start,
            x,
            rungs: if start.is_ladder() && !self.aim.is_ladder() { rungs.round() as i8 } else { 0 },
            aim: self.aim,
            landing: solution.landing,
            phases: solution.script.iter().copied().collect(),
            ticks: solution.ticks.min(u16::MAX.into()) as u16,
            kind: solution.kind,
            delay: if taken > hoped + hoped / 16 + 3 * TICK {
                ((taken - hoped) / TICK).min(u16::MAX.into()) as u16
            } else {
                is_tight.into()
            },
            touches: solution.touches,
        }
    }
}

impl Graph {
    pub(crate) fn window(&self, ends: Ends) -> Area {
        let window = window(&self.table, [ends.from.cell(), ends.to.cell()]);
        Area { bottom: window.bottom + if self.motor.physics.margin > 0 { SAFE_FALL } else { 0 }, ..window }
    }

    /// For a move that lands near one spot and goes on to another. A surface never counts as reached from itself.
    pub(crate) fn target(&self, from: &Spot, landing: &Spot, onward: &Spot) -> Target {
        let is_joined = self.terrain.leads_to(from, landing.piece, 12);
        Target::new(&self.terrain, landing, onward, is_joined.then_some(0))
    }

    pub(crate) fn problem<'a>(&'a self, target: &'a Target, window: Area, is_strict: bool) -> Problem<'a> {
        let Self { terrain, table, .. } = self;
        let motor = if is_strict { &self.wary } else { &self.motor };
        Problem {
            level: &terrain.level,
            motor,
            table,
            terrain,
            target,
            window,
            guide: None,
            take_offs: None,
            is_strict,
            drops: table.drops,
            lets_go: true,
            sidles: true,
        }
    }

    /// Whether a flight passes a third surface that it could land on.
    fn has_surface_between(&self, from: &Spot, to: &Spot) -> bool {
        let [start, end] = [from, to].map(|spot| spot.id.cell());
        let columns = (start.column.min(end.column) + 1, start.column.max(end.column) - 1);
        let rows = (start.row - self.table.highest() as i32, start.row.max(end.row));
        let is_third = |spot: &Spot| {
            !spot.id.is_ladder() && !self.terrain.joins(from, spot) && !self.terrain.joins(to, spot)
        };
        columns.0 <= columns.1 && self.terrain.spots_in(Area::new(columns, rows)).any(is_third)
    }

    /// Whether a body that falls short between two pieces comes down on ground, within the link's window.
    fn is_safe_to_miss(&self, ends: Ends) -> bool {
        let level = self.level();
        let window = self.window(ends);
        let [source, piece] = [ends.from, ends.to].map(|id| self.terrain.piece(id));
        let cells = source.iter().chain(piece).map(|spot| Area::of(spot.id.cell()));
        let Some(span) = cells.reduce(|all, cell| all.joined(cell)) else { return false };
        let is_safe = |column: i32| {
            let has = |planes: Planes, row: i32| level.any(planes, Area::of(Cell::new(column, row)));
            let mut rows = span.top..=window.bottom.min(level.height() - 1);
            let floor = Planes::FULL.or(Planes::SHAPED).or(Planes::ONE_WAY);
            let first = rows.find(|&row| has(Planes::HAZARD, row) || row > span.bottom && has(floor, row));
            first.is_some_and(|row| !has(Planes::HAZARD, row))
        };
        let is_start = |column: i32| source.iter().any(|spot| spot.id.cell().column == column);
        (span.left..=span.right).all(|column| is_start(column) || is_safe(column))
    }

    /// More kinds of move need more search.
    pub(crate) fn effort(&self) -> Effort {
        let table = &self.table;
        let kinds =
            [table.air_jumps > 0, table.dash.in_air > 0, !table.air.is_instant, table.carries_momentum()];
        let kinds = kinds.into_iter().map(u32::from).sum::<u32>() + 3 * u32::from(table.jumps_off_walls());
        let flight = (table.reach(0.0) / table.air_speed.max(1e-3)).clamp(40.0, 160.0) as u32;
        Effort::new(flight * (100 + 60 * kinds), 60)
    }

    pub(crate) fn at_rest(&self, spot: &Spot, x: Fixed) -> State {
        let is_at_end = |side: usize| x != spot.x && (x > spot.x) == (side == 1);
        let feet = (0..2).find(|&side| is_at_end(side)).map_or(spot.feet, |side| spot.ends[side]);
        self.motor.at_rest(&self.terrain.level, [x, feet], spot.footing())
    }

    /// Where to start from, each with a penalty in ticks: a spot, and for a body that needs one, a run-up each way.
    fn starts<'a>(&'a self, from: &'a Spot, to: &Spot) -> impl Iterator<Item = (&'a Spot, Fixed, f32)> {
        let run_up = self.table.ground.run_up();
        let back = if to.x < from.x { 1 } else { -1 };
        let needs_one = run_up > 0.3 && !from.id.is_ladder();
        let runs = [(back, 0.4), (back, 1.0), (-back, 1.0)].into_iter().filter(move |_| needs_one);
        let mut last = from.x;
        let runs = runs.filter_map(move |(direction, share)| {
            let most = (run_up * share).ceil() as usize;
            let end = self.terrain.end(from, direction, most);
            let is_short = (end.id.place() - from.id.place()).unsigned_abs() < most as u32;
            // Only a stick can stop at the very lip.
            let is_exact = self.table.ground.is_proportional || end.side(direction) == Side::Wall;
            let x = if is_short && is_exact { end.span[usize::from(direction > 0)] } else { end.x };
            let is_new = (x - from.x).abs() > TILE / 16 && std::mem::replace(&mut last, x) != x;
            is_new.then_some((end, x, if direction == back { 2.0 } else { 20.0 }))
        });
        // A tight jump may need all of the lip.
        let is_lip = !from.id.is_ladder() && from.side(-back) == Side::Lip && self.table.ground.is_instant;
        let beyond = if self.motor.physics.is_loose() || self.motor.custom.is_some() { 0 } else { INSET - 2 };
        let lip = (is_lip && self.table.ground.is_proportional).then_some((
            from,
            from.span[usize::from(back < 0)] - back * beyond,
            16.0,
        ));
        [(from, from.x, 0.0)].into_iter().chain(runs).chain(lip)
    }

    /// What a slow link costs between two of its spots. That is the walk to its proof, that, and the walk on.
    pub(crate) fn slow_cost(&self, proof: &Proof, [from, to]: [SpotId; 2], hoped: Cost) -> Cost {
        let walk = |a: SpotId, place: i32| a.place().abs_diff(place).min(64) * self.step_cost(a);
        let take_off = proof.start.place() + i32::from(proof.rungs);
        let flight = (Cost::from(proof.ticks) * TICK).saturating_sub(walk(proof.start, take_off));
        // The tick more makes the walk a step of the route, so that the link before aims for its end.
        let approach = walk(from, take_off) + if from.place() == take_off { 0 } else { TICK };
        let by_proof = approach + flight + walk(to, proof.landing.place());
        // A jump for a ladder can take hold of it anywhere.
        let is_grab = to.is_ladder() && !from.is_ladder();
        let cost = if is_grab { by_proof.min(hoped + Cost::from(proof.delay) * TICK) } else { by_proof };
        cost.max(hoped) + if proof.is_tight { RISK * self.motor.tick_rate() * TICK } else { 0 }
    }
}

#[cfg(test)]
mod tests;
