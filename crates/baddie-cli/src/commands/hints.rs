//! `baddie hints`: derives the six tile hints for a body.

use std::io::Write;

use baddie::draw::Layer;
use baddie::platformer::Motor;
use baddie::{AnyBody, Cell, Hint, SimConfig};
use baddie_files::tiled_map_with_hints;
use serde::Serialize;

use crate::console::{self, Answer, count};
use crate::failure::{Failure, Result};
use crate::flags::{Hints, Motion};
use crate::output::Outputs;
use crate::picture::{self, Subject};
use crate::progress;

#[derive(Serialize)]
struct Report<'a> {
    level: &'a str,
    hints: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    at: Cell,
    hint: &'static str,
}

pub fn hints(flags: &Hints) -> Result<Answer> {
    let file = flags.reading.read_level(&flags.file)?;
    let AnyBody::Platformer(body) = flags.reading.read_body(file.world)? else {
        let message = format!(
            "hints are for platformers, and the level's world is `{}`; if that is wrong, add `--world platformer`",
            file.world
        );
        return Err(Failure::in_file(&flags.file, message));
    };
    if !flags.report.show.iter().all(|&layer| picture::is_of_graph(layer) || layer == Layer::Hints) {
        return Err(Failure::new(
            "--show",
            "nobody is chasing anything here; use surfaces, links or refused",
        ));
    }
    let inputs = flags.reading.inputs(&flags.file, &file);
    let copy = flags.output.as_deref();
    let mut outputs = Outputs::open_with(&flags.report, &Motion::default(), copy, &inputs)?;
    let motor = Motor::new(&body, SimConfig::default().tick_rate)
        .map_err(|error| Failure::in_file(&flags.file, error))?;
    let graph = progress::bake(&file, &motor);
    let hints = graph.derive_hints();
    file.moving_platform_note().into_iter().for_each(console::note);
    if !file.level.hints().is_empty() {
        console::note("the level has hints of its own, which play no part here; `baddie inspect` lists them");
    }

    let headline = count(hints.iter().count(), "hint");
    if let Some((path, output)) = copy.zip(outputs.saved.as_mut()) {
        let bytes = tiled_map_with_hints(&flags.file, hints.iter(), path)?;
        output.write(|out| out.write_all(&bytes))?;
    }
    if let Some((format, output)) = &mut outputs.picture {
        let mut subject = Subject::new(&file.name, file.world, &file.level);
        (subject.caption, subject.scale) = (headline.clone(), flags.report.scale);
        hints.draw(&mut subject.shapes);
        flags.report.show.iter().for_each(|&layer| graph.draw(layer, &mut subject.shapes));
        output.write(|out| picture::write_still(out, *format, &subject))?;
    }
    outputs.keep()?;

    if flags.report.json {
        let hints = hints.iter().map(|(at, hint)| Entry { at, hint: hint.name() }).collect();
        return Answer::json(&Report { level: &file.name, hints });
    }
    let lines = Hint::ALL.iter().filter_map(|&kind| {
        let cells: Vec<_> =
            hints.iter().filter(|&(_, hint)| hint == kind).map(|(at, _)| at.to_string()).collect();
        (!cells.is_empty()).then(|| format!("  {:<9} {}", kind.name(), cells.join(" ")))
    });
    let saved = copy.map(|path| format!("saved a copy of the map with them as {}", path.display()));
    Ok(Answer::lines([format!("{}: {headline}", file.name)].into_iter().chain(lines).chain(saved)))
}
