//! Gives each enemy spawn the patrol route that was drawn for it.
//!
//! In order: the spawn's own outline, what its fields point at or name, its left and right bounds, a
//! loose route that it is near or that is named after it, and last the width of a long box.

use std::collections::{BTreeMap, BTreeSet};

use super::spawns::Candidate;
use super::survey::Surveyed;
use super::verdict::Verdict;
use super::words::{Sense, fold, has_word, is_among, split};
use crate::Role;
use crate::limits::{Budget, ROUTE_POINTS};
use crate::map::{Link, Map, Nature, Object, Point, Shape};
use crate::message::{count, quote};

const ROUTES: [&str; 6] = ["patrol", "route", "path", "waypoint", "destination", "next"];
/// Those of them that say so on their own, in the name of a line or a layer.
const ROUTE_NAMES: [&str; 4] = ["patrol", "route", "path", "waypoint"];
const BOUNDS: [&str; 6] = ["boundary", "bound", "limit", "patrol", "range", "x"];
/// A spawn this many cells from a loose route follows it.
const NEAR: f64 = 2.0;

pub(super) struct Route {
    /// Visited in turn, and then from the first again.
    pub points: Vec<Point>,
    pub reason: String,
    /// The spawn's fields that it was made from.
    pub fields: Vec<String>,
}

/// The points of a line or a polygon, but not of a box or an ellipse.
pub(super) fn drawn_path(object: &Object) -> Option<&[Point]> {
    object.is_drawn.then(|| object.shape.points())
}

pub(super) fn has_route_link(object: &Object) -> bool {
    object.links.iter().any(|(field, link)| matches!(link, Link::Place(_)) || has_word(field, &ROUTES))
}

/// A route or none for each candidate.
pub(super) fn find(
    candidates: &[Candidate],
    map: &Map,
    layers: &[Surveyed],
    steps: &mut Budget,
    guesses: &mut Vec<String>,
) -> Result<Vec<Option<Route>>, String> {
    if candidates.iter().all(|candidate| candidate.role == Role::Player) {
        return Ok(candidates.iter().map(|_| None).collect());
    }
    let mut finder = Finder::new(layers);
    let mut routes = Vec::new();
    for candidate in candidates {
        let route = (candidate.role == Role::Enemy)
            .then(|| finder.own(&candidate.object).or_else(|| bounded(&candidate.object, map)))
            .flatten();
        steps.spend(route.as_ref().map_or(0, |route| route.points.len()))?;
        routes.push(route);
    }
    finder.loose.retain(|line| !finder.claimed.contains(&std::ptr::from_ref(*line)));
    let mut followed = BTreeSet::new();
    for (candidate, route) in candidates.iter().zip(&mut routes) {
        if candidate.role == Role::Enemy && route.is_none() {
            steps.spend(finder.loose.iter().map(|line| 64 + line.shape.points().len()).sum())?;
            let nearest = finder.nearest(candidate);
            followed.extend(nearest);
            let reason = |line: &Object| {
                line.labels
                    .names()
                    .last()
                    .map_or("a line beside it".into(), |name| format!("the line {}", quote(name)))
            };
            *route = nearest
                .map(|index| finder.loose[index])
                .map(|line| Route::new(lap(line), reason(line)))
                .or_else(|| long_box(&candidate.object));
        }
    }
    if followed.len() < finder.loose.len() {
        guesses.push(format!(
            "{}: left out, as no enemy is on, named in or linked to one",
            count(finder.loose.len() - followed.len(), "possible route")
        ));
    }
    if routes.iter().flatten().any(|route| route.points.len() > 2 * ROUTE_POINTS) {
        return Err(format!("a patrol route has more than {ROUTE_POINTS} points; simplify it"));
    }
    Ok(routes)
}

impl Route {
    fn new(points: Vec<Point>, reason: String) -> Self {
        Self { points, reason, fields: Vec::new() }
    }
}

struct Finder<'a> {
    by_id: BTreeMap<&'a str, &'a Object>,
    by_name: BTreeMap<&'a str, &'a Object>,
    /// Lines that look like routes.
    loose: Vec<&'a Object>,
    claimed: BTreeSet<*const Object>,
}

