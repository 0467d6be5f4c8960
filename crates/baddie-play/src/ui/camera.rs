//! Which part of the level is on screen.

use baddie::{Cell, Wrap};
use baddie_art::view::View;
use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::paint;
use crate::engine::Frame;

/// These are all in points a tile. A level that fits at the first is shown whole.
const SMALLEST_WHOLE: f32 = 13.0;
const FOLLOWING: f32 = 26.0;
const LARGEST_WHOLE: f32 = 56.0;
const LARGEST: f32 = 128.0;
/// A level this many tiles wide is shown whole even in a narrow window, where following would hide the chase.
const NARROW_TILES: f32 = 45.0;
/// The tiles left round the level.
const BORDER: f32 = 0.75;
/// The share of the view in which the lead moves with the camera still.
const SLACK: f32 = 0.2;
/// The rate at which the camera closes on its goal, a second.
const EASING: f32 = 9.0;

/// Its places are in tiles, and in a field that scrolls they stay still as the level goes by.
pub struct Camera {
    pub follows: bool,
    pub rect: Rect,
    pub scale: f32,
    centre: Option<Pos2>,
    /// Until the user zooms, the scale suits the window.
    is_zoomed: bool,
    size: Vec2,
    wraps: [bool; 2],
    scrolled: f32,
}

impl Default for Camera {
    fn default() -> Self {
        let rect = Rect::ZERO;
        let size = Vec2::splat(1.0);
        Self {
            follows: true,
            rect,
            scale: 1.0,
            centre: None,
            is_zoomed: false,
            size,
            wraps: [false; 2],
            scrolled: 0.0,
        }
    }
}

impl Camera {
    /// Returns whether it is still moving.
    pub fn update(&mut self, rect: Rect, frame: &Frame, seconds: f32) -> bool {
        let wrap = frame.level.wrap();
        self.wraps = [Wrap::X, Wrap::Y].map(|axis| wrap == axis || wrap == Wrap::Both);
        self.scrolled = if self.wraps[0] { frame.scrolled } else { 0.0 };
        (self.rect, self.size) = (rect, vec2(frame.level.width() as f32, frame.level.height() as f32));
        if !self.is_zoomed {
            let whole = self.whole_scale();
            let following = (rect.height() / 14.0).clamp(SMALLEST_WHOLE, FOLLOWING);
            let smallest = (rect.width() / NARROW_TILES).clamp(SMALLEST_WHOLE / 2.0, SMALLEST_WHOLE);
            self.scale = if whole >= smallest { whole.min(LARGEST_WHOLE) } else { following }.floor();
        }
        let lead = frame.lead.map(|body| self.shown(frame.glided(body).position().into()));
        let old = self.centre;
        let half = rect.size() / self.scale / 2.0;
        let centre = self.centre.get_or_insert(lead.unwrap_or(self.size.to_pos2() / 2.0));
        if !self.follows {
            *centre = centre.clamp(Pos2::ZERO, self.size.to_pos2());
            return false;
        }
        for axis in 0..2 {
            let slack = SLACK * half[axis];
            let spare = (self.size[axis] / 2.0 + BORDER - half[axis]).max(0.0);
            let goal =
                lead.map_or(centre[axis], |lead| centre[axis].clamp(lead[axis] - slack, lead[axis] + slack));
            let goal = goal.clamp(self.size[axis] / 2.0 - spare, self.size[axis] / 2.0 + spare);
            let gap = goal - centre[axis];
            let snaps = old.is_none() || gap.abs() > 2.0 * half[axis] || gap.abs() * self.scale < 0.3;
            centre[axis] = if snaps { goal } else { goal - gap * (-EASING * seconds).exp() };
        }
        old != self.centre
    }

    pub fn pan(&mut self, points: Vec2) {
        self.centre = Some(self.centre() - points / self.scale);
        self.follows = false;
    }

    /// The place under `anchor` stays there, unless the camera is following.
    pub fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let scale = (self.scale * factor).clamp(self.whole_scale().min(SMALLEST_WHOLE) / 2.0, LARGEST);
        self.centre = Some(self.centre() + (anchor - self.rect.center()) * (1.0 / self.scale - 1.0 / scale));
        (self.scale, self.is_zoomed) = (scale, true);
    }

    pub fn show_whole(&mut self) {
        (self.scale, self.is_zoomed) = (self.whole_scale().min(LARGEST), true);
        self.centre = Some(self.size.to_pos2() / 2.0);
    }

    pub fn reset(&mut self) {
        (self.follows, self.is_zoomed) = (true, false);
    }

    pub fn look_at(&mut self, cell: Cell) {
        (self.centre, self.follows) = (Some(self.shown(cell.centre().into())), false);
    }

    /// The level's edges on screen.
    pub fn level_rect(&self) -> Rect {
        let view = paint::view(self.rect, self.centre(), self.scale);
        Rect::from_min_max(view.pixel([0.0; 2]).into(), view.pixel(<[f32; 2]>::from(self.size)).into())
    }

    /// Nothing is drawn past a joined edge.
    pub fn clip(&self) -> Rect {
        let mut clip = self.rect;
        let level = self.level_rect();
        for axis in (0..2).filter(|&axis| self.wraps[axis]) {
            (clip.min[axis], clip.max[axis]) = (level.min[axis], level.max[axis]);
        }
        clip.intersect(self.rect)
    }

    /// One view for each copy of the level that could reach the screen. Only joined edges make more than one.
    pub fn views(&self) -> Vec<View> {
        let laps = |axis: usize| if self.wraps[axis] { -1..=1_i8 } else { 0..=0 };
        let shifts = laps(1).flat_map(|y| laps(0).map(move |x| vec2(x.into(), y.into()) * self.size));
        shifts
            .map(|shift| paint::view(self.rect, self.centre() + shift + vec2(self.scrolled, 0.0), self.scale))
            .collect()
    }

    /// Where a place of the level is on screen.
    pub fn point(&self, place: impl Into<[f32; 2]>) -> Pos2 {
        self.level_rect().min + self.shown(place.into()).to_vec2() * self.scale
    }

    /// The place of the level that is at a point of the screen.
    pub fn place(&self, point: Pos2) -> Pos2 {
        let place = ((point - self.level_rect().min) / self.scale).to_pos2();
        let is_inside = (0.0..self.size.x).contains(&place.x);
        if is_inside { pos2((place.x + self.scrolled).rem_euclid(self.size.x), place.y) } else { place }
    }

    pub fn cell(&self, point: Pos2) -> Cell {
        let place = self.place(point).floor();
        Cell::new(place.x as i32, place.y as i32)
    }

    /// The top left and bottom right cells on screen. If a seam is on screen, that is every column.
    pub fn area(&self) -> [Cell; 2] {
        let [mut first, mut last] = [self.rect.min, self.rect.max].map(|corner| self.cell(corner));
        let columns = self.rect.width() / self.scale;
        if self.scrolled != 0.0
            && (((last.column - first.column) as f32 - columns).abs() > 1.5 || columns > self.size.x)
        {
            (first.column, last.column) = (0, self.size.x as i32);
        }
        [first, last]
    }

    fn centre(&self) -> Pos2 {
        self.centre.unwrap_or_default()
    }

    fn shown(&self, [x, y]: [f32; 2]) -> Pos2 {
        pos2(if self.wraps[0] { (x - self.scrolled).rem_euclid(self.size.x) } else { x }, y)
    }

    fn whole_scale(&self) -> f32 {
        (self.rect.size() / (self.size + Vec2::splat(2.0 * BORDER))).min_elem().max(0.01)
    }
}
