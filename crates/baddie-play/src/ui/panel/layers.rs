//! The switches of the debug layers, and the list of findings.

use baddie::draw::Layer;
use baddie_art::theme::{MARKED_MOVES, finding_pen, layer_pen, move_pen};
use baddie_files::printable;
use eframe::egui::{Align, Layout, RichText, Ui};

use crate::layers::{Layers, SWITCHES};
use crate::session::Session;
use crate::studies::findings::Findings;
use crate::ui::camera::Camera;
use crate::ui::style::ALARM;
use crate::ui::widgets::{keycap, pen_sample, section};

const MOST_FINDINGS: usize = 50;

pub fn show(session: &mut Session, layers: &mut Layers, ui: &mut Ui) {
    let Some(frame) = &session.frame else { return };
    for switch in &SWITCHES {
        let mut worlds = frame.roster.iter().map(|sprite| sprite.world).chain([frame.world]);
        let applies = worlds.any(|world| switch.worlds.contains(&world));
        ui.horizontal(|ui| {
            keycap(ui, switch.key.name());
            let name = if applies { RichText::new(switch.name) } else { RichText::new(switch.name).weak() };
            if ui.checkbox(&mut layers.is_on(switch), name).on_hover_text(switch.help).changed() {
                layers.flip(switch);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !applies {
                    ui.label(RichText::new("not here").small().weak());
                }
                for &layer in switch.layers.iter().rev().filter(|_| applies) {
                    pen_sample(ui, layer_pen(layer)).on_hover_text(layer.name());
                }
            });
        });
    }
    if let Some(walker) = &frame.walker {
        ui.horizontal(|ui| {
            for motion in MARKED_MOVES {
                pen_sample(ui, move_pen(motion));
                ui.weak(motion.name());
            }
        });
        ui.weak(format!("The graph is for the body of {}.", printable(&walker.name)));
    }
    if !layers.has(Layer::Findings) {
        return;
    }
    section(ui, "Findings");
    match &session.findings.answer {
        Some(Ok(found)) => findings(found, &mut session.camera, ui),
        Some(Err(error)) => _ = ui.colored_label(ALARM, printable(error)),
        None if session.history.is_none() => _ = ui.weak("A recording holds no scene to check."),
        None => _ = ui.weak("Checking…"),
    }
}

fn findings(Findings { summary, found, .. }: &Findings, camera: &mut Camera, ui: &mut Ui) {
    ui.weak(summary);
    for finding in found.iter().take(MOST_FINDINGS) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            pen_sample(ui, finding_pen(finding.kind.name()));
            if ui.button(format!("{} at {}", finding.kind, finding.at)).on_hover_text("Show it").clicked() {
                camera.look_at(finding.at);
            }
        });
        ui.label(&finding.reason);
        finding.fix.iter().for_each(|fix| _ = ui.weak(format!("Fix: {fix}")));
    }
    if found.len() > MOST_FINDINGS {
        ui.weak(format!("and {} more, which `baddie check` lists", found.len() - MOST_FINDINGS));
    }
}
