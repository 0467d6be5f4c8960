//! Puts a reading into words, and into the lines of a legend.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use baddie::Mark;

use super::Trial;
use super::claim::{Board, Claim, Medium};
use super::sample::Ground;
use super::search::Reading;
use crate::legend::name_of;
use crate::message::{count, quote};
use crate::recognise::verdict::{Rank, SOLID};
use crate::{Candidate, Entry, Legend, ReadOptions, World};

/// The most things that a sentence names.
const MOST_NAMED: usize = 12;
/// The most entries that a candidate gives for one claim.
const MOST_ENTRIES: usize = 256;

pub(super) fn adjective(world: World) -> &'static str {
    if world == World::Topdown { "top-down" } else { "a platformer" }
}

pub(super) fn join(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<_> = names.into_iter().collect();
    names.dedup();
    let more = names.len().saturating_sub(MOST_NAMED);
    names.truncate(MOST_NAMED);
    names.extend((more > 0).then(|| format!("{more} more")));
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Whether naming its layer is the way to name it.
fn stands_for_layer(board: &Board, claim: &Claim) -> bool {
    let members = if claim.objects.is_empty() { claim.entries.values().sum() } else { claim.objects.len() };
    let is_rest = !matches!(claim.key.medium, Medium::Markers | Medium::Blanks)
        && (claim.is_inherited || claim.key.rank == Rank::Unmarked && claim.key.name.is_empty());
    !claim.in_alphabet
        && !claim.key.layer.trim().is_empty()
        && (is_rest || is_all(board, claim, members) && claim.key.medium == Medium::Art)
}

fn is_all(board: &Board, claim: &Claim, members: usize) -> bool {
    members == board.tallies[&claim.key.layer].all
}

pub(super) fn describe(board: &Board, index: usize) -> String {
    let claim = &board.claims[index];
    let layer = format!("layer {}", quote(&claim.key.layer));
    let entries: Vec<_> = claim.entries.keys().flatten().collect();
    match entries[..] {
        _ if claim.in_alphabet => "every id".into(),
        _ if stands_for_layer(board, claim) => layer,
        [only] => {
            let noun = match only.field {
                "ids" => "tile",
                "properties" => "the property",
                field => field.trim_end_matches('s'),
            };
            format!("{noun} {} of {layer}", quote(&only.text))
        }
        _ => format!("part of {layer}"),
    }
}

/// The entries that give a claim this meaning. A whole layer is never called empty for the sake of a part.
fn entries(board: &Board, claim: &Claim, meaning: Ground) -> Vec<Entry> {
    let members = if claim.objects.is_empty() { claim.entries.values().sum() } else { claim.objects.len() };
    let is_nameless = claim.entries.contains_key(&None);
    if stands_for_layer(board, claim) && (meaning == Ground::Solid || is_all(board, claim, members))
        || is_nameless
    {
        return Vec::from_iter(Entry::new("layers", &claim.key.layer));
    }
    in_ranges(claim.entries.keys().flatten())
}

/// With ids that follow each other run together.
fn in_ranges<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Entry> {
    let mut ids = BTreeMap::<_, Vec<u32>>::new();
    let mut all = Vec::new();
    for entry in entries {
        let (tileset, id) = entry.text.split_at(entry.text.rfind(':').map_or(0, |colon| colon + 1));
        match id.parse().ok().filter(|_| entry.field == "ids") {
            Some(id) => ids.entry(tileset).or_default().push(id),
            None => all.push(entry.clone()),
        }
    }
    for (tileset, mut ids) in ids {
        ids.sort_unstable();
        all.extend(ids.chunk_by(|one, next| one + 1 == *next).map(|run| Entry {
            field: "ids",
            text: match run {
                [first, .., last] => format!("{tileset}{first}-{last}"),
                _ => format!("{tileset}{}", run[0]),
            },
        }));
    }
    all.truncate(MOST_ENTRIES);
    all
}

/// The candidate for a reading. Its summary is about the claims that are `contested`, if there are any.
pub(super) fn candidate(
    trial: &Trial,
    reading: &Reading,
    contested: &[usize],
    options: &ReadOptions,
) -> Candidate {
    let board = &trial.board;
    let has_terrain =
        reading.iter().any(|own| own.is_terrain()) || board.certain.iter().any(|cells| *cells > 0.0);
    let mut said = Vec::new();
    let mut phrases = BTreeMap::<_, Vec<_>>::new();
    for (index, (claim, &meaning)) in board.claims.iter().zip(reading).enumerate() {
        let is_contested = !has_terrain || contested.binary_search(&index).is_ok();
        if is_contested || contested.is_empty() && meaning != Ground::Open {
            phrases.entry(Reverse(meaning)).or_default().push(describe(board, index));
        }
        // Naming one solid layer makes art of the rest, so all are named but those with marks of their own.
        let has_own_mark = claim.key.rank == Rank::Marked
            && meaning == claim.key.said
            && claim.objects.is_empty()
            && claim.key.medium == Medium::Art;
        if is_contested || meaning != Ground::Open && !has_own_mark {
            said.extend(entries(board, claim, meaning).into_iter().map(|entry| (entry, meaning)));
        }
    }
    // Where claims share an entry, terrain wins.
    said.sort_by_key(|(_, meaning)| *meaning);
    let phrase = |(Reverse(meaning), names): (Reverse<Ground>, Vec<String>)| {
        let verb = if names.iter().any(|name| *name != names[0]) { "are" } else { "is" };
        format!("{} {verb} {}", join(names), name_of(meaning.mark()).replace('_', "-"))
    };
    let summary = match has_terrain {
        true if !phrases.is_empty() => phrases.into_iter().map(phrase).collect::<Vec<_>>().join(", and "),
        true => "what is marked is solid".into(),
        false => "nothing is solid".into(),
    };
    assemble(summary, said.into_iter().map(|(entry, meaning)| (entry, meaning.mark())), trial.world, options)
}

fn assemble(
    summary: String,
    said: impl Iterator<Item = (Entry, Mark)>,
    world: World,
    options: &ReadOptions,
) -> Candidate {
    let mut added = Legend::default();
    let mut legend = options.legend.clone().unwrap_or_default();
    for (entry, mark) in said.take(4 * MOST_ENTRIES) {
        [&mut added, &mut legend].into_iter().for_each(|own| own.set(&entry, Some(mark)));
    }
    added.set_world(Some(world).filter(|_| legend.world().is_none()));
    legend.set_world(legend.world().or(Some(world)));
    Candidate { summary, lines: added.lines(), legend }
}

/// A claim's ids, commonest first, and the readings in which the commonest are the open space.
pub(super) fn by_id(trial: &Trial, index: usize, options: &ReadOptions) -> Option<(String, Vec<Candidate>)> {
    let claim = &trial.board.claims[index];
    let mut ids: Vec<_> =
        claim.entries.iter().filter_map(|(entry, cells)| Some((entry.as_ref()?, *cells))).collect();
    // Of two that are as common, the one in the middle of the level is likelier to be its open space.
    ids.sort_by_key(|(entry, cells)| (Reverse(*cells), claim.middle.as_ref() != Some(*entry)));
    let listed =
        join(ids.iter().map(|(entry, cells)| format!("{} ({})", quote(&entry.text), count(*cells, "cell"))));
    let all_but = |open: usize| {
        let summary = format!(
            "every tile but {} is solid",
            join(ids[..open].iter().map(|(entry, _)| quote(&entry.text)))
        );
        let solid =
            in_ranges(ids[open..].iter().map(|(entry, _)| *entry)).into_iter().map(|entry| (entry, SOLID));
        let empty = ids[..open].iter().map(|(entry, _)| ((*entry).clone(), Ground::Open.mark()));
        assemble(summary, solid.chain(empty), trial.world, options)
    };
    (ids.len() > 1).then(|| {
        (
            format!("layer {} has {listed}", quote(&claim.key.layer)),
            (1..ids.len().min(3)).map(all_but).collect(),
        )
    })
}
