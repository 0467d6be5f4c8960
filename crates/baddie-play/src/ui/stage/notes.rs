//! The words that float over the level.

use baddie::draw::Layer;
use baddie_files::printable;
use eframe::egui::{Align2, Area, Id, Order, Pos2, Rect, RichText, Ui, vec2};

use crate::engine::Motion;
use crate::session::{Session, Tool};
use crate::ui::commands::Command;
use crate::ui::controls;
use crate::ui::style::{self, ALARM, AMBER, INK, SOFT_INK};

/// How near to a refused link the pointer must be, in points.
const REACH: f32 = 5.0;

pub fn show(session: &Session, ui: &Ui, rect: Rect, chosen: &mut Vec<Command>) {
    let inner = rect.shrink(10.0);
    let frame = session.frame.as_ref();
    let ending = frame.filter(|frame| frame.motion == Motion::Paused).and_then(|frame| frame.ending.as_ref());
    let findings = session.findings.answer.iter().flatten().map(|findings| &findings.atlas);
    let is_crowded =
        session.survey.answer.iter().chain(findings).any(|atlas| atlas.is_crowded(session.camera.area()));
    let hides_layers = is_crowded || frame.is_some_and(|frame| frame.hides_field);
    let status = session.busy().or(hides_layers.then_some("Zoom in to see every layer"));
    if let Some(status) = status.or(controls::status(session).filter(|_| ending.is_none())) {
        float(ui, "status", (Align2::LEFT_TOP, inner.left_top()), rect, false, |ui| {
            _ = ui.colored_label(SOFT_INK, status)
        });
    }
    if let Some(toast) = &session.toast {
        let (ink, words) = toast.note.as_ref().map_or_else(|failure| (ALARM, failure), |news| (INK, news));
        let place = (Align2::LEFT_BOTTOM, inner.left_bottom());
        float(ui, "toast", place, rect, false, |ui| _ = ui.colored_label(ink, printable(words)));
    }
    if let Some(failure) = &session.failure {
        let place = (Align2::CENTER_CENTER, rect.center());
        float(ui, "failure", place, rect, false, |ui| _ = ui.colored_label(ALARM, printable(failure)));
    }
    if let Some(ending) = ending.filter(|_| !ui.input(|input| input.pointer.is_decidedly_dragging())) {
        // It keeps clear of what happened.
        let lead =
            frame.and_then(|frame| frame.player.as_ref().map(|player| player.figure.body).or(frame.lead));
        let is_high = lead.is_some_and(|body| session.camera.point(body.position()).y < rect.center().y);
        let align = if is_high { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
        float(ui, "ending", (align, align.pos_in_rect(&inner)), rect, true, |ui| {
            ui.label(RichText::new(printable(ending)).heading().color(ALARM));
            ui.horizontal_wrapped(|ui| {
                for command in [Command::Restart, Command::Back, Command::PlayOn] {
                    command.button(ui, Some(session), chosen);
                }
            });
        });
    }
}

pub fn at_pointer(session: &Session, ui: &Ui, point: Pos2) {
    let camera = &session.camera;
    let mut lines = Vec::new();
    let cell = camera.cell(point);
    if session.tool == Tool::Select {
        let probe = session.probe.answer.iter();
        lines.extend(probe.map(|answer| (if answer.is_route { INK } else { AMBER }, answer.words.clone())));
        let refused = session.survey.answer.iter().flat_map(|atlas| atlas.near([cell; 2]));
        let refused = refused.filter(|line| line.layer == Layer::Refused);
        let gaps = refused.map(|line| {
            (line.distance(<[f32; 2]>::from(camera.place(point)).into()) * camera.scale, &line.label)
        });
        let nearest = gaps.filter(|&(gap, _)| gap < REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        lines.extend(nearest.map(|(_, reason)| (ALARM, format!("Refused link: {reason}"))));
        let findings = session.findings.answer.iter().flatten().flat_map(|findings| &findings.found);
        let here = findings.filter(|finding| finding.cells.contains(&cell)).take(2);
        lines.extend(here.map(|finding| (ALARM, format!("{}: {}", finding.kind, finding.reason))));
    }
    lines.extend(session.chooser.as_ref().and_then(super::parts::name).map(|name| (INK, name)));
    if lines.is_empty() {
        lines.push((SOFT_INK, cell.to_string()));
    }
    let is_low = point.y > camera.rect.bottom() - 90.0;
    let place = if is_low {
        (Align2::LEFT_BOTTOM, point + vec2(14.0, -14.0))
    } else {
        (Align2::LEFT_TOP, point + vec2(14.0, 20.0))
    };
    float(ui, "pointer", place, camera.rect, false, |ui| {
        lines.into_iter().for_each(|(ink, words)| _ = ui.colored_label(ink, words));
    });
}

fn float(
    ui: &Ui,
    id: &str,
    (pivot, at): (Align2, Pos2),
    within: Rect,
    takes_clicks: bool,
    contents: impl FnOnce(&mut Ui),
) {
    let area = Area::new(Id::unique(id)).order(Order::Middle).pivot(pivot).fixed_pos(at).constrain_to(within);
    area.interactable(takes_clicks).fade_in(false).show(ui.ctx(), |ui| {
        ui.set_max_width((within.width() - 24.0).clamp(60.0, 420.0));
        style::card().show(ui, contents);
    });
}
