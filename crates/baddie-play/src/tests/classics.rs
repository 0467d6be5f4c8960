//! Brain files with parameters, spawns, missiles and the rest.

use baddie::{Brain, ParamValue, Params};

use super::*;
use crate::engine::{EffectKind, Order};

const WALKER: &str = "format = 1\nworld = 'platformer'\n[params]\npace = { default = 2, min = 0.5, max = 8 }\n\
    [[state]]\nname = 'walk'\ndo = 'walk'\nspeed = '$pace'\n";

fn with_brain(world: &str, rows: &str, brain: &str, more: &str) -> Window {
    let mut window = Window::gallery();
    window.write("brain.toml", brain);
    let scene = format!(
        "format = 1\nworld = '{world}'\nrows = '''\n{rows}'''\n[[enemy]]\nbrain = 'brain.toml'\n{more}"
    );
    window.open("scene.toml", &scene);
    window
}

fn speed(window: &Window, name: &str) -> f32 {
    (window.actor(name).figure.body.velocity().x.abs() * 10.0).round() / 10.0
}

#[test]
fn the_gallery_has_the_twelve_under_a_heading_of_their_own() {
    let window = Window::gallery();
    let classics = window.state().gallery.iter().filter(|exhibit| exhibit.heading().1 == "Classic enemies");
    assert_eq!(classics.count(), 12);
    assert_eq!(window.query_all_by_label("Classic enemies").count(), 1);
    assert!(window.shows("shy-ghost") && window.shows("watchman"));
}

#[test]
fn a_files_slider_outlives_a_rewind_a_reload_an_undo_and_a_save() {
    let mut window = with_brain("platformer", HALL, WALKER, "");
    window.run_steps(5);
    window.tune("pace", 3.0);
    let tuned_at = window.frame().now;
    window.run_steps(12);
    assert_eq!(speed(&window, "enemy1"), 3.0);
    window.press(Key::P);
    let end = window.frame().now;
    let places = window.places();
    for (tick, pace) in [(6, 2.0), (tuned_at + 5, 3.0), (end, 3.0)] {
        window.state_mut().session.as_mut().unwrap().order(Order::Seek(tick));
        window.run_steps(2);
        let brain = window.frame().selected.as_ref().unwrap().actor.brain().unwrap();
        assert_eq!((speed(&window, "enemy1"), &brain.list()[0].value), (pace, &ParamValue::Number(pace)));
    }
    assert_eq!(window.places(), places);

    window
        .write("brain.toml", &WALKER.replace("pace =", "extra = { default = 1, min = 0, max = 2 }\npace ="));
    window.wait_for("Value of extra");
    assert_eq!(speed(&window, "enemy1"), 3.0);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(speed(&window, "enemy1"), 2.0);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.read("scene.toml").ends_with("params = { pace = 3 }\n"), "{}", window.read("scene.toml"));
    assert!(!window.session().is_unsaved());
    window.click("Reset pace");
    assert_eq!(speed(&window, "enemy1"), 2.0);
}

#[test]
fn a_new_enemy_starts_from_the_files_defaults_and_keeps_its_own_values_through_a_reload() {
    let mut window = with_brain("platformer", HALL, WALKER, "params = { pace = 1 }");
    window.click("Edit");
    let brain: Option<Brain> = window.session().draft().unwrap().actor("enemy1").unwrap().1.brain.clone();
    window.state_mut().session.as_mut().unwrap().new_brain = brain;
    window.click("Enemy");
    window.drag_cells(&[[20, 1]]);
    assert_eq!(speed(&window, "brain1"), 2.0);
    window.tune("pace", 4.0);
    window.write("brain.toml", &WALKER.replace("name = 'walk'", "name = 'stroll'"));
    window.wait_for("Reloaded");
    assert_eq!([speed(&window, "enemy1"), speed(&window, "brain1")], [1.0, 4.0]);
    assert_eq!(window.actor("brain1").state, "stroll");
}

#[test]
fn a_spawned_enemy_is_inspected_and_tuned_through_its_nest_which_stays_in_the_wall() {
    let mut window = Window::exhibit("weaver");
    window.run_steps(20);
    window.press(Key::P);
    let nest = window.actor("nest").cell;
    let weaver = window.frame().roster[2].clone();
    assert!(window.frame().level.tile(nest) == Tile::Solid && weaver.is_spawned);
    window.drag(&[window.session().camera.point(weaver.figure.body.position())]);
    assert!(window.shows("Live state weave") && window.shows("nest: entry / spawn"));
    assert!(window.shows("Animation: weave") && window.shows("through"));

    window.click("Edit");
    window.click("Remove");
    window.drag(&[window.session().camera.point(weaver.figure.body.position())]);
    assert!(window.shows("remove the enemy that spawned it") && !window.session().is_unsaved());

    window.tune("pace", 7.0);
    assert!(window.shows("It was spawned"));
    window.press_with(Modifiers::COMMAND, Key::S);
    window.name_file("mine");
    let saved = baddie_files::Scene::read(window.path("mine.toml")).unwrap();
    assert_eq!((saved.enemies.len(), saved.enemies[0].at), (1, nest));
    window.press(Key::R);
    window.run_steps(5);
    assert_eq!((window.actor("nest").cell, speed(&window, &weaver.pick.name)), (nest, 7.0));
}

const FIELD: &str = "..........\n.E......P.\n..........\n";

#[test]
fn a_lob_has_its_altitude_and_counters_and_words_are_shown() {
    let brain = "format = 1\nworld = 'topdown'\n[[state]]\nname = 'lob'\nanimation = 'heave'\n\
        enter = [{ fire = 'lobbed', arc = 2 }, { count = 'shots' }, { tell = 'boom' }]\n\
        on = [{ when = { shots = { min = 2 } }, then = 'die' }]";
    let mut window = with_brain("topdown", FIELD, brain, "");
    window.run_steps(3);
    assert!(window.frame().missiles[0].altitude().unwrap() > 0.5);
    assert!(window.frame().effects.iter().any(|effect| matches!(effect.kind, EffectKind::Word("boom"))));
    assert!(window.shows("Animation: heave") && window.shows("Counters: shots 1"));
}

#[test]
fn a_limit_is_told_once_in_a_run() {
    let brain = "format = 1\nworld = 'topdown'\n[[state]]\nname = 'nag'\non = [{ when = { every = 0.1 }, then = [VOLLEY] }]";
    let brain = brain.replace("VOLLEY", &"{ fire = 'straight', missiles = 64, lifetime = 0.05 },".repeat(5));
    let mut window = with_brain("topdown", FIELD, &brain, "facing = 'left'");
    window.wait_for("enemy1 has met a limit: it asked for more");
    window.state_mut().session.as_mut().unwrap().toast = None;
    window.run_steps(10);
    assert!(!window.shows("has met a limit"));
    window.press(Key::R);
    window.wait_for("has met a limit");
}
