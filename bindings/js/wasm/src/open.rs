//! The calls that need no simulation: most of them open one.

use baddie_engine::baddie::{Level, Vec2};
use baddie_engine::{Error, Files, Game, Grid, Outlines, Replay, Result, SimOptions, Stuff, handles};
use serde::Deserialize;
use serde_json::json;

use crate::arguments::Arguments;
use crate::describe::{self, to_bytes};

pub fn call(method: &str, mut given: Arguments) -> Result<Vec<u8>> {
    let game = match method {
        "parse" => Game::parse(&given.text("rows")?, options(&mut given)?)?,
        "fromShapes" => {
            let level = Level::new(given.integer("columns")?, given.integer("rows")?)?;
            let options = options(&mut given)?;
            let level = tiles(&Game::new(level, options.clone())?, &mut given)?;
            Game::new(level, options)?
        }
        #[cfg(feature = "importers")]
        "load" => Game::load(&given.text("path")?, options(&mut given)?)?,
        #[cfg(feature = "importers")]
        "loadScene" => {
            let mut options: baddie_engine::SceneOptions = given.options()?;
            options.files = files(&mut given)?;
            Game::load_scene(&given.text("path")?, options)?
        }
        "replay" => {
            let Replay { matches, tick, hash, .. } = Replay::of(given.data)?;
            return Ok(to_bytes(&json!({ "matches": matches, "tick": tick, "hash": describe::hash(hash) })));
        }
        "free" => return handles::remove(given.id("sim")?).map(|()| Vec::new()),
        _ => return Err(left_out(method)),
    };
    Ok(to_bytes(&handles::insert(game)?.into()))
}

pub fn left_out(method: &str) -> Error {
    Error::invalid(format!("`{method}` is only in the larger module; call `init` from \"baddie/importers\""))
}

fn options(given: &mut Arguments) -> Result<SimOptions> {
    let mut options: SimOptions = given.options()?;
    options.files = files(given)?;
    Ok(options)
}

/// The data holds each of `files` in turn.
fn files(given: &mut Arguments) -> Result<Files> {
    let mut files = Files::in_memory();
    let mut data = given.data;
    for (path, length) in given.list::<(String, usize)>("files")? {
        files.insert(path, data.split_off(..length).unwrap_or_default());
    }
    Ok(files)
}

/// What some shapes come to, on the grid of a simulation.
pub fn tiles(game: &Game, given: &mut Arguments) -> Result<Level> {
    let level = game.sim().level();
    let units = game.units();
    let grid = Grid {
        origin: units.point_to_pixels([0.0, 0.0]),
        tile: units.vector_to_pixels([1.0, 1.0]),
        size: [level.width(), level.height()],
    };
    Ok(outlines(given)?.tiling(&grid)?.level)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    tile: char,
    corners: Vec<[f32; 2]>,
    cost: Option<u8>,
}

fn outlines(given: &mut Arguments) -> Result<Outlines> {
    let mut outlines = Outlines::default();
    for Shape { tile, corners, cost } in given.list("shapes")? {
        let stuff = match (tile, cost) {
            ('#', None) => Stuff::Solid,
            ('=', None) => Stuff::OneWay,
            ('H', None) => Stuff::Ladder,
            ('^', None) => Stuff::Hazard,
            ('.', Some(cost @ 1..)) => Stuff::Cost(cost),
            _ => {
                return Err(Error::invalid(
                    "a shape's `tile` must be one of #=H^, or . with a `cost` from 1",
                ));
            }
        };
        if corners.len() < 3 || !corners.as_flattened().iter().all(|at| at.abs() < 1e9) {
            return Err(Error::invalid("a shape needs three or more `corners`, each within 1e9 of 0"));
        }
        outlines.add(stuff, corners.into_iter().map(Vec2::from));
    }
    Ok(outlines)
}
