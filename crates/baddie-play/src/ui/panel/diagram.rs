//! A brain's states in a column, with the arrows down on the right and those up on the left.

use baddie::machine::Diagram;
use baddie_art::drawing::{shortened, text_width};
use baddie_files::printable;
use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{
    Align2, Color32, FontId, Painter, Rect, RichText, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo,
    pos2, vec2,
};

use crate::engine::Change;
use crate::ui::style::{ACCENT, AMBER, GRID, INK, PAPER, RIM, SKY, SOFT_INK};

const HEIGHT: f32 = 21.0;
const NARROWEST: f32 = 104.0;
const PITCH: f32 = 33.0;
const TEXT_SIZE: f32 = 12.0;

pub fn show(ui: &mut Ui, diagram: &Diagram, live: &str, last: Option<&Change>) {
    // Arrows from any state start at a row of their own, below the rest.
    let any = diagram.states.len();
    let rows = any + usize::from(diagram.arrows.iter().any(|arrow| arrow.from.is_none()));
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), PITCH * (rows as f32 - 1.0) + HEIGHT),
        Sense::hover(),
    );
    let widths = diagram.states.iter().map(|name| text_width(name, TEXT_SIZE) + 18.0);
    let width = widths.fold(NARROWEST, f32::max).min(0.6 * rect.width());
    let place = |row: usize| {
        Rect::from_min_size(
            pos2(rect.center().x - width / 2.0, rect.top() + PITCH * row as f32),
            vec2(width, HEIGHT),
        )
    };
    let row_of = |name: &str| diagram.states.iter().position(|state| state == name);
    let live = row_of(live);
    let painter = ui.painter();

    let taken = last.and_then(|change| {
        let leads = |from| {
            diagram.arrows.iter().any(|arrow| arrow.from == from && Some(arrow.to) == row_of(change.to))
        };
        Some((
            row_of(change.from).filter(|&from| leads(Some(from)) || !leads(None)).unwrap_or(any),
            row_of(change.to)?,
        ))
    });
    let mut arrows: Vec<_> =
        diagram.arrows.iter().map(|arrow| (arrow.from.unwrap_or(any), arrow.to)).collect();
    arrows.sort_by_key(|&arrow| (Some(arrow) == taken, Some(arrow.0) == live, arrow));
    arrows.dedup();
    let bulge = ((rect.width() - width) / 2.0 - 14.0) / (rows as f32 - 1.0).max(3.0);
    for (from, to) in arrows {
        let stroke = match () {
            () if Some((from, to)) == taken => Stroke::new(2.4, AMBER),
            () if Some(from) == live => Stroke::new(1.3, INK),
            () => Stroke::new(1.0, RIM),
        };
        arrow(painter, [place(from), place(to)], 14.0 + bulge * from.abs_diff(to) as f32, stroke);
    }

    for row in 0..rows {
        let name = diagram.states.get(row).map_or("any state", String::as_str);
        let rect = place(row);
        let (fill, edge, ink) = match () {
            () if Some(row) == live => (ACCENT, ACCENT, PAPER),
            () if row == any => (PAPER, GRID, SOFT_INK),
            () => (SKY, RIM, INK),
        };
        painter.rect(rect, 10, fill, (1.0, edge), StrokeKind::Inside);
        if diagram.finals.contains(&row) {
            painter.rect_stroke(rect.expand(2.5), 12, (1.0, edge), StrokeKind::Inside);
        }
        let notes = diagram.notes.iter().filter(|(state, _)| state.unwrap_or(any) == row);
        let text = shortened(name, TEXT_SIZE, width - 8.0);
        painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::monospace(TEXT_SIZE), ink);
        let response = ui.interact(rect, ui.scope_id().with(("state", row)), Sense::hover());
        let label = format!("{} state {name}", if Some(row) == live { "Live" } else { "Other" });
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &label));
        response.on_hover_ui(|ui| {
            ui.monospace(printable(name));
            for exit in diagram.arrows.iter().filter(|arrow| arrow.from.unwrap_or(any) == row) {
                ui.weak(printable(&format!("→ {} when {}", diagram.states[exit.to], exit.when)));
            }
            notes.for_each(|(_, note)| _ = ui.weak(printable(note)));
        });
    }
}

/// What is done within each state, with the live one's lit.
pub fn notes(ui: &mut Ui, diagram: &Diagram, live: &str) {
    for (state, note) in &diagram.notes {
        let state = state.map(|state| diagram.states[state].as_str());
        let ink = if state.is_none_or(|state| state == live) { INK } else { SOFT_INK };
        let words = printable(&format!("{}: {note}", state.unwrap_or("any state")));
        ui.label(RichText::new(words).small().color(ink));
    }
}

fn arrow(painter: &Painter, [from, to]: [Rect; 2], bulge: f32, stroke: Stroke) {
    let drop = to.top() - from.top();
    let side = if drop < 0.0 { -1.0 } else { 1.0 };
    let (tip, way) = if (drop.abs() - PITCH).abs() < 1.0 {
        let edge = vec2(0.0, side * HEIGHT / 2.0);
        let [start, tip] =
            [from.center() + edge, to.center() - edge].map(|point| point + vec2(side * 16.0, 0.0));
        painter.line_segment([start, tip - vec2(0.0, 3.0 * side)], stroke);
        (tip, vec2(0.0, side))
    } else {
        let start = from.center() + side * vec2(from.width() / 2.0, 4.0);
        let tip = to.center() + side * vec2(from.width() / 2.0, -4.0);
        let [end, out] = [tip + vec2(side * 5.0, 0.0), vec2(side * bulge, 0.0).to_pos2()];
        let points = [start, start + out.to_vec2(), end + out.to_vec2(), end];
        painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
        (tip, vec2(-side, 0.0))
    };
    let base = tip - way * (5.0 + stroke.width);
    let wing = way.rot90() * (2.5 + stroke.width / 2.0);
    painter.add(Shape::convex_polygon(vec![tip, base + wing, base - wing], stroke.color, Stroke::NONE));
}
