//! The layout of a picture: a heading, a window on the level, and a key.

use baddie::{Level, Vec2, World, Wrap};

use super::drawing::{Drawing, Point, shortened, text_width};
use super::key::Key;
use super::theme::{INK, PAPER, RIM, SKY, SOFT_INK};
use super::view::View;
use super::{Figure, Mark, Subject, machinery, paths, ship, terrain};

const MARGIN: f32 = 16.0;
const HEADING: f32 = 46.0;
const RULER: Point = [22.0, 16.0];
const NARROWEST: f32 = 720.0;
/// With a chosen scale, a small picture is what is wanted.
const NARROWEST_SCALED: f32 = 520.0;
const LARGEST_TILE: f32 = 56.0;

/// A still's window grows past the usual size to keep tiles legible, but never past the largest.
const USUAL_STILL: Point = [1280.0, 900.0];
const LARGEST_STILL: f32 = 4096.0;
const LEGIBLE_TILE: f32 = 14.0;

/// An animation shows the whole level if its tiles can be legible in this window, and else scrolls.
const FILM_WINDOW: Point = [960.0, 560.0];
const SCROLLING_TILE: f32 = 20.0;

/// The most rows of open sky shown above the level.
const MOST_SKY: f32 = 64.0;

pub struct Page {
    pub size: Point,
    pub view: View,
    /// The first row that can be seen, which is negative if anything is in the sky.
    top: f32,
    /// The columns and rows that can be seen, in all.
    extent: Point,
    key: Key,
}

impl Page {
    pub fn still(subject: &Subject<'_>) -> Self {
        let (_, extent) = bounds(subject);
        let usual = fit(extent, USUAL_STILL).clamp(LEGIBLE_TILE, LARGEST_TILE);
        let scale = subject.scale.map_or(usual, f32::from).min(fit(extent, [LARGEST_STILL; 2]));
        Self::new(subject, if scale >= 2.0 { scale.floor() } else { scale }, [LARGEST_STILL; 2], RULER)
    }

    pub fn film(subject: &Subject<'_>) -> Self {
        let whole = fit(bounds(subject).1, FILM_WINDOW).floor().min(LARGEST_TILE);
        let usual = if whole >= LEGIBLE_TILE { whole } else { SCROLLING_TILE };
        Self::new(subject, subject.scale.map_or(usual, f32::from), FILM_WINDOW, [0.0; 2])
    }

    fn new(subject: &Subject<'_>, scale: f32, largest: Point, ruler: Point) -> Self {
        let (top, extent) = bounds(subject);
        let window = [0, 1].map(|axis| (extent[axis] * scale).min(largest[axis]).ceil());
        let width = (window[0] + ruler[0] + 2.0 * MARGIN).max(if subject.scale.is_some() {
            NARROWEST_SCALED
        } else {
            NARROWEST
        });
        let corner = [((width - window[0] + ruler[0]) / 2.0).round(), HEADING + ruler[1]];
        let key = Key::new(subject, width - 2.0 * MARGIN);
        let size = [width, corner[1] + window[1] + key.height() + MARGIN];
        Self { size, view: View { corner, size: window, origin: [0.0, top], scale }, top, extent, key }
    }

    /// Moves the window just enough to bring a place within `slack` of its middle, as a share of its size.
    pub fn follow(&mut self, place: Vec2, slack: f32) {
        for (axis, first) in [0.0, self.top].into_iter().enumerate() {
            let seen = self.view.size[axis] / self.view.scale;
            let centred = Point::from(place)[axis] - seen / 2.0;
            let near = self.view.origin[axis].clamp(centred - slack * seen, centred + slack * seen);
            self.view.origin[axis] = near.min(first + self.extent[axis] - seen).max(first);
        }
    }

    pub fn backdrop(&self, subject: &Subject<'_>) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.block([0.0; 2], self.size, SKY);
        subject.tints.iter().for_each(|&(tint, cells)| tint.draw(&mut drawing, &self.view, cells));
        terrain::draw(&mut drawing, &self.view, subject.world, subject.level);
        drawing
    }

    pub fn add_action(&self, drawing: &mut Drawing, subject: &Subject<'_>) {
        let view = &self.view;
        machinery::draw(drawing, view, subject.world, subject.level, &subject.pose);
        paths::draw_shapes(drawing, view, &subject.shapes);
        paths::draw_trails(drawing, view, &subject.trails);
        subject.marks.iter().for_each(|mark| paths::draw_mark(drawing, view, mark));
        for figure in subject.figures.iter().flat_map(|figure| with_twins(figure, subject.level)) {
            figure.draw(drawing, view);
            if subject.outlines {
                figure.outline(drawing, view);
            }
        }
        subject
            .missiles
            .iter()
            .for_each(|missile| ship::draw_missile(drawing, view, missile.observation(), missile.altitude()));
        paths::draw_names(drawing, view, &subject.names);
    }

