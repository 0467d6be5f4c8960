//! Finds the tile hints that a designer placed.
//!
//! A hint belongs to the tile under the feet. People also put markers where the body is, so one in an
//! open cell just above the ground is moved down.

use std::collections::BTreeMap;

use baddie::{Cell, Flag, Hint, Level};

use super::clue::truth;
use super::outline::cells_in;
use super::survey::{Items, Surveyed};
use super::verdict::Verdict;
use super::words::{fold, is_among, telling};
use crate::LevelFile;
use crate::limits::Budget;
use crate::map::{Labels, Point};
use crate::message::count;

/// On a layer with this property, hints stay in the cells where they are drawn.
pub(crate) const EXACT_HINTS: &str = "baddie_exact_hints";

/// Words that a hint's name can have around it.
const PADDING: [&str; 4] = ["hint", "ai", "marker", "mark"];
/// Properties whose value lists hints.
const LISTS: [&str; 6] = ["hint", "hints", "ai", "aihint", "type", "kind"];
/// What keeping one hint costs, in steps.
const KEEPING: usize = 32;

/// The hints that something is called.
pub(super) fn named(labels: &Labels) -> Vec<Hint> {
    labels.names().flat_map(in_list).collect()
}

fn all(labels: &Labels) -> Vec<Hint> {
    let mut hints = named(labels);
    for (key, value) in &labels.properties {
        let key = key.rsplit('.').next().unwrap_or(key);
        match truth(value) {
            Some(true) => hints.extend(in_list(key)),
            None if LISTS.contains(&fold(key).as_str()) => hints.extend(in_list(value)),
            _ => {}
        }
    }
    hints.sort();
    hints.dedup();
    hints
}

/// The hints in text such as `jumpLeft` or `up_left, edge right`, if it has nothing else.
fn in_list(text: &str) -> Vec<Hint> {
    // Nearly every name fails this, and it is quicker than splitting.
    if !text.bytes().any(|letter| matches!(letter.to_ascii_lowercase(), b'f' | b'h')) {
        return Vec::new();
    }
    let words = telling(text).into_iter().filter(|word| !is_among(word, &PADDING));
    let letters: String = words.collect();
    let mut hints = Vec::new();
    let mut rest = letters.as_str();
    while !rest.is_empty() {
        let starts = |hint: &&Hint| {
            rest.get(..hint.name().len()).is_some_and(|start| start.eq_ignore_ascii_case(hint.name()))
        };
        let Some(&hint) = Hint::ALL.iter().find(starts) else { return Vec::new() };
        hints.push(hint);
        rest = &rest[hint.name().len()..];
    }
    hints
}

/// How many hints a layer's tiles place.
pub(super) fn most(layer: &Surveyed) -> usize {
    let Items::Tiles(_, kinds) = &layer.items else { return 0 };
    let of_layer = all(&layer.layer.labels).len();
    let kept = kinds.values().filter(|kind| !kind.verdict.is_dropped());
    kept.map(|kind| kind.cells * (of_layer + all(&kind.tile.info().labels).len())).sum()
}

pub(super) fn place(layers: &[Surveyed], steps: &mut Budget, file: &mut LevelFile) -> Result<(), String> {
    for layer in layers.iter().filter(|layer| !layer.is_dropped()) {
        let labels = &layer.layer.labels;
        let of_layer = all(labels);
        let is_exact = labels.properties.contains_key(EXACT_HINTS);
        let mut placer =
            Placer { level: &mut file.level, steps, is_exact, placed: 0, lowered: 0, loose: Vec::new() };
        let hints_of = |labels: &Labels| [all(labels), of_layer.clone()].concat();
        if let Items::Tiles(grid, kinds) = &layer.items {
            let kept = kinds.iter().filter(|(_, kind)| !kind.verdict.is_dropped());
            let mut hints: BTreeMap<_, _> =
                kept.map(|(placed, kind)| (*placed, hints_of(&kind.tile.info().labels))).collect();
            hints.retain(|_, hints| !hints.is_empty());
            for (corner, placed) in grid.tiles().take(if hints.is_empty() { 0 } else { usize::MAX }) {
                let square = [corner, corner.map(|at| at + grid.scale)];
                hints.get(&placed).map_or(Ok(()), |hints| placer.mark(square, hints))?;
            }
        }
        for (object, _) in layer.objects().filter(|(_, verdict)| !verdict.is_some_and(Verdict::is_dropped)) {
            let of_tile = object.tile.iter().flat_map(|(tile, _)| all(&tile.info().labels));
            let hints: Vec<_> = of_tile.chain(hints_of(&object.labels)).collect();
            if !hints.is_empty() {
                placer.mark(object.bounds(), &hints)?;
            }
        }

        let Placer { placed, lowered, loose, .. } = placer;
        if placed > 0 {
            let moved =
                if lowered > 0 { format!(", {lowered} moved down onto the ground") } else { String::new() };
            file.guesses.push(format!("layer {}: {}{moved}", layer.name(), count(placed, "hint")));
        }
        if let Some(first) = loose.first() {
            file.warnings.push(format!(
                "layer {} has hints with no ground under them in {}, such as {first}; move them onto tiles that enemies stand on",
                layer.name(),
                count(loose.len(), "cell")
            ));
        }
    }
    Ok(())
}

struct Placer<'a> {
    level: &'a mut Level,
    steps: &'a mut Budget,
    is_exact: bool,
    placed: usize,
    lowered: usize,
    loose: Vec<Cell>,
}

impl Placer<'_> {
    /// In each column of a box, marks the highest ground in it or just under it.
    fn mark(&mut self, [low, high]: [Point; 2], hints: &[Hint]) -> Result<(), String> {
        let columns = cells_in(low[0], high[0], self.level.width());
        let rows = cells_in(low[1], high[1], self.level.height());
        self.steps.spend(columns.len() * (rows.len() + KEEPING * hints.len()))?;
        for column in columns.filter(|_| !rows.is_empty()) {
            let is_ground = |row: &i32| {
                [Flag::BlocksEnemies, Flag::OneWay].iter().any(|flag| self.level.has([column, *row], *flag))
            };
            let ground = (rows.start..rows.end + i32::from(!self.is_exact)).find(is_ground);
            let cell = Cell::new(column, ground.unwrap_or(rows.end - 1));
            self.loose.extend((ground.is_none() && !self.is_exact).then_some(cell));
            for &hint in hints {
                if !self.level.hints().has(cell, hint) && self.level.set_hint(cell, hint, true).is_ok() {
                    self.placed += 1;
                    self.lowered += usize::from(cell.row == rows.end);
                }
            }
        }
        Ok(())
    }
}
