//! The picture of a fit.

use std::io::{self, Write};

use baddie::platformer::{Fit, FittedJump};
use baddie_files::LevelFile;

use crate::picture::{self, Format, Subject, Trails};

/// More jumps than these would hide each other.
const MOST_DRAWN: usize = 12;

pub(super) fn write(
    out: &mut impl Write,
    format: Format,
    scale: Option<u8>,
    file: &LevelFile,
    fit: &Fit,
) -> io::Result<()> {
    // Even steps through the ranking are a fair sample, with the worst in it.
    let mut ranked = Vec::from_iter(fit.jumps.iter().map(|jump| (gap(jump), jump)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let all = ranked.len();
    let drawn = ranked.len().min(MOST_DRAWN);
    let sample = Vec::from_iter((0..drawn).map(|index| ranked[index * all / drawn].1));

    let mut subject = Subject::new(&file.name, file.world, &file.level);
    subject.caption = format!("error {:.3} tiles; {drawn} of {all} jumps, including the worst", fit.error);
    (subject.trails, subject.scale) = (Trails::of_jumps(&sample), scale);
    picture::write_still(out, format, &subject)
}

fn gap(jump: &FittedJump) -> f32 {
    jump.logged.iter().zip(&jump.fitted).map(|(a, b)| (a.x - b.x).hypot(a.y - b.y)).fold(0.0, f32::max)
}
