//! The bit scans against loops over tiles.

use baddie::flight::{ScanParams, scan};
use baddie::{Facing, Level, Observation, Rng, Tile, Wrap};

use super::support::{field, open, pick, scatter};

type Lines = std::ops::Range<i32>;

fn lines(centre: f32, size: f32) -> Lines {
    (centre - size / 2.0).floor() as i32..(centre + size / 2.0).ceil() as i32
}

fn cells(ship: &Observation) -> (Lines, Lines) {
    (lines(ship.position().x, ship.size().x), lines(ship.position().y, ship.size().y))
}

fn any(level: &Level, columns: Lines, rows: Lines, outside: bool) -> bool {
    let is_solid =
        |column, row| level.wrapped([column, row]).map_or(outside, |cell| level.tile(cell) != Tile::Empty);
    rows.into_iter().any(|row| columns.clone().any(|column| is_solid(column, row)))
}

fn is_leftward(ship: &Observation) -> bool {
    ship.facing() == Facing::Left
}

/// Fields of one word and of several, both ways, with ships on and off the grid. All lengths are
/// eighths of a tile, which are exact. The level is edited between ships.
fn for_random_ships(mut check: impl FnMut(&mut Rng, &Level, &Observation)) {
    let rng = &mut Rng::new(5);
    for round in 0..240 {
        let width = pick(rng, &[5, 40, 63, 64, 65, 128, 150]);
        let height = pick(rng, &[4, 24, 64, 70, 130]);
        let chance = pick(rng, &[0.0, 0.3, 1.0, 6.0]) / width as f32 * 0.6;
        let mut level = scatter(rng, open(width, height, Wrap::ALL[round % 4]), 0, chance);
        for _ in 0..40 {
            let cell = [width, height].map(|side| rng.below(side as u32) as i32);
            (0..level.width()).for_each(|column| level.set([column, cell[1]], Tile::Empty).unwrap());
            level.set(cell, pick(rng, &[Tile::Empty, Tile::Solid, Tile::Hazard, Tile::SLOPE_UP])).unwrap();
            let size = [0, 1].map(|_| pick(rng, &[0.5, 1.0, 1.0, 1.75, 2.0, 3.0]));
            let centre = [(width, size[0]), (height, size[1])].map(|(side, size)| {
                let anywhere = rng.below(side as u32) as f32;
                let start = pick(rng, &[anywhere, anywhere, 0.0, 62.0, side as f32 - 1.0]) % side as f32;
                start + size / 2.0 + if rng.below(2) == 0 { 0.0 } else { rng.below(8) as f32 / 8.0 }
            });
            let ship = Observation::new(centre, size).with_facing(pick(rng, &[Facing::Left, Facing::Right]));
            let (columns, rows) = cells(&ship);
            if !any(&level, columns, rows, true) {
                check(rng, &level, &ship);
            }
        }
    }
}

#[test]
fn bumpers_equal_a_loop_over_tiles() {
    let mut seen = std::collections::BTreeSet::new();
    for_random_ships(|rng, level, ship| {
        let [dx, dy] = [0, 1].map(|_| pick(rng, &[-2.5, -0.5, -0.125, 0.0, 0.125, 0.5, 2.5_f32]));
        let hits = |dx: f32, dy: f32| {
            let at = ship.position();
            let size = ship.size();
            any(
                level,
                lines(at.x + dx / 2.0, size.x + dx.abs()),
                lines(at.y + dy / 2.0, size.y + dy.abs()),
                true,
            )
        };
        let x = hits(dx, 0.0);
        let y = hits(0.0, dy);
        let corner = !x && !y && hits(dx, dy);
        let found = scan::bumpers(level, ship, [dx, dy]);
        assert_eq!((found.x, found.y), (x, y || corner), "{ship:?} by {dx},{dy} in {level:?}");
        seen.insert((x, y, corner));
    });
    assert_eq!(seen.len(), 5);
}

#[test]
fn the_front_scan_equals_a_loop_over_tiles() {
    let mut found = 0;
    for_random_ships(|rng, level, ship| {
        let length = pick(rng, &[0.0, 0.375, 4.0, 70.0, 400.0]);
        let way = if is_leftward(ship) { -1.0 } else { 1.0 };
        let x = ship.position().x;
        let half = ship.size().x / 2.0;
        let slow = (0..(length * 8.0) as i32).map(|eighths| eighths as f32 / 8.0).find(|gap| {
            let column = (x + way * (half + gap + 0.0625)).floor() as i32;
            any(level, column..column + 1, cells(ship).1, false)
        });
        assert_eq!(scan::front(level, ship, length), slow, "{ship:?} for {length} in {level:?}");
        found += u32::from(slow.is_some());
    });
    assert!(found > 1000, "{found}");
}

/// The columns that a corridor must be clear over, the rows that it needs, and the parameters.
fn random_search(rng: &mut Rng, level: &Level, ship: &Observation) -> (Lines, i32, ScanParams) {
    let mut params = ScanParams::default();
    params.corridor_length = pick(rng, &[None, None, Some(3.5), Some(30.0), Some(200.0)]);
    params.corridor_rows = pick(rng, &[2, 2, 1, 4]);
    let columns = params.corridor_length.map_or(0..level.width(), |length| {
        lines(
            ship.position().x + if is_leftward(ship) { -length } else { length } / 2.0,
            ship.size().x + length,
        )
    });
    (columns, (params.corridor_rows as i32).max(ship.size().y.ceil() as i32), params)
}

