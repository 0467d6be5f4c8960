//! `baddie fit`: writes the body that moves as the player in some logs did.

mod chart;
mod refusal;
mod words;

use std::io::Write;

use baddie::platformer::{Fit, Fitter};
use baddie::{Error, Level, Units, World};
use baddie_files::{PlayLog, fitted_body_file, read_level, read_play_logs};

use crate::console::{self, Answer};
use crate::failure::{Failure, Result};
use crate::flags::{self, Motion};
use crate::output::Outputs;
use crate::setup::mention_doubts;

/// A level, and how the game measures it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    flags: &'a flags::Fit,
    level: &'a Level,
    tile: [f32; 2],
    origin: [f32; 2],
}

pub fn fit(flags: &flags::Fit) -> Result<Answer> {
    refuse_idle_flags(flags)?;
    let mut options = flags.reading.options()?;
    options.world = Some(World::Platformer);
    let file = read_level(&flags.file, flags.reading.level.as_deref(), &options).inspect(mention_doubts)?;
    let inputs = [flags.reading.inputs(&flags.file, &file), flags.logs.clone()].concat();
    let mut outputs = Outputs::open_with(&flags.report, &Motion::default(), Some(&flags.output), &inputs)?;
    let logs = read_play_logs(&flags.logs)?;
    logs.iter().flat_map(|log| &log.warnings).for_each(console::warning);

    let own_tile = file.tile_size.map(|size| size.map(|pixels| pixels as f32));
    let tile = flags.tile_size.or(own_tile).unwrap_or([1.0; 2]);
    // An infinite map is cut to its tiles, and the game still counts from the editor's corner.
    let own_origin = [file.origin.column as f32 * tile[0], file.origin.row as f32 * tile[1]];
    let origin = flags.origin.unwrap_or(if flags.y_up { [0.0; 2] } else { own_origin });
    let setting = Setting { flags, level: &file.level, tile, origin };
    let fit = setting.fit(&logs).map_err(|error| refusal::explain(setting, &logs, error))?;

    let text = fitted_body_file(&fit);
    outputs.saved.iter_mut().try_for_each(|output| output.write(|out| out.write_all(text.as_bytes())))?;
    if let Some((format, output)) = &mut outputs.picture {
        output.write(|out| chart::write(out, *format, flags.report.scale, &file, &fit))?;
    }
    outputs.keep()?;
    if flags.report.json {
        return Answer::json(&words::Summary::new(&file.name, &fit));
    }
    Ok(Answer::lines(words::lines(&file.name, &flags.output, &fit)))
}

/// They come with the flags that every command shares.
fn refuse_idle_flags(flags: &flags::Fit) -> Result<()> {
    if flags.reading.body.is_some() {
        Err(Failure::new("--body", "a fit reads no body; name the one to write with `-o FILE`"))
    } else if flags.reading.world.is_some_and(|world| world != World::Platformer) {
        Err(Failure::new("--world", "only a platformer body can be fitted; leave it out"))
    } else if !flags.report.show.is_empty() {
        Err(Failure::new("--show", "the picture of a fit has only its jumps; leave it out"))
    } else {
        Ok(())
    }
}

impl Setting<'_> {
    fn fit(self, logs: &[PlayLog]) -> std::result::Result<Fit, Error> {
        let [width, height] = self.tile;
        let units =
            if self.flags.y_up { Units::y_up(width, self.level.height()) } else { Units::y_down(width) };
        let units = units?.with_tile_height(height)?.with_origin(self.origin);
        let mut fitter = Fitter::new(self.flags.size, units)?;
        logs.iter().flat_map(|log| &log.steps).for_each(|&step| fitter.push(step));
        fitter.fit(self.level)
    }
}
