//! The tilesets and templates that a map draws on. Each file is read once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use super::{document, object, parse};
use crate::error::Result;
use crate::limits::{Budget, TEMPLATE_BYTES};
use crate::map::{Labels, Object, Palette, Point, Shape, TileInfo, Tileset};
use crate::message::list;
use crate::references::References;
use crate::source::Source;

struct Template {
    object: document::Object,
    palette: Palette,
}

pub(super) struct Library {
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    copies: Budget,
    missing_shapes: BTreeSet<String>,
    pub references: References,
}

impl Library {
    pub(super) fn new() -> Self {
        let refusal = "the objects copy more than 64 MiB from their templates; simplify the templates";
        Self {
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
            missing_shapes: BTreeSet::new(),
            references: References::default(),
            copies: Budget::new(TEMPLATE_BYTES, refusal),
        }
    }

    pub(super) fn palette(&mut self, owner: &Source, entries: Vec<document::Tileset>) -> Result<Palette> {
        let mut palette = Palette::default();
        for entry in entries {
            let first = entry.firstgid.max(1.0) as u32;
            let tileset = match &entry.source {
                // Built into the editor, for its automapping rules.
                Some(path) if path.starts_with(":/") || path.starts_with("qrc:") => Rc::default(),
                Some(path) => self.external_tileset(owner, path)?,
                None => Rc::new(self.tileset(owner, entry)?),
            };
            // A tileset with no tiles shares its first number with another.
            let is_empty = tileset.tiles.is_empty() && tileset.plain.pixels == [0.0; 2];
            if !is_empty || !palette.0.contains_key(&first) {
                palette.0.insert(first, tileset);
            }
        }
        Ok(palette)
    }

    /// An object with its template applied, in pixels. A collision shape has no `palette`, so a
    /// tileset never leads to another.
    pub(super) fn object(
        &mut self,
        owner: &Source,
        palette: Option<&Palette>,
        mut entry: document::Object,
    ) -> Result<Object> {
        let none = Palette::default();
        entry.properties.refer(owner, &mut self.references);
        let Some(path) = entry.template.take() else {
            return object::build(owner, entry, palette.unwrap_or(&none));
        };
        let template = self.template(owner, &path, palette.is_some())?;
        let palette = palette.filter(|_| entry.gid.is_some()).unwrap_or(&template.palette);
        let object = object::build(owner, object::inherit(entry, &template.object), palette)?;
        let bytes = object.labels.weight() + size_of_val(object.shape.points());
        self.copies.spend(bytes).map_err(|cause| owner.error(cause))?;
        Ok(object)
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.tilesets.keys().chain(self.templates.keys()).cloned().chain(self.references.paths()).collect()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let names: Vec<_> = self.missing_shapes.iter().map(String::as_str).collect();
        let warning = format!(
            "collision shapes are taken to fill their tiles, as their templates are missing: {}",
            list(&names)
        );
        if names.is_empty() { Vec::new() } else { vec![warning] }
    }

