//! What a scene adds to its level: joined edges, costs, hints and edits.

use baddie::{Cell, Hint, Level, Mark, Tile, Wrap};

use crate::error::Result;
use crate::legend::MARKS;
use crate::params::{read_cell, read_named};
use crate::toml_file::{Table, Value};
use crate::{Legend, ReadOptions};

/// A change of terrain during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// It is in effect during the step that produces this tick.
    pub tick: u64,
    /// A cell in the level.
    pub at: Cell,
    /// What the cell becomes.
    pub tile: Tile,
}

/// Applies `wrap`, `[[floor]]`, `[[cost]]` and `[[hint]]`.
pub(super) fn dress(level: &mut Level, scene: Table) -> Result<()> {
    if let Some(wrap) = scene.optional("wrap", |value| read_named(value, Wrap::ALL))? {
        level.set_wrap(wrap);
    }
    if scene.optional("ceiling", Value::boolean)? == Some(true) {
        level.add_ceiling();
    }
    for value in scene.items("floor") {
        let table = value.table(&["at", "heights"])?;
        let at = cell_in(level, table.required("at", "[4, 1]")?)?;
        let value = table.required("heights", "[0.5, 0.5]")?;
        let heights: Result<Vec<_>> = value.items().into_iter().map(Value::number).collect();
        let Ok(&[left @ 0.0..=1.0, right @ 0.0..=1.0]) = heights.as_deref() else {
            return Err(value.expected("two heights from 0 to 1, as in `[left, right]`"));
        };
        level.set(at, Tile::floor(left, right)).map_err(|error| table.error(error))?;
    }
    for value in scene.items("cost") {
        let table = value.table(&["at", "to", "cost"])?;
        let at = cell_in(level, table.required("at", "[4, 1]")?)?;
        let to = table.optional("to", |value| cell_in(level, value))?.unwrap_or(at);
        let cost = table.required("cost", "5")?.integer(1..=u8::MAX)?;
        for row in at.row.min(to.row)..=at.row.max(to.row) {
            for column in at.column.min(to.column)..=at.column.max(to.column) {
                level.set_cost([column, row], cost).map_err(|error| table.error(error))?;
            }
        }
    }
    for value in scene.items("hint") {
        let table = value.table(&["at", "hint"])?;
        let at = cell_in(level, table.required("at", "[4, 1]")?)?;
        for name in table.required("hint", "\"jumpLeft\"")?.items() {
            level.set_hint(at, read_named(name, Hint::ALL)?, true).map_err(|error| table.error(error))?;
        }
    }
    Ok(())
}

/// By tick, and in the file's order within a tick.
pub(super) fn read_edits(scene: Table, level: &Level, options: &ReadOptions) -> Result<Vec<Edit>> {
    let edits = scene.items("edit").into_iter().map(|edit| read_edit(edit, level, options));
    let mut edits = edits.collect::<Result<Vec<_>>>()?;
    edits.sort_by_key(|edit| edit.tick);
    Ok(edits)
}

fn read_edit(value: Value, level: &Level, options: &ReadOptions) -> Result<Edit> {
    let table = value.table(&["tick", "at", "tile"])?;
    let tick = table.required("tick", "20")?.integer(0..=u64::MAX)?;
    let at = cell_in(level, table.required("at", "[4, 1]")?)?;
    Ok(Edit { tick, at, tile: read_tile(table.required("tile", "\"#\"")?, options.legend.as_ref())? })
}

pub(super) fn read_tile(value: Value, legend: Option<&Legend>) -> Result<Tile> {
    let text = value.text()?;
    let mark = match text.parse() {
        Ok(character) => legend.and_then(|legend| legend.mark(character)).or(Mark::from_char(character)),
        Err(_) => MARKS.iter().find(|(name, _)| *name == text).map(|(_, mark)| *mark),
    };
    match mark {
        Some(Mark::Tile(tile)) => Ok(tile),
        _ => Err(value.expected("one terrain character such as \"#\", or a terrain name such as \"solid\"")),
    }
}

pub(super) fn cell_in(level: &Level, value: Value) -> Result<Cell> {
    let at = read_cell(value)?;
    let last = Cell::new(level.width() - 1, level.height() - 1);
    if level.contains(at) {
        Ok(at)
    } else {
        Err(value.error(format!("cell {at} is outside the level; use a cell from 0,0 to {last}")))
    }
}
