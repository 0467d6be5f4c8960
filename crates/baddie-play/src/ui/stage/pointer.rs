//! What the pointer does in the level.

use baddie::{Cell, Tile};
use eframe::egui::{CursorIcon, Event, PointerButton, Pos2, Rect, Response, Vec2};

use super::parts;
use crate::engine::{Pick, Sprite};
use crate::session::{Session, Tool};

/// How far from a body a click still takes it, in points.
const REACH: f32 = 8.0;
/// The wheel's points that double the scale.
const WHEEL_DOUBLING: f32 = 200.0;

/// Returns where it points, if that is in the level and the user is not at the keys.
pub fn follow(session: &mut Session, response: &Response) -> Option<Pos2> {
    let ctx = &response.ctx;
    session.is_pointing |=
        ctx.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))));
    let is_panning = response.dragged()
        && (matches!(session.tool, Tool::Select | Tool::Meaning)
            || !response.dragged_by(PointerButton::Primary));
    if is_panning {
        session.camera.pan(response.drag_delta());
        ctx.set_cursor_icon(CursorIcon::Grabbing);
    }
    let stroke = session.stroke.take();
    let point = response.hover_pos().filter(|_| !is_panning)?;
    let factor =
        ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL_DOUBLING).exp2());
    if factor != 1.0 {
        session.camera.zoom(factor, point);
    }
    let cell = session.camera.cell(point);
    let is_clicked = response.clicked();
    let is_down = response.is_pointer_button_down_on() && ctx.input(|input| input.pointer.primary_down());
    let is_inside = session.frame.as_ref()?.level.contains(cell);
    match session.tool {
        Tool::Select if is_clicked => session.select(actor_at(session, point).map(|it| it.pick.clone())),
        Tool::Select if actor_at(session, point).is_some() => ctx.set_cursor_icon(CursorIcon::PointingHand),
        Tool::Paint(tile) if is_down || is_clicked => {
            paint(session, tile, [stroke.unwrap_or(cell), cell]);
            session.stroke = is_down.then_some(cell);
        }
        Tool::Enemy if is_clicked && is_inside => {
            let brain = session.new_brain.as_ref()?.untuned();
            session.selected =
                Some(Pick { id: None, name: session.edit(|draft| draft.add_enemy(cell, brain))? });
        }
        Tool::Player if is_clicked && is_inside => session.edit(|draft| draft.place_player(cell))?,
        Tool::Remove if is_clicked => {
            let Sprite { pick: Pick { name, .. }, is_spawned, .. } = actor_at(session, point)?.clone();
            if is_spawned {
                session.say(Err(format!("{name} is not in the scene; remove the enemy that spawned it.")));
                return None;
            }
            session.edit(|draft| {
                draft.remove(&name);
                Ok(())
            });
        }
        Tool::Meaning => parts::follow(session, cell, is_clicked, ctx.input(|input| input.modifiers.shift)),
        _ => {}
    }
    (is_inside && session.is_pointing).then_some(point)
}

fn actor_at(session: &Session, point: Pos2) -> Option<&Sprite> {
    let frame = session.frame.as_ref()?;
    let camera = &session.camera;
    let distances = frame.sprites.iter().map(|sprite| {
        let body = sprite.figure.body;
        let rect = Rect::from_center_size(
            camera.point(body.position()),
            Vec2::from(<[f32; 2]>::from(body.size())) * camera.scale,
        );
        (rect.distance_to_pos(point), rect.center().distance(point), sprite)
    });
    let nearest = distances.filter(|&(gap, ..)| gap <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map(|(.., sprite)| sprite)
}

/// A quick stroke skips cells between frames, so it is painted as a line.
fn paint(session: &mut Session, tile: Tile, [from, to]: [Cell; 2]) {
    let Some((frame, draft)) = session.frame.as_ref().zip(session.draft()) else { return };
    let across = to.column - from.column;
    let down = to.row - from.row;
    let steps = across.abs().max(down.abs()).max(1);
    let part = |whole: i32, step: i32| (whole as f32 * step as f32 / steps as f32).round() as i32;
    let mut cells: Vec<_> = (0..=steps)
        .map(|step| Cell::new(from.column + part(across, step), from.row + part(down, step)))
        .collect();
    // A stroke that crosses the seam of a scrolling field has not crossed the level.
    if across.abs() > frame.level.width() / 2 && frame.scrolled != 0.0 {
        cells = vec![to];
    }
    cells.retain(|&cell| {
        frame.level.contains(cell) && (frame.level.tile(cell) != tile || draft.tile(cell) != tile)
    });
    if !cells.is_empty() {
        session.edit(|draft| {
            draft.painted.extend(cells.into_iter().map(|cell| (cell, tile.into())));
            Ok(())
        });
    }
}
