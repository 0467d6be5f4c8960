use serde_json::{Value, json};

use crate::support::*;

/// A 6×4 level with a floor, and one more layer, whose definition and instance add these keys.
fn project(definition: Value, instance: Value, tile_pixels: u32) -> String {
    let with = |mut table: Value, more: Value| {
        table.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        table
    };
    let grid = json!({"__cWid": 6, "__cHei": 4, "__gridSize": 16});
    let floor = json!({"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1,
        "intGridCsv": Vec::from_iter((0..24).map(|index| index / 18))});
    let other = with(
        grid.clone(),
        json!({"__identifier": "Other", "__type": "Tiles", "layerDefUid": 2, "__tilesetDefUid": 9}),
    );
    let tags = [("Solid", 1), ("OneWay", 2)].map(|(tag, id)| json!({"enumValueId": tag, "tileIds": [id]}));
    json!({
        "defs": {
            "layers": [{"uid": 1, "identifier": "Collisions", "gridSize": 16}, with(json!({"uid": 2}), definition)],
            "tilesets": [{"uid": 9, "identifier": "Sheet", "tileGridSize": tile_pixels, "enumTags": tags}],
        },
        "levels": [{"identifier": "Room", "pxWid": 96, "pxHei": 64, "layerInstances": [with(other, instance), with(grid, floor)]}],
    })
    .to_string()
}

#[test]
fn a_tile_is_as_large_as_its_tileset_says_and_is_placed_by_the_pivot() {
    let tile = json!({"gridTiles": [{"px": [32, 16], "t": 1}]});
    for (pivot, expected) in
        [([0, 0], "...... ..##.. ..##.. ######"), ([1, 1], ".##... .##... ...... ######")]
    {
        let definition = json!({"tilePivotX": pivot[0], "tilePivotY": pivot[1]});
        assert_eq!(rows(&read("a.ldtk", project(definition, tile.clone(), 32))), expected);
    }
}

#[test]
fn tags_mean_the_same_on_an_auto_layer() {
    let tiles = json!([{"px": [0, 16], "t": 1}, {"px": [32, 16], "t": 2}, {"px": [64, 16], "t": 3}]);
    for instance in [json!({"gridTiles": tiles}), json!({"__type": "AutoLayer", "autoLayerTiles": tiles})] {
        assert_eq!(rows(&read("a.ldtk", project(json!({}), instance, 16))), "...... #.=... ...... ######");
    }
}

#[test]
fn a_layer_with_a_parallax_factor_is_left_out() {
    for key in ["parallaxFactorX", "parallaxFactorY"] {
        let file =
            read("a.ldtk", project(json!({key: -0.2}), json!({"gridTiles": [{"px": [0, 0], "t": 1}]}), 16));
        assert_eq!(rows(&file), "...... ...... ...... ######");
        assert_says(file.guesses.join("\n"), "parallax");
    }
}

#[test]
fn a_point_field_holds_the_cell_of_the_level() {
    let field = json!({"__identifier": "post", "__value": {"cx": 9, "cy": 5}});
    let enemy = json!({"__identifier": "Enemy", "px": [0, 32], "fieldInstances": [field]});
    let instance = json!({"__type": "Entities", "__gridSize": 8, "entityInstances": [enemy]});
    assert_eq!(read("a.ldtk", project(json!({}), instance, 16)).spawns[0].fields["post"], "[4, 2]");
}

#[test]
fn a_simplified_export_takes_names_and_pivots_from_its_project() {
    let folder = Folder::new();
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "ladder"}]);
    let definitions = json!({
        "layers": [{"uid": 1, "identifier": "Grid", "gridSize": 16, "intGridValues": values}],
        "entities": [{"uid": 2, "identifier": "Hero", "pivotX": 0.5, "pivotY": 1}],
    });
    folder.write("game.ldtk", json!({"defs": definitions}).to_string());
    let table = folder.write("game/simplified/One/Grid.csv", "0,0,2,\r\n0,0,2,\r\n1,1,1");
    let hero = json!({"layer": "Things", "x": 8, "y": 16, "width": 16, "height": 16});
    let data =
        json!({"identifier": "One", "width": 40, "height": 48, "layers": [], "entities": {"Hero": [hero]}});
    let data = folder.write("game/simplified/One/data.json", data.to_string());
    let file = open(&data);
    assert_eq!((picture(&file).as_str(), &file.warnings[..]), ("P.H ..H ###", &[][..]));
    assert!(file.linked_files.iter().any(|path| path.ends_with("Grid.csv")));
    std::fs::write(table, "0,x").unwrap();
    assert_says(
        baddie_files::read_levels(data, &Default::default()).unwrap_err(),
        "Grid.csv:1:2: `x` is not a value",
    );
}