    /// The margins, which hide whatever spills from the window, and then the heading and the key.
    pub fn add_frame(&self, drawing: &mut Drawing, title: &str, caption: &str) {
        let [left, top] = self.view.corner;
        let [right, bottom] = self.view.far_corner();
        let [width, height] = self.size;
        drawing.block([0.0, 0.0], [width, top], PAPER);
        drawing.block([0.0, bottom], [width, height], PAPER);
        drawing.block([0.0, top], [left, bottom], PAPER);
        drawing.block([right, top], [width, bottom], PAPER);

        let title = shortened(title, 19.0, (width / 3.0).max(200.0));
        drawing.text([MARGIN, 30.0], 19.0, &title, INK);
        let start = MARGIN + text_width(&title, 19.0) + 16.0;
        drawing.text([start, 30.0], 14.0, &shortened(caption, 14.0, width - MARGIN - start), SOFT_INK);
        self.key.draw(drawing, [MARGIN, bottom + MARGIN / 2.0]);
    }

    /// Numbers the columns and rows.
    pub fn add_rulers(&self, drawing: &mut Drawing, level: &Level) {
        let [left, top] = self.view.corner;
        let size = 10.0;
        let steps = [1, 2, 5, 10, 20, 50, 100];
        let step = steps.into_iter().find(|&step| step as f32 * self.view.scale >= 30.0).unwrap_or(200);
        for column in (0..level.width()).step_by(step) {
            let [x, _] = self.view.pixel([column as f32 + 0.5, 0.0]);
            let text = column.to_string();
            drawing.block([x - 0.5, top - 4.0], [x + 0.5, top], RIM);
            drawing.text([x - text_width(&text, size) / 2.0, top - 7.0], size, &text, SOFT_INK);
        }
        for row in (0..level.height()).step_by(step) {
            let [_, y] = self.view.pixel([0.0, row as f32 + 0.5]);
            let text = row.to_string();
            drawing.block([left - 4.0, y - 0.5], [left, y + 0.5], RIM);
            drawing.text([left - 7.0 - text_width(&text, size), y + 3.5], size, &text, SOFT_INK);
        }
    }
}

/// A figure that is across a joined edge shows on both sides.
fn with_twins(figure: &Figure, level: &Level) -> impl Iterator<Item = Figure> {
    let centre = Point::from(figure.body.position());
    let size = Point::from(figure.body.size());
    let [across, down] =
        [(0, Wrap::X, level.width()), (1, Wrap::Y, level.height())].map(|(axis, wrap, side)| {
            let side = side as f32;
            let is_joined = [wrap, Wrap::Both].contains(&level.wrap());
            let shift = if 2.0 * centre[axis] < side { side } else { -side };
            let straddles = 2.0 * centre[axis].min(side - centre[axis]) < size[axis];
            [0.0].into_iter().chain((is_joined && straddles).then_some(shift))
        });
    across.flat_map(move |x| down.clone().map(move |y| figure.shifted([x, y])))
}

fn fit(extent: Point, window: Point) -> f32 {
    (window[0] / extent[0]).min(window[1] / extent[1])
}

/// The top row and the size, in tiles, of the level with as much sky as the action needs.
fn bounds(subject: &Subject<'_>) -> (f32, Point) {
    if subject.world != World::Platformer {
        return (0.0, [subject.level.width() as f32, subject.level.height() as f32]);
    }
    let half_height = subject.figures.iter().map(|figure| figure.body.size().y / 2.0).fold(0.0, f32::max);
    let trails =
        subject.trails.strokes().flat_map(|stroke| &stroke.points).map(|point| point.y - half_height - 0.2);
    let figures = subject.figures.iter().map(|figure| figure.body.position().y - half_height - 0.2);
    let shapes = subject.shapes.iter().flat_map(|shape| &shape.points).map(|point| point.y);
    let marks = subject.marks.iter().map(|mark| match mark {
        Mark::Start(cell) | Mark::Goal(cell) => cell.row as f32 - 1.0,
        Mark::Refused(refusal) => refusal.path.iter().map(|point| point.y - 1.5).fold(0.0, f32::min),
    });
    let movers =
        subject.level.movers().iter().flat_map(|mover| mover.path.iter().chain([&mover.at])).map(|at| at.y);
    let top = trails
        .chain(movers)
        .chain(figures)
        .chain(shapes)
        .chain(marks)
        .fold(0.0, f32::min)
        .floor()
        .max(-MOST_SKY);
    (top, [subject.level.width() as f32, subject.level.height() as f32 - top])
}
