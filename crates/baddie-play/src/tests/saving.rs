use std::path::Path;

use baddie::{Brain, ParamValue, Params, Rng, Role};
use baddie_files::{Scene, SceneActor};

use super::*;
use crate::draft::Draft;
use crate::files::open::{Content, Source};
use crate::files::save_scene;

const WANDERER: &str = include_str!("../../../../scenes/brains/wanderer.toml");
const CTRL_ALT: Modifiers = Modifiers::COMMAND.plus(Modifiers::ALT);

fn listing(folder: &Path) -> Vec<String> {
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    std::collections::BTreeSet::from_iter(names).into_iter().collect()
}

#[test]
fn save_changes_only_what_was_edited_and_the_game_goes_on() {
    let text = "# My room\nrows = '''\n.......\n.E...P.\n#######\n'''  # keep it short\n\n\
        # Slow on purpose\n[[enemy]]\nbody = { run_speed   = 0.10, jump_height = 1 }  # tuned by ear\n";
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let saved_as = |text: &str| format!("{mark}{}", text.replace('\n', end));
        let mut window = Window::gallery();
        window.open("room.toml", &saved_as(text));
        window.press_with(Modifiers::COMMAND, Key::S);
        assert_eq!(window.read("room.toml"), saved_as(text));

        window.tune("jump_height", 2.5);
        window.paint("Ladder", &[[3, 0]]);
        let now = window.frame().now;
        window.press_with(Modifiers::COMMAND, Key::S);
        window.run_steps(15);
        let edited = text.replace("= 1 }", "= 2.5 }").replace(".......\n.E", "...H...\n.E");
        assert_eq!(window.read("room.toml"), saved_as(&edited));
        assert!(!window.session().is_unsaved() && window.frame().now > now + 45);
        assert_eq!(listing(window.folder.path()), ["room.toml"]);
    }
}

fn wandering() -> Window {
    let mut window = Window::gallery();
    window.write("level.txt", "E...#..\n....#.P");
    window.write("brain.toml", WANDERER);
    window.open("scene.toml", "world = 'topdown'\nlevel = 'level.txt'\n[[enemy]]\nbrain = 'brain.toml'\n");
    window.paint("Tree", &[[5, 0]]);
    window.click("Inspect");
    window
}

#[test]
fn a_saved_scene_follows_its_brain_file_and_level_even_if_they_have_just_changed() {
    for name in ["scene.toml", "elsewhere/other.toml"] {
        let mut window = wandering();
        fs::create_dir(window.path("elsewhere")).unwrap();
        window.write("brain.toml", &WANDERER.replace("\"wander\"", "\"saunter\""));
        window.write("level.txt", "E...#..\n#...#.P");
        if name == "scene.toml" {
            window.press_with(Modifiers::COMMAND, Key::S);
        } else {
            window.press_with(CTRL_ALT, Key::S);
            window.name_file(name);
        }
        let files = Scene::read(window.path(name)).unwrap().linked_files;
        let files = Vec::from_iter(files.iter().map(|file| file.canonicalize().unwrap()));
        assert_eq!(files, ["level.txt", "brain.toml"].map(|name| window.path(name).canonicalize().unwrap()));

        window.write("brain.toml", &WANDERER.replace("\"wander\"", "\"stroll\""));
        window.write("level.txt", "E...#...\n##..#.P.");
        window.wait_for("state stroll");
        assert_eq!(
            [[0, 1], [1, 1], [5, 0]].map(|at| window.tile(at)),
            [Tile::Solid, Tile::Solid, Tile::Tree]
        );
    }
}

#[test]
fn a_file_that_is_half_typed_is_never_saved_over_and_the_edits_can_go_elsewhere() {
    for broken in ["scene.toml", "brain.toml"] {
        let mut window = wandering();
        window.write(broken, "# an idea\n[[[");
        let before = window.read("scene.toml");
        window.press_with(Modifiers::COMMAND, Key::S);
        assert!(window.shows("Nothing was saved") && window.session().is_unsaved());
        window.click("Choose a name…");
        window.name_file("brain");
        assert!(window.shows("choose another name"));
        window.name_file("rescue");
        assert!(
            window.shows("holds its own terrain") && window.read("rescue.toml").contains("\"brain.toml\"")
        );
        assert_eq!(window.read("scene.toml"), before);
        assert_eq!(listing(window.folder.path()), ["brain.toml", "level.txt", "rescue.toml", "scene.toml"]);
    }
}

