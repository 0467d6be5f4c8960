use baddie::{AnyBody, Brain, ParamValue, Params};
use baddie_files::{LoadedBrain, Playback, Scene, SceneOptions, Vocabulary};

use super::*;
use crate::support::*;

const BRAIN: &str = "world = 'topdown'; [params]; speed = { default = 2, min = 1, max = 9, about = 'How fast.' }; near = 3; turns = true; \
    [[state]]; name = 'a'; do = 'walk'; speed = '$speed'; params = { turn_at_walls = '$turns' }; \
    on = { when = { distance = { min = '$near', max = 5 } }, then = { tell = 'near' } }";

fn brain(text: &str) -> Brain {
    LoadedBrain::parse(&text.replace("; ", "\n"), "grub", &Vocabulary::default())
        .unwrap()
        .blueprint
        .brain()
        .into()
}

fn speed_of(scene: &Scene) -> Vec<f32> {
    let mut playback = Playback::new(scene).unwrap();
    playback.step();
    playback.sim().actors().map(|actor| actor.observation().velocity().x.round()).collect()
}

#[test]
fn a_spawn_in_tiled_sets_them_and_they_are_not_taken_for_its_body_s() {
    let folder = Folder::new();
    folder.write("grub.toml", BRAIN.replace("; ", "\n"));
    let spawn = |x: u32, fields: &str| {
        format!(
            r#"<object name="enemy" x="{x}" y="0" width="16" height="16"><properties><property name="brain" value="grub.toml"/>{fields}</properties></object>"#
        )
    };
    let spawns = spawn(0, "")
        + &spawn(32, r#"<property name="Speed" type="float" value="7"/><property name="neer" value="1"/>"#);
    let path = folder.write("level.tmx", drawn("", &[("walls", ".... 1111")], &objects("spawns", &spawns)));
    let mut options = SceneOptions::default();
    options.read.world = Some(baddie::World::Topdown);
    let scene = Scene::read_level(path, &options).unwrap();
    assert_eq!(
        (speed_of(&scene), &scene.enemies[1].body),
        (vec![2.0, 7.0], &AnyBody::of(baddie::World::Topdown))
    );
    assert_says(scene.level.warnings.join("\n"), "did you mean `near`?");
}

#[test]
fn a_value_that_the_file_cannot_take_is_refused_and_changes_nothing() {
    let mut grub = brain(BRAIN);
    let before = grub.list();
    assert_eq!((before[0].help, before.len()), ("How fast.", 3));
    for (key, value, cause) in [
        ("speed", ParamValue::Number(10.0), "from 1 to 9"),
        ("speed", ParamValue::Number(f32::NAN), "from 1 to 9"),
        ("turns", ParamValue::Number(1.0), "true or false"),
        ("near", ParamValue::Number(6.0), "grub:11:"),
        ("sped", ParamValue::Number(1.0), "`speed`"),
    ] {
        assert_says(grub.set(key, value).unwrap_err(), cause);
    }
    assert_eq!(grub.list(), before);
}

#[test]
fn they_are_saved_and_outlive_an_edit_of_the_file() {
    let mut tuned = brain(BRAIN);
    tuned.set("speed", ParamValue::Number(5.0)).unwrap();
    let mut plain = brain(BRAIN);
    plain.restore(&tuned.snapshot()).unwrap();
    assert_eq!(plain.list(), tuned.list());
    let mut edited =
        brain(&BRAIN.replace("[params]; ", "[params]; first = 1; ").replace("near = 3", "near = 4"));
    edited.restore(&tuned.snapshot()).unwrap();
    assert_eq!(
        Vec::from_iter(edited.list().into_iter().map(|param| param.value))[..3],
        [1.0, 5.0, 4.0].map(ParamValue::Number)
    );
    assert_eq!(tuned.untuned().list(), brain(BRAIN).list());
}

#[test]
fn one_that_is_set_in_mid_run_takes_effect_and_repeats_no_action() {
    let scene = scene(&BRAIN.replace("do = ", "enter = { tell = 'in' }; do = "), "E.........", "");
    let mut playback = Playback::new(&scene).unwrap();
    playback.step();
    let sim = playback.sim_mut();
    let id = 0.into();
    let mut brain = sim.actor(id).unwrap().brain().unwrap().clone();
    brain.set("speed", ParamValue::Number(8.0)).unwrap();
    sim.refit(id, scene.enemies[0].body.clone(), Some(brain)).unwrap();
    assert_eq!(sim.step_twice().unwrap(), []);
    assert_eq!(sim.actor(id).unwrap().observation().velocity().x.round(), 8.0);
}
