//! A list of plain shapes, in pixels, from back to front. Every picture format is written from one.

use std::fmt;

use baddie_files::printable;

/// An x and a y in pixels, with y downward.
pub type Point = [f32; 2];

/// The width of a character as a share of the text's size. The font is monospaced.
pub const ADVANCE: f32 = 0.602;

/// Red, green and blue, as in `0xff8800`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    /// Red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour moved a `share` of the way to another.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let [red, green, blue] = [0, 1, 2].map(|index| {
            let from = f32::from(self.channels()[index]);
            let to = f32::from(other.channels()[index]);
            (from + (to - from) * share).round() as u8
        });
        Self(u32::from_be_bytes([0, red, green, blue]))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// How a line is drawn. Its ends and corners are round.
#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    /// Of the line.
    pub colour: Colour,
    /// In pixels.
    pub width: f32,
    /// The lengths of a dash and a gap, in widths.
    pub dash: Option<[f32; 2]>,
}

impl Pen {
    /// An unbroken line.
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: None }
    }

    /// The same with dashes and gaps of these lengths.
    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }

    /// The same, so many times as wide.
    pub fn scaled(self, factor: f32) -> Self {
        Self { width: self.width * factor, ..self }
    }
}

/// One plain shape.
pub enum Item {
    /// A filled rectangle.
    Box {
        /// Its top left.
        corner: Point,
        /// Its width and height.
        size: Point,
        /// Of its corners.
        radius: f32,
        /// Of its inside.
        colour: Colour,
    },
    /// A filled outline.
    Polygon {
        /// Its corners, in order.
        points: Vec<Point>,
        /// Of its inside.
        colour: Colour,
    },
    /// Straight pieces, end to end.
    Line {
        /// The places that it goes through.
        points: Vec<Point>,
        /// How it is drawn.
        pen: Pen,
    },
    /// `start` is the left end of the baseline.
    Text {
        /// Where it begins.
        start: Point,
        /// Of the font, in pixels.
        size: f32,
        /// It holds no control characters.
        text: String,
        /// Of the letters.
        colour: Colour,
    },
}

/// A picture, for any renderer to paint.
#[derive(Default)]
pub struct Drawing {
    /// From back to front.
    pub items: Vec<Item>,
}

impl Drawing {
    /// A rectangle on whole pixels, so that neighbours meet without a seam.
    pub fn block(&mut self, from: Point, to: Point, colour: Colour) {
        let corner = from.map(f32::round);
        let size = [0, 1].map(|axis| (to[axis].round() - corner[axis]).max(1.0));
        self.items.push(Item::Box { corner, size, radius: 0.0, colour });
    }

    /// Adds a rectangle with round corners.
    pub fn rounded(&mut self, centre: Point, size: Point, radius: f32, colour: Colour) {
        let corner = [centre[0] - size[0] / 2.0, centre[1] - size[1] / 2.0];
        let radius = radius.min(size[0] / 2.0).min(size[1] / 2.0);
        self.items.push(Item::Box { corner, size, radius, colour });
    }

    /// Adds a filled circle.
    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.rounded(centre, [2.0 * radius; 2], radius, colour);
    }

    /// Adds a filled outline.
    pub fn polygon(&mut self, points: impl Into<Vec<Point>>, colour: Colour) {
        self.items.push(Item::Polygon { points: points.into(), colour });
    }

    /// Adds a line through these points.
    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.items.push(Item::Line { points: points.into(), pen });
    }

    /// Adds text, with its control characters escaped.
    pub fn text(&mut self, start: Point, size: f32, text: &str, colour: Colour) {
        self.items.push(Item::Text { start: start.map(f32::round), size, text: printable(text), colour });
    }
}

/// The pixels that text takes at this size of font.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * ADVANCE * size
}

/// The text, cut short with an ellipsis if it is wider than `room`.
pub fn shortened(text: &str, size: f32, room: f32) -> String {
    let text = printable(text);
    let most = (room / (ADVANCE * size)) as usize;
    if text.chars().count() <= most {
        text
    } else {
        text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
    }
}
