//! Small parts that the panels share.

use baddie::Observation;
use baddie_art::drawing::Pen;
use baddie_art::figure::Figure;
use eframe::egui::{FontId, Pos2, Rect, Response, RichText, Sense, StrokeKind, Ui, vec2};

use super::paint;
use super::style::{GRID, INK, PAPER, RIM, SOFT_INK};

pub fn keycap(ui: &mut Ui, key: &str) {
    let text = ui.painter().layout_no_wrap(key.into(), FontId::monospace(11.5), INK);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 10.0).max(19.0), 19.0), Sense::hover());
    ui.painter().rect(rect, 4, PAPER, (1.0, RIM), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, INK);
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).monospace().color(SOFT_INK));
        let rest = ui.available_rect_before_wrap();
        ui.painter().hline(rest.x_range(), rest.center().y, (1.0, GRID));
    });
}

pub fn pen_sample(ui: &mut Ui, pen: Pen) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, 18.0), Sense::hover());
    let ends = [rect.left_center(), rect.right_center()].map(<[f32; 2]>::from);
    paint::art(ui.painter(), |drawing| drawing.line(ends, Pen { width: pen.width.max(1.6), ..pen }));
    response
}

pub fn portrait(ui: &mut Ui, figure: Figure, side: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    portrait_in(ui, figure, rect);
}

pub fn portrait_in(ui: &Ui, figure: Figure, rect: Rect) {
    let size = figure.body.size();
    let figure = Figure { body: Observation::new([0.0; 2], size), ..figure };
    let view = paint::view(
        rect.translate(vec2(0.0, 0.06 * rect.height())),
        Pos2::ZERO,
        0.74 * rect.height() / size.x.max(size.y),
    );
    paint::art(ui.painter(), |drawing| figure.draw(drawing, &view));
}

pub fn seconds(ticks: u64, tick_rate: u32) -> String {
    let hundredths = ticks * 100 / u64::from(tick_rate);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}
