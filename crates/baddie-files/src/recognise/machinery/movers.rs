//! Makes a mover or some timed tiles of a piece.

use baddie::machinery::{Mover, Timed};
use baddie::{Cell, Tile, Vec2};

use super::Plan;
use super::fields::Fields;
use super::path::{Path, SAME, along, lap, minus, tidy};
use super::pieces::Piece;
use super::ranges::{Reader, VELOCITIES};
use super::tracks::Tracks;
use super::{lanes, units};
use crate::map::{Map, Point};
use crate::message::printable;
use crate::recognise::clue::{self, truth};
use crate::recognise::words::{Sense, fold};

/// The size of a platform that is only a point or a line.
const PLATFORM: Point = [3.0, 0.5];
pub(super) fn plan(
    piece: &Piece,
    (map, scale): (&Map, f64),
    tracks: &mut Tracks,
    notes: &mut Vec<String>,
) -> Plan {
    let rule = piece.rule;
    let fields = &piece.fields();
    // A line that is called a moving platform, and is no flat ledge with a path of its own, is that path.
    let line = piece.object().filter(|object| object.is_drawn);
    let mut corners = sized(piece, fields, map, notes);
    let reader = Reader { piece, fields, map, scale, corners };
    let offsets = rule.pairs("offsets");
    let told = (!offsets.is_empty()).then(|| Path::open([vec![[0.0; 2]], offsets].concat(), String::new()));
    let own = told.or_else(|| tracks.referenced(piece, fields, corners)).or_else(|| reader.path());
    let path = match (own, line) {
        (None, Some(line)) if is_its_own_path(piece, fields) => {
            corners = around(line.shape.points()[0], size_of(piece, fields, map, notes));
            Some(along(line, corners, "its own outline".into()))
        }
        (None, None) => {
            match lanes::of_box(piece).filter(|_| piece.is_certain && fields.amount(VELOCITIES).is_some()) {
                Some([first, last]) => {
                    corners = around(first, size_of(piece, fields, map, notes));
                    Some(Path::open(vec![[0.0; 2], minus(last, first)], "the length of its box".into()))
                }
                None => tracks.beside(piece, corners).or_else(|| {
                    piece.is_certain.then(|| lanes::between(&tracks.markers, corners, reader.velocity()))?
                }),
            }
        }
        (own, _) => own,
    };
    let Some(mut path) = path.map(tidy).filter(|path| path.places.len() > 1) else {
        return Plan::Unknown("the file gives it no path or range".into());
    };
    notes.splice(..0, Some(format!("path from {}", path.reason)).filter(|_| !path.reason.is_empty()));
    path.is_closed = rule.switch("loop").unwrap_or(path.is_closed || goes_round(fields));
    let pause = rule.number("pause").or_else(|| {
        Some(fields.amount("pause pausetime wait waittime stoptime resttime dwell hold delay")?.seconds())
    });
    let size = minus(corners[1], corners[0]);
    let speed = speed(&reader, &path, notes);
    let tile = tile(piece, size[1], notes);
    let (places, is_loop) = lap(path, pause.is_some_and(|pause| pause > 0.0), notes);
    let corner =
        |place: &Point| Vec2::new((corners[0][0] + place[0]) as f32, (corners[0][1] + place[1]) as f32);
    let mut mover =
        Mover::new(corner(&places[0]), size.map(|side| side as f32), places[1..].iter().map(corner));
    mover.name = printable(&format!("{:.80}", piece.labels.names().last().unwrap_or_default()));
    mover.is_loop = is_loop;
    mover.speed = speed.unwrap_or(mover.speed.into()) as f32;
    mover.pause = pause.unwrap_or_default().max(0.0) as f32;
    mover.tile = tile;
    if speed.is_none() {
        notes.push(format!("no speed is given, so {} tiles a second", mover.speed));
    }
    let is_triggered =
        fields.switch("touchstart singleuse once oneshot triggered waitforplayer") == Some(true);
    if is_triggered || fields.switch("active enabled autostart") == Some(false) {
        notes.push("the game seems to start or stop it, but it is taken to run always".into());
    }
    Plan::Mover(mover)
}

fn is_its_own_path(piece: &Piece, fields: &Fields) -> bool {
    let is_named = piece
        .object()
        .and_then(|line| clue::of_names(&line.labels))
        .is_some_and(|clue| clue.sense == Sense::Moving);
    let has_speed = fields.amount(VELOCITIES).is_some();
    piece.is_from_legend()
        || is_named
        || piece.is_certain && (has_speed || piece.is_harmful)
        || has_speed && piece.is_harmful
}

/// Its box. A point is the middle of one.
fn sized(piece: &Piece, fields: &Fields, map: &Map, notes: &mut Vec<String>) -> [Point; 2] {
    let [low, high] = piece.corners;
    if low == high {
        return around(low, size_of(piece, fields, map, notes));
    }
    let drawn = minus(high, low).map(|side| side.max(0.125));
    let size = piece.rule.pairs("size").pop().unwrap_or(drawn);
    [low, [low[0] + size[0], low[1] + size[1]]]
}

fn around(middle: Point, size: Point) -> [Point; 2] {
    [-0.5, 0.5].map(|share| [0, 1].map(|axis| middle[axis] + share * size[axis]))
}

fn size_of(piece: &Piece, fields: &Fields, map: &Map, notes: &mut Vec<String>) -> Point {
    piece.rule.pairs("size").pop().unwrap_or_else(|| {
        let usual = if piece.is_harmful { [1.0; 2] } else { PLATFORM };
        let size = [0, 1].map(|axis| {
            fields.amount(["width", "height"][axis]).map_or(usual[axis], |field| {
                let is_pixels = field.value() >= map.cell_pixels[axis].min(8.0) && !field.has("tile tiles");
                field.value() / if is_pixels { map.cell_pixels[axis] } else { 1.0 }
            })
        });
        notes.push(format!("its size is not drawn, so {}×{} tiles", size[0], size[1]));
        size
    })
}

