//! Grids of numbers, characters or words, as games and spreadsheets export them.
//!
//! The grid becomes a map with one layer. A number is a tile id, and anything else is a named value.

mod dialect;

use std::collections::BTreeMap;
use std::rc::Rc;

use baddie::{Level, Mark, Tile};

use crate::Legend;
use crate::error::Result;
use crate::limits::check_size;
use crate::map::{
    Builder, Content, Grid, ID_BITS, Labels, Layer, Map, Nature, Palette, Patch, TileInfo, Tileset,
};
use crate::message::quote;
use crate::source::Source;
use dialect::Dialect;

/// Names take the ids from here up.
const FIRST_NAME: u32 = 1 << 27;
const MOST_NAMES: usize = 4096;
/// The lines that are looked at to tell how the file is laid out.
const SAMPLE: usize = 16;
const LONGEST_LINE: usize = 64 * Level::MAX_SIDE;

/// Whether a file with some other extension holds separated numbers.
pub(crate) fn is_grid(text: &str, legend: Option<&Legend>) -> bool {
    let dialect = Dialect::of(text);
    let is_numbers = |line: &str| {
        let fields = dialect.fields(&line[..line.floor_char_boundary(LONGEST_LINE)]);
        let mut fields = fields.iter().filter(|field| !field.is_empty()).take(64);
        fields.clone().nth(1).is_some() && fields.all(|field| number(field).is_some())
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).skip(1).peekable();
    // A space is a tile in every alphabet.
    let is_tile =
        legend.is_some_and(|legend| legend.has_alphabet() && legend.mark(dialect.separator.into()).is_some());
    !is_tile && lines.peek().is_some() && lines.all(is_numbers)
}

pub(crate) fn read(source: &Source, legend: Option<&Legend>) -> Result<Map> {
    let mut map = Map { name: source.stem(), cell_pixels: [1.0; 2], uses_alphabet: true, ..Map::default() };
    let dialect = Dialect::of(&source.text);
    let rows = rows(source, dialect, &mut map.warnings)?;
    let mut lengths = Vec::new();
    let mut has_blanks = false;
    for fields in rows.iter().map(|(_, row)| dialect.fields(row)) {
        // A separator at the end of every line is not a column.
        let length = fields.iter().enumerate().filter(|(_, field)| !field.is_empty()).last();
        let length = length.map_or(0, |(index, _)| index + 1);
        has_blanks |= fields.iter().take(length).any(str::is_empty);
        lengths.push(length);
    }
    // Unless blank cells are how the grid draws open space, a row of them is a blank line.
    let rows: Vec<_> = rows.iter().zip(lengths).filter(|(_, length)| has_blanks || *length > 0).collect();
    [map.width, map.height] = [rows.iter().map(|(_, length)| *length).max().unwrap_or(0), rows.len()];
    check_size(map.width, map.height).map_err(|cause| source.error(cause))?;
    if let Some(((line, _), length)) = rows.iter().find(|(_, length)| !has_blanks && *length < map.width) {
        map.warnings.push(format!(
            "line {line} has {length} of the grid's {} columns, so the rest are empty; complete it if that is wrong",
            map.width
        ));
    }

    let mut cells = Cells { legend, names: BTreeMap::new(), has_negatives: false };
    let mut tiles = Builder::new(map.width * map.height);
    for ((line, text), _) in &rows {
        let fields = dialect.fields(text);
        let padded = fields.iter().chain(std::iter::repeat(""));
        for (column, field) in (1..=map.width).zip(padded) {
            let pushed = cells.placed(field).and_then(|placed| tiles.push(placed));
            pushed.map_err(|cause| source.error(cause).at(*line, column))?;
        }
    }
    let palette = Rc::new(Palette([(1, Rc::new(cells.tileset()))].into()));
    let patches = vec![Patch { origin: [0.0; 2], width: map.width, tiles: tiles.cells }];
    map.layers.push(Layer {
        labels: Labels::named("grid"),
        groups: Vec::new(),
        nature: Nature::Drawn,
        hidden: false,
        content: Content::Grid(Grid { patches, palette, scale: 1.0, pivot: [0.0; 2], holds_values: true }),
    });
    Ok(map)
}

