//! The questions that stop play until they are answered.

use baddie_files::printable;
use eframe::egui::{Align2, Context, FontId, Id, LayerId, Modal, Order, ScrollArea, Ui};

use super::browser::{Purpose, Verdict};
use super::commands::Command;
use super::style::{self, ALARM, INK, PAPER};
use super::widgets::{keycap, section};
use crate::Playground;
use crate::app::{Departure, Dialog, Name};
use crate::layers::SWITCHES;

const MORE_KEYS: [(&str, &str); 3] =
    [("W A S D", "The same as the arrows"), ("Z", "Jump, as Space does"), ("Backspace", "Hold to rewind")];
const MOUSE: [(&str, &str); 4] = [
    ("Click", "Select, or use the tool"),
    ("Point", "The selected actor's route"),
    ("Drag", "Pan; with a tool, right-drag"),
    ("Wheel", "Zoom"),
];

pub fn show(app: &mut Playground, ctx: &Context) {
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ctx.layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
        let rect = ctx.content_rect();
        painter.rect_filled(rect, 0, PAPER.gamma_multiply(0.85));
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "Drop it to play",
            FontId::proportional(24.0),
            INK,
        );
    }
    let Some(mut dialog) = app.dialog.take() else { return };
    let (id, widest) = match dialog {
        Dialog::Confirm(_) => ("confirm", 380.0),
        Dialog::NotSaved(..) => ("not saved", 520.0),
        Dialog::Browse(..) => ("browse", 520.0),
        Dialog::Help => ("help", 900.0_f32),
    };
    let modal = Modal::new(Id::unique(id)).frame(style::card().inner_margin(16)).show(ctx, |ui| {
        ui.set_width(widest.min(ctx.content_rect().width() - 60.0));
        match &mut dialog {
            Dialog::Confirm(departure) => confirm(app, departure, ui),
            Dialog::NotSaved(cause, then) => not_saved(app, cause, then, ui),
            Dialog::Help => help(ui),
            Dialog::Browse(browser, then) => match browser.show(ui, &app.protected_files(browser.purpose)) {
                Verdict::Undecided => false,
                Verdict::Cancelled => true,
                Verdict::Chosen(path) => {
                    browser.error = app.use_path(browser.purpose, path).err();
                    then.take_if(|_| browser.error.is_none())
                        .into_iter()
                        .for_each(|departure| app.depart(departure));
                    browser.error.is_none()
                }
            },
        }
    });
    if modal.inner || modal.should_close() {
        ctx.request_repaint();
    } else {
        app.dialog = Some(dialog);
    }
}

/// Each of these returns whether it is over.
fn confirm(app: &mut Playground, departure: &Departure, ui: &mut Ui) -> bool {
    ui.heading("Drop your edits?");
    ui.weak("The tiles, actors, parameters, brains and meanings that you changed are not saved.");
    ui.add_space(8.0);
    let labels = ["Save first…", "Drop edits", "Cancel"];
    let [saves, drops, cancels] = ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner;
    if saves {
        app.save(Name::Own, Some(departure.clone()));
    } else if drops {
        app.depart(departure.clone());
    }
    saves || drops || cancels
}

fn not_saved(app: &mut Playground, cause: &str, then: &mut Option<Departure>, ui: &mut Ui) -> bool {
    ui.heading("Nothing was saved");
    ui.colored_label(ALARM, printable(cause));
    ui.weak("Your edits are still here. Mend that and save again, or save them under another name.");
    ui.add_space(8.0);
    let labels = ["Choose a name…", "Cancel"];
    let [names, cancels] = ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner;
    if names {
        app.browse(Purpose::SaveScene, then.take());
    }
    names || cancels
}

fn help(ui: &mut Ui) -> bool {
    let ctx = ui.ctx().clone();
    let (playing, rest) =
        Command::ALL.split_at(Command::ALL.iter().position(|&one| one == Command::Redo).unwrap_or(0));
    let of = |commands: &[Command]| {
        Vec::from_iter(
            commands
                .iter()
                .filter(|command| command.has_key())
                .map(|command| (command.keys(&ctx), command.name())),
        )
    };
    let plain = |keys: &[(&str, &'static str)]| {
        Vec::from_iter(keys.iter().map(|&(key, action)| (key.to_owned(), action)))
    };
    let groups = [
        ("Play and view", [plain(&MORE_KEYS), of(playing)].concat()),
        ("Layers", SWITCHES.iter().map(|switch| (switch.key.name().into(), switch.name)).collect()),
        ("Mouse and files", [plain(&MOUSE), of(rest)].concat()),
    ];
    ui.heading("Keys");
    let count = if ui.available_width() > 880.0 { groups.len() } else { 1 };
    let most = ctx.content_rect().height() - 150.0;
    ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
        ui.columns(count, |columns| {
            for (index, (title, keys)) in groups.iter().enumerate() {
                let ui = &mut columns[index % count];
                section(ui, title);
                let indent = 18.0 + 7.0 * keys.iter().map(|(key, _)| key.len()).max().unwrap_or(0) as f32;
                for (key, action) in keys {
                    ui.horizontal(|ui| {
                        let start = ui.cursor().left();
                        keycap(ui, key);
                        ui.add_space((start + indent - ui.cursor().left()).max(0.0));
                        ui.label(*action);
                    });
                }
            }
        });
    });
    ui.button("Close").clicked()
}
