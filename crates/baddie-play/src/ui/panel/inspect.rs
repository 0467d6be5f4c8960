//! What the selected actor is thinking.

use baddie::blueprint::Custom;
use baddie::{Actor, Brain, Intent, Overrides, ParamValue, Params};
use baddie_files::printable;
use eframe::egui::{Button, FontId, Label, RichText, Sense, StrokeKind, Ui, vec2};

use super::diagram;
use crate::engine::{Detail, Frame, Order};
use crate::session::Session;
use crate::ui::style::{ACCENT, GRID, INK, PAPER, SOFT_INK};
use crate::ui::widgets::{portrait, seconds, section};

pub fn show(session: &mut Session, ui: &mut Ui) {
    let Some(frame) = &session.frame else { return };
    let Some(detail) = &frame.selected else { return roster(session, ui) };
    header(&detail.actor, ui);
    if let Some(chart) = &detail.diagram {
        section(ui, "States");
        diagram::show(ui, chart, detail.actor.state(), detail.changes.first());
        ui.vertical_centered(|ui| {
            ui.label(RichText::new("Point at a state for its ways out.").small().weak())
        });
        diagram::notes(ui, chart, detail.actor.state());
    }
    if let Some(brain) = detail.actor.brain().and_then(Brain::custom) {
        section(ui, "Now");
        now(ui, brain);
    }
    section(ui, "Intent");
    intent(ui, &detail.actor);
    if detail.diagram.is_some() {
        section(ui, "Memory");
        let blank = detail.memory.is_empty().then(|| "Nothing sensed or remembered".to_owned());
        ui.vertical(|ui| {
            // So that what is below keeps still.
            ui.set_min_height(38.0);
            detail.memory.iter().for_each(|line| _ = ui.label(line));
            blank.into_iter().for_each(|line| _ = ui.weak(line));
        });
        section(ui, "Transitions");
        transitions(ui, frame, detail).into_iter().for_each(|tick| session.order(Order::Seek(tick)));
    }
    section(ui, "Actors");
    list(session, ui);
}

pub fn header(actor: &Actor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        portrait(ui, actor.into(), 40.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(RichText::new(printable(actor.name())).heading()).truncate());
            let brain = actor.brain().map_or("no brain", |brain| brain.name());
            let mut life =
                if actor.is_alive() { format!("health {}", actor.health()) } else { "dead".into() };
            let spells = [(actor.is_stunned(), " · stunned"), (actor.is_invulnerable(), " · invulnerable")];
            life.extend(spells.into_iter().filter_map(|(holds, word)| holds.then_some(word)));
            ui.add(
                Label::new(
                    RichText::new(format!("{} · {life} · at {}", printable(brain), actor.cell())).weak(),
                )
                .truncate(),
            );
        });
    });
}

pub fn roster(session: &mut Session, ui: &mut Ui) {
    ui.weak("Select an actor, here or in the level.");
    list(session, ui);
}

fn list(session: &mut Session, ui: &mut Ui) {
    let Some(frame) = &session.frame else { return };
    let selected = frame.selected.as_ref().map(|detail| detail.actor.id());
    let mut picked = None;
    for sprite in &frame.roster {
        ui.horizontal(|ui| {
            portrait(ui, sprite.figure, 22.0);
            let row = Button::selectable(sprite.pick.id == selected, printable(&sprite.pick.name));
            let row = row.right_text(RichText::new(printable(sprite.state)).weak()).truncate();
            if ui.add(row.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                picked = Some(sprite.pick.clone());
            }
        });
    }
    if frame.actor_count > frame.roster.len() {
        ui.weak(format!("and {} more; N selects each in turn", frame.actor_count - frame.roster.len()));
    }
    if picked.is_some() {
        session.select(picked);
    }
}

/// The animation, counters and overrides of a brain from a file.
fn now(ui: &mut Ui, brain: &Custom) {
    ui.label(printable(&format!("Animation: {}", brain.animation())));
    let counters = Vec::from_iter(brain.counters().map(|(name, count)| format!("{name} {count}")));
    if !counters.is_empty() {
        ui.label(printable(&format!("Counters: {}", counters.join(" · "))));
    }
    let both = brain.overrides().list().into_iter().zip(Overrides::default().list());
    let set =
        Vec::from_iter(both.filter(|(own, usual)| own.value != usual.value).map(
            |(own, _)| match own.value {
                ParamValue::Number(number) => format!("{}\u{a0}{number}", own.key),
                _ => own.key.into(),
            },
        ));
    ui.vertical(|ui| {
        // So that what is below keeps still.
        ui.set_min_height(38.0);
        ui.label(format!("Overrides: {}", if set.is_empty() { "none".into() } else { set.join(" · ") }));
    });
}

/// The gamepad, with what is pressed lit.
fn intent(ui: &mut Ui, actor: &Actor) {
    let Intent { x, y, jump, drop, attack, dash, .. } = actor.intent();
    let axes = [("←", x < 0.0), ("↑", y < 0.0), ("↓", y > 0.0), ("→", x > 0.0)];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (name, is_held) in
            axes.into_iter().chain([("jump", jump), ("drop", drop), ("attack", attack), ("dash", dash)])
        {
            let (fill, ink) = if is_held { (ACCENT, PAPER) } else { (PAPER, SOFT_INK) };
            let text = ui.painter().layout_no_wrap(name.into(), FontId::monospace(12.0), ink);
            let (rect, _) =
                ui.allocate_exact_size(vec2((text.size().x + 12.0).max(22.0), 22.0), Sense::hover());
            ui.painter().rect(rect, 4, fill, (1.0, GRID), StrokeKind::Inside);
            ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
        }
    });
    let motion = actor.current_move().map(|motion| format!(" · move: {}", motion.name())).unwrap_or_default();
    ui.weak(format!("x {:+.2} · y {:+.2} · facing {}{motion}", x + 0.0, y + 0.0, actor.facing()));
}

/// Returns the tick of the one that was clicked.
fn transitions(ui: &mut Ui, frame: &Frame, detail: &Detail) -> Option<u64> {
    if detail.changes.is_empty() {
        ui.weak("None yet");
    }
    let mut clicked = None;
    for change in &detail.changes {
        ui.horizontal_wrapped(|ui| {
            let time =
                Button::new(RichText::new(seconds(change.tick, frame.tick_rate)).monospace().size(11.0))
                    .small();
            if ui.add(time).on_hover_text("Rewind to here").clicked() {
                clicked = Some(change.tick);
            }
            ui.colored_label(INK, printable(&format!("{} → {}", change.from, change.to)));
            ui.weak(printable(change.cause));
        });
    }
    clicked
}
