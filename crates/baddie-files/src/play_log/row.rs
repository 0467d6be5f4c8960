//! Turns the cells of one row into a step.

use baddie::Intent;
use baddie::platformer::PlayStep;
use csv::StringRecord;

use super::Fault;
use super::header::{COLUMNS, Header, REQUIRED};
use crate::message::quote;

/// A stick can read a hair past its end.
const FULL_TILT: f64 = 1.01;

impl Header {
    pub fn step(&mut self, cells: &StringRecord) -> Result<PlayStep, Fault> {
        self.check_length(cells)?;
        let mut values = [None; COLUMNS.len()];
        let mut mark = self.mark;
        for ((value, column), place) in values.iter_mut().zip(COLUMNS).zip(self.places) {
            let Some(cell) = place else { continue };
            // The reader leaves the quotes on a cell that has a space before them.
            let text = cells[cell].trim().trim_matches('"');
            let read = (!text.is_empty()).then(|| read(column, text, &mut mark)).transpose();
            *value = read.map_err(|fix| Fault {
                cell,
                message: format!("`{column}` cannot be {}; {fix}", quote(text)),
                is_partial: false,
            })?;
        }
        self.mark = mark;
        let [time, x, y, move_x, jump, move_y, drop, dash, _] = values.map(Option::unwrap_or_default);
        let intent = Intent::new(move_x as f32, move_y as f32).with_jump(jump == 1.0);
        let mut step =
            PlayStep::new(time, [x as f32, y as f32], intent.with_drop(drop == 1.0).with_dash(dash == 1.0));
        let [.., grounded] = values;
        step.grounded = grounded.map(|grounded| grounded == 1.0);
        Ok(step)
    }

    fn check_length(&self, cells: &StringRecord) -> Result<(), Fault> {
        let width = self.names.len();
        if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            let message = format!(
                "this row has {} cells, and the header has {width}; name every column, and write decimals with a point",
                cells.len()
            );
            return Err(Fault { cell: width, message, is_partial: false });
        }
        let places = self.places.iter().enumerate().filter_map(|(column, place)| Some(((*place)?, column)));
        let lacking = places.filter(|&(cell, column)| {
            cells.get(cell).is_none_or(|text| column < REQUIRED && text.trim().is_empty())
        });
        lacking.min().map_or(Ok(()), |(cell, column)| {
            let message = format!("this row has no `{}`; complete or remove the row", COLUMNS[column]);
            Err(Fault { cell, message, is_partial: true })
        })
    }
}

/// The error is the fix.
fn read(column: &str, text: &str, mark: &mut Option<char>) -> Result<f64, &'static str> {
    let is_among = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let value = match column {
        "time" => return number(text, mark)?.ok_or("write a number of seconds, such as 12.5"),
        "x" | "y" => return number(text, mark)?.ok_or("write a number, such as 1024.5, with no unit"),
        _ if is_among(["true", "yes"]) => Some(1.0),
        _ if is_among(["false", "no"]) => Some(0.0),
        _ => number(text, mark)?,
    };
    if column.starts_with("move_") {
        let tilt = value.filter(|tilt| tilt.abs() <= FULL_TILT);
        tilt.map(|tilt| tilt.clamp(-1.0, 1.0)).ok_or("write how far the stick is pushed, from -1 to 1")
    } else {
        value.filter(|value| [0.0, 1.0].contains(value)).ok_or("write 1 or 0, or `true` or `false`")
    }
}

/// A log keeps to one decimal mark, so that `1,024` among `0.5` is never taken for a little over 1.
fn number(text: &str, mark: &mut Option<char>) -> Result<Option<f64>, &'static str> {
    let mut marks = text.chars().filter(|letter| ['.', ','].contains(letter));
    let is_numeral = text.chars().all(|letter| letter.is_ascii_digit() || ".,+-−eE".contains(letter));
    if !is_numeral {
        return Ok(None);
    }
    if marks.next().is_some_and(|own| own != *mark.get_or_insert(own)) || marks.next().is_some() {
        return Err("use one decimal mark throughout the log, and no mark between thousands");
    }
    let number = text.replace(',', ".").replace('−', "-").parse::<f64>();
    Ok(number.ok().filter(|&number| (number as f32).is_finite()))
}
