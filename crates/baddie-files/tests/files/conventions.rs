mod hints;
mod readings;
mod routes;
mod worlds;

use baddie::Tile;
use baddie::World;

use crate::support::*;

const FLOOR: &str = "0,0,0,0,1,1,1,1";

fn draw(tiles: &str, layers: &[String]) -> String {
    picture(&read("a.tmx", tmx(tiles, &layers.concat())))
}

#[test]
fn layer_names_match_whatever_their_case_and_separators() {
    let meanings = [
        ("#", &["COLLISION", "collisionlayer", "Walls_2", "Foreground Collision", "not walkable"][..]),
        ("=", &["one-way", "OneWayPlatforms", "semi_solid", "jump thru"]),
        ("H", &["Ladders", "climbable"]),
        ("^", &["Don't Touch", "KillZone", "spikes"]),
        (
            ".",
            &[
                "no collision",
                "NonSolid",
                "nocollide",
                "Ground Decoration",
                "underground",
                "no damage",
                "Water",
            ],
        ),
    ];
    for (tile, names) in meanings {
        for name in names {
            let layers = [layer(name, "2,0,0,0,0,0,0,0"), layer("Tiles", FLOOR)];
            assert_eq!(draw(&tile_with(0, "solid", "true"), &layers), format!("{tile}... ####"), "{name}");
        }
    }
}

#[test]
fn a_collision_layer_outranks_a_layer_named_walls() {
    let file = read("a.tmx", tmx("", &(layer("walls", "1,1,0,0,0,0,0,0") + &layer("collision", FLOOR))));
    assert_eq!(picture(&file), ".... ####");
    assert_says(file.guesses.join("\n"), "layer `walls`: not solid");
}

#[test]
fn tile_properties_outrank_the_layer_name_except_on_scenery() {
    let tiles = tile_with(0, "collides", "true") + &tile_with(1, "collides", "false");
    assert_eq!(
        draw(&tiles, &[layer("Background", "1,1,1,1,0,0,0,0"), layer("Ground", "0,0,0,0,1,2,3,1")]),
        ".... #..#"
    );
    assert_eq!(draw(&tiles, &[layer("Foreground", FLOOR)]), ".... ####");
}

