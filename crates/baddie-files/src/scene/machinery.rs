//! A scene's moving parts, read and written.

use baddie::machinery::{Conveyor, Link, Mover, Spring, Timed};
use baddie::{Error, Level, Tile, Vec2};

use super::actors::name;
use super::fields::quoted;
use super::teams;
use super::terrain::{cell_in, read_tile};
use super::write::{cell, list, tables};
use crate::error::Result;
use crate::toml_file::{Table, Value};

pub(crate) const MOVER: [&str; 8] = ["at", "size", "path", "loop", "speed", "pause", "tile", "name"];
pub(crate) const TIMED: [&str; 6] = ["at", "to", "tile", "on", "off", "offset"];
pub(crate) const SPRING: [&str; 2] = ["at", "height"];
pub(crate) const CONVEYOR: [&str; 3] = ["at", "to", "speed"];
pub(crate) const LINK: [&str; 8] = ["from", "to", "time", "both_ways", "open", "team", "custom", "name"];

/// Adds them after any that the level came with.
pub(super) fn add(level: &mut Level, scene: Table, declared: &[String]) -> Result<()> {
    let mut add_all = |key, keys: &[&str], add: &dyn Fn(&mut Level, Table) -> Result<Added>| {
        scene.items(key).into_iter().try_for_each(|value| {
            let table = value.table(keys)?;
            add(level, table)?.map(drop).map_err(|error| table.error_at(error.key().unwrap_or(""), &error))
        })
    };
    add_all("mover", &MOVER, &|level, table| Ok(level.add_mover(read_mover(table)?)))?;
    add_all("timed", &TIMED, &|level, table| Ok(level.add_timed(read_timed(level, table)?)))?;
    add_all("spring", &SPRING, &|level, table| {
        let at = cell_in(level, table.required("at", "[2, 9]")?)?;
        Ok(level.add_spring(Spring::new(at, table.required("height", "8")?.number()?)))
    })?;
    add_all("conveyor", &CONVEYOR, &|level, table| {
        let at = cell_in(level, table.required("at", "[4, 10]")?)?;
        let to = table.optional("to", |value| cell_in(level, value))?.unwrap_or(at);
        Ok(level.add_conveyor(Conveyor::new(at, to, table.required("speed", "-3")?.number()?)))
    })?;
    add_all("link", &LINK, &|level, table| Ok(level.add_link(read_link(level, table, declared)?)))
}

type Added = std::result::Result<usize, Error>;

fn read_mover(table: Table) -> Result<Mover> {
    let at = read_pair(table.required("at", "[3, 6]")?)?;
    let size = table.optional("size", read_pair)?.unwrap_or(Vec2::new(1.0, 1.0));
    let path = table.required("path", "[[10, 6]]")?;
    let places = path.items().into_iter().map(read_pair).collect::<Result<Vec<_>>>();
    let places =
        places.map_err(|_| path.expected("a list of places, as in `[[10, 6]]` or `[[10, 6], [10, 2.5]]`"))?;
    let usual = Mover::new(at, size, places);
    let mut mover = usual.clone();
    mover.name = table.optional("name", name)?.unwrap_or(usual.name);
    mover.is_loop = table.optional("loop", Value::boolean)?.unwrap_or(usual.is_loop);
    mover.speed = table.optional("speed", Value::number)?.unwrap_or(usual.speed);
    mover.pause = table.optional("pause", Value::number)?.unwrap_or(usual.pause);
    mover.tile = table.optional("tile", read_block)?.unwrap_or(usual.tile);
    Ok(mover)
}

fn read_timed(level: &Level, table: Table) -> Result<Timed> {
    let at = cell_in(level, table.required("at", "[5, 4]")?)?;
    let to = table.optional("to", |value| cell_in(level, value))?.unwrap_or(at);
    let tile = read_block(table.required("tile", "\"^\"")?)?;
    let on = table.required("on", "1")?.number()?;
    let off = table.required("off", "1.5")?.number()?;
    let mut timed = Timed::new(at, to, tile, on, off);
    timed.offset = table.optional("offset", Value::number)?.unwrap_or(timed.offset);
    Ok(timed)
}