/// The lines of the grid, with their numbers.
fn rows<'a>(
    source: &'a Source,
    dialect: Dialect,
    warnings: &mut Vec<String>,
) -> Result<Vec<(usize, &'a str)>> {
    if source.text.lines().any(|line| line.len() > LONGEST_LINE) {
        return Err(
            source.error(format!("a line is far too long for {} cells; split the level", Level::MAX_SIDE))
        );
    }
    let mut rows = dialect.rows(source, 2 * Level::MAX_SIDE)?;
    // A spreadsheet's note of its separator, and the fence around pasted text, are not rows.
    rows.retain(|(_, row)| !row.trim_matches('"').starts_with("sep=") && !row.starts_with("```"));
    // Too much for a level is refused before every cell is looked at.
    let width = rows.get(rows.len() / 2).map_or(0, |(_, row)| dialect.fields(row).iter().count());
    if width.saturating_sub(1) * rows.len().saturating_sub(SAMPLE) > Level::MAX_CELLS {
        check_size(width, rows.len()).map_err(|cause| source.error(cause))?;
    }

    let has_words = |line: &str| {
        dialect.fields(line).iter().any(|field| {
            field.chars().nth(1).is_some() && field.contains(char::is_alphabetic) && number(field).is_none()
        })
    };
    let filled = |line: &str| dialect.fields(line).iter().filter(|field| !field.is_empty()).count();
    let last = rows.iter().rev().find(|(_, line)| filled(line) > 1).map_or("", |(_, line)| line);
    let has_numbers = |line: &str| dialect.fields(line).iter().any(|field| number(field).is_some());
    let is_title = |line: &str| {
        let is_phrase = dialect.fields(line).iter().any(|field| field.contains([' ', ':']));
        has_words(line)
            && (!has_words(last) && (filled(line) < 3 || !has_numbers(line))
                || filled(line) == 1 && is_phrase)
    };
    let above = rows.iter().take(SAMPLE).take_while(|(_, line)| is_title(line) || filled(line) == 0);
    let titles =
        above.enumerate().filter(|(_, (_, line))| filled(line) > 0).last().map_or(0, |(index, _)| index + 1);
    if titles < rows.len() {
        for (number, line) in rows.drain(..titles).filter(|(_, line)| filled(line) > 0) {
            warnings.push(format!("line {number}, {}, is skipped as a title", quote(line)));
        }
    }
    if let Some((line, text)) = rows.first().filter(|(_, text)| filled(text) > 3) {
        let numbers: Vec<_> = dialect.fields(text).iter().filter_map(number).collect();
        if matches!(numbers[..], [0 | 1, _, _, _, ..])
            && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
        {
            warnings.push(format!(
                "line {line} looks like column numbers, but is read as tiles; remove it if it is a header"
            ));
        }
    }
    Ok(rows)
}

/// A whole number, which a spreadsheet may have written as `3.0` or with a long minus.
fn number(field: &str) -> Option<i64> {
    field.parse::<i32>().map(i64::from).ok().or_else(|| {
        let is_numeric = field.starts_with(|first: char| first.is_ascii_digit() || "-+−".contains(first));
        // `1,000` and `1.000` may be thousands.
        let decimals = field.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
        let text = (is_numeric && decimals != 3).then(|| field.replace('−', "-").replace(',', "."))?;
        text.parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            .map(|number| number as i64)
    })
}

/// Meant as a number, whether or not it can be read as one.
fn is_numeral(field: &str) -> bool {
    field.contains(|letter: char| letter.is_ascii_digit()) && !field.contains(char::is_alphabetic)
}

struct Cells<'a> {
    legend: Option<&'a Legend>,
    names: BTreeMap<String, u32>,
    has_negatives: bool,
}

impl Cells<'_> {
    /// The number that a layer holds for a field: its id plus one, with any flips.
    fn placed(&mut self, field: &str) -> Result<u32, String> {
        let not_an_id =
            || format!("{} is not a tile id; use a whole number from -1 to 134,217,726", quote(field));
        match number(field) {
            _ if field.is_empty() => Ok(0),
            Some(-0xffff..0) => {
                self.has_negatives = true;
                Ok(0)
            }
            // Tiled's export keeps a tile's flips in its top bits.
            Some(number)
                if (-(1 << 31)..1 << 32).contains(&number) && number as u32 & ID_BITS < FIRST_NAME - 1 =>
            {
                Ok(number as u32 + 1)
            }
            Some(_) => Err(not_an_id()),
            None if is_numeral(field) => Err(not_an_id()),
            None if self.names.len() == MOST_NAMES => {
                Err(format!("the grid has more than {MOST_NAMES} different words; check that it is a level"))
            }
            None => {
                let next = FIRST_NAME + self.names.len() as u32;
                Ok(*self.names.entry(field.to_owned()).or_insert(next) + 1)
            }
        }
    }

    fn tileset(&self) -> Tileset {
        let alphabet = self.legend.filter(|legend| legend.has_alphabet());
        let mark = |character| alphabet.map_or(Mark::from_char(character), |legend| legend.mark(character));
        let mut tiles = BTreeMap::new();
        if !self.has_negatives {
            // With no -1 for open space, it is 0.
            tiles.insert(0, TileInfo { mark: Some(Mark::Tile(Tile::Empty)), ..TileInfo::default() });
        }
        for (id, digit) in (0..).zip('0'..='9').filter(|(_, digit)| mark(*digit).is_some()) {
            tiles.insert(id, TileInfo { mark: mark(digit), ..TileInfo::default() });
        }
        for (name, &id) in &self.names {
            let mark = name.parse().ok().and_then(mark);
            tiles.insert(id, TileInfo { labels: Labels::named(name), mark, ..TileInfo::default() });
        }
        Tileset { tiles, ..Tileset::default() }
    }
}
