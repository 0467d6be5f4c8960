use baddie_files::{ReadOptions, read_level, read_levels};

use crate::support::*;

const ROOF: &str = ".....E P/#.H= ######";

#[test]
fn picks_the_first_level_with_a_player() {
    let file = open(sample("fixtures/tower.ldtk"));
    assert_eq!((file.name.as_str(), picture(&file).as_str()), ("Roof", ROOF));
    assert_says(&file.guesses[0], "of the file's 2 levels");
    assert_says(file.guesses.join("\n"), "platformer's water");
}

#[test]
fn picks_a_level_by_name() {
    let named = |name| read_level(sample("fixtures/tower.ldtk"), Some(name), &ReadOptions::default());
    assert_eq!(picture(&named("Cellar").unwrap()), "##");
    assert_says(named("celar").unwrap_err(), "did you mean `Cellar`? The choices are `Cellar`, `Roof`");
}

#[test]
fn a_separate_level_file_finds_its_project() {
    let path = sample("fixtures/tower/Roof.ldtkl");
    assert_eq!(picture(&open(&path)), ROOF);
    let alone = std::fs::read(path).unwrap();
    assert_says(refusal("Roof.ldtkl", &alone), "what the game makes of value `2`");
    assert_says(&try_read("Roof.ldtkl", alone, &best_guess()).unwrap().warnings[0], "project was not found");
}

#[test]
fn a_layer_of_an_unknown_type_is_refused() {
    let project = std::fs::read_to_string(sample("fixtures/patrols.ldtk")).unwrap();
    assert_says(refusal("a.ldtk", project.replace("\"IntGrid\"", "\"Grid\"")), "its type `Grid` is unknown");
}

#[test]
fn reads_several_worlds_with_old_sparse_grids() {
    let level = r#"{"identifier":"One","pxWid":24,"pxHei":8,"layerInstances":[
        {"__identifier":"Grid","__type":"IntGrid","__cWid":3,"__cHei":1,"__gridSize":8,"layerDefUid":1,
         "intGrid":[{"coordId":0,"v":0},{"coordId":1,"v":1}]},
        {"__type":"Entities","__gridSize":8,"entityInstances":[{"__identifier":"Player","defUid":2,"px":[20,8]}]}]}"#;
    let project = format!(
        r#"{{"defs":{{"layers":[{{"uid":1,"intGridValues":[{{"identifier":"walls"}},{{"identifier":"lava"}}]}}],
        "entities":[{{"uid":2,"width":8,"height":8,"pivotX":0.5,"pivotY":1}}]}},
        "worlds":[{{"identifier":"A","levels":[{level}]}},{{"identifier":"B","levels":[{level}]}}]}}"#
    );
    let levels = read_levels(Folder::new().write("old.json", project), &ReadOptions::default()).unwrap();
    let seen: Vec<_> = levels.iter().map(|file| format!("{} {}", file.name, picture(file))).collect();
    assert_eq!(seen, ["A/One #^P", "B/One #^P"]);
}
