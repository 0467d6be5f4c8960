//! Conventions that no one name settles, and that are weighed against the level.

use baddie::World::{self, Platformer, Topdown};
use baddie_files::{ReadOptions, read_level};

use crate::support::*;

/// Those in `fixtures/conventions`: the world, the rows and spawns, and what the warnings must say.
const EXPECTED: [(&str, World, &str, &[&str]); 16] = [
    (
        "platform-value-beside-wall.ldtk",
        Platformer,
        "#....# #.==.# #....# ######",
        &["solid.values = [\"wall\", \"platform\"]"],
    ),
    (
        "platform-layer-beside-collision.ldtk",
        Platformer,
        "#...... #..===. #...... #######",
        &["solid.values", "ledge"],
    ),
    (
        "platform-layer-beside-terrain.tmx",
        Platformer,
        "...... .===.. ...... .....# ######",
        &["solid.layers = [\"terrain\", \"platforms\"]"],
    ),
    ("platform-value-behind-background.ldtk", Platformer, "..... ..... #...# #####", &["value `platform`"]),
    ("light-value-on-collision-layer.ldtk", Platformer, "#....# #...## ######", &[]),
    (
        "tileset-wide-hazard.tmx",
        Platformer,
        "#....# #....# #....# ##^###",
        &["`type=lethal` of tileset `sheet` is set aside"],
    ),
    ("main-layer-unnamed.tmx", Platformer, "###### #....# #.H### #.H### ######", &["`Structure`", "`Trim`"]),
    ("only-walkable-marked.tmx", Topdown, "####### #P..#.# #.#...# #...#.# #######", &[]),
    ("floor-tiles-from-above.tmx", Topdown, "........ .######. .#P...#. .######. ........", &[]),
    ("brick-objects.tmx", Platformer, "#..... #...#. #..##. ######", &[]),
    ("breakables-on-spawn-layer.tmx", Platformer, "....... ....#.. P...#.. #######", &[]),
    (
        "other-layer-opts-out.tmx",
        Platformer,
        "........ ........ ...##... ##....## ########",
        &["the strip `floor`"],
    ),
    ("numbered-slopes.tmx", Platformer, "....... ..####. .###### #######", &["number of a shape"]),
    ("slope-chain.tmx", Platformer, ".....## ..../.. .../... ###....", &[]),
    ("ladder-in-property-value.tmx", Platformer, "..H## ..H.. ..H.. #####", &[]),
    ("empty-tileset.tmx", Platformer, "..... #...# #####", &[]),
];

fn seen(tiles: &str, layers: &[(&str, &str)], rest: &str) -> String {
    picture(&read("a.tmx", drawn(tiles, layers, rest)))
}

#[test]
fn each_convention_is_read_with_a_warning_where_it_is_only_likely() {
    for (name, world, expected, parts) in EXPECTED {
        let path = sample("fixtures/conventions").join(name);
        let file = open(&path);
        assert_eq!((file.world, picture(&file).as_str()), (world, expected), "{name}");
        assert_eq!(file.warnings.is_empty(), parts.is_empty(), "{name}: {:?}", file.warnings);
        parts.iter().for_each(|part| assert_says(file.warnings.join("\n"), part));
        let mut options = ReadOptions::default();
        assert_starter_agrees(&path, &options);
        options.world = Some(world);
        assert_eq!(read_level(&path, None, &options).unwrap().level, file.level, "{name}");
    }
}

#[test]
fn platforms_are_solid_if_they_are_thick_or_all_there_is_or_the_legend_says_so() {
    let thin = ("Platforms", "..... .111. ..... ..... .....");
    let terrain = ("Terrain", "..... ..... ..... ..... 11111");
    assert_eq!(seen("", &[thin], ""), "..... .###. ..... ..... .....");
    assert_eq!(
        seen("", &[("Platforms", ".111. .111. ..... ..... ....."), terrain], ""),
        ".###. .###. ..... ..... #####"
    );
    let told =
        try_read("a.tmx", drawn("", &[thin, terrain], ""), &with_legend("solid.layers = ['Platforms']"))
            .unwrap();
    assert_eq!((rows(&told).as_str(), told.warnings.len()), ("..... .###. ..... ..... #####", 0));
}

