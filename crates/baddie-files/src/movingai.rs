//! The `.map` files of the Moving AI pathfinding benchmarks.

use baddie::{Level, Mark, Tile};

use crate::error::Result;
use crate::message::quote;
use crate::source::Source;
use crate::{LevelFile, ReadOptions, World};

/// Whether a file starts as one of these does. No text level holds the word.
pub(crate) fn is_map(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("type"))
}

pub(crate) fn read(source: &Source, options: &ReadOptions) -> Result<LevelFile> {
    let mut lines = (1..).zip(source.text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty());
    let mut level = read_header(source, &mut lines)?;
    let width = level.width() as usize;
    let height = level.height();
    let legend = options.legend.as_ref();
    for row in 0..height {
        let (number, line) = lines.next().ok_or_else(|| {
            source.error(format!(
                "the map ends after {row} of its {height} rows; restore the rest, or correct `height`"
            ))
        })?;
        let length = line.chars().count();
        if length != width {
            let message = format!("this row has {length} cells, not {width}; correct the row or `width`");
            return Err(source.error(message).at(number, length.min(width) + 1));
        }
        for (column, character) in (0..).zip(line.chars()) {
            let chosen = legend.and_then(|legend| legend.mark(character));
            let Some(Mark::Tile(tile)) = chosen.or(terrain(character).map(Mark::Tile)) else {
                let message = format!(
                    "{character:?} is not Moving AI terrain; use one of `.G@OTSW`, or make it terrain in a legend"
                );
                return Err(source.error(message).at(number, column as usize + 1));
            };
            level.set([column, row], tile).map_err(|error| source.error(error))?;
        }
    }
    if let Some((number, _)) = lines.next() {
        let message = format!("the map has more than {height} rows; remove the rest, or correct `height`");
        return Err(source.error(message).at(number, 1));
    }
    Ok(LevelFile::bare(&source.stem(), options.world().unwrap_or(World::Topdown), level))
}

/// An empty level of the declared size.
fn read_header<'a>(source: &Source, lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<Level> {
    let mut width = None;
    let mut height = None;
    for (number, line) in lines {
        let fault = |message: String| source.error(message).at(number, 1);
        let size = |text: &str| {
            text.parse::<usize>()
                .map_err(|_| fault(format!("{} is not a size; use a whole number", quote(text))))
        };
        match line.to_ascii_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["type", other] => {
                return Err(fault(format!("the type {} is not supported; use `octile`", quote(other))));
            }
            ["width", value] => width = Some(size(value)?),
            ["height", value] => height = Some(size(value)?),
            ["map"] => {
                let missing = || fault("the header lacks `width` or `height`; add both above `map`".into());
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                return Level::new(width, height).map_err(|error| fault(error.to_string()));
            }
            _ => {
                let fix = "use the lines `type octile`, `height N`, `width N` and `map`";
                return Err(fault(format!("{} is not part of a Moving AI header; {fix}", quote(line))));
            }
        }
    }
    Err(source.error("the file ends in its header; add the line `map`, and the rows below it"))
}

/// Swamp can be walked into from land, and water cannot.
fn terrain(character: char) -> Option<Tile> {
    Some(match character {
        '.' | 'G' | 'S' => Tile::Empty,
        '@' | 'O' => Tile::Solid,
        'T' => Tile::Tree,
        'W' => Tile::Water,
        _ => return None,
    })
}
