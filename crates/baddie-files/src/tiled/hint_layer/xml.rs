//! The edits to a map saved as XML.

use std::ops::Range;

use roxmltree::Node;

use super::{Draft, LAYER_NAME, fresh_id};
use crate::error::Result;
use crate::recognise::EXACT_HINTS;
use crate::source::Source;

const LAYERS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

pub(super) fn edit(source: &Source, draft: &mut Draft) -> Result<()> {
    crate::tiled::xml::parse(source, "map", |map| {
        let first = draft.edits.len();
        edit_map(map.node, &source.text[map.skipped..], draft);
        for (range, _) in &mut draft.edits[first..] {
            *range = range.start + map.skipped..range.end + map.skipped;
        }
        Ok(())
    })
}

fn edit_map(map: Node, text: &str, draft: &mut Draft) {
    let ids = |tags: &'static [&str]| {
        let nodes = map.descendants().filter(move |node| tags.contains(&node.tag_name().name()));
        nodes.filter_map(|node| node.attribute("id")?.trim().parse().ok())
    };
    let layer_id = fresh_id(map.attribute("nextlayerid"), ids(&LAYERS));
    let object_id = fresh_id(map.attribute("nextobjectid"), ids(&["object"]));
    for (name, next) in
        [("nextlayerid", layer_id + 1), ("nextobjectid", object_id + draft.marks.len() as u64)]
    {
        draft.edits.extend(value_range(map, name, text).map(|range| (range, next.to_string())));
    }

    let earlier = map.children().find(|layer| is_ours(*layer)).map(|layer| layer.range());
    let is_kept = |node: &Node| earlier.as_ref().is_none_or(|range| !range.contains(&node.range().start));
    for node in map.descendants().filter(is_kept) {
        let name = match node.tag_name().name() {
            "tileset" | "image" => "source",
            "object" => "template",
            "export" => "target",
            "property" | "item" if node.attribute("type") == Some("file") => "value",
            _ => continue,
        };
        let moved = node.attribute(name).and_then(|path| draft.rebase(path));
        draft.edits.extend(value_range(node, name, text).zip(moved.as_deref().map(escape)));
    }

    let layer = layer(draft, layer_id, object_id);
    let newline = draft.newline;
    let end = map.range().end;
    draft.edits.push(match (earlier, text[..end].ends_with("/>")) {
        (Some(range), _) => (range, layer),
        (None, true) => (end - 2..end, format!(">{newline} {layer}{newline}</map>")),
        (None, false) => {
            let closing = text[..end].rfind('<').unwrap_or(end);
            (closing..closing, format!(" {layer}{newline}"))
        }
    });
}

fn is_ours(layer: Node) -> bool {
    let mut properties =
        layer.children().filter(|child| child.has_tag_name("properties")).flat_map(|list| list.children());
    layer.has_tag_name("objectgroup") && properties.any(|entry| entry.attribute("name") == Some(EXACT_HINTS))
}

/// Where an attribute's value is, inside its quotes.
fn value_range(node: Node, name: &str, text: &str) -> Option<Range<usize>> {
    let whole = node.attribute_node(name)?.range();
    Some(whole.start + text[whole.clone()].find(['"', '\''])? + 1..whole.end - 1)
}

fn layer(draft: &Draft, layer_id: u64, first_id: u64) -> String {
    let [width, height] = draft.size;
    let mut lines = vec![
        format!(r#"<objectgroup id="{layer_id}" name="{LAYER_NAME}">"#),
        "  <properties>".into(),
        format!(r#"   <property name="{EXACT_HINTS}" type="bool" value="true"/>"#),
        "  </properties>".into(),
    ];
    lines.extend((first_id..).zip(&draft.marks).map(|(id, ([x, y], hint))| {
        format!(r#"  <object id="{id}" name="{hint}" type="{hint}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    }));
    lines.push(" </objectgroup>".into());
    lines.join(draft.newline)
}

fn escape(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' | '\n' | '\r' | '\t' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(escaped).collect()
}
