//! Turns the art's plain shapes into egui's.

use baddie_art::drawing::{Drawing, Item, Pen};
use baddie_art::view::View;
use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use super::style::colour;

/// Points of a line that are closer than this add nothing to see.
const FINEST: f32 = 2.0;

/// A view that has the level's place `centre` in the middle of `rect`.
pub fn view(rect: Rect, centre: Pos2, scale: f32) -> View {
    let origin = centre - rect.size() / scale / 2.0;
    View { corner: rect.min.round().into(), size: rect.size().into(), origin: origin.into(), scale }
}

pub fn art(painter: &Painter, draw: impl FnOnce(&mut Drawing)) {
    let mut drawing = Drawing::default();
    let mut shapes = Vec::new();
    let mut blocks = Mesh::default();
    draw(&mut drawing);
    for item in drawing.items {
        // Most of the terrain is square blocks, which need no smoothing and can share a mesh.
        if let Item::Box { corner, size, radius: 0.0, colour: fill } = item {
            blocks.add_colored_rect(Rect::from_min_size(corner.into(), size.into()), colour(fill));
            continue;
        }
        if !blocks.is_empty() {
            shapes.push(Shape::mesh(std::mem::take(&mut blocks)));
        }
        match item {
            Item::Box { corner, size: [width, height], radius, colour: fill } => {
                let rect = Rect::from_min_size(corner.into(), Vec2::new(width, height));
                shapes.push(if width == height && 2.0 * radius >= width {
                    Shape::circle_filled(rect.center(), radius, colour(fill))
                } else {
                    Shape::rect_filled(rect, radius, colour(fill))
                });
            }
            Item::Polygon { points, colour: fill } => {
                polygon(points.into_iter().map(Pos2::from).collect(), colour(fill), &mut shapes);
            }
            Item::Line { points, pen } => {
                line(points.into_iter().map(Pos2::from), pen, painter.clip_rect(), &mut shapes);
            }
            Item::Text { start, size, text, colour: ink } => {
                painter.extend(shapes.drain(..));
                painter.text(start.into(), Align2::LEFT_BOTTOM, text, FontId::monospace(size), colour(ink));
            }
        }
    }
    shapes.push(Shape::mesh(blocks));
    painter.extend(shapes);
}

/// Adds only what is inside `clip`, since every dash costs.
pub fn line(points: impl Iterator<Item = Pos2>, pen: Pen, clip: Rect, shapes: &mut Vec<Shape>) {
    let stroke = Stroke::new(pen.width, colour(pen.colour));
    let clip = clip.expand(8.0);
    let mut finish = |run: &mut Vec<Pos2>| match (std::mem::take(run), pen.dash) {
        (run, _) if run.len() < 2 => {}
        // The pens' dashes allow for round ends.
        (run, Some([dash, gap])) => {
            Shape::dashed_line_many(
                &run,
                stroke,
                (dash + 1.0) * pen.width,
                (gap - 1.0).max(0.8) * pen.width,
                shapes,
            );
        }
        (run, None) => shapes.push(Shape::line(run, stroke)),
    };
    let mut points = points.peekable();
    let mut run = Vec::<Pos2>::new();
    let Some(mut from) = points.next() else { return };
    while let Some(to) = points.next() {
        if from.distance_sq(to) < FINEST * FINEST && points.peek().is_some() {
            continue;
        }
        if let Some([start, end]) = clipped([from, to], clip) {
            // egui would draw a spike at a sharp corner.
            let goes_on = matches!(run[..], [.., before, last] if last == start && (last - before).dot(end - start) >= 0.0);
            if !goes_on {
                finish(&mut run);
                run.push(start);
            }
            run.push(end);
        }
        from = to;
    }
    finish(&mut run);
}

fn clipped([from, to]: [Pos2; 2], clip: Rect) -> Option<[Pos2; 2]> {
    let mut enters = 0.0_f32;
    let mut leaves = 1.0_f32;
    for axis in 0..2 {
        let step = to[axis] - from[axis];
        let [low, high] = [clip.min[axis], clip.max[axis]].map(|edge| edge - from[axis]);
        if step != 0.0 {
            enters = enters.max((low / step).min(high / step));
            leaves = leaves.min((low / step).max(high / step));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters <= leaves && from != to).then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
}

/// egui fills only convex shapes.
fn polygon(mut points: Vec<Pos2>, fill: Color32, shapes: &mut Vec<Shape>) {
    points.dedup();
    if twice_area(&points) < 0.0 {
        points.reverse();
    }
    if (0..points.len()).all(|index| twice_area(&corner(&points, index)) >= 0.0) {
        return shapes.push(Shape::convex_polygon(points, fill, Stroke::NONE));
    }
    let mut mesh = Mesh::default();
    triangles(points.clone()).into_iter().flatten().for_each(|point| mesh.colored_vertex(point, fill));
    mesh.indices = (0..mesh.vertices.len() as u32).collect();
    shapes.extend([Shape::mesh(mesh), Shape::closed_line(points, Stroke::new(0.7, fill))]);
}

/// Cuts the ears off a clockwise polygon.
fn triangles(mut points: Vec<Pos2>) -> Vec<[Pos2; 3]> {
    let mut triangles = Vec::new();
    let is_ear = |points: &[Pos2], index| {
        let ear @ [a, b, c] = corner(points, index);
        let holds = |&point: &Pos2| {
            [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| twice_area(&[from, to, point]) >= 0.0)
        };
        twice_area(&ear) > 0.0 && !points.iter().filter(|point| !ear.contains(point)).any(holds)
    };
    while let Some(index) = (0..points.len()).find(|&index| is_ear(&points, index)) {
        triangles.push(corner(&points, index));
        points.remove((index + 1) % points.len());
    }
    triangles
}

fn corner(points: &[Pos2], first: usize) -> [Pos2; 3] {
    [0, 1, 2].map(|step| points[(first + step) % points.len()])
}

fn twice_area(points: &[Pos2]) -> f32 {
    points.windows(2).map(|pair| (pair[0] - points[0]).rot90().dot(points[0] - pair[1])).sum()
}

#[cfg(test)]
mod tests {
    use baddie_art::theme::PLAYER_PEN;
    use eframe::egui::pos2;

    use super::*;

    #[test]
    fn the_triangles_of_a_notched_shape_have_its_area() {
        let notched =
            [[0, 0], [4, 0], [4, 4], [3, 1], [2, 4], [1, 1], [0, 4]].map(|[x, y]| pos2(x as f32, y as f32));
        for first in 0..notched.len() {
            let mut points = notched.to_vec();
            points.rotate_left(first);
            assert_eq!(
                triangles(points).iter().map(|triangle| twice_area(triangle).abs()).sum::<f32>(),
                20.0
            );
        }
    }

    #[test]
    fn a_long_dotted_line_costs_only_what_is_seen() {
        let dots = |reach: f32, y| {
            let mut shapes = Vec::new();
            let clip = Rect::from_min_max(Pos2::ZERO, pos2(100.0, 100.0));
            line([pos2(-reach, y), pos2(reach, y)].into_iter(), PLAYER_PEN, clip, &mut shapes);
            shapes.len()
        };
        assert_eq!([dots(200.0, 50.0), dots(90_000.0, 50.0), dots(200.0, 150.0)], [20, 20, 0]);
    }
}
