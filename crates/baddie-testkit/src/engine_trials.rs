//! The ten real levels on which hunters are tried in Godot and Phaser.

const MARIO: &str = "solid.chars = 'XS?Q<>[]Bb'\nempty.chars = '-Eo'";
const ICARUS: &str = "solid.chars = '#'\none_way.chars = 'TM'\nhazard.chars = 'H'\nempty.chars = '-D'";

/// Each file in `BADDIE_LEVELS`, with the level in it and any legend.
pub const LEVELS: [(&str, Option<&str>, Option<&str>); 10] = [
    ("text/vglc/Super Mario Bros/Processed/mario-1-1.txt", None, Some(MARIO)),
    ("text/vglc/Super Mario Bros/Processed/mario-1-2.txt", None, Some(MARIO)),
    ("text/vglc/Super Mario Bros/Processed/mario-1-3.txt", None, Some(MARIO)),
    ("text/vglc/Kid Icarus/Processed/kidicarus_1.txt", None, Some(ICARUS)),
    ("ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk", None, None),
    ("ldtk/ldtk-samples/WorldMap_GridVania_layout.ldtk", None, None),
    ("ldtk/nuclear-blaze/world.ldtk", Some("Level_3"), None),
    ("tiled/melonjs/platformer/data/map/map1.tmx", None, None),
    ("tiled/hawkthorne/forest.tmx", None, None),
    ("tiled/arcade/map2_level_1.json", None, None),
];
