//! Settles what is solid and which world it is, by trying readings against the level.
//!
//! Tiles and objects that may be terrain are grouped into claims (`gather`), each with the evidence for it
//! (`evidence`). A reading gives every claim a meaning. It is drawn on a sample of the level (`sample`) and
//! scored by whether it can be played (`fit`), and the best is sought (`search`) for each world, which has
//! evidence of its own (`world`). A close rival leads to a warning
//! (`doubt`), and a very close one to a `question`.
//!
//! Weights are log-odds: 1 is a hint, 3 is good evidence, and 6 is next to certain.

mod answer;
mod claim;
mod doubt;
mod evidence;
mod fit;
mod form;
mod gather;
mod gravity;
mod markers;
mod question;
mod sample;
mod search;
mod world;

use std::collections::BTreeMap;

use super::survey::{Items, Surveyed};
use super::verdict::{EMPTY, Rank, SOLID, Verdict};
use super::{clue, terrain};
use crate::map::Map;
use crate::message::quote;
use crate::recognise::words::Sense;
use crate::{Question, ReadOptions, World};
use claim::{Board, Member};
use evidence::Weights;
use sample::{Ground, Sample};
use search::Outcome;

/// A mark on a whole tileset is set aside only if the level makes this much more sense without it.
const TILESET_MARK: f64 = 3.0;
/// The most that the soundness of a world's best reading counts toward that world.
const SOUNDNESS: f64 = 3.5;

type Survey<'a> = Vec<Surveyed<'a>>;

/// One level, with no verdict left in doubt.
pub(super) struct Settled<'a> {
    pub world: World,
    pub layers: Survey<'a>,
    /// Why it is that world, if that is a guess.
    pub reason: Option<String>,
    pub guesses: Vec<String>,
    pub warnings: Vec<String>,
    pub question: Option<Question>,
}

/// The best reading of some levels, given their world.
struct Trial<'a> {
    world: World,
    surveys: Vec<Survey<'a>>,
    board: Board<'a>,
    weights: Vec<Weights>,
    outcome: Outcome,
    /// The mark on a tileset that it does without.
    set_aside: Option<String>,
}

/// `survey` gives every map's verdicts, with or without the marks on whole tilesets.
pub(super) fn settle<'a>(
    maps: &'a [Map],
    survey: impl Fn(bool) -> Result<Vec<Survey<'a>>, String>,
    options: &ReadOptions,
) -> Result<Vec<Settled<'a>>, String> {
    let trusting = survey(true)?;
    let wary =
        tileset_mark(&trusting).map(|mark| survey(false).map(|surveys| (mark, surveys))).transpose()?;
    // A project's layers mean the same in every level, so those of one world are read together.
    let declared: Vec<_> =
        maps.iter().map(|map| world::declared(map).filter(|_| options.world().is_none())).collect();
    let mut settled = BTreeMap::new();
    for own in World::ALL.iter().copied().map(Some).chain([None]) {
        let is_member = |index: &usize| declared[*index].as_ref().map(|(world, _)| *world) == own;
        let members: Vec<_> = (0..maps.len()).filter(is_member).collect();
        if members.is_empty() {
            continue;
        }
        let chosen = |all: &[Survey<'a>]| members.iter().map(|&index| all[index].clone()).collect::<Vec<_>>();
        let own_maps: Vec<_> = members.iter().map(|&index| &maps[index]).collect();
        let sample = Sample::new(&own_maps);
        let try_world = |world| {
            let trial = Trial::new(&own_maps, chosen(&trusting), &sample, world);
            let Some((mark, surveys)) = &wary else { return trial };
            let other = Trial {
                set_aside: Some(mark.clone()),
                ..Trial::new(&own_maps, chosen(surveys), &sample, world)
            };
            if other.outcome.soundness > trial.outcome.soundness + TILESET_MARK { other } else { trial }
        };
        let levels = match options.world().or(own) {
            Some(world) => doubt::conclude(try_world(world), None, options),
            None => {
                let trials = [World::Platformer, World::Topdown].map(try_world);
                let mut signs = world::signs(&own_maps, &chosen(&trusting), &sample, &trials);
                if let Some(world) = declared.iter().flatten().map(|(world, _)| *world).next() {
                    signs.add(if world == World::Topdown { -3.0 } else { 3.0 }, "another level says so");
                }
                let gain =
                    (trials[0].outcome.soundness - trials[1].outcome.soundness).clamp(-SOUNDNESS, SOUNDNESS);
                signs.add(gain, "its spawns and terrain make more sense that way");
                let [side, above] = trials;
                let (best, other) = if signs.total() >= 0.0 { (side, above) } else { (above, side) };
                doubt::conclude(best, Some((&other, &signs)), options)
            }
        };
        for (&index, mut level) in members.iter().zip(levels) {
            level.reason = level.reason.or(declared[index].as_ref().map(|(_, reason)| reason.clone()));
            settled.insert(index, level);
        }
    }
    Ok(settled.into_values().collect())
}

