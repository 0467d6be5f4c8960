//! Chooses how the level's file is read.

use baddie::{Level, Mark, World};
use baddie_files::{Legend, printable};
use eframe::egui::{Align, Button, Layout, Sense, Ui, Vec2};

use crate::chooser::{Chooser, Target};
use crate::session::Session;
use crate::ui::commands::Command;
use crate::ui::stage::parts::colour;
use crate::ui::widgets::section;

/// The meanings that come first in a legend, which every world has some use for.
const USUAL_MEANINGS: usize = 7;
const MOST_PARTS: usize = 100;

pub fn show(session: &mut Session, ui: &mut Ui, chosen: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        [Command::Undo, Command::SaveLegend].map(|command| command.button(ui, Some(session), chosen))
    });
    let draft = session.history.as_ref().map(|history| &history.draft);
    let Some((chooser, draft)) = session.chooser.as_mut().zip(draft) else { return };
    let world = draft.base.level.world;
    candidates(chooser, ui);
    section(ui, "World");
    ui.add_enabled_ui(!chooser.reading.is_world_set, |ui| {
        ui.horizontal_wrapped(|ui| {
            for &other in World::ALL {
                let button = ui.selectable_label(other == world, other.to_string());
                if button.on_disabled_hover_text("The scene or --world sets it.").clicked() {
                    chooser.choose_world(other);
                }
            }
        })
    });
    section(ui, "A click makes it");
    ui.horizontal_wrapped(|ui| {
        let (usual, rest) = Legend::MEANINGS.split_at(USUAL_MEANINGS);
        let rest = rest.iter().filter(|(name, _)| name.starts_with("slope") == (world == World::Platformer));
        for &(name, mark) in usual.iter().chain(rest) {
            ui.selectable_value(&mut chooser.brush, Some(mark), name.replace('_', " "));
        }
        ui.selectable_value(&mut chooser.brush, None, "guessed");
    });
    section(ui, "Layers");
    layers(chooser, &draft.base.level.level, ui);
    ui.weak("Click a layer here, or a tile in the level. Open a layer to reach only its tiles.");
}

fn candidates(chooser: &mut Chooser, ui: &mut Ui) {
    let Some(question) = &chooser.question else { return };
    section(ui, "Readings");
    let mut picked = None;
    for candidate in &question.candidates {
        let button = ui.radio(*chooser.legend() == candidate.legend, printable(&candidate.summary));
        if button.on_hover_text(candidate.lines.join("\n")).clicked() {
            picked = Some(candidate.legend.clone());
        }
    }
    picked.into_iter().for_each(|legend| chooser.choose(Some(legend)));
}

/// The front one is at the top, as in the editors.
fn layers(chooser: &mut Chooser, level: &Level, ui: &mut Ui) {
    let outline = chooser.reading.outline.clone();
    for (layer, own) in (0..outline.layers.len() as u32).zip(&outline.layers).rev() {
        let is_open = chooser.focus() == Some(layer);
        ui.horizontal(|ui| {
            let opener = ui.add(Button::new(if is_open { "▼" } else { "▶" }).frame(false));
            if opener.accessible_name(format!("Open {}", own.layer.name)).clicked() {
                chooser.set_focus((!is_open).then_some(layer));
            }
            row(chooser, Target { layer, part: None }, None, ui);
        });
        if !is_open && outline.layers.len() > 1 {
            continue;
        }
        for part in 0..own.parts.len().min(MOST_PARTS) as u32 {
            let target = Target { layer, part: Some(part) };
            ui.horizontal(|ui| {
                ui.add_space(20.0);
                let (chip, _) = ui.allocate_exact_size(Vec2::splat(11.0), Sense::hover());
                ui.painter().rect_filled(chip, 0, colour(chooser, target));
                // With nothing in front or behind, the level shows what it is, however that was decided.
                let cell = own.parts[part as usize].cells.first().filter(|_| outline.layers.len() == 1);
                row(chooser, target, cell.map(|&cell| Mark::Tile(level.tile(cell))), ui);
            });
        }
        if own.parts.len() > MOST_PARTS {
            ui.weak(format!("Click the {} rarer ones in the level.", own.parts.len() - MOST_PARTS));
        }
    }
}

fn row(chooser: &mut Chooser, target: Target, shown: Option<Mark>, ui: &mut Ui) {
    let Some(part) = chooser.part(target) else { return };
    let mark = part.entry.as_ref().and_then(|entry| chooser.legend().get(entry)).or(shown);
    let meaning = Legend::MEANINGS.into_iter().find(|(_, own)| Some(*own) == mark);
    let button = Button::new(&part.name)
        .right_text(meaning.map(|(name, _)| name.replace('_', " ")).unwrap_or_default());
    let cells = format!("Cells: {}", part.cells.len());
    let button = ui.with_layout(Layout::top_down_justified(Align::Min), |ui| ui.add(button.truncate())).inner;
    let button = button.accessible_name(&part.name).on_hover_text(cells);
    if button.hovered() {
        chooser.pointed = Some(target);
    }
    if button.clicked() {
        chooser.paint(target);
    }
}