    fn tileset(&mut self, source: &Source, entry: document::Tileset) -> Result<Tileset> {
        self.references.add(source, &entry.image);
        let terrains = entry.wangsets.iter().flat_map(|set| set.colors.iter().chain([set]));
        let shared = terrains.map(|set| &set.properties).chain(entry.tileproperties.values());
        shared.chain([&entry.properties]).for_each(|own| own.refer(source, &mut self.references));
        let pixels = [entry.tilewidth.unwrap_or_default(), entry.tileheight];
        let plain = || TileInfo { pixels, ..TileInfo::default() };
        let mut tiles = BTreeMap::new();
        for tile in entry.tiles {
            self.references.add(source, &tile.image);
            let of_shapes = tile.objectgroup.iter().map(|group| &group.properties);
            of_shapes.chain([&tile.properties]).for_each(|own| own.refer(source, &mut self.references));
            let own_pixels = [
                tile.width.or(tile.imagewidth).unwrap_or(pixels[0]),
                tile.height.or(tile.imageheight).unwrap_or(pixels[1]),
            ];
            let shapes = tile.objectgroup.into_iter().flat_map(|group| group.objects);
            let info = TileInfo {
                labels: tile.properties.into_labels(String::new(), [tile.kind, tile.class]),
                pixels: own_pixels,
                shapes: shapes
                    .map(|shape| self.collision_shape(source, shape, own_pixels))
                    .collect::<Result<_>>()?,
                picture: file_stem(&tile.image).to_owned(),
                mark: None,
            };
            tiles.insert(tile.id as u32, info);
        }
        for (id, properties) in entry.tileproperties {
            let Labels { properties: own, .. } = &mut tiles.entry(id).or_insert_with(plain).labels;
            own.extend(properties.values);
        }

        Ok(Tileset {
            labels: entry.properties.into_labels(entry.name, [entry.class]),
            tiles,
            plain: plain(),
            anchor: anchor(&entry.objectalignment),
            offset: [entry.tileoffset.x, entry.tileoffset.y],
            fits_cell: entry.tilerendersize == "grid",
            keeps_aspect: entry.fillmode == "preserve-aspect-fit",
            ..Tileset::default()
        })
    }

    fn collision_shape(
        &mut self,
        tileset: &Source,
        mut entry: document::Object,
        pixels: Point,
    ) -> Result<Object> {
        // Tilesets are often shared without these templates, and a shape is nearly always a solid one.
        if let Some(missing) = entry.template.take_if(|path| !tileset.files.is_file(&tileset.resolve(path))) {
            self.references.add(tileset, &missing);
            self.missing_shapes.insert(missing);
            return Ok(Object::unnamed(Shape::rectangle([0.0; 2], pixels)));
        }
        self.object(tileset, None, entry)
    }

    fn external_tileset(&mut self, owner: &Source, reference: &str) -> Result<Rc<Tileset>> {
        let (path, key) = find(owner, "tileset", reference)?;
        if let Some(known) = self.tilesets.get(&key) {
            return Ok(Rc::clone(known));
        }
        let source = owner.open(&path)?;
        let entry: document::Tileset = parse(&source, "tileset", |root| root.tileset())?;
        if entry.source.is_some() || entry.tilewidth.is_none() {
            return Err(source.error("this does not hold a tileset of its own; save it again from Tiled"));
        }
        let tileset = Rc::new(self.tileset(&source, entry)?);
        self.tilesets.insert(key, Rc::clone(&tileset));
        Ok(tileset)
    }

    fn template(&mut self, owner: &Source, reference: &str, may_be_tile: bool) -> Result<Rc<Template>> {
        let (path, key) = find(owner, "template", reference)?;
        if let Some(known) = self.templates.get(&key) {
            return Ok(Rc::clone(known));
        }
        let source = owner.open(&path)?;
        let document::Template { tileset, object } = parse(&source, "template", |root| root.template())?;
        if tileset.is_some() && !may_be_tile {
            return Err(source.error("a tile cannot be a collision shape; draw the shape in its place"));
        }
        if object.template.is_some() {
            return Err(source.error("a template cannot use another template; detach its object in Tiled"));
        }
        object.properties.refer(&source, &mut self.references);
        let template =
            Rc::new(Template { object, palette: self.palette(&source, tileset.into_iter().collect())? });
        self.templates.insert(key, Rc::clone(&template));
        Ok(template)
    }
}

/// The path for messages, and one that is the same however the reference is spelled.
fn find(owner: &Source, what: &str, reference: &str) -> Result<(PathBuf, PathBuf)> {
    let path = owner.find(what, reference, |cause| owner.error(cause))?;
    let key = owner.files.identity(&path).unwrap_or_else(|| path.clone());
    Ok((path, key))
}

fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn anchor(alignment: &str) -> Point {
    match alignment {
        "" | "unspecified" => [0.0, 1.0],
        _ => [["left", "right"], ["top", "bottom"]].map(|[start, end]| {
            0.5 + 0.5 * (f64::from(alignment.contains(end)) - f64::from(alignment.contains(start)))
        }),
    }
}
