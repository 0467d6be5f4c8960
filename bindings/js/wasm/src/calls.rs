//! A simulation's methods, by their names in JavaScript.

use baddie_engine::baddie::Intent;
use baddie_engine::{Error, Game, Result};
use serde_json::{Value, json};

use crate::arguments::Arguments;
use crate::describe::{self, list, to_bytes};
use crate::host::Callback;
use crate::{open, settings};

/// The answer is bytes, text, JSON or nothing, as the method's caller knows.
pub fn call(game: &mut Game, method: &str, mut given: Arguments) -> Result<Vec<u8>> {
    match method {
        "snapshot" => Ok(game.snapshot().as_bytes().to_vec()),
        "bakeGraph" => game.bake_graph(given.options()?),
        "getTiles" => Ok(String::from_iter(game.tiles()).into()),
        _ => Ok(ask(game, method, &mut given)?.as_ref().map(to_bytes).unwrap_or_default()),
    }
}

fn ask(game: &mut Game, method: &str, given: &mut Arguments) -> Result<Option<Value>> {
    Ok(Some(match method {
        "getInfo" => describe::info(game),
        "outcome" => return Ok(describe::outcome(game)),
        "getSpawns" => list(game.spawns().iter().map(describe::spawn)),
        "getFloor" => json!(game.floor(given.cell()?)?),
        "getCost" => game.cost(given.cell()?)?.into(),
        "cellNear" => json!(game.cell_near(given.pair("x", "y")?, &given.options()?)?),
        "inTiles" => settings::in_tiles(game, given)?,

        "addEnemy" => game.add_enemy(&given.text("brain")?, given.cell()?, given.options()?)?.into(),
        "addPlayer" => {
            let brain = given.optional("brain", Arguments::text)?;
            game.add_player(brain.as_deref(), given.cell()?, given.options()?)?.into()
        }
        "getFighter" => describe::fighter(&game.fighter(given.actor()?)?),
        "getOverrides" => describe::overrides(&game.overrides(given.actor()?)?),
        "getMissiles" => list(game.missiles().map(|missile| describe::missile(&missile))),
        "getEvents" => list(game.events().map(|event| describe::event(&event))),
        "getLines" => list(game.lines(&given.text("layer")?)?.iter().map(describe::line)),

        "addMover" => {
            let path = given.points("path")?;
            let size = given.pair("width", "height")?;
            game.add_mover(&path, size.into(), given.number("speed")?, given.options()?)?.into()
        }
        "addLink" => game.add_link(given.cell()?, given.far_cell()?, given.options()?)?.into(),
        "getTransit" => return Ok(game.transit(given.actor()?)?.map(Value::from)),
        "getMovers" => list(game.movers().map(|mover| describe::mover(&mover))),
        "getTimed" => list(game.timed().map(describe::timed)),
        "getLinks" => list(game.links().iter().map(describe::link)),

        "fitBody" => {
            let name = given.text("name")?;
            let fit = game.fitting(&name)?.run()?;
            let movement = settings::movement(&fit.body, &game.units());
            describe::fit(&game.keep_fit(&name, fit)?, movement)
        }
        "getBodyFile" => game.body_file(&given.text("name")?)?.into(),
        "findRoute" => {
            describe::route(&game.find_route(given.cell()?, given.far_cell()?, given.options()?)?)
        }
        "getWaypoints" => list(game.waypoints().iter().map(describe::waypoint)),
        #[cfg(feature = "importers")]
        "getReach" => describe::reach(&game.survey(given.cell()?, &given.options()?)?.run()?),
        "restoreAdapted" => game.restore_adapted(given.data)?.into(),
        _ => return act(game, method, given).map(|()| None),
    }))
}

fn act(game: &mut Game, method: &str, given: &mut Arguments) -> Result {
    match method {
        "addFile" => {
            game.add_file(&given.text("path")?, given.data);
            Ok(())
        }
        "setTile" => game.set_tile(given.cell()?, given.tile("tile")?),
        "setFloor" => game.set_floor(given.cell()?, given.number("left")?, given.number("right")?),
        "setCost" => game.set_cost(given.cell()?, given.integer("cost")?),
        "matchShapes" => game.match_level(&open::tiles(game, given)?),

        "remove" => game.remove(given.actor()?),
        "setBody" => game.set_body(given.actor()?, &given.options()?),
        "press" => game.press(given.actor()?, intent(given)?),
        "setAssist" => game.set_assist(given.actor()?, given.options()?),
        "setHealth" => game.set_health(given.actor()?, given.health()?),
        "knock" => game.knock(given.actor()?, given.pair("x", "y")?, given.pair("vx", "vy")?),
        "makeNoise" => game.make_noise(given.pair("x", "y")?, given.number("reach")?),
        "signal" => game.signal(given.optional("actor", Arguments::id)?, &given.text("name")?),

        "addTeam" => game.add_team(&given.text("name")?),
        "setTeam" => game.set_team(given.actor()?, &given.text("team")?),
        "stun" => game.stun(given.actor()?, given.number("seconds")?),
        "makeInvulnerable" => game.make_invulnerable(given.actor()?, given.number("seconds")?),
        "knockBack" => game.knock_back(given.actor()?, given.pair("vx", "vy")?),
        "revive" => game.revive(given.actor()?, given.cell()?, given.health()?),
        "clearOutcome" => {
            game.clear_outcome();
            Ok(())
        }

        "addTimed" => game.add_timed(
            [given.cell()?, given.far_cell()?],
            given.tile("tile")?,
            given.number("on")?,
            given.number("off")?,
            given.number("offset")?,
        ),
        "addSpring" => game.add_spring(given.cell()?, given.number("height")?),
        "addConveyor" => {
            game.add_conveyor(given.cell()?, given.integer("to_column")?, given.number("speed")?)
        }
        "reportMover" => game.report_mover(given.index("mover")?, given.pair("x", "y")?),
        "setMoverState" => game.set_mover_state(given.index("mover")?, &given.text("state")?),
        "setLinkOpen" => game.set_link_open(given.index("link")?, given.switch("is_open")?),
        "setLinkTeam" => {
            game.set_link_team(given.index("link")?, given.optional("team", Arguments::text)?.as_deref())
        }
        "finishLink" => game.finish_link(given.actor()?),

        "addController" => {
            let callback = Callback { index: given.id("index")?, memory_size: given.index("memory_size")? };
            game.add_controller(&given.text("name")?, callback)
        }
        "setMemory" => game.set_memory(given.actor()?, given.data),
        "forgetMoves" => {
            game.forget_moves();
            Ok(())
        }
        "addFitter" => game.add_fitter(&given.text("name")?, given.pair("width", "height")?),
        "removeFitter" => game.remove_fitter(&given.text("name")?),
        "feedFitter" => game.feed_fitter(
            &given.text("name")?,
            given.time("time")?,
            given.pair("x", "y")?,
            given.optional("footing", Arguments::footing)?,
            intent(given)?,
        ),

        "setPlanningBudget" => game.set_planning_budget(given.integer("steps")?),
        "addGraph" => game.add_graph(given.options()?, given.data),
        "restore" => game.restore(given.data),
        _ => Err(open::left_out(method)),
    }
}

/// Serde would pass over a misspelt button.
fn intent(given: &mut Arguments) -> Result<Intent> {
    const KEYS: [&str; 7] = ["x", "y", "jump", "drop", "attack", "dash", "look"];
    let table = given.table("intent")?;
    match table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        Some(key) => Err(Error::invalid(format!("`intent` has no key {key:?}; use {}", KEYS.join(", ")))),
        None => crate::arguments::parse("intent", table.into()),
    }
}
