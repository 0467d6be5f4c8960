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
use crate::session::{Tab, Tool};
use commands::Command;

/// In a narrower window the side panel starts closed, and the bars drop their extras.
const NARROW: f32 = 860.0;

pub fn show(app: &mut Playground, ui: &mut Ui) {
    let ctx = ui.ctx().clone();
    let has_keyboard = app.dialog.is_none() && !ctx.egui_wants_keyboard_input();
    if has_keyboard {
        commands::pressed(&ctx).into_iter().for_each(|command| command.run(app, &ctx));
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
    Panel::top("bar").frame(style::bar()).show(ui, |ui| bar::show(app, ui, &mut chosen));
    if let Some(session) = &mut app.session {
        Panel::bottom("transport").frame(style::bar()).show(ui, |ui| {
            transport::show(session, ui, &mut chosen);
            controls::show(session, ui);
        });
        if has_panel {
            let width = (0.5 * ui.available_width()).clamp(260.0, 330.0);
            let side = Panel::right("panel").resizable(false).exact_size(width).frame(style::bar());
            side.show(ui, |ui| panel::show(session, &mut app.preferences, ui, &mut chosen));
        }
    }
    // They are beside the panel, so that its buttons stay put when a click answers one.
    bar::notices(app, ui);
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
}

fn is_narrow(ctx: &eframe::egui::Context) -> bool {
    ctx.content_rect().width() < NARROW
}

fn shows_panel(app: &Playground, ctx: &eframe::egui::Context) -> bool {
    app.preferences.shows_panel.unwrap_or(!is_narrow(ctx))
}
