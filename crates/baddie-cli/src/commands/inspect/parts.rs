//! A level's rooms and moving parts, as `inspect` lists them. The JSON has the keys of a scene.

use baddie::machinery::{Conveyor, Link, Mover, Spring, Timed};
use baddie::{Cell, Tile, Vec2};
use baddie_files::{LevelFile, Room};
use serde_json::{Map, Value, json};

/// Only the kinds that it has.
pub(super) fn report(file: &LevelFile) -> Map<String, Value> {
    let level = &file.level;
    let room = |room: &Room| json!({ "name": room.name, "at": room.at, "size": room.size });
    let mover = |it: &Mover| {
        json!({
            "name": it.name, "at": pair(it.at), "size": pair(it.size), "path": Vec::from_iter(it.path.iter().copied().map(pair)),
            "loop": it.is_loop, "speed": short(it.speed), "pause": short(it.pause), "tile": it.tile.to_char(),
        })
    };
    let timed = |it: &Timed| json!({ "at": it.at, "to": it.to, "tile": it.tile.to_char(), "on": short(it.on), "off": short(it.off), "offset": short(it.offset) });
    let spring = |it: &Spring| json!({ "at": it.at, "height": short(it.height) });
    let conveyor = |it: &Conveyor| json!({ "at": it.at, "to": it.to, "speed": short(it.speed) });
    let link = |it: &Link| {
        json!({
            "name": it.name, "from": it.from, "to": it.to, "time": short(it.time), "both_ways": it.both_ways,
            "open": it.is_open, "team": it.team, "custom": it.is_custom,
        })
    };
    let kinds: [(&str, Vec<Value>); 6] = [
        ("rooms", file.rooms.iter().map(room).collect()),
        ("movers", level.movers().iter().map(mover).collect()),
        ("timed", level.timed().iter().map(timed).collect()),
        ("springs", level.springs().iter().map(spring).collect()),
        ("conveyors", level.conveyors().iter().map(conveyor).collect()),
        ("links", level.links().iter().map(link).collect()),
    ];
    kinds.into_iter().filter(|(_, all)| !all.is_empty()).map(|(key, all)| (key.into(), all.into())).collect()
}

/// Such as `2 movers, 1 link`.
pub(super) fn summary(file: &LevelFile) -> Option<String> {
    let level = &file.level;
    let counts = [
        (level.movers().len(), "mover"),
        (level.timed().len(), "timed block"),
        (level.springs().len(), "spring"),
        (level.conveyors().len(), "conveyor"),
        (level.links().len(), "link"),
    ];
    let some = counts.into_iter().filter(|(number, _)| *number > 0);
    let counted = Vec::from_iter(some.map(|(number, noun)| crate::console::count(number, noun)));
    (!counted.is_empty()).then(|| format!("parts: {}", counted.join(", ")))
}

pub(super) fn describe(file: &LevelFile) -> Vec<String> {
    let level = &file.level;
    let mut lines = Vec::new();
    let room =
        |room: &Room| format!("room `{}` at {}: {}×{} tiles", room.name, room.at, room.size[0], room.size[1]);
    lines.extend(file.rooms.iter().map(room));
    for it in level.movers() {
        let [width, height] = pair(it.size);
        let path = Vec::from_iter(it.path.iter().copied().map(place));
        let way = if it.is_loop { "round by" } else { "there and back by" };
        let pause = if it.pause > 0.0 { format!(", resting {} s", short(it.pause)) } else { String::new() };
        lines.push(format!(
            "mover{} at {}: {width}×{height} {}, {way} {} at {} tiles a second{pause}",
            titled(&it.name),
            place(it.at),
            kind(it.tile),
            path.join(" "),
            short(it.speed)
        ));
    }
    lines.extend(level.timed().iter().map(|it| {
        format!(
            "timed at {}: {}, on for {} s and off for {} s",
            span(it.at, it.to),
            kind(it.tile),
            short(it.on),
            short(it.off)
        )
    }));
    lines.extend(
        level.springs().iter().map(|it| format!("spring at {}: {} tiles high", it.at, short(it.height))),
    );
    lines.extend(
        level
            .conveyors()
            .iter()
            .map(|it| format!("conveyor at {}: {} tiles a second", span(it.at, it.to), short(it.speed))),
    );
    lines.extend(level.links().iter().map(|it| {
        let ways = if it.both_ways { " and back" } else { "" };
        let shut = if it.is_open { "" } else { ", shut" };
        format!("link{} at {}: to {}{ways}{shut}", titled(&it.name), it.from, it.to)
    }));
    lines
}

/// To a thousandth, and with no sign on 0.
fn short(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0 + 0.0
}

fn pair(point: Vec2) -> [f64; 2] {
    [point.x, point.y].map(short)
}

fn place(point: Vec2) -> String {
    format!("{},{}", short(point.x), short(point.y))
}

fn span(at: Cell, to: Cell) -> String {
    if at == to { at.to_string() } else { format!("{at} to {to}") }
}

fn titled(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!(" `{name}`") }
}

fn kind(tile: Tile) -> &'static str {
    match tile {
        Tile::Hazard => "hazard",
        Tile::OneWay => "one-way",
        _ => "solid",
    }
}