impl<'a> Finder<'a> {
    fn new(layers: &[Surveyed<'a>]) -> Self {
        let mut finder = Self {
            by_id: BTreeMap::new(),
            by_name: BTreeMap::new(),
            loose: Vec::new(),
            claimed: BTreeSet::new(),
        };
        for layer in layers.iter().filter(|layer| layer.layer.nature != Nature::Sliding) {
            let of_enemies =
                layer.verdict.as_ref().is_some_and(|verdict| verdict.mark == baddie::Mark::Enemy);
            let of_routes = has_word(&layer.layer.labels.name, &ROUTE_NAMES);
            for (object, verdict) in
                layer.objects().filter(|(_, verdict)| !verdict.is_some_and(Verdict::is_dropped))
            {
                finder.by_id.insert(&object.id, object);
                finder.by_name.entry(&object.labels.name).or_insert(object);
                let is_free = verdict.is_none_or(|verdict| {
                    verdict.mark == super::verdict::EMPTY && verdict.sense != Some(Sense::Part)
                });
                let is_named = || object.labels.names().any(|name| has_word(name, &ROUTE_NAMES));
                if is_free && drawn_path(object).is_some() && (of_enemies || of_routes || is_named()) {
                    finder.loose.push(object);
                }
            }
        }
        finder.by_id.remove("");
        finder.by_name.remove("");
        finder
    }

    fn own(&mut self, spawn: &Object) -> Option<Route> {
        if drawn_path(spawn).is_some() {
            return Some(Route::new(lap(spawn), "its own outline".into()));
        }
        let is_line = |link: &Link| self.target(link).and_then(drawn_path).is_some();
        let linked = spawn
            .links
            .iter()
            .find(|(field, _)| has_word(field, &ROUTES))
            .or_else(|| spawn.links.iter().find(|(_, link)| is_line(link)))
            .or_else(|| spawn.links.windows(2).find(|pair| is_list_of_places(pair)).map(|pair| &pair[0]));
        let (field, mut points) = match linked {
            Some((field, _)) => {
                let links: Vec<_> =
                    spawn.links.iter().filter(|(other, _)| other == field).map(|(_, link)| link).collect();
                (field, self.follow(&links))
            }
            None => {
                // Tiled keeps no types inside a class, and many people type the route's name.
                let mut fields =
                    spawn.labels.properties.iter().filter(|(key, _)| has_word(key, &ROUTE_NAMES));
                let named = |value: &str| {
                    self.by_name
                        .get(value)
                        .or(self.by_id.get(value).filter(|line| drawn_path(line).is_some()))
                        .copied()
                };
                let (field, first) = fields.find_map(|(key, value)| Some((key, named(value.trim())?)))?;
                (field, self.chain(first))
            }
        };
        // LDtk draws a path of points from the entity itself, and one stop needs another.
        if matches!(linked, Some((_, Link::Place(_)))) || points.len() == 1 {
            points = there_and_back([&[spawn.feet()], &points[..]].concat());
            points.rotate_left(1);
        }
        (!points.is_empty()).then(|| Route {
            points,
            reason: format!("its field {}", quote(field)),
            fields: vec![field.clone()],
        })
    }

    fn target(&self, link: &Link) -> Option<&'a Object> {
        match link {
            Link::Object(id) => self.by_id.get(id.as_str()).copied(),
            Link::Place(_) => None,
        }
    }

    fn follow(&mut self, links: &[&Link]) -> Vec<Point> {
        if let Some(only) = self.target(links[0]).filter(|_| links.len() == 1) {
            return self.chain(only);
        }
        let place = |link: &&Link| match link {
            Link::Place(point) => Some(*point),
            Link::Object(_) => self.target(link).map(stop_at),
        };
        links.iter().take(2 * ROUTE_POINTS + 1).filter_map(place).collect()
    }

    /// A line, a long box, or waypoints that each point at the next.
    fn chain(&mut self, first: &'a Object) -> Vec<Point> {
        if drawn_path(first).is_some() {
            self.claimed.insert(first);
            return lap(first);
        }
        if let Some(route) = long_box(first) {
            return route.points;
        }
        let mut points = Vec::new();
        let mut seen = BTreeSet::new();
        let mut next = Some(first);
        while let Some(stop) = next.filter(|_| points.len() <= 2 * ROUTE_POINTS) {
            if !seen.insert(std::ptr::from_ref(stop)) {
                return points;
            }
            points.push(stop_at(stop));
            next = stop.links.first().and_then(|(_, link)| self.target(link));
        }
        there_and_back(points)
    }

