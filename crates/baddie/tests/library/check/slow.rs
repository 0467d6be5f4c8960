//! Checks of random levels, against one plain search for each question.

use std::collections::BTreeMap;

use baddie::check::{Check, Finding, Fix, Kind};
use baddie::platformer::{Body, Graph};
use baddie::{AnyBody, Cell, Level, ParamValue, Rng, Tile, Wrap};
use baddie_testkit::bodies::{body, motor, scaled};
use baddie_testkit::compare::best_times;
use baddie_testkit::levels::{random, starts};
use baddie_testkit::rooms::{breadth_first, fits, open_cells, pick, scattered};

fn has_route(graph: &Graph, from: Cell, to: Cell) -> bool {
    graph.reachable_cells(from).is_ok_and(|cells| cells.contains(&to))
}

fn is_mended(level: &Level, body: &Body, start: Cell, finding: &Finding) -> bool {
    let graph = Graph::bake(level, &motor(body));
    let standing = starts(level, graph.motor());
    let reached = graph.reachable_cells(start).unwrap();
    let is_free = |cell: &Cell| {
        reached.contains(cell) && (finding.kind != Kind::Trap || has_route(&graph, *cell, start))
    };
    finding.cells.iter().filter(|cell| standing.contains(cell)).all(is_free)
}

#[test]
fn cells_fixes_and_tight_jumps_agree_with_a_search_for_each() {
    let mut counts = BTreeMap::new();
    for seed in 0..24 {
        let level = random(seed, 22, 12);
        let mut rng = Rng::new(seed);
        let body = body(|body| body.jump_height = pick(&mut rng, &[1.25, 2.05, 2.25]));
        let graph = Graph::bake(&level, &motor(&body));
        let weak = Graph::bake(&level, &motor(&scaled(&body, 0.95)));
        let cells = starts(&level, graph.motor());
        let start = pick(&mut rng, &cells);
        // Looking for fixes takes most of the time.
        let effort = if seed < 8 { 1.0 } else { 0.0 };
        let report = Check::new(&level, body.clone()).with_starts([start]).with_effort(effort).run().unwrap();
        let standing = graph.standing_cells();
        let reached = graph.reachable_cells(start).unwrap();
        for &cell in cells.iter().filter(|cell| standing.contains(cell)) {
            let is_reached = reached.contains(&cell);
            let is_trap = is_reached && !has_route(&graph, cell, start);
            let found =
                [&report.reachable, &report.unreachable, &report.traps].map(|list| list.contains(&cell));
            assert_eq!(found, [is_reached, !is_reached, is_trap], "seed {seed}, {start} to {cell}\n{level}");
        }
        for (kind, list) in [(Kind::Unreachable, &report.unreachable), (Kind::Trap, &report.traps)] {
            let areas = report.findings.iter().filter(|finding| finding.kind == kind);
            let mut shared: Vec<_> = areas.flat_map(|finding| finding.cells.clone()).collect();
            shared.sort();
            assert_eq!(&shared, list, "seed {seed}");
        }
        for finding in &report.findings {
            let context = format!("seed {seed}, from {start}: {} {:?}\n{level}", finding.reason, finding.fix);
            if let (Kind::Tight, &[one, other]) = (finding.kind, &finding.cells[..]) {
                let to = if one == finding.at { other } else { one };
                assert!(has_route(&graph, finding.at, to) && !has_route(&weak, finding.at, to), "{context}");
            } else if let Some(Fix::Body { body: AnyBody::Platformer(mended), settings, .. }) = &finding.fix {
                assert!(is_mended(&level, mended, start, finding), "{context}");
                if let [("jump_height", ParamValue::Number(height))] = settings[..]
                    && height - 0.25 > body.jump_height
                {
                    let mut lower = body.clone();
                    lower.jump_height = height - 0.25;
                    assert!(!is_mended(&level, &lower, start, finding), "{context}");
                }
            } else {
                continue;
            }
            *counts.entry(finding.kind).or_insert(0) += 1;
        }
    }
    assert!(counts.len() == 3 && counts.values().all(|&count| count >= 2), "{counts:?}");
}

#[test]
fn no_unreachable_cell_is_within_safe_reach_of_a_search_of_every_input() {
    let body = body(|body| body.jump_height = 1.25);
    let mut unreachable = 0;
    for seed in 0..4 {
        let level = random(seed, 14, 9);
        let start = pick(&mut Rng::new(seed), &starts(&level, &motor(&body)));
        let report = Check::new(&level, body.clone()).with_starts([start]).with_effort(0.0).run().unwrap();
        let best = best_times(&level, &body, start);
        assert!(report.unreachable.iter().all(|cell| !best.contains_key(cell)), "seed {seed}");
        unreachable += report.unreachable.len();
    }
    assert!(unreachable > 10);
}

/// The fewest cells to clear on the way to each cell, by relaxing until nothing changes.
fn fewest_to_clear(level: &Level, start: Cell) -> BTreeMap<Cell, usize> {
    let mut fewest = BTreeMap::from([(start, 0)]);
    loop {
        let before = fewest.clone();
        for (cell, cost) in &before {
            let steps = [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter();
            for next in steps.filter_map(|[x, y]| level.wrapped([cell.column + x, cell.row + y])) {
                let cost = cost + usize::from(!fits(level, next, [1, 1]));
                fewest.entry(next).and_modify(|best| *best = cost.min(*best)).or_insert(cost);
            }
        }
        if fewest == before {
            return fewest;
        }
    }
}

#[test]
fn from_above_the_cells_agree_with_a_plain_search_and_the_fewest_are_cleared() {
    let mut fixes = 0;
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (side, share) = pick(&mut rng, &[(1, 0.5), (1, 0.7), (2, 0.2)]);
        let mut level =
            scattered(&mut rng, [14, 9], share, &[Tile::Solid, Tile::Water, Tile::Hazard, Tile::Grass]);
        level.set_wrap(pick(&mut rng, Wrap::ALL));
        let start = pick(&mut rng, &open_cells(&level, [side; 2]));
        let report = Check::new(&level, super::square(side as f32))
            .with_starts([start])
            .with_effort(0.0)
            .run()
            .unwrap();
        assert!(report.reachable.iter().eq(breadth_first(&level, start, [side; 2]).keys()), "seed {seed}");
        assert_eq!(report.reachable.len() + report.unreachable.len(), open_cells(&level, [side; 2]).len());
        let fewest = fewest_to_clear(&level, start);
        for finding in super::of_kind(&report, Kind::Unreachable) {
            let Some(Fix::Clear(cells)) = &finding.fix else {
                let on_edge = finding.cells.iter().filter(|cell| cell.column % 13 == 0 || cell.row % 8 == 0);
                assert!(
                    finding.is_sealed && (side > 1 || fewest[&finding.at] > 4 || on_edge.count() >= 9),
                    "seed {seed}"
                );
                continue;
            };
            let mut cleared = level.clone();
            cells.iter().for_each(|&cell| cleared.set(cell, Tile::Empty).unwrap());
            assert!(breadth_first(&cleared, start, [side; 2]).contains_key(&finding.at), "seed {seed}");
            assert!(side > 1 || cells.len() == fewest[&finding.at], "seed {seed}");
            fixes += 1;
        }
    }
    assert!(fixes > 100);
}
