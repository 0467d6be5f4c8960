use baddie::blueprint::{Behaviour, Condition};
use baddie::{Intent, Placement, Sim, World};
use baddie_files::{LoadedBrain, Playback, Scene, SceneOptions, Vocabulary};

use crate::support::*;

/// The lines of a top-down brain file, from its third.
fn parse(lines: &str) -> Result<LoadedBrain, String> {
    let text = format!("world = \"topdown\"\n[[state]]\n{}", lines.replace('\'', "\"").replace("; ", "\n"));
    LoadedBrain::parse(&text, "bug", &Vocabulary::default()).map_err(|error| error.to_string())
}

#[test]
fn a_mistake_is_shown_at_its_line_with_a_suggestion() {
    for (lines, line, message) in [
        ("name = 'a'; do = 'huntr'", 4, "`huntr` is not a behaviour; did you mean `hunter`?"),
        ("name = 'a'; do = 'alma.rol'", 4, "did you mean `alma.roll`?"),
        ("name = 'a'; do = 'hint-chaser'", 4, "is a platformer behaviour, not a topdown one"),
        ("name = 'a'; doo = 'alma'", 4, "did you mean `do`?"),
        ("name = 'a'; do = 'alma'; params = { rol_speed = 1 }", 5, "did you mean `roll_speed`?"),
        ("name = 'a'; do = 'alma'; params = { roll_speed = 999 }", 5, "the nearest being 200"),
        ("name = 'a'; [[state]]; name = 'a'", 5, "already a state `a`"),
        ("do = 'alma'", 2, "`name` is missing"),
        ("name = 'chase'; on = [; { when = 'sees', to = 'chse' }]", 5, "did you mean `chase`?"),
        ("name = 'a'; on = [{ when = 'seees', to = 'a' }]", 4, "did you mean `sees`?"),
        ("name = 'a'; on = [{ when = { distanse = 3 }, to = 'a' }]", 4, "did you mean `distance`?"),
        ("name = 'a'; on = [{ when = 'time', to = 'a' }]", 4, "as in `{ time = 2 }`"),
        ("name = 'a'; on = [{ when = { distance = 3 }, to = 'a' }]", 4, "use a range, as in `{ max = 1 }`"),
        ("name = 'a'; on = [{ when = { health = { max = 30 } }, to = 'a' }]", 4, "from 0 to 1"),
        ("name = 'a'; on = [{ when = { height = { min = 2, max = 1 } }, to = 'a' }]", 4, "swap them"),
        ("name = 'a'; on = [{ when = { time = nan }, to = 'a' }]", 4, "from 0 to 100000"),
        ("name = 'a'; on = [{ when = { any = [] }, to = 'a' }]", 4, "one condition or more"),
        ("name = 'a'; on = [{ when = {}, to = 'a' }]", 4, "use \"always\""),
        ("name = 'a'; on = [{ to = 'a' }]", 4, "`when` is missing"),
        ("name = 'a'; do = 'guard'; [params.gaurd]; pause = 1", 5, "did you mean `guard`?"),
        ("name = '\\u001b[2J'", 3, "no control characters"),
    ] {
        let error = parse(lines).unwrap_err();
        assert!(error.starts_with(&format!("bug:{line}:")) && error.contains(message), "{lines}\n{error}");
    }
}

#[test]
fn what_can_never_matter_is_a_warning_at_its_line() {
    let lines = "name = 'a'; on = [; { when = { time = 1 }, to = 'b' },; { when = { time = 2 }, to = 'c' }]; \
                 [[state]]; name = 'b'; final = true; on = [{ when = 'sees', to = 'a' }]; [[state]]; name = 'c'";
    let warnings = parse(lines).unwrap().warnings;
    let starts = [
        "bug:12:8: the state \"c\" can never",
        "bug:6:1: the transition from \"a\" to \"c\"",
        "bug:10:7: ",
        "bug:3:8: this brain can never catch",
    ];
    assert!(
        warnings.len() == 4 && warnings.iter().zip(starts).all(|(said, start)| said.starts_with(start)),
        "{warnings:#?}"
    );
}

