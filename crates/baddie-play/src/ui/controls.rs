//! The player's keys, and the strip that shows them.

use baddie::flight::Assist;
use baddie::{Intent, World};
use eframe::egui::{Context, Event, InputState, Key, RichText, Ui};

use super::widgets::keycap;
use crate::engine::{Motion, Order};
use crate::layers::{Layers, SWITCHES};
use crate::session::Session;

const ASSISTS: [(Assist, Key, &str); 3] = [
    (Assist::Bumpers, Key::J, "Bumper assist"),
    (Assist::FrontScan, Key::K, "Front scan"),
    (Assist::Dodge, Key::L, "Dodge"),
];
/// How much faster than play the rewind key goes.
const REWIND_SPEED: f32 = 2.0;

/// Reads the keys that are held, and those of the switches.
pub fn play(session: &mut Session, layers: &mut Layers, ctx: &Context) {
    let Some(frame) = session.frame.as_ref().filter(|_| !ctx.input(|input| input.modifiers.command)) else {
        return;
    };
    let world = frame.player.as_ref().map(|player| player.world);
    let rate = frame.tick_rate as f32;
    let is_pressed = |key| is_struck(ctx, key);
    SWITCHES.iter().filter(|switch| is_pressed(switch.key)).for_each(|switch| layers.flip(switch));
    for (assist, ..) in
        ASSISTS.into_iter().filter(|&(_, key, _)| world == Some(World::Flight) && is_pressed(key))
    {
        session.flip(assist);
    }
    if ctx.input(|input| is_held(input, &[Key::Backspace])) {
        let ticks = ctx.input(|input| input.stable_dt).min(0.1) * rate * REWIND_SPEED;
        session.order(Order::Step(-(ticks.round().max(1.0) as i64)));
    } else if let Some(world) = world {
        session.press(ctx.input(|input| buttons(input, world)));
    }
}

/// Whether a key has just gone down, and is not merely repeating.
pub fn is_struck(ctx: &Context, wanted: Key) -> bool {
    let is_it = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ctx.input(|input| input.events.iter().any(is_it))
}

/// A tap that begins and ends within one frame counts.
fn is_held(input: &InputState, keys: &[Key]) -> bool {
    keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key))
}

fn buttons(input: &InputState, world: World) -> Intent {
    let held = |keys: &[Key]| is_held(input, keys);
    let axis = |less: [Key; 2], more: [Key; 2]| f32::from(held(&more)) - f32::from(held(&less));
    let x = axis([Key::ArrowLeft, Key::A], [Key::ArrowRight, Key::D]);
    let intent = Intent::new(x, axis([Key::ArrowUp, Key::W], [Key::ArrowDown, Key::S]));
    match world {
        World::Platformer => intent
            .with_jump(held(&[Key::Space, Key::Z]))
            .with_drop(held(&[Key::C]))
            .with_dash(held(&[Key::E]))
            .with_attack(held(&[Key::X])),
        _ => intent
            .with_attack(held(&[Key::Space, Key::X]))
            .with_dash(world == World::Topdown && held(&[Key::C])),
    }
}

pub fn show(session: &mut Session, ui: &mut Ui) {
    let Some(frame) = &session.frame else { return };
    let world = frame.player.as_ref().map(|player| player.world);
    let assists = frame.assists.clone();
    let keys: &[_] = match world {
        Some(World::Platformer) => &[
            ("← →", "run"),
            ("↑ ↓", "climb"),
            ("Space", "jump"),
            ("C", "drop"),
            ("E", "dash"),
            ("X", "strike"),
        ],
        Some(World::Topdown) => &[("← ↑ ↓ →", "walk"), ("Space", "strike"), ("C", "dash")],
        Some(_) => &[("← ↑ ↓ →", "fly"), ("Space", "fire")],
        None => &[],
    };
    let general: &[_] = if super::is_narrow(ui.ctx()) {
        &[]
    } else {
        &[("P", "pause"), ("Backspace", "rewind"), ("R", "restart")]
    };
    ui.horizontal_wrapped(|ui| {
        for (key, action) in keys.iter().chain(general) {
            keycap(ui, key);
            ui.weak(*action);
            ui.add_space(5.0);
        }
        for (assist, key, name) in ASSISTS.into_iter().filter(|_| world == Some(World::Flight)) {
            keycap(ui, key.name());
            if ui.checkbox(&mut assists.contains(&assist), RichText::new(name)).changed() {
                session.flip(assist);
            }
        }
    });
}

/// Who has the player, if it is not the user.
pub fn status(session: &Session) -> Option<&'static str> {
    let frame = session.frame.as_ref()?;
    Some(match frame.motion {
        Motion::Paused if frame.now < frame.end => "Rewound: P replays, Enter plays on from here",
        Motion::Paused => "Paused",
        Motion::Replay if frame.player.is_some() => "Replay: move to take over",
        Motion::Replay => "Replay",
        Motion::Live if frame.player.is_none() && session.history.is_some() => {
            "No player: place one under Edit"
        }
        Motion::Live if !session.is_manual && session.has_demo() => "Demo: move to take over",
        Motion::Live => return None,
    })
}
