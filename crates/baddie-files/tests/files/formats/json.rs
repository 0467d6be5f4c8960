//! Saves a small TMX map as Tiled saves it in JSON.

use roxmltree::{Document, Node};
use serde_json::{Value, json};

pub fn convert(xml: &str) -> String {
    element(Document::parse(xml).unwrap().root_element()).to_string()
}

fn element(node: Node) -> Value {
    let mut table = json!({});
    for attribute in node.attributes() {
        let is_text = match attribute.name() {
            "value" => node.attribute("type").is_none_or(|kind| ["file", "color", "string"].contains(&kind)),
            name => ["name", "version"].contains(&name),
        };
        let typed = serde_json::from_str(attribute.value()).ok().filter(|_| !is_text);
        table[attribute.name()] = typed.unwrap_or(attribute.value().into());
    }
    for child in node.children().filter(Node::is_element) {
        let mut own = element(child);
        let mut push = |key: &str, item: Value| {
            table[key] = [table[key].as_array().cloned().unwrap_or_default(), vec![item]].concat().into();
        };
        match child.tag_name().name() {
            "objectgroup" if node.has_tag_name("tile") => table["objectgroup"] = own,
            tag @ ("layer" | "objectgroup" | "group" | "imagelayer") => {
                own["type"] = if tag == "layer" { "tilelayer" } else { tag }.into();
                push("layers", own);
            }
            tag @ ("tileset" | "tile" | "object") => push(&format!("{tag}s"), own),
            "properties" => {
                table["properties"] = child.children().filter(Node::is_element).map(element).collect()
            }
            "data" => {
                let ids = child.text().unwrap().split(',').filter_map(|id| id.trim().parse::<u32>().ok());
                table["data"] = ids.collect();
            }
            "image" => {
                table["image"] = own["source"].take();
                [table["imagewidth"], table["imageheight"]] = [own["width"].take(), own["height"].take()];
            }
            "tileoffset" => table["tileoffset"] = own,
            shape => table[shape] = true.into(),
        }
    }
    table
}
