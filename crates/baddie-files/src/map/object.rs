//! Things that are placed freely, and their outlines.

use super::{Labels, Point, TileRef};

#[derive(Clone)]
pub(crate) struct Object {
    /// What links call it. It may be blank.
    pub id: String,
    pub labels: Labels,
    /// Each field that points somewhere, once for each item of a list.
    pub links: Vec<(String, Link)>,
    pub shape: Shape,
    /// The point of its box that its position names, from 0 to 1 on each axis.
    pub pivot: Point,
    /// The side of the cells that its [`Link::Place`]s are the centres of.
    pub grid: f64,
    /// It was drawn point by point, as a line or a polygon.
    pub is_drawn: bool,
    /// The picture of a tile object, and its flip flags.
    pub tile: Option<(TileRef, u32)>,
}

impl Object {
    pub(crate) fn unnamed(shape: Shape) -> Self {
        Self {
            id: String::new(),
            labels: Labels::default(),
            links: Vec::new(),
            shape,
            pivot: [0.0; 2],
            grid: 1.0,
            is_drawn: false,
            tile: None,
        }
    }

    pub(crate) fn bounds(&self) -> [Point; 2] {
        bounds(self.shape.points().iter().copied())
    }

    /// The middle of its bottom edge.
    pub(crate) fn feet(&self) -> Point {
        let [low, high] = self.bounds();
        [f64::midpoint(low[0], high[0]), high[1]]
    }

    /// Its tile's labels, without the properties that it replaces.
    pub(crate) fn inherited_labels(&self) -> Option<Labels> {
        let mut labels = self.tile.as_ref()?.0.info().labels.clone();
        labels.properties.retain(|key, _| !self.labels.properties.contains_key(key));
        Some(labels)
    }

    /// Its own labels, over those of its tile.
    pub(crate) fn all_labels(&self) -> Labels {
        let mut labels = self.labels.clone();
        if let Some((tile, _)) = &self.tile {
            let inherited = &tile.info().labels;
            if labels.classes.is_empty() {
                labels.classes.clone_from(&inherited.classes);
            }
            labels.properties = inherited.properties.clone().into_iter().chain(labels.properties).collect();
        }
        labels
    }
}

#[derive(Clone)]
pub(crate) enum Link {
    /// The object with this id.
    Object(String),
    Place(Point),
}

/// Every shape has at least one point, and all its points are finite.
#[derive(Clone)]
pub(crate) enum Shape {
    Point(Point),
    /// A rectangle's points run clockwise from its top left corner.
    Polygon(Vec<Point>),
    Line(Vec<Point>),
}

impl Shape {
    pub(crate) fn rectangle([left, top]: Point, [width, height]: Point) -> Self {
        let right = left + width;
        let bottom = top + height;
        Self::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    pub(crate) fn points(&self) -> &[Point] {
        match self {
            Self::Point(point) => std::slice::from_ref(point),
            Self::Polygon(points) | Self::Line(points) => points,
        }
    }

    pub(crate) fn moved(&self, place: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Point(point) => Self::Point(place(*point)),
            Self::Polygon(points) => Self::Polygon(points.iter().copied().map(place).collect()),
            Self::Line(points) => Self::Line(points.iter().copied().map(place).collect()),
        }
    }
}

/// The top left and bottom right corners of the box around some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    points.into_iter().fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}