fn goes_round(fields: &Fields) -> bool {
    let mut modes =
        fields.all("loop loops looping looped closed cyclic circular loopmode mode pathtype type");
    let says = |text: &str| ["loop", "cycle", "cyclic", "circular", "closed"].contains(&fold(text).as_str());
    fields.switch("pingpong yoyo reverse") != Some(true)
        && modes.any(|field| says(field.text) || !field.has("mode type") && truth(field.text) == Some(true))
}

/// In tiles a second.
fn speed(reader: &Reader, path: &Path, notes: &mut Vec<String>) -> Option<f64> {
    let rule = reader.piece.rule;
    let fields = reader.fields;
    if let Some(speed) = rule.number("speed") {
        return Some(speed);
    }
    let ends = path
        .places
        .iter()
        .zip(path.places.iter().skip(1).chain(path.places.first().filter(|_| path.is_closed)));
    let sides = Vec::from_iter(ends.map(|(from, to)| minus(*to, *from)));
    let norm = |[x, y]: Point| (x * x + y * y).sqrt();
    let length: f64 = sides.iter().copied().map(norm).sum();
    let axis = usize::from(sides[0][1].abs() > sides[0][0].abs());
    let of_axis = [axis, 1 - axis]
        .into_iter()
        .filter_map(|axis| fields.on_axis(VELOCITIES, axis))
        .find(|field| field.value() != 0.0);
    let is_slanted =
        sides[0].iter().all(|part| part.abs() > SAME) && reader.velocity().iter().all(|part| *part != 0.0);
    let given = match fields.amount("speed velocity vel maxspeed") {
        Some(field) => Some((field.value(), field)),
        None => {
            of_axis.map(|field| (if is_slanted { norm(reader.velocity()) } else { field.value() }, field))
        }
    };
    let cell = reader.map.cell_pixels[axis] * reader.scale;
    let timed = || {
        let lap = fields
            .amount("period cycletime looptime")
            .map(|field| (if path.is_closed { 1.0 } else { 2.0 }, field));
        let (trips, field) = lap.or_else(|| Some((1.0, fields.amount("duration time")?)))?;
        let note = format!(
            "speed from {}, taken to be the time of {}",
            field.title(),
            if trips > 1.0 { "a trip there and back" } else { "one trip" }
        );
        Some((trips * length / field.seconds(), note)).filter(|(speed, _)| (0.01..=60.0).contains(speed))
    };
    let (speed, note) =
        given.and_then(|(value, field)| units::speed(value, &field, rule, [cell, length])).or_else(timed)?;
    notes.push(note);
    Some(speed)
}

/// A route that a solid platform allows is good for a one-way one too, so only a thin one is taken to be that.
fn tile(piece: &Piece, height: f64, notes: &mut Vec<String>) -> Tile {
    let said = clue::of_properties(&piece.labels).map(|clue| clue.sense);
    let is_called =
        |words: &str| piece.labels.names().any(|name| words.split(' ').any(|word| fold(name).contains(word)));
    match piece.rule.tile() {
        Some(tile) => tile,
        None if piece.is_harmful => Tile::Hazard,
        None if said == Some(Sense::OneWay) || is_called("oneway semisolid jumpthr passthr cloud") => {
            Tile::OneWay
        }
        None if said == Some(Sense::Collision) || is_called("solid block wall crusher piston") => Tile::Solid,
        None => {
            notes.push(
                if height < 1.0 { "one-way, as it is thin" } else { "solid, as it is a tile thick or more" }
                    .into(),
            );
            if height < 1.0 { Tile::OneWay } else { Tile::Solid }
        }
    }
}

pub(super) fn timed(piece: &Piece, map: &Map) -> Plan {
    let rule = piece.rule;
    let fields = piece.fields();
    let spell =
        |index: usize| rule.number(["on", "off"][index]).or(fields.spells().map(|spells| spells[index]));
    let Some((on, off)) = spell(0).zip(spell(1)) else {
        return Plan::Unknown("nothing says how long it is there and gone; add `on` and `off`".into());
    };
    let [at, to] = cells(piece.corners, map);
    let height = piece.corners[1][1] - piece.corners[0][1];
    let mut timed = Timed::new(at, to, tile(piece, height, &mut Vec::new()), on as f32, off as f32);
    let own = || Some(fields.amount("offset timeoffset delay startdelay phase")?.seconds());
    timed.offset = rule.number("offset").or_else(own).unwrap_or_default() as f32;
    Plan::Timed(timed)
}

/// The first and last of the level's cells whose centres a box covers, with at least one row and column.
pub(super) fn cells([low, high]: [Point; 2], map: &Map) -> [Cell; 2] {
    let [columns, rows] = [(0, map.width), (1, map.height)].map(|(axis, side)| {
        let first = (low[axis] - 0.5).ceil();
        let last = (high[axis] - 0.5).ceil() - 1.0;
        let ends =
            if first > last { [f64::midpoint(low[axis], high[axis]).floor(); 2] } else { [first, last] };
        let is_inside = ends[1] >= 0.0 && ends[0] < side as f64;
        ends.map(|end| if is_inside { end.clamp(0.0, side as f64 - 1.0) } else { -1.0 } as i32)
    });
    [0, 1].map(|end| Cell::new(columns[end], rows[end]))
}