#[test]
fn a_tuned_body_file_is_left_alone_and_the_user_is_told() {
    let mut window = Window::gallery();
    window.write("slow.toml", "run_speed = 1");
    window.open("scene.toml", &format!("rows = '''\n{HALL}'''\n[[enemy]]\nbody = 'slow.toml'\n"));
    window.tune("jump_height", 2.0);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.shows("in place of slow.toml") && window.read("slow.toml") == "run_speed = 1");
    assert!(window.read("scene.toml").contains("body = { run_speed = 1, jump_height = 2 }"));
}

#[cfg(unix)]
#[test]
fn a_scene_keeps_its_permissions_and_its_symbolic_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let mut window = Window::gallery();
    let real = window.write("real.toml", "");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, window.path("link.toml")).unwrap();
    window.open("link.toml", &format!("rows = '''\n{LEDGE}'''"));
    window.paint("Ladder", &[[0, 2]]);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.read("real.toml").contains('H') && window.path("link.toml").is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

/// Its spawns give brains, bodies and parameters.
const WITH_FIELDS: &str = r#"<map orientation="orthogonal" width="8" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
<layer name="solid" width="8" height="2"><data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1</data></layer>
<objectgroup name="spawns"><object name="player" x="56" y="0" width="8" height="8"/>
<object name="enemy" x="8" y="0" width="8" height="8"><properties><property name="brain" value="guard"/>
<property name="damage" value="2"/><property name="run_speed" value="5"/></properties></object>
<object name="enemy" x="24" y="0" width="8" height="8"><properties><property name="brain" value="patrol"/>
<property name="health" value="7"/></properties></object></objectgroup></map>"#;

fn edit_at_random(draft: &mut Draft, rng: &mut Rng) {
    let level = draft.level();
    let mut pick = |count: usize| rng.below(count.max(1) as _) as usize;
    let cell = Cell::new(pick(level.width() as usize) as i32, pick(level.height() as usize) as i32);
    let Some((_, actor)) = draft.actors.get(pick(draft.actors.len())).cloned() else { return };
    let mut tuned = SceneActor::clone(&actor);
    let mut nudge = |params: &mut dyn Params| {
        let Some(param) = params.list().get(pick(params.list().len())).cloned() else { return };
        let ParamValue::Number(number) = param.value else { return };
        params.set(param.key, ParamValue::Number(number + 1.0)).ok();
    };
    nudge(&mut tuned.body);
    tuned.brain.iter_mut().for_each(|brain| nudge(brain));
    let tiles =
        [Tile::Empty, Tile::Solid, Tile::Ladder, Tile::OneWay, Tile::SLOPE_UP, Tile::Water, Tile::Pill];
    match pick(7) {
        0 => draft.remove(&actor.name),
        1 => _ = draft.place_player(cell),
        2 => _ = actor.brain.clone().map(|brain: Brain| draft.add_enemy(cell, brain)),
        3 => draft.actors.iter_mut().filter(|it| it.1 == actor).for_each(|it| it.1 = tuned.clone().into()),
        4 => {
            draft.painted.insert(cell, Tile::Ladder.into());
            draft.place_player(cell).ok();
        }
        _ => _ = draft.painted.insert(cell, tiles[pick(tiles.len())].into()),
    }
}

