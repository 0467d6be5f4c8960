//! Which kind of part a thing's words make it.

use baddie::{Mark, Tile, World};

use super::fields::Fields;
use crate::legend::Kind;
use crate::map::{Labels, Layer};
use crate::recognise::verdict::{Rank, SOLID, Verdict};
use crate::recognise::words::{Sense, has_word, sense_of_name, split, telling};
use crate::recognise::{clue, words};

pub(super) const SAWS: [&str; 8] =
    ["saw", "sawblade", "buzzsaw", "blade", "spike", "spikeball", "hazard", "fireball"];
/// These are movers only if they have a path.
pub(super) const CARRIERS: [&str; 9] =
    ["mover", "ferry", "raft", "gondola", "cart", "minecart", "crusher", "piston", "floater"];
const SPRINGS: [&str; 11] = [
    "spring",
    "springboard",
    "trampoline",
    "bouncer",
    "bouncy",
    "bounce",
    "jumppad",
    "bouncepad",
    "launchpad",
    "springpad",
    "jumpboard",
];
const CONVEYORS: [&str; 5] = ["conveyor", "conveyer", "conveyorbelt", "treadmill", "travelator"];
/// What may stand beside a spring's word in its name. `Spring Flowers` and `HotSpring` are no springs.
const TRIMMINGS: &str = "pad board platform block mushroom jump up top big small high low strong weak super \
     red green blue yellow left right side down obj prop";

/// A layer's properties hold for all that is on it, and so does its name if that is a part's.
pub(super) fn over(mut own: Labels, layer: &Layer) -> Labels {
    for (key, value) in &layer.labels.properties {
        own.properties.entry(key.clone()).or_insert_with(|| value.clone());
    }
    let name = &layer.labels.name;
    // A layer called `Spring` is as likely to be the season's.
    if !layer.nature.is_derived()
        && words::fold(name) != "spring"
        && (kind_named(name).is_some() || has_word(name, &SAWS))
    {
        own.classes.push(name.clone());
    }
    own
}

pub(super) fn is_harmful(labels: &Labels, verdict: Option<&Verdict>) -> bool {
    let says = |name: &str| split(name).iter().any(|word| sense_of_name(word) == Some(Sense::Hazard));
    verdict.is_some_and(|verdict| verdict.mark == Mark::Tile(Tile::Hazard))
        || labels.names().any(|name| has_word(name, &SAWS) || says(name))
        || clue::of_properties(labels).is_some_and(|clue| clue.sense == Sense::Hazard)
}

/// The kind that its words suggest, and whether they leave no doubt.
pub(super) fn guess(
    labels: &Labels,
    verdict: Option<&Verdict>,
    is_harmful: bool,
    world: World,
) -> Option<(Kind, bool)> {
    let sense = verdict.and_then(|verdict| verdict.sense);
    let is_side_on = world == World::Platformer;
    let is_settled = |verdict: &Verdict| {
        verdict.rank == Rank::Legend && verdict.mark != SOLID || verdict.mark == Mark::Player
    };
    // A saw is often kept among the enemies.
    let is_enemy = verdict.is_some_and(|verdict| verdict.mark == Mark::Enemy)
        && (!is_harmful || clue::of_labels(labels).is_some_and(|clue| clue.sense == Sense::Enemy));
    if verdict.is_some_and(is_settled) || is_enemy || world == World::Flight {
        return None;
    } else if let Some(kind) = labels.names().find_map(kind_named).or_else(|| kind_in_properties(labels)) {
        return is_side_on.then_some((kind, true));
    } else if verdict.is_some_and(|verdict| verdict.rank == Rank::Legend) {
        return None;
    }
    let is_called = |words: &[&str]| labels.names().any(|name| has_word(name, words));
    let is_block =
        matches!(sense, Some(Sense::Platform | Sense::OneWay | Sense::Material | Sense::Collision));
    if (is_harmful || is_block) && Fields::of(labels).spells().is_some() {
        Some((Kind::Timed, false))
    } else if is_harmful {
        Some((Kind::Mover, sense == Some(Sense::Moving) || is_called(&["moving"])))
    } else if sense == Some(Sense::Moving) {
        is_side_on.then_some((Kind::Mover, true))
    } else {
        let is_carrier = is_block
            || sense.is_none() && is_called(&CARRIERS)
            || is_called(&["moving"]) && is_called(&["platform"]);
        (is_side_on && is_carrier && !is_called(&["path", "route", "waypoint"]))
            .then_some((Kind::Mover, false))
    }
}

pub(super) fn kind_named(name: &str) -> Option<Kind> {
    let folded = words::fold(name);
    let words = telling(name);
    let is_spring = |word: &String| words::is_among(word, &SPRINGS);
    let is_trimming = |word: &String| TRIMMINGS.split(' ').any(|known| known == word);
    let is_pad = words::is_among(folded.trim_end_matches(char::is_numeric), &SPRINGS);
    if is_pad || words.iter().any(is_spring) && words.iter().all(|word| is_spring(word) || is_trimming(word))
    {
        Some(Kind::Spring)
    } else {
        let is_art = matches!(sense_of_name(name), Some(Sense::Scenery | Sense::Thing));
        (!is_art && has_word(name, &CONVEYORS)).then_some(Kind::Conveyor)
    }
}

/// As in `spring = true`, `conveyor = left` or `type = trampoline`. A `bounce` is a body's elasticity.
fn kind_in_properties(labels: &Labels) -> Option<Kind> {
    labels.properties.iter().filter(|(_, value)| clue::truth(value) != Some(false)).find_map(
        |(key, value)| match words::fold(key).as_str() {
            "type" | "kind" | "class" => kind_named(value),
            "bounce" | "bouncy" => None,
            _ => kind_named(key),
        },
    )
}
