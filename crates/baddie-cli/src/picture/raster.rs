//! Turns a drawing into pixels. The font is built in, so the result is the same on every machine.

use std::io::{self, Write};
use std::sync::LazyLock;

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::drawing::{ADVANCE, Colour, Drawing, Item, Point};
use super::palette::Palette;

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the built-in font is valid"));

/// How far a cubic curve's handles reach to make a quarter circle of radius 1.
const ARC_HANDLE: f32 = 0.5523;

pub fn blank([width, height]: Point) -> io::Result<Pixmap> {
    Pixmap::new(width as u32, height as u32).ok_or_else(|| io::Error::other("the picture has no area"))
}

pub fn paint(pixels: &mut Pixmap, drawing: &Drawing) {
    for item in &drawing.items {
        paint_item(pixels, item);
    }
}

/// With a palette, the file is a third of the size.
pub fn write_png(out: impl Write, pixels: &Pixmap) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(out, pixels.width(), pixels.height());
    let mut palette = Palette::new();
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.bytes());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&palette.index(pixels))?;
    writer.finish()
}

/// `None` if the item has no area.
fn paint_item(pixels: &mut Pixmap, item: &Item) -> Option<()> {
    let in_place = Transform::identity();
    let (path, colour) = match *item {
        Item::Box { corner: [x, y], size: [width, height], radius: 0.0, colour } => {
            let crisp = Paint { anti_alias: false, ..ink(colour) };
            pixels.fill_rect(Rect::from_xywh(x, y, width, height)?, &crisp, in_place, None);
            return Some(());
        }
        Item::Line { ref points, pen } => {
            let dash =
                pen.dash.and_then(|dash| StrokeDash::new(dash.map(|length| length * pen.width).into(), 0.0));
            let line_cap = LineCap::Round;
            let line_join = LineJoin::Round;
            let stroke = Stroke { width: pen.width, line_cap, line_join, dash, ..Stroke::default() };
            pixels.stroke_path(&through(points)?, &ink(pen.colour), &stroke, in_place, None);
            return Some(());
        }
        Item::Box { corner, size, radius, colour } => (rounded_box(corner, size, radius)?, colour),
        Item::Polygon { ref points, colour } => (through(points)?, colour),
        Item::Text { start, size, ref text, colour } => (lettering(start, size, text)?, colour),
    };
    pixels.fill_path(&path, &ink(colour), FillRule::Winding, in_place, None);
    Some(())
}

fn ink(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = colour.channels();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn through(points: &[Point]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn rounded_box([left, top]: Point, [width, height]: Point, radius: f32) -> Option<Path> {
    let right = left + width;
    let bottom = top + height;
    let inset = radius * (1.0 - ARC_HANDLE);
    let mut path = PathBuilder::new();
    path.move_to(right - radius, top);
    path.cubic_to(right - inset, top, right, top + inset, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - inset, right - inset, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + inset, bottom, left, bottom - inset, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + inset, left + inset, top, left + radius, top);
    path.finish()
}

fn lettering([left, baseline]: Point, size: f32, text: &str) -> Option<Path> {
    let mut line = PathBuilder::new();
    let scale = size / f32::from(FONT.units_per_em());
    for (index, character) in text.chars().enumerate() {
        let mut glyph = Glyph(PathBuilder::new());
        FONT.outline_glyph(FONT.glyph_index(character).unwrap_or_default(), &mut glyph);
        let place =
            Transform::from_row(scale, 0.0, 0.0, -scale, left + index as f32 * ADVANCE * size, baseline);
        if let Some(outline) = glyph.0.finish().and_then(|outline| outline.transform(place)) {
            line.push_path(&outline);
        }
    }
    line.finish()
}

struct Glyph(PathBuilder);

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