#[test]
fn a_transition_with_no_cause_is_described_by_its_condition() {
    let when =
        "{ sees = false, distance = { max = 5 }, any = ['blocked', { not = { time = 2, signal = 'go' } }] }";
    let diagram =
        parse(&format!("name = 'a'; on = [{{ when = {when}, to = 'a' }}]")).unwrap().blueprint.diagram();
    assert_eq!(
        diagram.arrows[0].when,
        "not sees and distance 5 or less and (blocked or not (after 2 s and signal go))"
    );
}

#[test]
fn a_game_adds_its_own_words() {
    let vocabulary = Vocabulary::default()
        .with_behaviour("east", Behaviour::custom("east", |_| Intent::new(1.0, 0.0)))
        .with_condition(
            "far",
            Condition::custom("far", |moment| moment.situation().me().position().x >= 2.5),
        );
    let text = "world = 'topdown'\nstate = [{ name = 'go', do = 'east', on = { when = 'far', to = 'stop' } }, { name = 'stop' }]";
    let mut sim = Sim::new(World::Topdown, "......".parse().unwrap());
    let brain = LoadedBrain::parse(text, "pilgrim", &vocabulary).unwrap().blueprint.brain();
    let pilgrim = sim.add_enemy(Placement::new("", [0, 0]), brain).unwrap();
    (0..99).for_each(|_| _ = sim.step());
    assert_eq!(sim.actor(pilgrim).unwrap().cell().column, 2);
    let error = LoadedBrain::parse(&text.replace("'east'", "'eats'"), "pilgrim", &vocabulary).unwrap_err();
    assert!(error.to_string().contains("did you mean `east`?"), "{error}");

    let folder = Folder::new();
    folder.write("pilgrim.toml", text);
    let path = folder.write("s.toml", "rows = 'E.'\n[[enemy]]\nbrain = 'pilgrim.toml'");
    let mut options = SceneOptions::default();
    assert_eq!(Scene::read(&path).unwrap_err().path().file_name().unwrap(), "pilgrim.toml");
    options.vocabulary = vocabulary;
    assert_eq!(Scene::read_with(&path, &options).unwrap().enemies[0].body.world(), World::Topdown);
}

#[test]
fn a_scene_names_a_brain_file_reports_its_warnings_once_and_sends_it_signals() {
    let folder = Folder::new();
    let brain = "world = 'topdown'\nstate = [{ name = 'a', on = { when = { signal = 'go' }, to = 'b' } }, { name = 'b', harmful = true }, { name = 'c' }]";
    folder.write("brains/Bell.TOML", brain);
    let scene = "world = 'topdown'\nrows = 'E.E'\nenemy = [{ name = 'x', brain = 'brains/Bell.TOML' }, { brain = 'brains\\Bell.TOML' }]\n";
    let read = |more: &str| Scene::read(folder.write("scene.toml", [scene, more].concat()));
    let scene = read("signal = [{ tick = 3, name = 'go', to = 'x' }, { tick = 5, name = 'go' }]").unwrap();
    assert_eq!((scene.level.warnings.len(), scene.linked_files.len()), (1, 1), "{:?}", scene.level.warnings);
    let mut playback = Playback::new(&scene).unwrap();
    let states = (0..5).map(|_| {
        playback.step();
        String::from_iter(playback.sim().actors().map(|actor| actor.state()))
    });
    assert_eq!(Vec::from_iter(states), ["aa", "aa", "ba", "ba", "bb"]);
    let error = read("signal = [{ tick = 3, name = 'og' }]").unwrap_err().to_string();
    assert!(error.contains("no brain waits for the signal `og`"), "{error}");
    let error = read("signal = [{ tick = 3, name = 'go', to = 'y' }]").unwrap_err().to_string();
    assert!(error.contains("`to` cannot be `y`"), "{error}");
}
