//! The tilesets and templates that a map draws on. Each file is read once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::xml::Element;
use super::{document, object, parse};
use crate::error::Result;
use crate::limits::{Budget, TEMPLATE_BYTES};
use crate::map::{Labels, Object, Palette, TileInfo, Tileset};
use crate::source::Source;

struct Template {
    object: document::Object,
    palette: Palette,
}

pub(super) struct Library {
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    copies: Budget,
}

impl Library {
    pub(super) fn new() -> Self {
        let refusal = "the objects copy more than 64 MiB from their templates; simplify the templates";
        Self {
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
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
                None => Rc::new(tileset(owner, entry)?),
            };
            palette.0.insert(first, tileset);
        }
        Ok(palette)
    }

    /// An object with its template applied, in pixels.
    pub(super) fn object(
        &mut self,
        map: &Source,
        palette: &Palette,
        mut entry: document::Object,
    ) -> Result<Object> {
        let Some(path) = entry.template.take() else { return object::build(map, entry, palette) };
        let template = self.template(map, &path)?;
        let palette = if entry.gid.is_some() { palette } else { &template.palette };
        let object = object::build(map, object::inherit(entry, &template.object), palette)?;
        let bytes = object.labels.weight() + size_of_val(object.shape.points());
        self.copies.spend(bytes).map_err(|cause| map.error(cause))?;
        Ok(object)
    }

    fn external_tileset(&mut self, owner: &Source, reference: &str) -> Result<Rc<Tileset>> {
        let (path, key) = find(owner, "tileset", reference)?;
        if let Some(known) = self.tilesets.get(&key) {
            return Ok(Rc::clone(known));
        }
        let source = Source::read(&path)?;
        let entry: document::Tileset = parse(&source, "tileset", |element| Element::tileset(element))?;
        if entry.source.is_some() || entry.tilewidth <= 0.0 {
            return Err(source.error("this does not hold a tileset of its own; save it again from Tiled"));
        }
        let tileset = Rc::new(tileset(&source, entry)?);
        self.tilesets.insert(key, Rc::clone(&tileset));
        Ok(tileset)
    }

    fn template(&mut self, owner: &Source, reference: &str) -> Result<Rc<Template>> {
        let (path, key) = find(owner, "template", reference)?;
        if let Some(known) = self.templates.get(&key) {
            return Ok(Rc::clone(known));
        }
        let source = Source::read(&path)?;
        let document::Template { tileset, object } =
            parse(&source, "template", |element| Element::template(element))?;
        if object.template.is_some() {
            return Err(source.error("a template cannot use another template; detach its object in Tiled"));
        }
        let template =
            Rc::new(Template { object, palette: self.palette(&source, tileset.into_iter().collect())? });
        self.templates.insert(key, Rc::clone(&template));
        Ok(template)
    }
}

/// The path for messages, and one that is the same however the reference is spelled.
fn find(owner: &Source, what: &str, reference: &str) -> Result<(PathBuf, PathBuf)> {
    let path = owner.find(what, reference).map_err(|cause| owner.error(cause))?;
    let key = path.canonicalize().unwrap_or_else(|_| path.clone());
    Ok((path, key))
}

fn tileset(source: &Source, entry: document::Tileset) -> Result<Tileset> {
    let pixels = [entry.tilewidth, entry.tileheight];
    let plain = || TileInfo { pixels, ..TileInfo::default() };
    let mut tiles = BTreeMap::new();
    for tile in entry.tiles {
        let shapes = tile.objectgroup.into_iter().flat_map(|group| group.objects);
        let info = TileInfo {
            labels: tile.properties.into_labels(String::new(), [tile.kind, tile.class]),
            pixels: [
                tile.width.or(tile.imagewidth).unwrap_or(pixels[0]),
                tile.height.or(tile.imageheight).unwrap_or(pixels[1]),
            ],
            shapes: shapes
                .map(|shape| object::build(source, shape, &Palette::default()))
                .collect::<Result<_>>()?,
        };
        tiles.insert(tile.id as u32, info);
    }
    for (id, properties) in entry.tileproperties {
        let Labels { properties: own, .. } = &mut tiles.entry(id).or_insert_with(plain).labels;
        own.extend(properties.0);
    }

    let alignment = entry.objectalignment.as_str();
    let anchor = match alignment {
        "" | "unspecified" => [0.0, 1.0],
        _ => [["left", "right"], ["top", "bottom"]].map(|[start, end]| {
            0.5 + 0.5 * (f64::from(alignment.contains(end)) - f64::from(alignment.contains(start)))
        }),
    };
    Ok(Tileset {
        name: entry.name,
        tiles,
        plain: plain(),
        anchor,
        offset: [entry.tileoffset.x, entry.tileoffset.y],
        fits_cell: entry.tilerendersize == "grid",
    })
}
