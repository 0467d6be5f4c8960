//! A mover's path as its properties give it: a list of points, bounds, an end, or a distance.

use super::fields::{Field, Fields};
use super::path::{Path, Start, minus, position};
use super::pieces::Piece;
use super::units::{are_pixels, length_unit};
use crate::map::{Map, Point};

/// The sizes at which games commonly draw a map, likeliest first.
const SCALES: [f64; 6] = [1.0, 0.5, 2.0, 0.25, 3.0, 4.0];
/// A thing may be placed this far outside its bounds, in cells.
const SLACK: f64 = 0.5;
pub(super) const VELOCITIES: &str = "speed velocity vel change v";
const SIDES: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];
const DISTANCES: &str = "distance dist range maxdistance length extent";

pub(super) struct Reader<'a> {
    pub piece: &'a Piece<'a>,
    pub fields: &'a Fields<'a>,
    pub map: &'a Map,
    /// The game's pixels to each of the editor's.
    pub scale: f64,
    pub corners: [Point; 2],
}

/// Bounds are in the game's pixels, so its scale is the one at which most things start between theirs.
pub(super) fn game_scale(map: &Map, pieces: &[Piece]) -> f64 {
    let is_needed =
        pieces.iter().any(|piece| (0..2).any(|axis| edges(&Fields::of(&piece.labels), axis).is_some()));
    let mut fits = [0; SCALES.len()];
    for (_, object) in map.objects().filter(|(_, object)| is_needed && object.labels.properties.len() > 1) {
        let fields = Fields::of(&object.labels);
        for (axis, ends) in (0..2).filter_map(|axis| Some((axis, edges(&fields, axis)?))) {
            for (scale, fit) in SCALES.into_iter().zip(&mut fits) {
                let [low, high] = object.bounds();
                let [first, last] = span(&ends, axis, map, scale);
                *fit += usize::from(first - SLACK <= high[axis] && low[axis] <= last + SLACK);
            }
        }
    }
    SCALES.into_iter().zip(fits).rev().max_by_key(|(_, fit)| *fit).map_or(1.0, |(scale, _)| scale)
}

/// Such as `boundary_left` and `boundary_right`.
fn edges<'a>(fields: &Fields<'a>, axis: usize) -> Option<[Field<'a>; 2]> {
    let [first, last] = SIDES[axis].map(|side| {
        let spellings =
            ["boundary", "bound", "limit", "edge"].map(|word| format!("{word}{side} {side}{word} "));
        fields.number(&spellings.concat())
    });
    Some([first?, last?]).filter(|[first, last]| first.value() != last.value())
}

/// Two edges, in cells. Where the top is the greater, the game's y grows upward.
fn span([first, last]: &[Field; 2], axis: usize, map: &Map, scale: f64) -> [f64; 2] {
    let cells = [first, last].map(|field| field.value() / scale / map.cell_pixels[axis]);
    if axis == 1 && cells[0] > cells[1] {
        cells.map(|height| map.height as f64 - height)
    } else {
        [cells[0].min(cells[1]), cells[0].max(cells[1])].map(|at| at - map.origin[axis])
    }
}

fn on(axis: usize, length: f64) -> Point {
    if axis == 0 { [length, 0.0] } else { [0.0, length] }
}

