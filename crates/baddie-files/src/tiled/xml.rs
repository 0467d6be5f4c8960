//! Reads Tiled's XML into the structs of its JSON.

use roxmltree::{Document, Node, ParsingOptions};

use super::document::{Chunk, Data, Header, Layer, Map, Object, Template, TerrainSet, Tile, Tileset, Xy};
use super::properties::{DEEPEST, Properties, member_name};
use crate::error::{FileError, Result};
use crate::limits::{ELEMENTS, GROUP_DEPTH};
use crate::message::quote;
use crate::source::Source;

/// Parses a file whose outermost element is `root`, and gives that element to `read`.
pub(super) fn parse<T>(source: &Source, root: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    if source.has_too_many('<') {
        return Err(source
            .error(format!("the file has more than {ELEMENTS} XML tags; save its layers as CSV or base64")));
    }
    // Old maps name a DTD, but none declares entities, which can unpack to any size.
    if let Some(offset) = source.text.find("<!ENTITY") {
        return Err(source.error_at(offset, "XML entities are not supported; save the file again from Tiled"));
    }
    // XML allows nothing before its declaration, but pasting often leaves a blank line there.
    let text = source.text.trim_start_matches('\u{feff}').trim_start();
    let skipped = source.text.len() - text.len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let message = format!("this is not valid XML: {error}; correct it, or save it again from Tiled");
        match error {
            UnclosedRootNode | UnexpectedEndOfStream => source.error_at(source.text.len(), message),
            _ => source.error(message).at(
                source.line_and_column(skipped).0 + error.pos().row as usize - 1,
                error.pos().col as usize,
            ),
        }
    })?;
    let element = Element { source, skipped, node: document.root_element() };
    if element.tag() != root {
        return Err(element
            .error(format!("this is a {}, not a Tiled `{root}`; check the path", quote(element.tag()))));
    }
    read(element)
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    source: &'a Source,
    /// The bytes before the parsed text.
    pub skipped: usize,
    pub node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub(super) fn map(self) -> Result<Map> {
        let header = Header {
            orientation: self.attribute("orientation"),
            width: self.number_or_zero("width")?,
            height: self.number_or_zero("height")?,
            tilewidth: self.number_or_zero("tilewidth")?,
            tileheight: self.number_or_zero("tileheight")?,
            infinite: self.switch("infinite").unwrap_or(false),
        };
        super::size::check_header(&header).map_err(|cause| self.source.error(cause))?;
        let Header { width, height, tilewidth, tileheight, infinite, .. } = header;
        Ok(Map {
            width,
            height,
            tilewidth,
            tileheight,
            infinite,
            class: self.string("class"),
            properties: self.properties(),
            tilesets: self.all("tileset", Self::tileset)?,
            layers: self.layers(0)?,
        })
    }

    pub(super) fn tileset(self) -> Result<Tileset> {
        let offset =
            |element: Self| Ok(Xy { x: element.number_or_zero("x")?, y: element.number_or_zero("y")? });
        Ok(Tileset {
            firstgid: self.number_or_zero("firstgid")?,
            source: self.attribute("source"),
            name: self.string("name"),
            class: self.string("class"),
            properties: self.properties(),
            image: self.image()?,
            tilewidth: self.number("tilewidth")?,
            tileheight: self.number_or_zero("tileheight")?,
            fillmode: self.string("fillmode"),
            wangsets: self
                .first("wangsets", |sets| sets.all("wangset", Self::terrain_set))?
                .unwrap_or_default(),
            objectalignment: self.string("objectalignment"),
            tilerendersize: self.string("tilerendersize"),
            tileoffset: self.first("tileoffset", offset)?.unwrap_or_default(),
            tiles: self.all("tile", Self::tile)?,
            ..Tileset::default()
        })
    }

    pub(super) fn template(self) -> Result<Template> {
        let object = self.first("object", Self::object)?;
        let object =
            object.ok_or_else(|| self.error("the template has no object; save it again from Tiled"))?;
        Ok(Template { tileset: self.first("tileset", Self::tileset)?, object })
    }

    fn tile(self) -> Result<Tile> {
        Ok(Tile {
            id: self.number_or_zero("id")?,
            kind: self.string("type"),
            class: self.string("class"),
            properties: self.properties(),
            width: self.number("width")?,
            height: self.number("height")?,
            image: self.image()?,
            imagewidth: self.first("image", |image| image.number("width"))?.flatten(),
            imageheight: self.first("image", |image| image.number("height"))?.flatten(),
            objectgroup: self.first("objectgroup", |group| group.layer(0))?,
        })
    }

    fn terrain_set(self) -> Result<TerrainSet> {
        let colour = |colour: Self| Ok(TerrainSet { properties: colour.properties(), colors: Vec::new() });
        Ok(TerrainSet { properties: self.properties(), colors: self.all("wangcolor", colour)? })
    }

    fn image(self) -> Result<String> {
        self.first("image", |image| Ok(image.string("source"))).map(Option::unwrap_or_default)
    }

    fn layers(self, depth: usize) -> Result<Vec<Layer>> {
        if depth > GROUP_DEPTH {
            return Err(self.error(super::too_deep()));
        }
        let layers = self
            .children()
            .filter(|child| matches!(child.tag(), "layer" | "objectgroup" | "imagelayer" | "group"));
        layers.map(|layer| layer.layer(depth)).collect()
    }

    fn layer(self, depth: usize) -> Result<Layer> {
        let mut layer = Layer {
            kind: if self.tag() == "layer" { "tilelayer" } else { self.tag() }.to_owned(),
            name: self.string("name"),
            class: self.string("class"),
            properties: self.properties(),
            visible: self.switch("visible"),
            offsetx: self.number_or_zero("offsetx")?,
            offsety: self.number_or_zero("offsety")?,
            parallaxx: self.number("parallaxx")?,
            parallaxy: self.number("parallaxy")?,
            width: self.number("width")?,
            height: self.number("height")?,
            image: self.image()?,
            objects: self.all("object", Self::object)?,
            layers: self.layers(depth + 1)?,
            ..Layer::default()
        };
        if let Some(data) = self.first("data", Ok)? {
            let encoding = data.node.attribute("encoding");
            layer.compression = data.attribute("compression");
            layer.chunks = data.all("chunk", |chunk| chunk.chunk(encoding))?;
            layer.data = layer.chunks.is_empty().then(|| data.data(encoding)).transpose()?;
        }
        Ok(layer)
    }

    fn chunk(self, encoding: Option<&str>) -> Result<Chunk> {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| self.number_or_zero(name));
        Ok(Chunk { x: x?, y: y?, width: width?, height: height?, data: self.data(encoding)? })
    }

    fn data(self, encoding: Option<&str>) -> Result<Data> {
        match encoding {
            Some("csv") => Ok(Data::Csv(self.text())),
            Some("base64") => Ok(Data::Base64(self.text())),
            None => Ok(Data::Csv(
                self.children().flat_map(|tile| [tile.node.attribute("gid").unwrap_or("0"), ","]).collect(),
            )),
            Some(other) => {
                Err(self.error(format!("the encoding {} is unknown; use csv or base64", quote(other))))
            }
        }
    }

    fn object(self) -> Result<Object> {
        Ok(Object {
            id: self.number_or_zero("id")?,
            name: self.attribute("name"),
            kind: self.attribute("type"),
            class: self.attribute("class"),
            properties: self.properties(),
            template: self.attribute("template"),
            x: self.number_or_zero("x")?,
            y: self.number_or_zero("y")?,
            width: self.number("width")?,
            height: self.number("height")?,
            rotation: self.number("rotation")?,
            gid: self.number("gid")?,
            ellipse: self.first("ellipse", Ok)?.is_some(),
            capsule: self.first("capsule", Ok)?.is_some(),
            point: self.first("point", Ok)?.is_some(),
            polygon: self.first("polygon", Self::points)?,
            polyline: self.first("polyline", Self::points)?,
            text: self.first("text", |_| Ok(serde::de::IgnoredAny))?,
        })
    }

    fn points(self) -> Result<Vec<Xy>> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Xy { x: finite(x)?, y: finite(y)? })
        };
        let refuse =
            |pair| self.error(format!("{} is not a point; use two numbers, as in `16,8`", quote(pair)));
        let pairs = self.node.attribute("points").unwrap_or_default().split_whitespace();
        pairs.map(|pair| point(pair).ok_or_else(|| refuse(pair))).collect()
    }

    fn properties(self) -> Properties {
        let mut properties = Properties::default();
        for entry in self.members() {
            let item = |item: Self| (item.string("type"), item.value());
            match entry.node.attribute("type") {
                Some("list") => properties.add(entry.string("name"), entry.children().map(item).collect()),
                Some("class") => entry.add_member(&mut properties, entry.string("name"), 0),
                _ => properties.add(entry.string("name"), vec![item(entry)]),
            }
        }
        properties
    }

    fn add_member(self, properties: &mut Properties, name: String, depth: usize) {
        for member in self.members().filter(|_| depth < DEEPEST) {
            member.add_member(properties, member_name(&name, &member.string("name")), depth + 1);
        }
        let is_class = self.node.attribute("type") == Some("class");
        properties.add_member(name, (!is_class).then(|| self.value()));
    }

    fn members(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.tag() == "properties").flat_map(Self::children)
    }

    /// Text of several lines is inside the element.
    fn value(self) -> String {
        self.attribute("value").unwrap_or_else(|| self.text().trim().to_owned())
    }

    fn switch(self, name: &str) -> Option<bool> {
        self.node.attribute(name).map(|text| matches!(text.trim(), "1" | "true"))
    }

    fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    fn all<T>(self, tag: &str, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        self.children().filter(|child| child.tag() == tag).map(read).collect()
    }

    fn first<T>(self, tag: &str, read: impl Fn(Self) -> Result<T>) -> Result<Option<T>> {
        self.children().find(|child| child.tag() == tag).map(read).transpose()
    }

    fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    fn attribute(self, name: &str) -> Option<String> {
        self.node.attribute(name).map(str::to_owned)
    }

    fn string(self, name: &str) -> String {
        self.attribute(name).unwrap_or_default()
    }

    fn number(self, name: &str) -> Result<Option<f64>> {
        let refuse = |text| self.error(format!("`{name}` cannot be {}; use a number", quote(text)));
        self.node.attribute(name).map(|text| finite(text).ok_or_else(|| refuse(text))).transpose()
    }

    fn number_or_zero(self, name: &str) -> Result<f64> {
        self.number(name).map(Option::unwrap_or_default)
    }

    fn error(self, message: impl std::fmt::Display) -> FileError {
        self.source.error_at(self.skipped + self.node.range().start, message)
    }
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
