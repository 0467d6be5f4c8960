//! Everything that is painted, and the keys and clicks that act on it.

mod bar;
pub mod browser;
pub mod camera;
mod commands;
mod controls;
mod dialogs;
mod gallery;
mod paint;
mod panel;
mod stage;
pub mod style;
mod transport;
mod widgets;

use eframe::egui::{CentralPanel, Panel, Ui};

use crate::Playground;
use crate::app::Departure;
use crate::session::{Tab, Tool};
use commands::Command;
#[cfg(target_arch = "wasm32")]
pub use controls::status;

/// In a narrower window the side panel starts closed, and the bars drop their extras.
const NARROW: f32 = 860.0;

pub fn show(app: &mut Playground, ui: &mut Ui) {
    let ctx = ui.ctx().clone();
    let has_keyboard = app.dialog.is_none() && !ctx.egui_wants_keyboard_input();
    if app.dialog.is_none() {
        commands::pressed(&ctx, !has_keyboard).into_iter().for_each(|command| command.run(app, &ctx));
    }
    let has_panel = shows_panel(app, &ctx);
    if let Some(session) = &mut app.session {
        if has_keyboard {
            controls::play(session, &mut app.preferences.layers, &ctx);
        }
        if app.preferences.tab == Tab::Legend && !session.takes_legend() {
            app.preferences.tab = Tab::Inspect;
        }
        session.tool = match (app.preferences.tab, session.tool) {
            (Tab::Legend, _) if has_panel => Tool::Meaning,
            (Tab::Edit, tool) if tool != Tool::Meaning => tool,
            _ => Tool::Select,
        };
        session.chooser.iter_mut().for_each(|chooser| chooser.pointed = None);
        session.run(&ctx, &app.preferences, app.dialog.is_some());
    }

    let mut chosen: Vec<Command> = Vec::new();
    let mut sample = None;
    Panel::top("bar").frame(style::bar()).show(ui, |ui| bar::show(app, ui, &mut chosen));
    if let Some(session) = &mut app.session {
        Panel::bottom("transport").frame(style::bar()).show(ui, |ui| {
            transport::show(session, ui, &mut chosen);
            controls::show(session, ui);
        });
        if has_panel {
            let has_code = app.preferences.tab == Tab::Brain && session.editor.sheet().is_some();
            let side = side_panel(ui, has_code).resizable(false).frame(style::bar());
            sample = side.show(ui, |ui| panel::show(session, &mut app.preferences, ui, &mut chosen)).inner;
        }
    }
    // They are beside the panel, so that its buttons stay put when a click answers one.
    bar::notices(app, ui, &mut chosen);
    if let Some(session) = &mut app.session {
        CentralPanel::no_frame().show(ui, |ui| stage::show(session, &app.preferences, ui, &mut chosen));
        if let Some(history) =
            session.history.as_mut().filter(|_| !ctx.input(|input| input.pointer.any_down()))
        {
            history.end_gesture();
        }
    } else {
        CentralPanel::no_frame().show(ui, |ui| gallery::show(app, ui));
    }
    dialogs::show(app, &ctx);
    chosen.into_iter().for_each(|command| command.run(app, &ctx));
    let sample = sample.and_then(|name| app.gallery.iter().position(|exhibit| exhibit.name == name));
    sample.into_iter().for_each(|index| app.leave(Departure::Exhibit(index)));
}

/// In an upright window it goes under the level, which would have no room beside it.
fn side_panel(ui: &Ui, has_code: bool) -> Panel {
    let room = ui.available_size();
    if is_narrow(ui.ctx()) && room.y > room.x {
        Panel::bottom("low panel").exact_size(0.55 * room.y)
    } else {
        let usual = (0.5 * room.x).clamp(290.0, 330.0);
        Panel::right("panel").exact_size(if has_code { (0.44 * room.x).clamp(usual, 760.0) } else { usual })
    }
}

fn is_narrow(ctx: &eframe::egui::Context) -> bool {
    ctx.content_rect().width() < NARROW
}

fn shows_panel(app: &Playground, ctx: &eframe::egui::Context) -> bool {
    app.preferences.shows_panel.unwrap_or(!is_narrow(ctx))
}
