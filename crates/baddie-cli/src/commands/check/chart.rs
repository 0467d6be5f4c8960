//! The picture of a check.

use std::io::{self, Write};

use baddie::check::{Finding, Kind};
use baddie::platformer::{Motor, Reason};
use baddie::{AnyBody, Cell, Observation};
use baddie_files::size_of_body;

use super::{Checked, words};
use crate::flags::Check;
use crate::picture::{self, Figure, Format, Subject, Tint};
use crate::progress;

/// More outlines and tags than these would hide the level.
const MOST_DRAWN: usize = 2000;
const MOST_TAGGED: usize = 24;

pub(super) fn write(out: &mut impl Write, format: Format, flags: &Check, level: &Checked) -> io::Result<()> {
    let file = &level.scene.level;
    let report = &level.report;
    let body = &level.body();
    let mut subject = Subject::new(&file.name, file.world, &file.level);
    (subject.caption, subject.scale) = (words::summary(report), flags.report.scale);

    subject.tints.push((Tint::Reachable, &report.reachable));
    for kind in [Kind::Unreachable, Kind::Trap, Kind::Safe] {
        let areas = report.findings.iter().filter(|finding| finding.kind == kind && !finding.is_sealed);
        subject.tints.extend(areas.map(|finding| (Tint::Of(kind), &finding.cells[..])));
    }
    let of_kind =
        |&kind: &Kind| report.findings.iter().filter(move |finding| finding.kind == kind).take(MOST_DRAWN);
    Kind::ALL.iter().rev().flat_map(of_kind).for_each(|finding| finding.draw(&mut subject.shapes));
    if let AnyBody::Platformer(body) = body
        && flags.report.show.iter().any(|&layer| picture::is_of_graph(layer))
    {
        let graph = progress::bake(file, &Motor::new(body, flags.clock.tick_rate).map_err(io::Error::other)?);
        flags.report.show.iter().for_each(|&layer| graph.draw(layer, &mut subject.shapes));
    }

    let figure = |at, body: &AnyBody| Figure::placed(body.world(), at, size_of_body(body));
    let player = level.scene.players.first().map(|player| player.at);
    let is_picked = |at: &&Cell| player != Some(**at) && !report.enemies.iter().any(|enemy| enemy.at == **at);
    let picked = report.starts.iter().filter(is_picked).map(|&at| figure(at, body).faded());
    subject.figures =
        report.enemies.iter().map(|enemy| figure(enemy.at, &enemy.body)).chain(picked).collect();
    subject
        .figures
        .extend(player.map(|at| Figure { is_player: true, ..figure(at, &level.body_of_player()) }));

    let tagged =
        |&kind: &Kind| words::numbered(report).filter(move |(_, found)| found.kind == kind).take(MOST_TAGGED);
    let tags: Vec<_> = Kind::ALL
        .iter()
        .flat_map(tagged)
        .map(|(number, found)| (found.at, format!("{number} {}", label(found))))
        .collect();
    subject.names =
        tags.iter().map(|(at, tag)| (Observation::new(at.centre(), [1.0, 1.0]), tag.as_str())).collect();
    picture::write_still(out, format, &subject)
}

fn label(finding: &Finding) -> &'static str {
    match finding.refusal.as_ref().filter(|_| finding.kind == Kind::Unreachable).map(|refusal| refusal.reason)
    {
        Some(Reason::Ceiling) => "ceiling",
        Some(Reason::Hazard) => "hazard",
        Some(Reason::Margin) => "margin",
        Some(reason) => reason.name(),
        None => finding.kind.name(),
    }
}