impl Reader<'_> {
    pub(super) fn path(&self) -> Option<Path> {
        // A `range` or an `offset` on what is not known to move is as likely to be of its reach or its picture.
        let has_speed = self.fields.amount(VELOCITIES).is_some() || self.velocity() != [0.0; 2];
        let surely_moves = self.piece.is_likely()
            || has_speed && (!self.piece.is_harmful || self.fields.amount("distance").is_some());
        if self.piece.is_harmful && !self.piece.is_likely() && !has_speed {
            return self.listed();
        }
        (self.listed())
            .or_else(|| (0..2).find_map(|axis| self.between_edges(axis)))
            .or_else(|| (0..2).find_map(|axis| self.between_positions(axis)))
            .or_else(|| self.to_end())
            .or_else(|| self.by_axes("distance dist range delta", true))
            .or_else(|| self.either_side())
            .or_else(|| {
                self.by_distance().filter(|_| {
                    surely_moves
                        || !self.piece.is_harmful && self.fields.heading(&self.piece.labels).is_some()
                })
            })
            .or_else(|| self.by_axes("offset d", false).filter(|_| surely_moves))
    }

    /// As the file has it.
    pub(super) fn velocity(&self) -> Point {
        [0, 1].map(|axis| self.fields.on_axis(VELOCITIES, axis).map_or(0.0, |field| field.value()))
    }

    fn position(&self) -> Point {
        self.piece.object().map_or(self.corners[0], position)
    }

    /// Turns the lengths that a field is one of into cells, and says so.
    fn cells(&self, field: &Field, lengths: &[(f64, usize)]) -> (impl Fn(f64, usize) -> f64 + use<>, String) {
        let is_pixels = are_pixels(lengths, field, self.piece.rule, self.map);
        let cell = if is_pixels { self.map.cell_pixels } else { [1.0; 2] };
        (
            move |length, axis| length / cell[axis],
            format!("{}, taken to be in {}", field.title(), length_unit(is_pixels)),
        )
    }

    /// It starts where it is drawn if that is between the ends, and sets off the way that `onward` leans.
    fn shuttle(axis: usize, [first, last]: [f64; 2], onward: f64, reason: String) -> Path {
        let ends = if onward < 0.0 { [last, first] } else { [first, last] };
        let start = Start::After(0, on(axis, 0.0_f64.max(first).min(last)));
        Path { start, ..Path::open(ends.map(|end| on(axis, end)).into(), reason) }
    }

    fn onward(&self, axis: usize) -> f64 {
        let heading = self.fields.heading(&self.piece.labels).map_or(0.0, |(way, _)| way[axis]);
        if self.velocity()[axis] == 0.0 { heading } else { self.velocity()[axis] }
    }

    /// Text such as `0,-4;4,0`.
    fn listed(&self) -> Option<Path> {
        let field = self.fields.0.iter().find(|field| field.has("path waypoints points route nodes"))?;
        let parts = field.text.split(|letter: char| letter.is_whitespace() || ",;:|()[]{}".contains(letter));
        let numbers = parts
            .filter(|part| !part.is_empty())
            .map(|part| part.parse().ok().filter(|it: &f64| it.abs() <= 1e9));
        let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
        let (pairs @ [_, ..], []) = numbers.as_chunks::<2>() else { return None };
        let (cells, reason) =
            self.cells(field, &Vec::from_iter(numbers.iter().copied().zip([0, 1].into_iter().cycle())));
        let mut points = Vec::from_iter(pairs.iter().map(|pair| [cells(pair[0], 0), cells(pair[1], 1)]));
        let is_relative = numbers.iter().any(|number| *number <= 0.0);
        let mut last = [0.0; 2];
        let sense = match () {
            () if !is_relative => "as positions",
            () if field.has("tile steps") => "each from the last",
            () => "each from its start",
        };
        for point in &mut points {
            if !is_relative {
                *point = minus(minus(*point, self.map.origin), self.position());
            } else if field.has("tile steps") {
                *point = [last[0] + point[0], last[1] + point[1]];
            }
            last = *point;
        }
        points.insert(0, [0.0; 2]);
        Some(Path::open(points, format!("{reason}, {sense}")))
    }

    fn between_edges(&self, axis: usize) -> Option<Path> {
        let ends = edges(self.fields, axis)?;
        if self.velocity()[axis] == 0.0 && self.velocity()[1 - axis] != 0.0 {
            return None;
        }
        let [first, last] = span(&ends, axis, self.map, self.scale);
        let [low, high] = self.corners;
        let is_y_up = axis == 1 && ends[0].value() > ends[1].value();
        let mut reason = format!("{} and {}, taken to be in pixels", ends[0].title(), ends[1].title());
        reason.extend(is_y_up.then_some(" from the bottom"));
        reason
            .extend((self.scale != 1.0).then(|| format!(" of a map drawn at {} times its size", self.scale)));
        let range = [first - low[axis], last - high[axis]];
        let onward = self.onward(axis);
        let is_inside = range[0] < range[1] && first - SLACK <= high[axis] && low[axis] <= last + SLACK;
        is_inside.then(|| Self::shuttle(axis, range, if is_y_up { -onward } else { onward }, reason))
    }

    /// Such as `min_x` and `max_x`: positions, or if it is not between those, offsets.
    fn between_positions(&self, axis: usize) -> Option<Path> {
        let [min, max] = ["min", "max"].map(|stem| self.fields.on_axis(stem, axis));
        let (min, max) = min.zip(max).filter(|(min, max)| min.value() < max.value())?;
        let (cells, reason) = self.cells(&max, &[(min.value(), axis), (max.value(), axis)]);
        let offsets = [&min, &max].map(|field| cells(field.value(), axis));
        let positions = offsets.map(|at| at - self.map.origin[axis] - self.position()[axis]);
        let slack = SLACK + self.corners[1][axis] - self.corners[0][axis];
        let range = [positions, offsets]
            .into_iter()
            .find(|[first, last]| first - slack <= 0.0 && last + slack >= 0.0)?;
        Some(Self::shuttle(axis, range, self.onward(axis), format!("{} and {reason}", min.title())))
    }

    /// Such as `end_x` and `end_y`, with or without `start_x` and `start_y`.
    fn to_end(&self) -> Option<Path> {
        let find = |stems: &str, digit: char| {
            [0, 1].map(|axis| {
                self.fields
                    .on_axis(stems, axis)
                    .or_else(|| self.fields.number(&format!("{}{digit}", ["x", "y"][axis])))
            })
        };
        let ends = find("end target to dest destination goal final endpos targetpos endpoint", '2');
        let starts = find("start from startpos startpoint", '1');
        let field = ends.iter().flatten().find(|field| field.value() != 0.0)?;
        let lengths = Vec::from_iter((0..2).filter_map(|axis| Some((ends[axis].as_ref()?.value(), axis))));
        let (cells, reason) = self.cells(field, &lengths);
        // No level is built along its very edge or past it, so such an end is counted from the start.
        let is_relative = lengths.iter().any(|&(length, axis)| length < 0.0 && self.map.origin[axis] >= 0.0);
        let from = if is_relative {
            [0.0; 2]
        } else {
            [0, 1].map(|axis| self.map.origin[axis] + self.position()[axis])
        };
        let place = |fields: &[Option<Field>; 2], unset: Point| {
            [0, 1].map(|axis| match fields[axis].as_ref().map(Field::value) {
                Some(length) if length != 0.0 => cells(length, axis) - from[axis],
                _ => unset[axis],
            })
        };
        let start = if is_relative { [0.0; 2] } else { place(&starts, [0.0; 2]) };
        Some(Path::open(vec![start, place(&ends, start)], reason))
    }

    /// Such as `distance_x`, or `move_y`.
    fn by_axes(&self, stems: &str, or_bare: bool) -> Option<Path> {
        let fields = [0, 1].map(|axis| {
            self.fields.on_axis(stems, axis).or_else(|| self.fields.bare_axis(axis).filter(|_| or_bare))
        });
        let lengths = [0, 1].map(|axis| (fields[axis].as_ref().map_or(0.0, Field::value), axis));
        let (cells, reason) =
            self.cells(fields.iter().flatten().find(|field| field.value() != 0.0)?, &lengths);
        let end = lengths.map(|(length, axis)| {
            cells(if length > 0.0 && self.onward(axis) < 0.0 { -length } else { length }, axis)
        });
        Some(Path::open(vec![[0.0; 2], end], reason))
    }

    /// The way that it goes, with a note if that is a guess.
    fn way(&self) -> (Point, &'static str) {
        let is_lift = self.piece.is_called(&["lift", "elevator"]);
        match (self.fields.heading(&self.piece.labels), self.velocity()) {
            (Some((way, true)), _) => (way, ""),
            (None, [x, y]) if (x == 0.0) != (y == 0.0) => (on(usize::from(x == 0.0), (x + y).signum()), ""),
            (Some(([0.0, _], _)) | None, _) if is_lift => ([0.0, -1.0], ", and to go up"),
            (Some(([0.0, _], _)), _) => ([0.0, 1.0], ", and to go down"),
            _ => ([1.0, 0.0], ", and to go right"),
        }
    }

    /// An `amplitude`, or a length for each way.
    fn either_side(&self) -> Option<Path> {
        let pair = |back: &str, on: &str| self.fields.number(back).zip(self.fields.number(on));
        let of_axis = |axis| {
            self.fields
                .on_axis("amplitude", axis)
                .filter(|field| field.value() != 0.0)
                .map(|field| (axis, field))
        };
        let (axis, (back, on)) = match (0..2).find_map(of_axis) {
            Some((axis, field)) => (axis, (field.clone(), field)),
            None => {
                let ends =
                    pair("offneg offsetneg rangeneg amplitude", "offpos offsetpos rangepos amplitude")?;
                (usize::from(self.way().0[0] == 0.0), ends)
            }
        };
        let (cells, reason) = self.cells(&on, &[(back.value(), axis), (on.value(), axis)]);
        let range = [-cells(back.value().abs(), axis), cells(on.value().abs(), axis)];
        (range[0] < range[1]).then(|| Self::shuttle(axis, range, self.onward(axis), reason))
    }

    fn by_distance(&self) -> Option<Path> {
        let field = self.fields.amount(DISTANCES)?;
        let (way, guess) = self.way();
        let axis = usize::from(way[0] == 0.0);
        let (cells, reason) = self.cells(&field, &[(field.value(), axis)]);
        let sign = if guess.is_empty() {
            1.0
        } else {
            self.fields.amount("direction dir").map_or(1.0, |it| it.value().signum())
        };
        // With no direction given, a negative length is leftward or upward, as in the editor.
        let (way, guess) =
            if field.value() * sign < 0.0 && !guess.is_empty() { (on(axis, 1.0), "") } else { (way, guess) };
        Some(Path::open(
            vec![[0.0; 2], way.map(|part| part * sign * cells(field.value(), axis))],
            reason + guess,
        ))
    }
}
