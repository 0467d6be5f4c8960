//! Writes an animated GIF one frame at a time. Each frame holds only what changed.

use std::io::{self, Write};

use baddie::Vec2;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::drawing::Drawing;
use super::page::Page;
use super::palette::{Palette, UNCHANGED};
use super::view::View;
use super::{Subject, raster};
use crate::console;

/// Times are in hundredths of a second, as in the file.
const FRAME_TIME: u64 = 3;
const LAST_FRAME_TIME: u16 = 250;
/// A longer run is sped up to fit, which bounds the number of frames.
const LONGEST: u64 = 6000;
/// How far the camera lets its subject stray from the middle, as a share of the window.
const SLACK: f32 = 0.12;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    page: Page,
    palette: Palette,
    /// The terrain, with the view and the level's fingerprint that it was painted for.
    backdrop: (Pixmap, Option<(View, u64)>),
    /// What the viewer sees now, as palette indices.
    screen: Vec<u8>,
    /// When the next frame is shown.
    clock: u64,
    ticks: u64,
    tick_rate: u64,
    speed: u64,
}

impl<W: Write> Film<W> {
    /// Starts a film of `ticks` ticks. Its size and key are made to suit the `last` frame.
    pub fn new(out: W, last: &Subject<'_>, ticks: u64, tick_rate: u32) -> io::Result<Self> {
        let page = Page::film(last);
        let palette = Palette::new();
        let tick_rate = u64::from(tick_rate);
        let [width, height] = page.size.map(|length| length as u16);
        let mut encoder = Encoder::new(out, width, height, &palette.bytes()).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let speed = (100 * ticks).div_ceil(tick_rate * LONGEST).max(1);
        if speed > 1 {
            console::note(format!(
                "the GIF plays at {speed} times real speed, to last at most {} s",
                LONGEST / 100
            ));
        }
        let backdrop = (raster::blank(page.size)?, None);
        let screen = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, page, palette, backdrop, screen, clock: 0, ticks, tick_rate, speed })
    }

    /// Whether this tick should be added as a frame.
    pub fn is_due(&self, tick: u64) -> bool {
        tick >= self.next_tick(self.clock)
    }

    /// Adds a frame, captioned with the time. The camera keeps `focus` in view.
    pub fn add(&mut self, tick: u64, subject: &Subject<'_>, focus: Option<Vec2>) -> io::Result<()> {
        let mut caption = format!("{:.1} s", tick as f64 / self.tick_rate as f64);
        if self.speed > 1 {
            caption += &format!(" at {}× speed", self.speed);
        }
        // At a low tick rate, one tick lasts for several frame times.
        let started = self.clock;
        self.clock += FRAME_TIME;
        while self.is_due(tick) && self.next_tick(self.clock) < self.ticks {
            self.clock += FRAME_TIME;
        }
        self.shoot(subject, &caption, focus, (self.clock - started) as u16)
    }

    /// Adds the last frame, with its own caption, and holds it.
    pub fn finish(mut self, last: &Subject<'_>, focus: Option<Vec2>) -> io::Result<()> {
        self.shoot(last, &last.caption, focus, LAST_FRAME_TIME)?;
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }

    fn next_tick(&self, clock: u64) -> u64 {
        (clock * self.speed * self.tick_rate + 50) / 100
    }

    fn shoot(
        &mut self,
        subject: &Subject<'_>,
        caption: &str,
        focus: Option<Vec2>,
        delay: u16,
    ) -> io::Result<()> {
        let (backdrop, painted_for) = &mut self.backdrop;
        if let Some(focus) = focus {
            self.page.follow(focus, if painted_for.is_some() { SLACK } else { 0.0 });
        }
        let wanted = Some((self.page.view, subject.level.fingerprint()));
        if std::mem::replace(painted_for, wanted) != wanted {
            raster::paint(backdrop, &self.page.backdrop(subject));
        }
        let mut pixels = backdrop.clone();
        let mut drawing = Drawing::default();
        self.page.add_action(&mut drawing, subject);
        self.page.add_frame(&mut drawing, subject.title, caption);
        raster::paint(&mut pixels, &drawing);

        let screen = self.palette.index(&pixels);
        let frame = Frame { delay, ..changes(&self.screen, &screen, pixels.width() as usize) };
        self.screen = screen;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

/// The smallest rectangle that turns one screen into the next, clear where they agree.
fn changes(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let rows = || before.chunks(width).zip(after.chunks(width));
    let mut changed: Option<[usize; 4]> = None;
    for (y, (old, new)) in rows().enumerate().filter(|(_, (old, new))| old != new) {
        let differs = |&x: &usize| old[x] != new[x];
        let first = (0..width).find(differs).unwrap_or(0);
        let last = (0..width).rfind(differs).unwrap_or(0);
        let [left, top, right, _] = changed.unwrap_or([first, y, last, y]);
        changed = Some([left.min(first), top, right.max(last), y]);
    }
    let [left, top, right, bottom] = changed.unwrap_or_default();
    let pairs = rows()
        .take(bottom + 1)
        .skip(top)
        .flat_map(|(old, new)| old[left..=right].iter().zip(&new[left..=right]));
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        buffer: pairs.map(|(old, &new)| if *old == new { UNCHANGED } else { new }).collect(),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}
