//! [`baddie`] in a game's own units: all that a binding for another engine or language needs, in safe Rust.
//!
//! A [`Game`] is a simulation whose points, sizes and speeds are the game's pixels or metres. It takes any value
//! that a script could pass, and answers a wrong one with an [`Error`] that gives the cause and the fix. A refused
//! call changes nothing. Its methods have the names of the C interface's functions, less `get_`.
//!
//! ```
//! use baddie_engine::{ActorOptions, Body, Game, Options, SimOptions};
//!
//! let mut game = Game::parse("......\n######", SimOptions::from_toml("tile_size = 32")?)?;
//! let player = game.add_player(None, [5, 0], ActorOptions::default())?;
//! let goblin = game.add_enemy("hunter", [0, 0], ActorOptions::from_toml("body = { run_speed = 7 }")?)?;
//!
//! // Each tick, say where the game's physics has put them, and get the buttons back.
//! let bodies = [Body::at(player, [176.0, 18.0]), Body::at(goblin, [16.0, 18.0])];
//! let intents = Vec::from_iter(game.think(bodies.map(Ok))?);
//! assert_eq!(intents[1].x, 1.0);
//! # Ok::<(), baddie_engine::Error>(())
//! ```
//!
//! | A binding needs | See |
//! |---|---|
//! | Options from its language's own tables | [`Options`]: each kind is a plain struct that serde can fill |
//! | Levels, bodies and brain files where there is no disk | [`SimOptions::files`] and [`Game::add_file`] |
//! | A freed simulation, a call from a step function and a panic to be ordinary errors | [`handles`] |
//! | A level from its physics' own shapes | [`Outlines`], and [`Game::match_level`] to follow edits |
//! | Its users never to see a tile | [`Setting`] for the keys of bodies and brains, and [`Game::cell_near`] |
//! | To show where an enemy can go | [`Game::survey`] |
//! | A small download | To turn off the feature `importers`, which has `Game::load` |

mod actors;
mod controllers;
mod error;
mod events;
mod fights;
mod fitters;
mod game;
pub mod handles;
#[cfg(feature = "importers")]
mod importers;
mod keys;
mod machinery;
mod navigators;
mod options;
mod outlines;
mod painting;
mod reach;
mod replays;
mod room;
#[cfg(feature = "importers")]
mod scenes;
mod scripts;
mod settings;
mod terrain;
mod ticks;
mod trips;

pub use actors::{Actor, ActorId, Body};
pub use baddie;
pub use baddie_files::Files;
pub use error::{Error, ErrorKind, Result};
pub use events::{Event, EventKind};
pub use fights::Fighter;
pub use fitters::{Fit, Fitting};
pub use game::{Game, Info, Spawn};
pub use machinery::{LinkOptions, Mover, MoverOptions};
pub use options::{ActorOptions, AssistOptions, Options, RouteOptions, SimOptions, TileSize};
pub use outlines::{Grid, Outlines, Stuff, Tiling};
pub use reach::{Reach, Survey};
pub use replays::Replay;
#[cfg(feature = "importers")]
pub use scenes::SceneOptions;
pub use scripts::{Missile, Overrides};
pub use settings::{Setting, Settings};
pub use ticks::Line;
pub use toml::{Table, Value};
pub use trips::{Route, Waypoint};