/// Every scene and level of ours, and other ways to write one, is edited and saved again and again.
#[test]
fn any_edits_read_back_the_same_with_every_comment() {
    let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes");
    let folder = TempDir::new().unwrap();
    let rows = "rows = '''\n..........\n.E.E..E.P.\n##########\n'''";
    let styles = [
        "# first\nenemy = [ # list\n  {}, # one\n  { brain = 'guard' }, # two\n  { at = [6, 1] } ]\nplayer = { health = 2 }",
        "player.facing = 'left' # dotted\n[enemy] # alone\nbody.run_speed = 3 # slow",
        "[[floor]]\nat = [0, 1] # step\nheights = [0.25, 0.25]\n[[enemy]]\n[enemy.body] # section\ngravity = 9\n[[enemy]]",
        "edit = { tick = 0, at = [0, 0], tile = '#' } # early",
    ];
    let mut paths = Vec::from_iter(listing(&ours).iter().map(|name| ours.join(name)));
    for (number, style) in styles.iter().enumerate() {
        let path = folder.path().join(format!("style{number}.toml"));
        fs::write(&path, format!("{rows}\n{style}")).unwrap();
        paths.extend(vec![path; 12]);
    }
    fs::write(folder.path().join("fields.tmx"), WITH_FIELDS).unwrap();
    paths.extend(vec![folder.path().join("fields.tmx"); 24]);
    let mut rng = Rng::new(2);
    let mut saves = 0;
    let saved = folder.path().join("saved.toml");
    for path in paths {
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut source = Source::from(path.clone());
        let comments = text.lines().filter(|_| source.is_scene()).filter_map(|line| line.split_once("# "));
        let comments = Vec::from_iter(comments.map(|(_, comment)| comment));
        for _ in 0..3 {
            // Not everything in the folder is a scene or a level.
            let Ok(opened) = source.read() else {
                assert!(source.path != saved && !path.starts_with(&folder), "{}", path.display());
                break;
            };
            let Content::Scene(scene) = opened.content else { break };
            let mut draft = Draft::new(*scene);
            (0..4).for_each(|_| edit_at_random(&mut draft, &mut rng));
            let wanted = draft.scene();
            if wanted.misfit().is_some() {
                break;
            }
            let notes = save_scene::save(&wanted, &saved, Some(&source), &opened.files).map(|it| it.notes);
            let is_followed =
                notes.as_ref().is_ok_and(|notes| notes.iter().all(|note| note.contains("tuned body")));
            assert!(is_followed, "{}: {notes:?}\n{}", path.display(), wanted.to_toml(|_| String::new()));

            let read = Draft::new(Scene::read(&saved).unwrap()).scene();
            let text = fs::read_to_string(&saved).unwrap();
            let cast = |scene: &Scene| {
                let facts = |(role, it): (Role, &SceneActor)| (role, it.name.clone(), it.at, it.body.clone());
                Vec::from_iter(scene.actors().map(facts))
            };
            assert!(read.level.level == wanted.level.level && cast(&read) == cast(&wanted), "{text}");
            assert!(comments.iter().all(|comment| text.contains(comment)), "{text}");
            (source, saves) = (saved.clone().into(), saves + 1);
        }
    }
    assert!(saves > 200, "{saves}");
}

#[test]
fn teams_fight_keys_and_cues_are_kept_but_for_the_cues_of_one_who_is_removed() {
    let text = "teams = ['red']\nrows = '''\n.......\n#######'''\n\
        cue = [{ tick = 9, to = 'a', stun = 1 }, { tick = 9, to = 'b', team = 'players' }]\n\
        [player]\nat = [0, 0]\nfight = { respawn = 1 }\n\
        [[enemy]]\nname = 'a'\nat = [3, 0]\n\
        [[enemy]]\nname = 'b'\nat = [5, 0]\nteam = 'red'\nfight = { contact_damage = 2 }\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.toml");
    fs::write(&path, text).unwrap();
    let mut draft = Draft::new(Scene::read(&path).unwrap());
    draft.remove("a");
    let source =
        Source { path: path.clone(), options: Default::default(), legend: None, ..Source::default() };
    for source in [Some(&source), None] {
        save_scene::save(&draft.scene(), &path, source, &[]).unwrap();
        let scene = Scene::read(&path).unwrap();
        let player = &scene.players[0];
        let enemy = &scene.enemies[0];
        assert_eq!((player.fight.respawn, enemy.fight.contact_damage), (Some(1.0), Some(2)));
        assert_eq!((enemy.team.as_deref(), enemy.at.column), (Some("red"), 5));
        assert_eq!(Vec::from_iter(scene.cues.iter().map(|cue| cue.to.as_str())), ["b"]);
    }
}

#[test]
fn saving_keeps_moving_parts_and_their_cues() {
    let text = "rows = '''\n.......\n.E...P.\n#######\n'''\nmover = { at = [1, 0], path = [[4, 0]] }\n\
        link = { name = 'door', from = [0, 1], to = [6, 1] }\ncue = { tick = 9, link = 'door', open = false }\n";
    let mut window = Window::gallery();
    window.open("room.toml", text);
    window.paint("Ladder", &[[3, 0]]);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(window.read("room.toml"), text.replace(".......\n.E", "...H...\n.E"));
}
