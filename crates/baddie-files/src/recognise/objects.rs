//! Decides what each object or entity on a layer means.

use baddie::{Mark, Tile};

use super::overrides::Overrides;
use super::verdict::{Rank, SOLID, Verdict};
use super::words::Sense;
use super::{clue, hints, routes, tiles, words};
use crate::map::{Object, Shape};
use crate::message::quote;

/// In the name of a platform's property, these say that it moves.
const MOTIONS: [&str; 9] =
    ["speed", "velocity", "change", "path", "waypoint", "move", "movement", "distance", "destination"];

/// The objects that mean something.
pub(super) fn judge<'a>(
    objects: &'a [Object],
    layer: Option<&Verdict>,
    overrides: &Overrides,
    trusts_tilesets: bool,
) -> Vec<(&'a Object, Verdict)> {
    let own: Vec<_> = objects.iter().map(|object| own_verdict(object, layer, trusts_tilesets)).collect();
    // Where many are marked as solid one by one, the pictures and named things among them are not.
    let marked = own
        .iter()
        .flatten()
        .filter(|own| {
            own.sense != Some(Sense::Material) && matches!(own.mark, SOLID | Mark::Tile(Tile::OneWay))
        })
        .count();
    let selective = 3 * marked >= objects.len();

    let verdicts = objects.iter().zip(own).filter_map(|(object, own)| {
        let verdict = match (overrides.object(object), own, layer) {
            (Some(mark), ..) => Verdict::from_legend(mark),
            (_, _, Some(layer)) if layer.is_final() => layer.clone(),
            _ if !hints::named(&object.labels).is_empty() => Verdict::thing(),
            (_, Some(own), Some(layer)) if layer.is_collision() => own.on_collision_layer(),
            (_, Some(own), _) => own,
            (_, None, layer) => layer.filter(|layer| inherits(object, layer, selective))?.clone(),
        };
        let verdict = sign_of_motion(object, &verdict).unwrap_or(verdict);
        // A point has no area, so it is terrain only if the legend says so.
        let is_terrain = matches!(verdict.mark, Mark::Tile(tile) if tile != Tile::Empty);
        let is_point = matches!(object.shape, Shape::Point(_));
        (!is_terrain || !is_point || verdict.rank == Rank::Legend && overrides.object(object).is_some())
            .then_some((object, verdict))
    });
    verdicts.collect()
}

/// A platform that has a speed or a path moves. So, most likely, does one that the game puts at a point.
fn sign_of_motion(object: &Object, verdict: &Verdict) -> Option<Verdict> {
    if !matches!(verdict.sense, Some(Sense::Platform | Sense::OneWay)) {
        return None;
    }
    let moves = |(key, value): &(&String, &String)| {
        words::has_word(key, &MOTIONS) && clue::truth(value) != Some(false)
    };
    let reason = match object.labels.properties.iter().find(moves) {
        Some((key, _)) => format!("the property {}", quote(key)),
        None if routes::has_route_link(object) => "the path that it has".into(),
        None if matches!(object.shape, Shape::Point(_)) => format!("a point with {}", verdict.reason),
        None => return None,
    };
    Some(Verdict::from_clue(clue::Clue { sense: Sense::Moving, reason }))
}

fn inherits(object: &Object, layer: &Verdict, selective: bool) -> bool {
    match layer.mark {
        SOLID if selective && layer.rank != Rank::Legend => {
            object.tile.is_none() && object.labels.names().next().is_none()
        }
        // A line among the enemies is a patrol route.
        Mark::Player | Mark::Enemy => !matches!(object.shape, Shape::Line(_)),
        _ => true,
    }
}

fn own_verdict(object: &Object, layer: Option<&Verdict>, trusts_tilesets: bool) -> Option<Verdict> {
    let of_tile =
        || tiles::own_verdict(&object.tile.as_ref()?.0, &object.inherited_labels()?, trusts_tilesets);
    // A `rock` among the enemies or the pickups is one of them.
    let is_among_others = layer.is_some_and(|layer| layer.mark != SOLID && layer.sense != Some(Sense::Start));
    let clue =
        clue::of_labels(&object.labels).filter(|clue| clue.sense != Sense::Material || !is_among_others);
    let mut own = clue.map(Verdict::from_clue).or_else(|| actor_pictured(object)).or_else(of_tile)?;

    // An enemy with `damage` or `collides` is still an enemy, and a coin with a shape is still a coin.
    let is_named = clue::of_names(&object.labels).is_some();
    let layer_knows_better = layer.is_some_and(|layer| match layer.mark {
        Mark::Player | Mark::Enemy => {
            own.sense == Some(Sense::Start) || !is_named && matches!(own.mark, Mark::Tile(_))
        }
        SOLID => false,
        _ => own.mark == SOLID && !is_named,
    });
    // Any sprite may have a shape, so that alone does not make terrain.
    let only_shaped = own.sense.is_none() && object.labels.names().next().is_some();
    // Nobody draws a wall only to say that it is none, so it may hold from above.
    if own.sense == Some(Sense::Open) && object.tile.is_none() && clue::names_solids(&object.labels) {
        (own.mark, own.rank) = (Mark::Tile(Tile::OneWay), Rank::Scenery);
    }
    if own.sense == Some(Sense::Platform) && matches!(object.shape, Shape::Line(_)) {
        own.mark = Mark::Tile(Tile::OneWay);
    }
    (!layer_knows_better && !only_shaped).then_some(own)
}

/// A tile object whose image or tileset is named for the player or an enemy.
fn actor_pictured(object: &Object) -> Option<Verdict> {
    let (tile, _) =
        object.tile.as_ref().filter(|(tile, _)| clue::of_labels(&tile.info().labels).is_none())?;
    let name = [&tile.info().picture, &tile.tileset.labels.name].into_iter().find(|name| !name.is_empty())?;
    let sense = words::agreed_sense(name).filter(|sense| matches!(sense, Sense::Enemy | Sense::Player))?;
    let reason = format!("the picture {}", quote(name));
    Some(Verdict { rank: Rank::Floor, ..Verdict::from_clue(clue::Clue { sense, reason }) })
}
