//! A field for TOML, with colours, line numbers, and each remark at its line.

use std::ops::RangeInclusive;

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align2, Color32, FontId, Frame, Margin, Rect, Response, Shape, StrokeKind, TextBuffer, TextEdit, Ui,
    pos2, vec2,
};
use toml_parser::lexer::TokenKind;

use crate::editor::Remark;
use crate::ui::style::{ACCENT, ALARM, AMBER, INK, PANEL, RIM, SOFT_INK};

const FONT: FontId = FontId::monospace(12.5);
const GUTTER: i8 = 32;
const STRING: Color32 = Color32::from_rgb(0x9f, 0xdd, 0xa8);

pub fn show(ui: &mut Ui, text: &mut String, remarks: &[Remark]) -> Response {
    let behind = ui.painter().add(Shape::Noop);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = coloured(text.as_str());
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let frame = Frame::new().inner_margin(Margin { left: GUTTER, right: 4, top: 4, bottom: 70 });
    let field = TextEdit::multiline(text).code_editor().frame(frame).desired_width(f32::INFINITY);
    let output = field.layouter(&mut layouter).show(ui);
    let lines = lines(&output);
    let across = output.response.rect.x_range();
    for (number, rows) in (1..)
        .zip(&lines)
        .filter(|(_, rows)| ui.is_rect_visible(Rect::from_x_y_ranges(across, (*rows).clone())))
    {
        let corner = pos2(output.galley_pos.x - 8.0, *rows.start() + 1.0);
        ui.painter().text(corner, Align2::RIGHT_TOP, number.to_string(), FontId::monospace(10.5), RIM);
    }
    let caret = output.cursor_range.filter(|_| output.response.has_focus());
    let caret =
        caret.map(|range| output.galley.pos_from_cursor(range.primary).center().y + output.galley_pos.y);
    let mut bands = Vec::new();
    for remark in remarks {
        let Some(rows) = remark.place.and_then(|[line, _]| lines.get(line.min(lines.len()).checked_sub(1)?))
        else {
            continue;
        };
        let band = Rect::from_x_y_ranges(across, rows.clone());
        bands.push(Shape::rect_filled(band, 0, ink(remark).gamma_multiply(0.22)));
        // A warning may stand for long, and should not hide the lines after it.
        if remark.is_error || caret.is_some_and(|y| rows.contains(&y)) || ui.rect_contains_pointer(band) {
            bubble(ui, remark, band, caret);
        }
    }
    ui.painter().set(behind, bands);
    Response::clone(&output.response).accessible_name("Brain file")
}

pub fn ink(remark: &Remark) -> Color32 {
    if remark.is_error { ALARM } else { AMBER }
}

/// The top and bottom of each line, which may be wrapped over several rows.
fn lines(output: &TextEditOutput) -> Vec<RangeInclusive<f32>> {
    let top = output.galley_pos.y;
    let lines = output.galley.rows.split_inclusive(|row| row.ends_with_newline);
    lines.map(|rows| top + rows[0].min_y()..=top + rows[rows.len() - 1].max_y()).collect()
}

/// The remark's words, under its line. They give way to the caret.
fn bubble(ui: &Ui, remark: &Remark, line: Rect, caret: Option<f32>) {
    let corner = line.left_bottom() + vec2(f32::from(GUTTER), 2.0);
    let padding = vec2(8.0, 5.0);
    let width = line.right() - corner.x - 2.0 * padding.x - 6.0;
    let words = ui.painter().layout(remark.words.clone(), FontId::proportional(13.0), INK, width);
    let rect = Rect::from_min_size(corner, words.size() + 2.0 * padding);
    if caret.is_none_or(|y| !rect.y_range().contains(y)) {
        ui.painter().rect(
            rect,
            4,
            PANEL.lerp_to_gamma(ink(remark), 0.18),
            (1.0, ink(remark)),
            StrokeKind::Inside,
        );
        ui.painter().galley(corner + padding, words, INK);
    }
}

fn coloured(text: &str) -> LayoutJob {
    use TokenKind::*;
    let mut job = LayoutJob::default();
    let mut done = 0;
    for token in toml_parser::Source::new(text).lex() {
        // The lexer skips a byte-order mark, and the field must not.
        let words = &text[done..token.span().end().max(done)];
        done += words.len();
        let colour = match token.kind() {
            Comment => SOFT_INK.gamma_multiply(0.75),
            LiteralString | BasicString | MlLiteralString | MlBasicString => STRING,
            Atom if words.starts_with(|it: char| it.is_ascii_digit() || it == '-') => ACCENT,
            Atom if matches!(words, "true" | "false") => ACCENT,
            Atom => INK,
            _ => SOFT_INK,
        };
        job.append(words, 0.0, TextFormat::simple(FONT, colour));
    }
    job
}
