//! Stills and animations.
//!
//! A command describes a [`Subject`]. `page` lays it out; `terrain`, `paths`, `figure` and `key` add
//! it to a `drawing`, which is a list of plain shapes; `raster`, `svg` and `film` write that list. The art of
//! tiles and bodies is shared with the playground, in `baddie_art`.

mod film;
mod findings;
mod key;
mod page;
mod palette;
mod paths;
mod raster;
mod svg;
mod trails;

use std::io::{self, Write};
use std::path::Path;

use baddie::draw::{Layer, Shape};
use baddie::platformer::Refusal;
use baddie::{Cell, Level, Missile, Observation, Sim, Team, World};
use baddie_art::{drawing, figure, machinery, ship, terrain, theme, view};

pub use figure::Figure;
pub use film::Film;
pub use findings::Tint;
pub use machinery::Pose;
use page::Page;
pub use trails::Trails;

/// The kind of file that a still is saved as.
#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Svg,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

/// Something to point out.
pub enum Mark {
    Start(Cell),
    Goal(Cell),
    Refused(Refusal),
}

/// Everything in one picture.
pub struct Subject<'a> {
    pub title: &'a str,
    pub caption: String,
    pub world: World,
    pub level: &'a Level,
    /// Where the level's moving parts are.
    pub pose: Pose,
    /// Pixels a tile, if the user chose.
    pub scale: Option<u8>,
    pub figures: Vec<Figure>,
    /// The teams to name in the key.
    pub teams: Vec<(Team, &'a str)>,
    pub missiles: &'a [Missile],
    /// Whether to outline each figure's box, for figures that no simulation draws.
    pub outlines: bool,
    pub trails: Trails,
    pub marks: Vec<Mark>,
    /// Bodies to tag.
    pub names: Vec<(Observation, &'a str)>,
    /// The library's debug layers.
    pub shapes: Vec<Shape>,
    /// Cells to colour under the terrain, each list by column and then row.
    pub tints: Vec<(Tint, &'a [Cell])>,
}

impl<'a> Subject<'a> {
    /// The terrain alone.
    pub fn new(title: &'a str, world: World, level: &'a Level) -> Self {
        let (caption, figures, missiles, outlines, trails, marks, names, shapes, tints) = Default::default();
        Self {
            title,
            caption,
            world,
            level,
            pose: Pose::of(level),
            scale: None,
            figures,
            teams: Vec::new(),
            missiles,
            outlines,
            trails,
            marks,
            names,
            shapes,
            tints,
        }
    }
}

/// The declared teams, even those that have been wiped out, and any built-in one that has the other role in it.
pub fn teams_of(sim: &Sim) -> Vec<(Team, &str)> {
    let is_shown = |team: Team| {
        team.index() >= Team::BUILT_IN.len()
            || sim.actors().any(|actor| Figure::from(actor).team == Some(team))
    };
    let teams = sim.teams().filter_map(|name| Some((sim.team(name).ok()?, name)));
    teams.filter(|&(team, _)| is_shown(team)).collect()
}

/// Whether a layer depends only on the terrain and the body, and not on anyone's goal.
pub fn is_of_graph(layer: Layer) -> bool {
    matches!(layer, Layer::Surfaces | Layer::Links | Layer::Refused)
}

pub fn write_still(out: &mut impl Write, format: Format, subject: &Subject<'_>) -> io::Result<()> {
    let page = Page::still(subject);
    let mut drawing = page.backdrop(subject);
    page.add_action(&mut drawing, subject);
    page.add_frame(&mut drawing, subject.title, &subject.caption);
    page.add_rulers(&mut drawing, subject.level);
    match format {
        Format::Svg => svg::write(out, page.size, subject.title, &drawing),
        Format::Png => {
            let mut pixels = raster::blank(page.size)?;
            raster::paint(&mut pixels, &drawing);
            raster::write_png(out, &pixels).map_err(io::Error::other)
        }
    }
}