    /// The index of the loose route that is named after a spawn, or else of the nearest.
    fn nearest(&self, spawn: &Candidate) -> Option<usize> {
        let name = fold(&spawn.name());
        let is_namesake = |line: &&Object| {
            let own = fold(&line.labels.name[..line.labels.name.floor_char_boundary(120)]);
            ROUTE_NAMES.iter().any(|word| own.replacen(word, "", 1) == name)
        };
        let distances = self.loose.iter().map(|line| distance(spawn.feet(), line.shape.points())).enumerate();
        let eligible =
            distances.filter(|(index, distance)| *distance <= NEAR || is_namesake(&self.loose[*index]));
        let rank = |(index, distance): &(usize, f64)| {
            (!is_namesake(&self.loose[*index]), (distance * 1024.0) as u64)
        };
        eligible.min_by_key(rank).map(|(index, _)| index)
    }
}

fn is_list_of_places(pair: &[(String, Link)]) -> bool {
    matches!(pair, [(field, Link::Place(_)), (other, Link::Place(_))] if field == other)
}

fn stop_at(object: &Object) -> Point {
    drawn_path(object).map_or_else(|| object.feet(), |points| points[0])
}

/// Once round a closed outline, or along an open one and back.
fn lap(line: &Object) -> Vec<Point> {
    let points = line.shape.points();
    let points = &points[..points.len().min(2 * ROUTE_POINTS + 1)];
    match line.shape {
        Shape::Line(_) if points.first() != points.last() => there_and_back(points.to_vec()),
        _ => points.to_vec(),
    }
}

fn there_and_back(mut points: Vec<Point>) -> Vec<Point> {
    let back: Vec<_> = points.iter().skip(1).rev().skip(1).copied().collect();
    points.extend(back);
    points
}

/// Properties such as `boundary_left` and `boundary_right`, in pixels, if the spawn is between them.
fn bounded(spawn: &Object, map: &Map) -> Option<Route> {
    let side = |side: &str| {
        spawn.labels.properties.iter().find_map(|(key, value)| {
            let words = split(key);
            let fits = words.len() == 2
                && words.iter().any(|word| word == side)
                && words.iter().any(|word| is_among(word, &BOUNDS));
            let pixels = value.trim().parse::<f64>().ok().filter(|pixels| fits && pixels.is_finite())?;
            Some((key, pixels / map.cell_pixels[0] - map.origin[0]))
        })
    };
    let (left_key, left) = side("left")?;
    let (right_key, right) = side("right")?;
    let [x, y] = spawn.feet();
    let reason = format!("its fields {} and {}", quote(left_key), quote(right_key));
    (left <= x && x <= right && right - left > 1.0)
        .then(|| Route::new(vec![[left + 0.5, y], [right - 0.5, y]], reason))
}

/// A box far wider than any creature of its height marks the ground to pace.
fn long_box(object: &Object) -> Option<Route> {
    let [low, high] = object.bounds();
    let is_long = object.tile.is_none() && high[0] - low[0] >= 3.0 * (high[1] - low[1]).max(1.0);
    is_long.then(|| {
        Route::new(vec![[low[0] + 0.5, high[1]], [high[0] - 0.5, high[1]]], "the width of its box".into())
    })
}

fn distance([x, y]: Point, line: &[Point]) -> f64 {
    let to_segment = |(from, to): (&Point, &Point)| {
        let run = to[0] - from[0];
        let rise = to[1] - from[1];
        let along = (((x - from[0]) * run + (y - from[1]) * rise) / (run * run + rise * rise).max(1e-9))
            .clamp(0.0, 1.0);
        let across = from[0] + along * run - x;
        let down = from[1] + along * rise - y;
        (across * across + down * down).sqrt()
    };
    line.iter().zip(line.iter().skip(1).chain(line.last())).map(to_segment).fold(f64::INFINITY, f64::min)
}