#[test]
fn of_two_unnamed_layers_the_one_that_the_spawns_stand_on_is_solid() {
    let layers = [("A", "...... ...... 111111 ...... ......"), ("B", "...... ...... ...... ...... 222222")];
    let at = |y: u32| {
        objects("", &format!(r#"<object name="player" x="8" y="{y}"/><object name="enemy" x="72" y="{y}"/>"#))
    };
    assert_eq!(seen("", &layers, &at(64)), "...... ...... ...... P...E. ######");
    assert_eq!(seen("", &layers, &at(32)), "...... P...E. ###### ...... ......");
}

#[test]
fn a_layer_that_would_bury_the_spawns_is_a_backdrop() {
    let layers =
        [("Cave", "111111 111111 111111 ...... ......"), ("Stuff", "...... ...... ...... 222222 ......")];
    let spawns = objects("", r#"<object name="player" x="8" y="48"/><object name="enemy" x="72" y="48"/>"#);
    assert_eq!(seen("", &layers, &spawns), "...... ...... P...E. ###### ......");
}

#[test]
fn ground_that_a_small_collision_layer_does_not_cover_is_solid_too() {
    let layers = [("Ground", "...... ...... 111111"), ("Obstacles", "...... ..22.. ......")];
    assert_eq!(seen("", &layers, ""), "...... ..##.. ######");
}

#[test]
fn a_loose_rock_is_not_terrain() {
    let rock = objects("", r#"<object name="rock" x="22" y="7" width="9" height="9"/>"#);
    assert_eq!(seen("", &[("Ground", ".... 1111")], &rock), ".... ####");
}

#[test]
fn only_a_class_in_a_property_marks_a_tile() {
    for (key, value, tile) in [
        ("spawns", "game::Spikes", '^'),
        ("entity", "ladder", 'H'),
        ("sound", "sfx/Ladder.wav", '.'),
        ("target", "ladder", '.'),
    ] {
        let layers = [("Collision", ".... 1111"), ("Art", "2... ....")];
        assert_eq!(seen(&tile_with(1, key, value), &layers, ""), format!("{tile}... ####"), "{value}");
    }
}

fn from_above(layers: &[(&str, &str)], rest: &str) -> String {
    rows(&try_read("a.tmx", drawn("", layers, rest), &with_legend("world = 'topdown'")).unwrap())
}

#[test]
fn water_and_lava_that_a_collision_layer_partly_covers_are_art() {
    let solids = ("Collision", "11.. ....");
    for (name, tile) in [("Water", "~"), ("Lava", "^")] {
        assert_eq!(from_above(&[(name, "222. ...."), solids], ""), "##.. ....");
        assert_eq!(from_above(&[(name, "..2. ...."), solids], ""), format!("##{tile}. ...."));
    }
}

#[test]
fn the_blanks_of_a_grid_that_marks_only_the_floor_are_walls() {
    let project = r#"{"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"walkable"}]}]},
        "levels":[{"identifier":"One","pxWid":32,"pxHei":24,"layerInstances":[{"__identifier":"Collision","__type":"IntGrid",
        "__cWid":4,"__cHei":3,"__gridSize":8,"layerDefUid":1,"intGridCsv":[0,0,0,0,0,1,1,0,0,1,0,0]}]}]}"#;
    let folder = Folder::new();
    let path = folder.write("a.ldtk", project);
    assert_eq!((open(&path).world, rows(&open(&path)).as_str()), (Topdown, "#### #..# #.##"));
    assert_says(assert_starter_agrees(&path, &ReadOptions::default()), "[solid]\nvalues = [\"0\"]");
}

#[test]
fn things_beside_a_collision_layer_are_not_terrain_for_being_touchable_or_named_after_it() {
    let things = r#"<object name="nut" width="16" height="16"><properties><property name="collision" value="true"/></properties></object>
        <object name="interact_lava" x="16" width="16" height="16"/><object name="EnemyStopper" x="32" width="16" height="16"/>"#;
    assert_eq!(seen("", &[("Collision", ".... 1111")], &objects("", things)), ".... ####");
}

#[test]
fn stairs_that_join_two_floors_are_a_ladder() {
    let layers = [("Ground", "..... ..111 ..... ..... 11111"), ("Stairs", "..... .2... .2... .2... .....")];
    assert_eq!(seen("", &layers, ""), "..... .H### .H... .H... #####");
}

#[test]
fn a_line_along_the_surface_keeps_inside_the_ground_from_either_end() {
    for points in ["0,32 16,32 16,0 48,0 48,32 80,32", "80,32 48,32 48,0 16,0 16,32 0,32"] {
        let line = objects("Collision", &format!(r#"<object><polyline points="{points}"/></object>"#));
        assert_eq!(seen("", &[("Art", "..... ..... .....")], &line), ".##.. .##.. #..##");
    }
}

#[test]
fn a_sliver_along_the_edge_takes_no_cells() {
    let walls = objects("Walls", r#"<object width="2" height="32"/><object x="32" width="2" height="32"/>"#);
    assert_eq!(from_above(&[("Art", ".... ....")], &walls), "..#. ..#.");
}

#[test]
fn a_level_that_is_larger_than_the_sample_is_read_whole() {
    let air = ".".repeat(700);
    let floor = "1".repeat(700);
    let ground = [vec![air.as_str(); 299], vec![floor.as_str()]].concat().join(" ");
    let ledge = ground.replace('1', ".").replacen('.', "2", 1);
    let file = read("a.tmx", drawn("", &[("Walls", &ledge), ("Ground", &ground)], ""));
    assert_eq!((file.world, rows(&file)), (Platformer, ground.replace('1', "#").replacen('.', "#", 1)));
}

#[test]
fn a_layer_of_walls_that_is_marked_to_collide_counts_beside_other_obstacles() {
    let walls = r#"<layer name="walls"><properties><property name="collision" value="true"/></properties>
        <data encoding="csv">0,0,0,0,1,1,1,0</data></layer>"#;
    let obstacles = objects(
        "obstacles",
        r#"<object x="0" y="16" width="16" height="16"/><object x="48" width="16" height="32"/>"#,
    );
    let file =
        try_read("a.tmx", tmx("", &(walls.to_owned() + &obstacles)), &with_legend("world = 'topdown'"));
    assert_eq!(rows(&file.unwrap()), "...# ####");
}
