//! `baddie route`: plans one trip and makes it.

mod platformer;
mod topdown;

use std::io::{self, Write};

use baddie::draw::Layer;
use baddie::{AnyBody, World};
use serde::Serialize;

use crate::console::{Answer, duration};
use crate::failure::{Failure, Result};
use crate::flags::Route;
use crate::journey::{Journey, Leg, Step};
use crate::output::Outputs;
use crate::picture::{self, Figure, Film, Mark, Pose, Subject, Trails};
use crate::trace;

/// The readable answer lists this many moves. The JSON has them all.
const MOST_LISTED: usize = 20;

#[derive(Serialize)]
struct Report {
    reachable: bool,
    arrived: bool,
    ticks: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    moves: Vec<Leg>,
}

pub fn route(flags: &Route) -> Result<Answer> {
    let (file, tick_rate) = flags.reading.read_terrain(&flags.file)?;
    let level = &file.level;
    let body = flags.reading.read_body(file.world)?;
    let mut outputs = Outputs::open(&flags.report, &flags.motion, &flags.reading.inputs(&flags.file, &file))?;
    let (journey, shapes) = match body {
        AnyBody::Platformer(body) => platformer::travel(flags, level, &body, tick_rate)?,
        AnyBody::Topdown(body) if file.world == World::Topdown => {
            topdown::travel(flags, level, &body, tick_rate)?
        }
        _ => {
            let message = format!(
                "the world `{}` has no routes, as pilots steer by scanning ahead; try them with `baddie run`, or add `--world platformer` or `--world topdown`",
                file.world
            );
            return Err(Failure::in_file(&flags.file, message));
        }
    };
    let Journey { reachable, arrived, length, reason, refusal, legs, steps } = journey;
    let report = Report {
        reachable,
        arrived,
        ticks: steps.len().saturating_sub(1) as u64,
        length,
        reason,
        moves: legs,
    };
    let headline = report.headline(flags, tick_rate);

    if let Some(file) = &mut outputs.trace {
        file.write(|out| trace::write_trip(out, level, &steps))?;
    }
    if outputs.has_pictures() {
        let marks = [Mark::Start(flags.from), Mark::Goal(flags.to)];
        let mut at_end = level.clone();
        at_end.set_clock(report.ticks, tick_rate).map_err(|error| Failure::in_file(&flags.file, error))?;
        let mut last = Subject {
            pose: Pose::of(&at_end),
            caption: headline.clone(),
            figures: steps.last().map(|step| Figure::enemy(step.body)).into_iter().collect(),
            trails: Trails::of_trip(level, &steps),
            marks: marks.into_iter().chain(refusal.map(Mark::Refused)).collect(),
            shapes,
            outlines: flags.report.show.contains(&Layer::Bodies),
            scale: flags.report.scale,
            ..Subject::new(&file.name, file.world, level)
        };
        if let Some((format, file)) = &mut outputs.picture {
            file.write(|out| picture::write_still(out, *format, &last))?;
        }
        if let Some(file) = &mut outputs.gif {
            file.write(|out| animate(out, &steps, &mut last, tick_rate))?;
        }
    }
    outputs.keep()?;
    let answer =
        if flags.report.json { Answer::json(&report)? } else { Answer::lines(report.lines(headline)) };
    Ok(answer.no_if(!report.arrived))
}

/// The flag that asks for more than four directions, if one was given.
fn directions_flag(flags: &Route) -> Option<&'static str> {
    flags.diagonal.then_some("--diagonal").or(flags.any_angle.then_some("--any-angle"))
}

impl Report {
    fn headline(&self, Route { from, to, .. }: &Route, tick_rate: u32) -> String {
        let time = duration(self.ticks, tick_rate);
        let length = self.length.map_or(String::new(), |length| format!(" and {length:.2} tiles"));
        match &self.reason {
            _ if self.arrived => format!("arrived at {to} from {from} after {time}{length}"),
            Some(reason) => format!("no route: {reason}"),
            None => format!("did not arrive at {to} from {from}, and stopped after {time}"),
        }
    }

    fn lines(&self, headline: String) -> Vec<String> {
        let mut lines = vec![headline];
        if !self.reachable && !self.moves.is_empty() {
            lines.push("The way to the nearest place:".into());
        }
        let width = self.moves.iter().map(|leg| leg.name.len()).fold(8, usize::max);
        for Leg { name, from, to, ticks } in self.moves.iter().take(MOST_LISTED) {
            let plural = if *ticks == 1 { "" } else { "s" };
            lines.push(format!(
                "  {name:<width$} {:>7} to {:<7} {ticks:>4} tick{plural}",
                from.to_string(),
                to.to_string()
            ));
        }
        if self.moves.len() > MOST_LISTED {
            lines.push(format!("  and {} more, which `--json` lists", self.moves.len() - MOST_LISTED));
        }
        lines
    }
}

fn animate(
    out: &mut impl Write,
    steps: &[Step],
    subject: &mut Subject<'_>,
    tick_rate: u32,
) -> io::Result<()> {
    let ticks = steps.len().saturating_sub(1) as u64;
    let mut film = Film::new(out, subject, ticks, tick_rate)?;
    let mut level = subject.level.clone();
    for (tick, step) in (0..).zip(steps) {
        level.set_clock(tick, tick_rate).map_err(io::Error::other)?;
        subject.pose = Pose::of(&level);
        subject.figures = vec![Figure::enemy(step.body)];
        if tick < ticks && film.is_due(tick) {
            film.add(tick, subject, Some(step.body.position()))?;
        }
    }
    film.finish(subject, steps.last().map(|step| step.body.position()))
}