#[test]
fn a_layer_property_or_a_group_name_marks_a_layer() {
    let marked = layer("A", FLOOR)
        .replace("<data", r#"<properties><property name="isSolid" value="true"/></properties><data"#);
    let grouped = format!(r#"<group name="Ladders" offsetx="16">{}</group>"#, layer("B", "1,0,0,0,0,0,0,0"));
    assert_eq!(draw("", &[marked, grouped]), ".H.. ####");
}

#[test]
fn coins_with_collision_shapes_are_not_solid() {
    let coin = r#"<tile id="1"><objectgroup><object width="9" height="9"/></objectgroup></tile>"#;
    assert_eq!(draw(coin, &[layer("Coins", "2,2,0,0,0,0,0,0"), layer("Platforms", FLOOR)]), ".... ####");
}

#[test]
fn objects_give_solids_slopes_and_platforms() {
    let shapes = r#"<object x="33" y="15" width="14" height="17"/>
        <object y="32"><polygon points="0,0 32,-16 32,0"/></object>
        <object type="platform" x="48" y="16"><polyline points="0,0 16,0"/></object>
        <object name="exit" width="16" height="16"/>
        <object x="48" width="16" height="8" rotation="90"/>"#;
    let file = read("a.tmx", tmx("", &objects("Collision", shapes)));
    assert_eq!(picture(&file), "..#. //#=");
    assert_eq!(
        [0, 1].map(|column| file.level.tile([column, 1])),
        [Tile::floor(0.0, 0.5), Tile::floor(0.5, 1.0)]
    );
}

#[test]
fn a_spawn_is_where_its_feet_are_and_is_moved_out_of_solids() {
    let spawns = r#"<object name="player" y="-16" width="16" height="32"/>
        <object name="SpikeMonster" x="24" y="24"/><object class="enemy" x="900" y="8"/>"#;
    let file = read("a.tmx", tmx("", &(layer("Solid", FLOOR) + &objects("", spawns))));
    assert_eq!(picture(&file), "PE.E ####");
    assert_says(file.guesses.join("\n"), "at 1,1 is inside a solid, so it is moved to 1,0");
    assert_says(&file.warnings[0], "outside the level");
}

#[test]
fn a_named_player_outranks_a_bare_spawn() {
    let spawns = objects("", r#"<object name="spawn" x="8" y="16"/><object name="Hero" x="40" y="16"/>"#);
    assert_eq!(draw("", &[layer("Solid", FLOOR), spawns]), "..P. ####");
}

#[test]
fn ground_that_fills_the_map_is_a_floor_seen_from_above() {
    let layers = layer("Ground", "1,1,1,1,1,1,1,1")
        + &layer("Walls", "1,0,0,0,0,0,0,0")
        + &layer("Water", "0,1,0,0,0,0,0,0");
    let file = read("a.tmx", tmx("", &layers));
    assert_eq!((file.world, picture(&file).as_str()), (World::Topdown, "#~.. ...."));
}

#[test]
fn a_map_with_no_evidence_warns_and_suggests_a_legend() {
    let unmarked = read("a.tmx", tmx("", &layer("Tile Layer 1", FLOOR)));
    assert_eq!(picture(&unmarked), ".... ####");
    assert_says(&unmarked.warnings[0], "legend");
    assert_says(&read("a.tmx", tmx("", "")).warnings[0], "no solid tiles were found");
}

#[test]
fn a_layer_that_means_nothing_is_reported() {
    let file = read("a.tmx", tmx("", &(layer("Solid", FLOOR) + &layer("Felsen", "1,0,0,0,0,0,0,0"))));
    assert_says(file.guesses.join("\n"), "empty, on `Felsen`");
}

#[test]
fn images_tilesets_and_sides_mark_tiles() {
    let tiles = r#"<tile id="1"><image source="art/ladderMid.png"/></tile><tile id="2"><image source="lava_ground.png"/></tile>"#.to_owned()
        + &tile_with(3, "collideUp", "true");
    assert_eq!(draw(&tiles, &[layer("Terrain", "2,3,4,0,1,1,1,1")]), "H#=. ####");
    let by_tileset = read("a.tmx", tmx("", &layer("Meta", FLOOR)).replace("marks", "collision_tiles"));
    assert_eq!((picture(&by_tileset).as_str(), by_tileset.warnings.len()), (".... ####", 0));
}

#[test]
fn a_member_of_a_class_is_a_property() {
    let tile = r#"<tile id="0"><properties><property name="Body" type="class"><properties>
        <property name="one_way" value="true"/></properties></property></properties></tile>"#;
    assert_eq!(draw(tile, &[layer("Tiles", FLOOR)]), ".... ====");
}

#[test]
fn every_rounded_shape_is_listed() {
    let shapes = r#"<object id="1" y="16" width="16" height="16"/><object id="2" name="step" x="20" y="15" width="25" height="17"/>
        <object id="3" x="160" width="16" height="16"/>"#;
    let post = r#"<tile id="0"><objectgroup><object width="4" height="16"/></objectgroup></tile>"#;
    let file = read("a.tmx", tmx(post, &(objects("Solid", shapes) + &layer("Posts", "0,0,0,1,0,0,0,1"))));
    assert_eq!(
        file.rounded,
        [
            "layer `Solid`, object 2 `step`: 1.25,0.94 to 2.81,2.00 became cells within 1,1 to 2,1",
            "layer `Solid`, object 3: 10.00,0.00 to 11.00,1.00 was left out, as it is outside the level or too small",
            "layer `Posts`, tile 0 of `marks`, placed 2 times: its collision shape became whole cells",
        ]
    );
}

#[test]
fn unknown_objects_are_listed_and_a_large_unknown_layer_outweighs_a_stray_wall() {
    let things = objects(
        "Actors",
        r#"<object name="Ogre" x="40" y="32"/><object name="hero" x="72" y="32"/><object name="wall" width="9" height="9"/>"#,
    );
    let file = read("a.tmx", drawn("", &[("Tiles", ".......... .......... 1111111111")], &things));
    assert_eq!(picture(&file), "#......... ....P..... ##########");
    assert_says(
        file.guesses.join("\n"),
        "1 object: neither terrain nor a spawn, as nothing says so (`Ogre`)",
    );
    assert_says(&file.warnings[0], "so layer `Tiles` is taken to be");
}
