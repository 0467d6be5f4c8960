//! The side panel and its tabs.

mod brain;
mod code;
mod diagram;
mod edit;
mod inspect;
mod layers;
mod legend;
mod param;
mod tune;

use eframe::egui::{Button, RichText, ScrollArea, Ui};

use super::commands::Command;
use crate::session::{Preferences, Session, Tab};

const TABS: [(Tab, &str); 6] = [
    (Tab::Inspect, "Inspect"),
    (Tab::Layers, "Layers"),
    (Tab::Edit, "Edit"),
    (Tab::Tune, "Tune"),
    (Tab::Brain, "Brain"),
    (Tab::Legend, "Legend"),
];

/// Returns the scene of the gallery that was picked.
pub fn show(
    session: &mut Session,
    preferences: &mut Preferences,
    ui: &mut Ui,
    chosen: &mut Vec<Command>,
) -> Option<&'static str> {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let tabs = &TABS[..TABS.len() - usize::from(!session.takes_legend())];
        let width = (ui.available_width() + 2.0) / tabs.len() as f32 - 2.0;
        for &(tab, name) in tabs {
            let name = RichText::new(name).size(if width < 54.0 { 12.0 } else { 14.0 });
            if ui.add_sized([width, 26.0], Button::new(name).selected(preferences.tab == tab)).clicked() {
                preferences.tab = tab;
            }
        }
    });
    ui.add_space(4.0);
    if preferences.tab == Tab::Brain && session.history.is_some() {
        return brain::show(session, ui, chosen);
    }
    ScrollArea::vertical().id_salt(preferences.tab as u8).auto_shrink(false).show(ui, |ui| match preferences
        .tab
    {
        Tab::Inspect => inspect::show(session, ui),
        Tab::Layers => layers::show(session, &mut preferences.layers, ui),
        Tab::Edit if session.history.is_some() => edit::show(session, ui, chosen),
        Tab::Legend => legend::show(session, ui, chosen),
        Tab::Tune if session.history.is_some() => tune::show(session, ui),
        Tab::Edit | Tab::Tune | Tab::Brain => {
            _ = ui.weak("A recording cannot be edited. Open its scene instead.")
        }
    });
    None
}