fn offset_into(rows: &Lines, ship: &Observation) -> f32 {
    let y = ship.position().y;
    let half = ship.size().y / 2.0;
    y.clamp(rows.start as f32 + half, rows.end as f32 - half) - y
}

fn wraps_vertically(level: &Level) -> bool {
    matches!(level.wrap(), Wrap::Y | Wrap::Both)
}

#[test]
fn the_corridor_search_equals_a_loop_over_tiles() {
    let mut found = 0;
    for_random_ships(|rng, level, ship| {
        let (columns, fewest, params) = random_search(rng, level, ship);
        let height = level.height();
        let clear: Vec<bool> =
            (0..height).map(|row| !any(level, columns.clone(), row..row + 1, false)).collect();
        let fast: Vec<_> =
            scan::corridors(level, ship, &params).map(|band| (band.rows(), band.offset())).collect();
        if wraps_vertically(level) && !clear.contains(&false) {
            return assert!(
                matches!(&fast[..], [(rows, 0.0)] if rows.len() == height as usize),
                "{fast:?} {ship:?}"
            );
        }
        let is_clear = |row: i32| {
            (wraps_vertically(level) || (0..height).contains(&row)) && clear[row.rem_euclid(height) as usize]
        };
        let starts = (-2 * height..3 * height).filter(|&row| is_clear(row) && !is_clear(row - 1));
        let bands = starts
            .map(|top| top..(top..).find(|&row| !is_clear(row)).unwrap())
            .filter(|rows| rows.len() as i32 >= fewest);
        let mut slow: Vec<_> = bands.map(|rows| (rows.clone(), offset_into(&rows, ship))).collect();
        slow.sort_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        // Round a circle the list has no end, so compare one lap's worth.
        let count = slow.iter().filter(|(rows, _)| (0..height).contains(&rows.start)).count();
        assert_eq!(fast[..count], slow[..count], "{ship:?} {params:?} in {level:?}");
        assert_eq!(fast.len(), count * if wraps_vertically(level) { 2 } else { 1 });
        found += count;
    });
    assert!(found > 10_000, "{found}");
}

#[test]
fn the_longest_band_equals_a_loop_over_tiles() {
    for_random_ships(|rng, level, ship| {
        let (columns, fewest, params) = random_search(rng, level, ship);
        let height = level.height();
        if height > 64 && rng.below(8) > 0 {
            return;
        }
        let (own, rows) = cells(ship);
        let column = |step: i32| if is_leftward(ship) { own.end - 1 - step } else { own.start + step };
        let tops = if wraps_vertically(level) {
            rows.start - height..rows.start + height
        } else {
            0..height - fewest + 1
        };
        let lengths = tops.map(|top| top..top + fewest).map(|band| {
            let steps = (0..columns.len() as i32)
                .take_while(|&step| !any(level, column(step)..column(step) + 1, band.clone(), false));
            (steps.count(), offset_into(&band, ship))
        });
        let slow = lengths
            .filter(|band| band.0 > 0)
            .min_by(|a, b| b.0.cmp(&a.0).then(a.1.abs().total_cmp(&b.1.abs())));
        let fast = scan::longest_band(level, ship, &params);
        assert_eq!(
            fast.map(|band| band.offset()),
            slow.map(|band| band.1),
            "{ship:?} {params:?} in {level:?}"
        );
    });
}

#[test]
fn a_bumper_is_a_tile_longer_off_the_grid_and_is_scanned_only_on_entering_a_line() {
    let level = field("... ..# ...", Wrap::None);
    let is_bumped = |at: [f32; 2]| scan::bumpers(&level, &Observation::new(at, [1.0, 1.0]), [0.25, 0.0]).x;
    assert_eq!(
        [[1.5, 0.5], [1.5, 0.625], [1.25, 1.5], [1.375, 1.5]].map(is_bumped),
        [false, true, false, true]
    );
}

#[test]
fn no_number_makes_a_scan_panic() {
    let numbers = [f32::NAN, f32::INFINITY, -1e30, -3.0, 0.0, 1.5, 9000.0];
    let rng = &mut Rng::new(1);
    for round in 0..4000 {
        let level = field("#.. ... ...", Wrap::ALL[round % 4]);
        let [x, y, width, height, dx, dy, length] = [0; 7].map(|_| pick(rng, &numbers));
        let ship = Observation::new([x, y], [width, height]).with_facing(pick(rng, Facing::ALL));
        let mut params = ScanParams::default();
        (params.corridor_length, params.corridor_rows) =
            (pick(rng, &[None, Some(length)]), pick(rng, &[0, 2, u32::MAX]));
        scan::bumpers(&level, &ship, [dx, dy]);
        scan::longest_band(&level, &ship, &params);
        assert!(scan::front(&level, &ship, length).is_none_or(|gap| gap >= 0.0));
        assert!(scan::corridors(&level, &ship, &params).count() <= 4);
    }
}
