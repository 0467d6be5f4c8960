//! `baddie bake`: saves a navigation graph, or says whether a saved one is still right.

use std::fs;
use std::io::{ErrorKind, Write};

use baddie::AnyBody;
use baddie::platformer::{Graph, Motor};
use baddie_files::LevelFile;
use serde_json::json;

use crate::console::{self, Answer, count};
use crate::failure::{Failure, Result};
use crate::flags::{Bake, Motion, Report};
use crate::output::Outputs;
use crate::progress;

pub fn bake(flags: &Bake) -> Result<Answer> {
    let file = flags.reading.read_level(&flags.file)?;
    let AnyBody::Platformer(body) = flags.reading.read_body(file.world)? else {
        let message = format!(
            "only a platformer has a graph to bake, and the level's world is `{}`; if that is wrong, add `--world platformer`",
            file.world
        );
        return Err(Failure::in_file(&flags.file, message));
    };
    let motor =
        Motor::new(&body, flags.clock.tick_rate).map_err(|error| Failure::in_file(&flags.file, error))?;
    if flags.verify {
        return verify(flags, &file, &motor);
    }
    let inputs = flags.reading.inputs(&flags.file, &file);
    let mut outputs =
        Outputs::open_with(&Report::default(), &Motion::default(), Some(&flags.output), &inputs)?;
    let graph = progress::bake(&file, &motor);
    let bytes = graph.to_bytes();
    let links = graph.link_count();
    outputs.saved.iter_mut().try_for_each(|output| output.write(|out| out.write_all(&bytes)))?;
    outputs.keep()?;
    file.moving_platform_note().into_iter().for_each(console::note);
    if flags.json {
        return Answer::json(&json!({ "level": file.name, "links": links, "bytes": bytes.len() }));
    }
    let name = &file.name;
    let path = flags.output.display();
    Ok(Answer::lines([format!(
        "{name}: saved {} as {path} ({})",
        count(links, "link"),
        count(bytes.len(), "byte")
    )]))
}

fn verify(flags: &Bake, file: &LevelFile, motor: &Motor) -> Result<Answer> {
    let path = &flags.output;
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Failure::in_file(path, "this is a folder, a pipe or a device; name the saved graph"));
    }
    let fault = match fs::read(path) {
        Ok(bytes) => Graph::from_bytes(&bytes, &file.level, motor).err().map(|error| error.to_string()),
        Err(error) if error.kind() == ErrorKind::NotFound => Some("there is no such file; bake it".into()),
        Err(error) => {
            return Err(Failure::in_file(path, format!("cannot be read: {error}; check its permissions")));
        }
    };
    let answer = if flags.json {
        Answer::json(&json!({ "level": file.name, "current": fault.is_none(), "reason": fault }))?
    } else {
        Answer::lines([format!("{}: {}", path.display(), fault.as_deref().unwrap_or("up to date"))])
    };
    Ok(answer.no_if(fault.is_some()))
}
