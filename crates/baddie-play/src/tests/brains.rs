//! The editor of brain files.

use baddie_files::Scene;

use super::*;

const WALKER: &str = "format = 1\nworld = 'platformer'\n[[state]]\nname = 'walk'\ndo = 'walk'\n";

fn opened(brain: &str) -> Window {
    let mut window = Window::gallery();
    window.write("brain.toml", brain);
    window.open("scene.toml", &format!("rows = '''\n{HALL}'''\n[[enemy]]\nbrain = 'brain.toml'\n"));
    window.click("Brain");
    window
}

/// Replaces the whole text, and goes on at once.
fn retype(window: &mut Window, text: &str) {
    window.get_by_label("Brain file").focus();
    window.run_steps(2);
    window.press_with(Modifiers::COMMAND, Key::A);
    window.event(Event::Paste(text.into()));
    window.step();
}

fn named(state: &str) -> String {
    WALKER.replace("name = 'walk'", &format!("name = '{state}'"))
}

#[test]
fn an_error_is_shown_at_its_line_while_the_last_good_text_plays() {
    let mut window = opened(WALKER);
    window.paint("Ladder", &[[5, 0]]);
    window.click("Brain");
    retype(&mut window, &named("stroll"));
    window.run_steps(20);
    assert_eq!((window.actor("enemy1").state, window.tile([5, 0])), ("stroll", Tile::Ladder));

    retype(&mut window, &WALKER.replace("do = 'walk'", "do = 'wlak'"));
    window.wait_for("Line 5:");
    assert!(window.shows("`walk`") && window.actor("enemy1").state == "stroll");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.wait_for("Nothing was saved");
    window.click("Cancel");

    window.click("Revert");
    window.run_steps(3);
    assert!(window.actor("enemy1").state == "walk" && !window.shows("Line 5:"));
    assert_eq!(window.read("brain.toml"), WALKER);
}

#[test]
fn a_save_has_the_last_key_and_the_files_own_line_ends() {
    let mut window = opened(&WALKER.replace('\n', "\r\n"));
    retype(&mut window, &named("stroll"));
    assert!(window.session().is_unsaved());
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(window.read("brain.toml"), named("stroll").replace('\n', "\r\n"));
    assert!(!window.session().is_unsaved());

    window.write("brain.toml", &named("amble"));
    window.wait_for("Reloaded");
    assert_eq!(window.session().editor.sheet().unwrap().text, named("amble"));
}

#[test]
fn a_file_that_was_changed_outside_is_not_overwritten() {
    let mut window = opened(WALKER);
    retype(&mut window, &named("mine"));
    window.write("brain.toml", &named("theirs"));
    window.run_steps(30);
    window.click("Save file");
    assert!(window.shows("changed outside") && window.actor("enemy1").state == "mine");
    assert_eq!(window.read("brain.toml"), named("theirs"));
    window.click("Revert");
    window.run_steps(3);
    assert_eq!(window.actor("enemy1").state, "theirs");
}

#[test]
fn a_built_in_brain_is_edited_and_saved_with_its_scene() {
    let mut window = Window::exhibit("keep");
    window.click("Brain");
    window.click("walker");
    let text = window.session().editor.sheet().unwrap().text.replace("name = \"walk\"", "name = \"stroll\"");
    retype(&mut window, &text);
    window.run_steps(20);
    assert_eq!(window.actor("slow").state, "stroll");
    window.click("Gallery");
    window.click("Save first…");
    window.name_file("mine");
    assert_eq!(window.read("brains/walker.toml"), text);
    assert_eq!(Scene::read(window.path("mine.toml")).unwrap().enemies.len(), 3);
    assert!(window.state().session.is_none());
}
