//! Every file that a level refers to is listed, so that no output replaces one.

use std::path::PathBuf;

use baddie_files::{Scene, SceneOptions};
use serde_json::json;

use crate::support::*;

#[track_caller]
fn assert_lists(files: &[PathBuf], names: &[&str]) {
    for name in names {
        assert!(files.iter().any(|path| path.ends_with(name)), "{name} is not in {files:?}");
    }
}

#[test]
fn a_map_lists_images_templates_and_the_files_in_properties() {
    let folder = Folder::new();
    let file =
        |name: &str| format!(r#"<properties><property name="a" type="file" value="{name}"/></properties>"#);
    folder.write("sets/a.tsx", format!(r#"<tileset tilewidth="16"><image source="art\SHEET.png"/><tile id="1"><image source="one.png"/>{}</tile></tileset>"#, file("tile.txt")));
    folder.write("sets/art/sheet.png", "");
    folder.write("parts/a.tx", format!("<template><object>{}</object></template>", file("template.txt")));
    folder.write("named.png", "");
    let rest = format!(
        r#"<tileset firstgid="9" source="sets/a.tsx"/>{}<group><imagelayer><image source="sky.png"/></imagelayer></group>
        <objectgroup>{}<object template="parts/a.tx"><properties><property name="b" value="named.png"/></properties></object></objectgroup>"#,
        file("map.txt"),
        file("layer.txt")
    );
    let map = tmx(r#"<image source="own.png"/>"#, &rest);
    for path in [folder.write("a.tmj", crate::formats::json::convert(&map)), folder.write("a.tmx", map)] {
        let names = [
            "own.png",
            "sets/a.tsx",
            "sets/art/sheet.png",
            "sets/one.png",
            "sets/tile.txt",
            "map.txt",
            "layer.txt",
            "sky.png",
            "parts/a.tx",
            "parts/template.txt",
            "named.png",
        ];
        assert_lists(&open(path).linked_files, &names);
    }
}

#[test]
fn a_project_lists_tilesets_backgrounds_enums_levels_and_the_files_in_fields() {
    let folder = Folder::new();
    let level = json!({"identifier": "One", "pxWid": 8, "pxHei": 8, "bgRelPath": "art/sky.png",
        "fieldInstances": [{"__identifier": "music", "__type": "Array<FilePath>", "__value": ["theme"]}],
        "layerInstances": [{"__type": "Entities", "__gridSize": 8}]});
    let own = folder.write("game/One.ldtkl", level.to_string());
    let project = json!({
        "defs": {"tilesets": [{"relPath": "art/sheet.png"}, {"relPath": null}], "externalEnums": [{"externalRelPath": "Items.hx"}]},
        "levels": [{"identifier": "One", "pxWid": 8, "pxHei": 8, "externalRelPath": "game/One.ldtkl"}],
    });
    let project = folder.write("game.ldtk", project.to_string());
    for (path, other) in [(&project, "One.ldtkl"), (&own, "game.ldtk")] {
        let files = open(path).linked_files;
        assert_lists(&files, &["art/sky.png", "art/sheet.png", "Items.hx", "theme", other]);
        assert!(!files.iter().any(|path| path.ends_with("game/art/sky.png")));
    }
}

#[test]
fn a_scene_lists_its_legend_even_when_another_is_used() {
    let folder = Folder::new();
    folder.write("own.toml", "");
    let mut options = SceneOptions::default();
    options.read = with_legend("world = 'platformer'");
    let scene =
        Scene::read_with(folder.write("a.toml", "legend = 'own.toml'\nrows = '''\nP.E\n###'''"), &options);
    assert_lists(&scene.unwrap().linked_files, &["own.toml"]);
}
