use baddie::draw::Layer;

use super::*;

#[test]
fn selecting_an_enemy_shows_its_states_transitions_and_memory() {
    let mut window = Window::exhibit("guard-platformer");
    window.press(Key::Escape);
    assert!(window.shows("Select an actor") && !window.shows("Live state"));
    window.wait_for("follow");
    window.press(Key::P);
    let guard = window.frame().roster[1].clone();
    window.drag(&[window.point(guard.cell)]);
    assert!(window.shows(&format!("Live state {}", guard.state)) && window.shows("Other state patrol"));
    assert!(window.shows("patrol → search") && window.shows("Last saw its opponent"));
    let cause = window.frame().selected.as_ref().unwrap().changes[0].cause;
    assert!(!cause.is_empty() && window.shows(cause));
    window.press(Key::N);
    assert!(window.frame().selected.as_ref().unwrap().actor.is_player());
}

#[test]
fn pointing_shows_the_route_or_why_there_is_none() {
    let mut window = Window::level(LEDGE);
    window.press(Key::P);
    for (cell, words) in [([6, 5], "Route to 6,5"), ([9, 1], "too high"), ([9, 4], "inside a wall")] {
        window.hover_at(window.point(cell));
        window.run_steps(2);
        assert!(
            window.shows(words),
            "{:?}",
            window.session().probe.answer.as_ref().map(|answer| &answer.words)
        );
    }
    let mut window = Window::gallery();
    window.open("a.toml", "world = 'topdown'\nrows = '''\nE...#.P\n....#..'''");
    window.press(Key::P);
    for (cell, words) in [([0, 1], "Route to 0,1"), ([5, 1], "cuts 5,1 off")] {
        window.hover_at(window.point(cell));
        window.run_steps(2);
        assert!(window.shows(words), "{words}");
    }
}

#[test]
fn each_layer_has_a_key_that_shows_and_hides_it() {
    let cases = [
        (
            "keep",
            &[Layer::Surfaces, Layer::Links, Layer::Route, Layer::Refused, Layer::Hints, Layer::Field][..],
        ),
        ("no-route", &[Layer::Findings, Layer::Bodies]),
        ("guard-topdown", &[Layer::Sight, Layer::Field]),
        ("ghost", &[Layer::Choices]),
        ("manual-pilot", &[Layer::Bumpers]),
        ("auto-pilot", &[Layer::Scan]),
    ];
    for (scene, layers) in cases {
        let mut window = Window::exhibit(scene);
        window.run_steps(10);
        window.press(Key::P);
        for &layer in layers {
            let is_drawn = |window: &Window| {
                let session = window.session();
                let findings = session.findings.answer.iter().flatten().map(|findings| &findings.atlas);
                let kept = session
                    .survey
                    .answer
                    .iter()
                    .chain(findings)
                    .flat_map(|atlas| atlas.near(session.camera.area()));
                kept.chain(&window.frame().lines).any(|line| line.layer == layer)
            };
            let switch =
                crate::layers::SWITCHES.iter().find(|switch| switch.layers.contains(&layer)).unwrap();
            for _ in 0..2 {
                window.press(switch.key);
                assert_eq!(
                    is_drawn(&window),
                    window.state().preferences.layers.has(layer),
                    "{scene}: {layer}"
                );
            }
        }
    }
}

#[test]
fn the_findings_follow_the_paint() {
    let mut window = Window::level(LEDGE);
    window.click("Layers");
    window.click("Check findings");
    assert!(window.shows("reaches 8 of 12 cells"));
    window.click("Edit");
    window.click("Solid");
    window.drag_cells(&[[7, 5], [7, 4]]);
    window.click("Layers");
    assert!(window.shows("reaches 12 of 12 cells"));
}

#[test]
fn the_findings_are_of_the_enemys_own_brain() {
    let mut window = Window::gallery();
    let walker =
        "format = 1\nworld = 'platformer'\n[[state]]\nname = 'walk'\ndo = 'press'\nparams = { x = 1 }";
    window.write("walker.toml", walker);
    window
        .open("pit.toml", "format = 1\nrows = '''\nE.....P\n###.###\n'''\n[[enemy]]\nbrain = 'walker.toml'");
    window.click("Layers");
    window.click("Check findings");
    assert!(window.shows("dies at"));
}

#[test]
fn the_route_holds_while_the_enemy_jumps_a_hazard() {
    let mut window = Window::level("................\n.E.............P\n####^^^^########");
    window.hover_at(window.point([13, 1]));
    window.step();
    while window.actor("enemy1").cell.column < 10 {
        window.step();
        assert!(
            window.shows("Route to 13,1"),
            "{}: {:?}",
            window.actor("enemy1").cell,
            window.session().probe.answer.as_ref().map(|answer| &answer.words)
        );
    }
}
