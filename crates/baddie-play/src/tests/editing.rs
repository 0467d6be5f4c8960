use baddie::draw::Layer;
use baddie::{AnyBody, ParamValue, Params};

use super::*;

#[test]
fn a_painted_step_lets_the_hunter_up_and_one_undo_takes_the_stroke_back() {
    let mut window = Window::level(LEDGE);
    window.click("Edit");
    window.click("One-way");
    window.run_steps(40);
    assert!(window.shows("One-way") && window.actor("enemy1").state != "hunt");
    window.drag_cells(&[[2, 3], [6, 3]]);
    assert!((2..=6).all(|column| window.tile([column, 3]) == Tile::OneWay));
    window.wait_for("Caught by enemy1");

    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!((2..=6).all(|column| window.tile([column, 3]) == Tile::Empty) && !window.session().is_unsaved());
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.press(Key::R);
    assert_eq!(window.tile([4, 3]), Tile::OneWay);
}

#[test]
fn enemies_are_placed_and_removed_while_it_runs() {
    let mut window = Window::level(LEDGE);
    window.click("Edit");
    window.click("Enemy");
    window.drag_cells(&[[9, 4]]);
    assert!(window.shows("9,4") && window.frame().actor_count == 2 && !window.session().is_unsaved());
    window.drag_cells(&[[8, 1]]);
    window.wait_for("Caught by hunter1");
    window.click("Remove");
    window.drag(&[window.point(window.actor("enemy1").cell)]);
    window.press(Key::R);
    let names = Vec::from_iter(window.frame().roster.iter().map(|sprite| sprite.pick.name.as_str()));
    assert_eq!(names, ["player", "hunter1"]);
}

#[test]
fn a_slider_changes_the_graph_at_once() {
    let mut window = Window::level(LEDGE);
    window.press(Key::Num2);
    window.click("Tune");
    let links = |window: &Window| {
        let lines = window.session().survey.answer.as_ref().unwrap().near(window.session().camera.area());
        lines.filter(|line| line.layer == Layer::Links).count()
    };
    let before = links(&window);
    let rail = window.get_by_role_and_label(eframe::egui::Role::Slider, "jump_height").rect();
    window.drag(&[0.6, 0.66, 0.7].map(|share| rail.lerp_inside([share, 0.5])));
    let AnyBody::Platformer(body) = &window.session().draft().unwrap().actor("enemy1").unwrap().1.body else {
        panic!()
    };
    assert!(body.jump_height > 4.25 && links(&window) > before, "{}", body.jump_height);
    window.wait_for("Caught by enemy1");
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(links(&window), before);
}

#[test]
fn a_brain_takes_a_new_number_and_keeps_its_state() {
    let mut window = Window::exhibit("guard-topdown");
    window.wait_for("Live state follow");
    window.press(Key::P);
    window.click("Tune");
    let brain = |window: &Window| window.frame().selected.as_ref().unwrap().actor.brain().cloned().unwrap();
    window.get_by_label("Value of damage").set_value_accesskit(7.0);
    window.run_steps(2);
    let damage = brain(&window).list().into_iter().find(|param| param.key == "damage").unwrap();
    assert_eq!((damage.value, brain(&window).state()), (ParamValue::Number(7.0), "follow"));
}
