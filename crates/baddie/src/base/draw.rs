//! Debug shapes. Every shape is a line, so a back end need only draw lines.

use crate::base::area::Area;
use crate::base::names::named_enum;
use crate::{ActorId, Cell, Vec2};

named_enum! {
    /// What a shape shows. A back end picks a colour and a switch for each.
    #[non_exhaustive]
    pub enum Layer {
        /// Ground that a body can stand on, and ladders that it can hold.
        Surfaces = "surfaces",
        /// The proven ways from one surface to another.
        Links = "links",
        /// Jumps that were tried and fail.
        Refused = "refused",
        /// The next move toward the goal from every place that the search has covered.
        Field = "field",
        /// The way that an enemy means to go.
        Route = "route",
        /// Where an enemy is heading.
        Target = "target",
        /// The boxes of bodies.
        Bodies = "bodies",
        /// What an enemy can see, and its lines of sight.
        Sight = "sight",
        /// Noises, and where a target was last sensed.
        Memory = "memory",
        /// The reach of an attack that is winding up or landing.
        Attack = "attack",
        /// The moves that an enemy weighed, free or blocked, and the room that it has claimed.
        Choices = "choices",
        /// The tile hints that an enemy obeys.
        Hints = "hints",
        /// The rays that an enemy casts, as far as they reach.
        Rays = "rays",
        /// The tiles just past a ship's edges that it tests before it moves.
        Bumpers = "bumpers",
        /// The zone ahead that a ship watches.
        Scan = "scan",
        /// The clear bands and safe heights that a ship knows of.
        Corridors = "corridors",
        /// What a [check](crate::check) of the level has found.
        Findings = "findings",
        /// What a pack has agreed: who comes which way, where each stands, whose turn it is, and alerts.
        Pack = "pack",
        /// Where one who is fleeing can get before its hunters, and the way that it has chosen.
        Escape = "escape",
        /// Teams, stuns, invulnerability and knock-back.
        Fight = "fight",
    }
}

/// A line through two or more points, in tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// What it shows.
    pub layer: Layer,
    /// A word or two for this shape: a kind of link, a reason, or nothing.
    pub label: &'static str,
    /// The points in order. An outline ends where it began.
    pub points: Vec<Vec2>,
}

impl Shape {
    pub(crate) fn line(layer: Layer, label: &'static str, points: Vec<Vec2>) -> Self {
        Self { layer, label, points }
    }

    pub(crate) fn outline(layer: Layer, centre: Vec2, size: Vec2) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
        let points = corners.map(|(x, y)| Vec2::new(centre.x + x * size.x, centre.y + y * size.y));
        Self::line(layer, "", points.to_vec())
    }

    pub(crate) fn arrow(layer: Layer, label: &'static str, from: Vec2, tip: Vec2) -> Self {
        let dx = tip.x - from.x;
        let dy = tip.y - from.y;
        let scale = 0.2 / (dx * dx + dy * dy).sqrt().max(0.2);
        let barb = |side: f32| Vec2::new(tip.x - scale * (dx + side * dy), tip.y - scale * (dy - side * dx));
        Self::line(layer, label, vec![from, tip, barb(1.0), tip, barb(-1.0)])
    }

    /// The straight pieces, each as its two ends.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }
}

/// Limits [`Sim::draw_only`](crate::Sim::draw_only) to what will be shown. The default is everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Scope {
    pub(crate) actor: Option<ActorId>,
    pub(crate) area: Option<Area>,
}

impl Scope {
    /// Only one actor's shapes, wherever it is, with those of its graph and its missiles.
    pub fn of(self, actor: ActorId) -> Self {
        Self { actor: Some(actor), ..self }
    }

    /// Only the shapes whose bounds meet the block of cells with these opposite corners. Actors outside
    /// it are skipped, so add a margin for their sight, and a field is drawn from the cells inside.
    ///
    /// A route still costs its whole length, and a graph's layers its whole level. Those change only
    /// with [`Level::fingerprint`](crate::Level::fingerprint), so keep them between frames.
    pub fn within(self, corner: impl Into<Cell>, opposite: impl Into<Cell>) -> Self {
        let a = corner.into();
        let b = opposite.into();
        let span = |a: i32, b: i32| (a.min(b), a.max(b));
        Self { area: Some(Area::new(span(a.column, b.column), span(a.row, b.row))), ..self }
    }

    pub(crate) fn holds(self, point: Vec2) -> bool {
        self.area.is_none_or(|area| area.contains(Cell::new(point.x.floor() as i32, point.y.floor() as i32)))
    }

    pub(crate) fn meets(self, shape: &Shape) -> bool {
        let Some(Area { left, right, top, bottom }) = self.area else { return true };
        let any = |test: &dyn Fn(&Vec2) -> bool| shape.points.iter().any(test);
        any(&|point| point.x >= left as f32)
            && any(&|point| point.x <= right as f32 + 1.0)
            && any(&|point| point.y >= top as f32)
            && any(&|point| point.y <= bottom as f32 + 1.0)
    }
}
