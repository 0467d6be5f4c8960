//! The top of the window: the menus, and what is wrong with the files.

use baddie::Observation;
use baddie_art::figure::Figure;
use baddie_files::printable;
use eframe::egui::{Align, Button, Color32, Label, Layout, MenuBar, Panel, RichText, ScrollArea, Ui};

use super::commands::Command::{self, *};
use super::style::{self, ALARM, AMBER};
use super::widgets::portrait;
use crate::Playground;

const MENUS: [(&str, &[Command]); 3] = [
    ("File", &[Open, Reload, Save, SaveScene, SaveLegend, SaveBrain, SaveRecording]),
    ("Play", &[Pause, PlayOn, Restart, Demo, Back, Slower, Faster]),
    ("View", &[ZoomIn, ZoomOut, Whole, Follow, Next]),
];
/// In a narrower bar, there is room only for the menus.
const TINY: f32 = 480.0;

pub fn show(app: &mut Playground, ui: &mut Ui, chosen: &mut Vec<Command>) {
    let session = app.session.as_ref();
    let shows_panel = super::shows_panel(app, ui.ctx());
    let mut picked = None;
    MenuBar::new().ui(ui, |ui| {
        let is_tiny = ui.available_width() < TINY;
        ui.spacing_mut().button_padding.x = if is_tiny { 4.0 } else { 7.0 };
        ui.spacing_mut().item_spacing.x = 2.0;
        if !is_tiny {
            portrait(ui, Figure::enemy(Observation::new([0.0; 2], [0.9; 2])), 22.0);
        }
        if session.is_none() {
            chosen.extend(ui.button(Open.name()).clicked().then_some(Open));
        } else {
            chosen.extend(ui.button(Gallery.name()).clicked().then_some(Gallery));
        }
        for (title, commands) in MENUS.into_iter().filter(|_| session.is_some()) {
            ui.menu_button(title, |ui| {
                ui.set_min_width(230.0);
                commands.iter().for_each(|command| command.button(ui, session, chosen));
                if commands.contains(&Restart) {
                    ui.checkbox(&mut app.preferences.stops_when_caught, "Stop when caught");
                }
            });
        }
        let shown = session.and_then(|session| session.draft()).map(|draft| &draft.base.level.name);
        let names = session.and_then(|it| it.chooser.as_ref()).map(|it| &it.reading.outline.levels);
        picked = names
            .filter(|names| !names.is_empty())
            .zip(shown)
            .and_then(|(names, shown)| levels(ui, names, shown));
        chosen.extend(ui.button(Help.name()).clicked().then_some(Help));
        let Some(session) = session else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            chosen
                .extend(ui.add(Button::selectable(shows_panel, "Panel")).clicked().then_some(Command::Panel));
            if is_tiny {
                return;
            }
            if crate::IN_BROWSER && !super::is_narrow(ui.ctx()) {
                let button = ui.add(Button::new("Open your level…").fill(style::GRID));
                let help =
                    "Tiled, LDtk, CSV or text, with any tilesets. Or drop them here. Nothing is uploaded.";
                chosen.extend(button.on_hover_text(help).clicked().then_some(Open));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                ui.separator();
                let title =
                    format!("{}{}", session.title, if session.is_unsaved() { " (edited)" } else { "" });
                ui.add(Label::new(RichText::new(title).monospace().size(14.0)).truncate());
                let about = session.draft().and_then(|draft| draft.base.about.as_deref());
                if let Some(about) = about.filter(|_| ui.available_width() > 120.0) {
                    ui.add(Label::new(RichText::new(printable(about)).weak()).truncate());
                }
            });
        });
    });
    picked.into_iter().for_each(|name| app.pick_level(name));
}

/// Returns the level that was picked.
fn levels(ui: &mut Ui, names: &[String], shown: &str) -> Option<String> {
    let mut picked = None;
    ui.menu_button("Levels", |ui| {
        ScrollArea::vertical().max_height(0.8 * ui.ctx().content_rect().height()).show(ui, |ui| {
            for name in names {
                if ui.selectable_label(name == shown, name).clicked() && name != shown {
                    picked = Some(name.clone());
                }
            }
        });
    });
    picked
}

pub fn notices(app: &mut Playground, ui: &mut Ui, chosen: &mut Vec<Command>) {
    if let Some(request) = app.error.as_ref().filter(|_| crate::IN_BROWSER && app.lacks_file()) {
        let [cancels, chooses] = notice(ui, "request", AMBER, request, ["Cancel", "Choose files…"]);
        chosen.extend(chooses.then_some(Open));
        app.error.take_if(|_| cancels);
    } else if let Some(error) = &app.error {
        let kept = if app.session.is_some() { "\nThe last good version is still running." } else { "" };
        if notice(ui, "error", ALARM, &format!("{error}{kept}"), ["Dismiss"]) == [true] {
            app.error = None;
        }
    }
    if let Some(question) = app.chooser().and_then(|chooser| chooser.reading.question.as_ref()) {
        let words = format!("This is only a guess at the level: {}.", question.text);
        if notice(ui, "question", AMBER, &words, ["Choose"]) == [true] {
            app.show_legend();
        }
    }
    if !app.warnings.is_empty()
        && notice(ui, "warning", AMBER, &app.warnings.join("\n"), ["Got it"]) == [true]
    {
        app.warnings.clear();
    }
    if let Some(name) = app.slow_file() {
        Panel::top("reading").frame(style::bar()).show(ui, |ui| ui.weak(format!("Reading {name}…")));
    }
}

/// Returns whether each button, from the right, was clicked.
fn notice<const N: usize>(
    ui: &mut Ui,
    id: &str,
    colour: Color32,
    text: &str,
    buttons: [&str; N],
) -> [bool; N] {
    let frame = style::bar().fill(style::PANEL.lerp_to_gamma(colour, 0.13));
    let text = Vec::from_iter(text.lines().map(printable)).join("\n");
    let most = 0.2 * ui.ctx().content_rect().height();
    let contents = |ui: &mut Ui| {
        let is_clicked = buttons.map(|button| ui.button(button).clicked());
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            let words = Label::new(RichText::new(text).color(colour)).wrap().selectable(true);
            ScrollArea::vertical()
                .max_height(most)
                .min_scrolled_height(most)
                .auto_shrink([false, true])
                .show(ui, |ui| ui.add(words));
        });
        is_clicked
    };
    let row = |ui: &mut Ui| {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Min), contents).inner).inner
    };
    Panel::top(id).frame(frame).show(ui, row).inner
}