/// A mark on a whole tileset that some tile's verdict rests on.
fn tileset_mark(surveys: &[Survey]) -> Option<String> {
    let kinds = surveys.iter().flatten().filter_map(|layer| match &layer.items {
        Items::Tiles(_, kinds) => Some(kinds.values()),
        Items::Objects(_) => None,
    });
    kinds.flatten().find_map(|kind| {
        let clue = clue::of_tileset(&kind.tile).filter(|clue| clue.reason == kind.verdict.reason)?;
        Some(format!("{} of tileset {}", clue.reason, quote(&kind.tile.tileset.labels.name)))
    })
}

impl<'a> Trial<'a> {
    fn new(maps: &[&'a Map], mut surveys: Vec<Survey<'a>>, sample: &Sample, world: World) -> Self {
        maps.iter().zip(&mut surveys).for_each(|(map, layers)| terrain::refine(map, layers, world));
        let board = Board::new(maps, &surveys, sample, world);
        let weights = evidence::weigh(&board, sample, world);
        let outcome = search::best(&board, &weights, sample, world);
        Self { world, surveys, board, weights, outcome, set_aside: None }
    }

    /// The surveys, with each claim's meaning in the verdicts of its members.
    fn into_surveys(mut self) -> Vec<Survey<'a>> {
        let mut objects = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (claim, meaning) in self.board.claims.iter().zip(&self.outcome.best) {
            // The painter says why a platformer's water is empty.
            if self.world == World::Platformer && (claim.key.said, *meaning) == (Ground::Water, Ground::Open)
            {
                continue;
            }
            let decide = |verdict: &mut Verdict| {
                verdict.mark = meaning.mark();
                if *meaning == Ground::Open {
                    verdict.reason.clear();
                } else if *meaning != claim.key.said && claim.key.sense != Some(Sense::Platform) {
                    verdict.reason = "how it lies in the level".into();
                }
            };
            for &(map, layer, member) in &claim.members {
                match (&mut self.surveys[map][layer].items, member) {
                    (Items::Tiles(_, kinds), Member::Tile(placed)) => {
                        kinds.entry(placed).and_modify(|kind| decide(&mut kind.verdict));
                    }
                    (_, Member::Object(index)) => {
                        objects.entry((map, layer)).or_default().insert(index, *meaning);
                    }
                    (Items::Objects(_), Member::Tile(_)) => {}
                }
            }
        }
        for ((map, layer), meanings) in objects {
            let layer = &mut self.surveys[map][layer];
            let decided = layer.objects().enumerate().filter_map(|(index, (object, verdict))| {
                let verdict = match meanings.get(&index) {
                    None => verdict?.clone(),
                    Some(Ground::Open) => Verdict { mark: EMPTY, reason: String::new(), ..verdict?.clone() },
                    Some(meaning) => {
                        let unmarked = || Verdict::new(SOLID, Rank::Unmarked, "how it fits the level");
                        Verdict { mark: meaning.mark(), ..verdict.cloned().unwrap_or_else(unmarked) }
                    }
                };
                Some((object, verdict))
            });
            layer.items = Items::Objects(decided.collect());
        }
        self.surveys
    }
}
