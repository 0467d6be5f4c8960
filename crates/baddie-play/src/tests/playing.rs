use baddie::flight::Assist;
use baddie_files::Playback;
use eframe::egui::vec2;

use super::*;
use crate::app::Departure;
use crate::engine::Motion;
use crate::layers::SWITCHES;
use crate::session::Tab;

#[test]
fn a_card_of_the_gallery_starts_its_scene() {
    let mut window = Window::gallery();
    window.click("keep");
    assert_eq!((window.session().title.as_str(), window.frame().motion), ("keep", Motion::Live));
    assert!(window.frame().now > 0 && window.shows("Demo: move to take over"));
    window.click("Gallery");
    assert!(window.shows("guard-platformer") && window.state().session.is_none());
}

#[test]
fn every_scene_plays_as_on_the_command_line_with_every_layer_and_tab() {
    let mut window = Window::new([1100.0, 700.0], 5.0);
    window.state_mut().preferences.stops_when_caught = false;
    let layers = &mut window.state_mut().preferences.layers;
    for switch in &SWITCHES {
        if !layers.is_on(switch) {
            layers.flip(switch);
        }
    }
    assert!(window.state().gallery.len() >= 30);
    for index in 0..window.state().gallery.len() {
        window.state_mut().leave(Departure::Exhibit(index));
        for tab in [Tab::Inspect, Tab::Layers, Tab::Edit, Tab::Tune, Tab::Inspect] {
            window.state_mut().preferences.tab = tab;
            window.run_steps(2);
        }
        let exhibit = &window.state().gallery[index];
        let mut playback = Playback::new(&exhibit.scene).unwrap();
        (0..window.frame().now).for_each(|_| _ = playback.step());
        let places: Vec<_> = playback.sim().actors().map(|actor| actor.observation().position()).collect();
        assert!(window.frame().now > 100 && window.places() == places, "{}", exhibit.name);
    }
}

#[test]
fn keys_move_the_player_in_each_world() {
    for world in ["platformer", "topdown", "flight"] {
        let mut window = Window::gallery();
        let rows = ["............\n"; 5].concat() + "############";
        window.open("a.toml", &format!("world = '{world}'\nrows = '''\n{rows}'''\n[player]\nat = [2, 4]"));
        let start = window.places()[0];
        window.hold(Key::D, 4);
        window.hold(if world == "platformer" { Key::Space } else { Key::ArrowUp }, 3);
        let end = window.places()[0];
        assert!(end.x > start.x + 0.5 && end.y < start.y - 0.3, "{world}: {start:?} to {end:?}");
    }
}

#[test]
fn e_dashes_in_a_platformer() {
    let mut window = Window::new([600.0, 400.0], 60.0);
    window.open("a.toml", "rows = '''\n.P........\n##########'''\n[player]\nbody = { dash_speed = 20 }");
    let start = window.places()[0];
    window.hold(Key::E, 20);
    assert!((window.places()[0].x - start.x - 3.0).abs() < 0.01);
}

#[test]
fn the_tick_is_fixed_whatever_the_frame_rate_and_follows_the_speed() {
    for rate in [8, 50, 144] {
        let mut window = Window::new([600.0, 400.0], rate as f32);
        window.open("level.txt", HALL);
        for (ticks, key) in [(60, Key::CloseBracket), (120, Key::P), (0, Key::P)] {
            let start = window.frame().now;
            window.run_steps(rate);
            assert!((window.frame().now - start).abs_diff(ticks) <= 1, "{rate} frames a second");
            window.press(key);
        }
    }
}

#[test]
fn being_caught_names_the_enemy_and_offers_a_restart() {
    let mut window = Window::level("E.......P\n#########");
    window.wait_for("Caught by enemy1");
    let caught_at = window.frame().now;
    window.run_steps(3);
    assert_eq!(window.frame().now, caught_at);
    window.click("Restart R");
    assert!(window.frame().now < 20 && window.frame().motion == Motion::Live && !window.shows("Caught by"));
}

#[test]
fn an_assist_keeps_the_ship_off_the_ground() {
    let mut window = Window::gallery();
    window.open("a.toml", "world = 'flight'\nrows = '''\n......\n.P....\n......\n......\n######'''");
    window.hold(Key::ArrowDown, 20);
    assert!(window.shows("Crashed into the terrain"));
    window.press(Key::R);
    window.click("Bumper assist");
    window.hold(Key::ArrowDown, 20);
    assert_eq!((window.frame().motion, &window.frame().assists[..]), (Motion::Live, &[Assist::Bumpers][..]));
    window.press(Key::J);
    assert!(window.frame().assists.is_empty());
}

#[test]
fn the_camera_follows_until_it_is_dragged() {
    let mut window = Window::level(&format!("P{}\n{}", ".".repeat(299), "#".repeat(300)));
    window.press(Key::CloseBracket);
    window.press(Key::CloseBracket);
    window.press(Key::R);
    let origin = |window: &Window| window.point([0, 0]).x;
    let start = origin(&window);
    window.hold(Key::D, 40);
    let rect = window.session().camera.rect;
    let player = window.actor("player").cell;
    assert!(origin(&window) < start - 300.0 && rect.contains(window.point(player)));

    window.press(Key::P);
    window.run_steps(20);
    let before = origin(&window);
    window.drag(&[0.0, 50.0, 200.0].map(|x| rect.center() + vec2(x, -100.0)));
    window.run_steps(5);
    assert!((origin(&window) - before - 200.0).abs() <= 1.0);
    window.press(Key::G);
    assert!(rect.contains(window.point([0, 0])) && rect.contains(window.point([299, 1])));
}

#[test]
fn what_is_drawn_does_not_grow_with_the_level() {
    let vertices = |columns: usize| {
        let room = |row: &str| row.repeat(columns / 20);
        let rows = [
            room("....................").replacen('.', "P", 1),
            room("..........E........#"),
            room("####################"),
        ];
        let mut window = Window::new([800.0, 500.0], 20.0);
        window.open("level.txt", &rows.join("\n"));
        window.press(Key::Num1);
        window.press(Key::Num2);
        let meshes = window.ctx.tessellate(window.output().shapes.clone(), 1.0).into_iter();
        let count =
            |mesh| if let eframe::epaint::Primitive::Mesh(mesh) = mesh { mesh.vertices.len() } else { 0 };
        (meshes.map(|clipped| count(clipped.primitive)).sum::<usize>(), window.frame().sprites.len())
    };
    let small = vertices(400);
    let large = vertices(4000);
    // All the hunters share one budget, so those on screen may not have planned as far in both.
    assert!(small.0 > 1000 && small.0.abs_diff(large.0) < small.0 / 20, "{small:?} {large:?}");
    assert_eq!(small.1, large.1);
}
