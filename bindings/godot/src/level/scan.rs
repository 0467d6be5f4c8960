//! Finds the terrain among a scene's nodes.

use baddie_engine::baddie::{World, Wrap};
use baddie_engine::{Grid, Outlines, Stuff};
use godot::classes::{AnimatableBody2D, StaticBody2D, TileMapLayer};
use godot::prelude::*;

use super::tiles::{Layer, Rules};
use crate::convert::{point, vector};
use crate::mover::{BaddieMover, Track};
use crate::shapes::{corners_of, shapes_of};

/// Nodes in this group, and those under them, are no terrain.
const IGNORED: &str = "baddie_ignore";

/// The side of a tile where there is no layer to give one.
const PLAIN_TILE: f32 = 16.0;

/// A scene's terrain as it was seen. Godot has no signal for an edited cell, so two of these are compared.
#[derive(Clone, PartialEq)]
pub struct Scan {
    pub world: World,
    pub rules: Rules,
    layers: Vec<Layer>,
    bodies: Outlines,
    /// Each with its path from the root.
    pub tracks: Vec<(String, Track)>,
    pub problems: Vec<String>,
}

impl Scan {
    pub fn of(root: &Gd<Node>, world: World, rules: Rules) -> Self {
        let mut scan = Self {
            world,
            rules,
            layers: Vec::new(),
            bodies: Outlines::default(),
            tracks: Vec::new(),
            problems: Vec::new(),
        };
        for layer in find::<TileMapLayer>(root) {
            match Layer::of(&layer) {
                Some(seen) if seen.is_square() => scan.layers.push(seen),
                Some(seen) if seen.matters(&scan.rules) => scan.problems.push(format!(
                    "{} is left out, as its tiles are isometric or hexagonal. Use square ones.",
                    root.get_path_to(&layer)
                )),
                _ => {}
            }
        }
        let mut declared = Vec::new();
        for mover in find::<BaddieMover>(root) {
            declared.extend(mover.get_parent().map(|parent| parent.instance_id()));
            match mover.bind().track() {
                Ok(track) => scan.tracks.push((root.get_path_to(&mover).to_string(), track)),
                Err(problem) => scan.problems.push(format!("{}: {problem}", root.get_path_to(&mover))),
            }
        }
        for body in find::<StaticBody2D>(root) {
            if body.get_collision_layer() & scan.rules.collision_mask != 0
                && !declared.contains(&body.instance_id())
            {
                let problem = scan.add_body(&body).err();
                scan.problems.extend(problem.map(|problem| {
                    format!("{} {problem}, or put it in the group {IGNORED}.", root.get_path_to(&body))
                }));
            }
        }
        scan
    }

    /// Whether there is sky and a pit beyond the terrain. If not, the level goes as far as its art.
    pub fn has_open_edges(&self) -> bool {
        self.world == World::Platformer && self.rules.wrap == Wrap::None
    }

    /// About how many cells' worth of work it was.
    pub fn cost(&self) -> usize {
        self.layers.iter().map(Layer::cell_count).sum::<usize>()
            + 100 * (self.bodies.len() + self.tracks.len())
    }

    /// The terrain with the pit under it, and the smallest grid that holds the terrain.
    pub fn outlines(&self) -> Result<(Outlines, Grid), String> {
        let mut outlines = self.bodies.clone();

        let covers = !self.has_open_edges();
        let counts =
            Vec::from_iter(self.layers.iter().map(|layer| layer.add_to(&mut outlines, &self.rules, covers)));
        if outlines.is_empty() {
            return Err(if self.layers.is_empty() {
                "There is no terrain. Add a TileMapLayer with a TileSet beside this node, or set Terrain Root."
            } else {
                "No tile collides. Paint tiles that have shapes on a physics layer of the TileSet, whose collision layer is in this node's Collision Mask."
            }
            .into());
        }
        for (_, track) in &self.tracks {
            for &place in &track.path {
                let rect =
                    Rect2::new(Vector2::from_array(place) - track.bounds.size / 2.0, track.bounds.size);
                outlines.add(Stuff::Cost(1), corners_of(rect).map(point));
            }
        }
        // The grid is that of the layer with the most to collide with.
        let main = self.layers.iter().zip(counts).rev().max_by_key(|&(_, count)| count);
        let (through, tile) = main.map_or((Vector2::ZERO, Vector2::splat(PLAIN_TILE)), |(layer, _)| {
            let [across, down] =
                [layer.transform.a * layer.tile_size.x, layer.transform.b * layer.tile_size.y];
            let sides = if across.x.abs() >= across.y.abs() { [across, down] } else { [down, across] };
            (layer.transform.origin, Vector2::from_array(sides.map(Vector2::length)))
        });
        let grid = outlines.grid(point(through), point(tile)).map_err(|error| super::sentence(&error))?;
        if self.has_open_edges() {
            // Games kill what falls out of the map, each at its own line, so no flight may dip below it.
            let [columns, rows] = grid.size.map(|side| side as f32);
            let pit = Rect2::new(
                vector(grid.origin) + Vector2::new(0.0, rows) * tile,
                Vector2::new(columns, 1.0) * tile,
            );
            outlines.add(Stuff::Hazard, corners_of(pit).map(point));
        }
        Ok((outlines, grid))
    }

    fn add_body(&mut self, body: &Gd<StaticBody2D>) -> Result<(), &'static str> {
        if body.clone().try_cast::<AnimatableBody2D>().is_ok() {
            return Err("is left out, as it can move. Put a BaddieMover under it");
        }
        let transform = body.get_global_transform();
        let shapes = shapes_of(&body.clone().upcast());
        for shape in &shapes {
            let stuff = if shape.is_one_way { Stuff::OneWay } else { Stuff::Solid };
            self.bodies.add(stuff, shape.corners.iter().map(|&corner| point(transform * corner)));
        }
        if shapes.iter().any(|shape| shape.corners.is_empty()) {
            return Err(
                "has a world boundary or segments, which are left out. Use rectangles or solid polygons",
            );
        }
        Ok(())
    }
}

/// The root and the nodes under it that are of a class, less those that are ignored.
fn find<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    let ignored = root.get_tree().get_nodes_in_group(IGNORED);
    let is_ignored = |node: &Gd<Node>| ignored.iter_shared().any(|it| it == *node || it.is_ancestor_of(node));
    let under = root.find_children_ex("").type_(&T::class_id().to_gstring()).owned(false).done();
    let nodes = [root.clone()].into_iter().chain(under.iter_shared());
    nodes
        .filter(|node| node.is_inside_tree() && !is_ignored(node))
        .filter_map(|node| node.try_cast().ok())
        .collect()
}
