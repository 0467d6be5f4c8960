//! Puts Godot's own words in the built-in help. The `godot` crate writes it with the names of Rust's types.

use baddie_engine::baddie::{Brain, Param, Params, World};

use crate::inspector;

/// Loads each class's page again, in place of the one that the `godot` crate has loaded.
pub fn load() {
    for page in godot::docs::__gather_xml_docs().map(|xml| rewritten(&xml)) {
        // SAFETY: this runs on the main thread once the editor's stage has begun, and Godot copies the text.
        unsafe {
            godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                page.as_ptr().cast(),
                page.len() as i64,
            );
        }
    }
}

fn rewritten(xml: &str) -> String {
    // Callbacks are of no use to a script.
    let mut methods = xml.split("<method name=\"_");
    let start = methods.next().unwrap_or_default().to_owned();
    let xml = methods
        .fold(start, |kept, method| kept + method.split_once("</method>").map_or("", |(_, rest)| rest));
    let mut parts = xml.split(" type=\"");
    let start = parts.next().unwrap_or_default().to_owned();
    let xml = parts
        .filter_map(|part| part.split_once('"'))
        .fold(start, |page, (rust, rest)| format!("{page} type=\"{}\"{rest}", type_name(rust)));
    let keys = if xml.contains("<class name=\"BaddieMovement\"") {
        members("", World::ALL.iter().flat_map(|&world| crate::movement::keys(world)))
    } else if xml.contains("<class name=\"BaddieAgent\"") {
        let platformer_first =
            World::ALL.iter().flat_map(|&world| Brain::ALL.iter().filter(move |(home, _)| *home == world));
        members(
            "params/",
            platformer_first
                .filter_map(|&(world, name)| Brain::named(world, name))
                .flat_map(|brain| brain.list()),
        )
    } else {
        String::new()
    };
    xml.replace(" default=\"\"", "").replace("</members>", &(keys + "</members>"))
}

/// The innermost name of a type such as `Option<Gd<Node>>`, as GDScript spells it.
fn type_name(rust: &str) -> &str {
    let mut words = rust.split(|letter: char| !letter.is_alphanumeric());
    match words.rfind(|word| !["", "lt", "gt"].contains(word)).unwrap_or("void") {
        "i32" | "u32" | "i64" => "int",
        "f32" | "f64" => "float",
        "GString" => "String",
        "VarDictionary" => "Dictionary",
        name => name,
    }
}

/// The library's own help for each key, so that the inspector has tips. Of two with one name, the first counts.
fn members(prefix: &str, params: impl Iterator<Item = Param>) -> String {
    let mut params = Vec::from_iter(params);
    params.sort_by_key(|param| param.key);
    params.dedup_by_key(|param| param.key);
    let member = |param: &Param| {
        let kind = godot::global::type_string(i64::from(
            inspector::property("", param, true, false).variant_type.ord,
        ));
        let help = param.help.replace('&', "&amp;").replace('<', "&lt;").replace(['`', '[', ']'], "");
        format!("<member name=\"{prefix}{}\" type=\"{kind}\">{}</member>", param.key, help.trim())
    };
    params.iter().map(member).collect()
}