fn read_link(level: &Level, table: Table, declared: &[String]) -> Result<Link> {
    let from = cell_in(level, table.required("from", "[1, 9]")?)?;
    let mut link = Link::new(from, cell_in(level, table.required("to", "[20, 2]")?)?);
    link.name = table.optional("name", name)?.unwrap_or_default();
    link.time = table.optional("time", Value::number)?.unwrap_or(link.time);
    link.both_ways = table.optional("both_ways", Value::boolean)?.unwrap_or(link.both_ways);
    link.is_open = table.optional("open", Value::boolean)?.unwrap_or(link.is_open);
    link.team = table.optional("team", |value| teams::choose(value, declared))?;
    link.is_custom = table.optional("custom", Value::boolean)?.unwrap_or(link.is_custom);
    Ok(link)
}

fn read_block(value: Value) -> Result<Tile> {
    let tile =
        read_tile(value, None).ok().filter(|tile| matches!(tile, Tile::OneWay | Tile::Solid | Tile::Hazard));
    tile.ok_or_else(|| value.expected("\"=\" for a platform, \"#\" for a solid or \"^\" for a hazard"))
}

fn read_pair(value: Value) -> Result<Vec2> {
    match value.items().into_iter().map(Value::number).collect::<Result<Vec<_>>>().as_deref() {
        Ok(&[x, y]) => Ok(Vec2::new(x, y)),
        _ => Err(value.expected("two numbers of tiles, across and down, as in `[3, 1.5]`")),
    }
}

/// The keys of a scene that declare a level's parts.
pub(super) fn write(level: &Level) -> impl Iterator<Item = String> {
    let pair = |Vec2 { x, y }: Vec2| format!("[{x}, {y}]");
    let tile = |tile: Tile| quoted(&tile.to_char().to_string());
    let only = |is_wanted: bool, text: String| if is_wanted { format!(", {text}") } else { String::new() };
    let named = |name: &str| {
        let name = crate::printable(name);
        only(!name.trim().is_empty(), format!("name = {}", quoted(&name)))
    };
    let movers = level.movers().iter().map(|mover| {
        let path = list(mover.path.iter().copied().map(pair));
        let at = pair(mover.at);
        let size = pair(mover.size);
        let speed = mover.speed;
        let tile = tile(mover.tile);
        format!("at = {at}, size = {size}, path = {path}, speed = {speed}, tile = {tile}")
            + &only(mover.is_loop, "loop = true".into())
            + &only(mover.pause > 0.0, format!("pause = {}", mover.pause))
            + &named(&mover.name)
    });
    let timed = level.timed().iter().map(|timed| {
        let at = cell(timed.at);
        let to = cell(timed.to);
        let tile = tile(timed.tile);
        format!("at = {at}, to = {to}, tile = {tile}, on = {}, off = {}", timed.on, timed.off)
            + &only(timed.offset != 0.0, format!("offset = {}", timed.offset))
    });
    let springs =
        level.springs().iter().map(|spring| format!("at = {}, height = {}", cell(spring.at), spring.height));
    let belts = level.conveyors().iter();
    let belts =
        belts.map(|belt| format!("at = {}, to = {}, speed = {}", cell(belt.at), cell(belt.to), belt.speed));
    let links = level.links().iter().map(|link| {
        format!("from = {}, to = {}, time = {}", cell(link.from), cell(link.to), link.time)
            + &only(link.both_ways, "both_ways = true".into())
            + &only(!link.is_open, "open = false".into())
            + &link.team.as_ref().map_or(String::new(), |team| format!(", team = {}", quoted(team)))
            + &only(link.is_custom, "custom = true".into())
            + &named(&link.name)
    });
    [
        tables("mover", movers),
        tables("timed", timed),
        tables("spring", springs),
        tables("conveyor", belts),
        tables("link", links),
    ]
    .into_iter()
    .flatten()
}
