//! Decides what each object or entity on a layer means.

use baddie::{Mark, Tile};

use super::overrides::Overrides;
use super::verdict::{Rank, SOLID, Verdict};
use super::words::Sense;
use super::{clue, tiles};
use crate::map::{Object, Shape};

/// The objects that mean something.
pub(super) fn judge<'a>(
    objects: &'a [Object],
    layer: Option<&Verdict>,
    overrides: &Overrides,
) -> Vec<(&'a Object, Verdict)> {
    let own: Vec<_> = objects.iter().map(|object| own_verdict(object, layer)).collect();
    // Where many are marked as solid one by one, the pictures and named things among them are not.
    let marked =
        own.iter().flatten().filter(|own| matches!(own.mark, SOLID | Mark::Tile(Tile::OneWay))).count();
    let selective = 3 * marked >= objects.len();

    let verdicts = objects.iter().zip(own).filter_map(|(object, own)| {
        let verdict = match (overrides.object(object), own, layer) {
            (Some(mark), ..) => Verdict::from_legend(mark),
            (_, _, Some(layer)) if layer.is_final() => layer.clone(),
            (_, Some(own), Some(layer)) if layer.is_collision() => own.on_collision_layer(),
            (_, Some(own), _) => own,
            (_, None, layer) => layer.filter(|layer| inherits(object, layer, selective))?.clone(),
        };
        let is_terrain = matches!(verdict.mark, Mark::Tile(_));
        (!is_terrain || !matches!(object.shape, Shape::Point(_))).then_some((object, verdict))
    });
    verdicts.collect()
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

fn own_verdict(object: &Object, layer: Option<&Verdict>) -> Option<Verdict> {
    let of_tile = || object.tile.as_ref().and_then(|(tile, _)| tiles::own_verdict(tile.info()));
    // A `rock` or a `block` that is an object is usually something to pick up or push.
    let clue = clue::of_labels(&object.labels).filter(|clue| clue.sense != Sense::Material);
    let mut own = clue.map(Verdict::from_clue).or_else(of_tile)?;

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
    if own.sense == Some(Sense::Platform) && matches!(object.shape, Shape::Line(_)) {
        own.mark = Mark::Tile(Tile::OneWay);
    }
    (!layer_knows_better && !only_shaped).then_some(own)
}
