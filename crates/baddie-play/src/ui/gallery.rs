//! The first screen: a card for each built-in scene.

use baddie::{Brain, Role as Side};
use baddie_art::figure::Figure;
use baddie_art::terrain;
use baddie_files::{Scene, size_of_body};
use eframe::egui::{
    Align2, CursorIcon, FontId, Frame, Rect, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::paint;
use super::style::{ACCENT, GRID, INK, PANEL, PAPER, SKY, SOFT_INK};
use crate::Playground;
use crate::app::Departure;
use crate::files::gallery::Exhibit;

const NARROWEST_CARD: f32 = 228.0;
const PICTURE_HEIGHT: f32 = 112.0;
const CARD_HEIGHT: f32 = 216.0;
const GAP: f32 = 12.0;

pub fn show(app: &mut Playground, ui: &mut Ui) {
    ui.painter().rect_filled(ui.max_rect(), 0, PAPER);
    let mut picked = None;
    let page = |ui: &mut Ui| {
        ui.label(RichText::new("baddie playground").monospace().size(24.0));
        ui.weak("Pick a scene and play against its enemies, or drop your own level, scene or recording on this window.");
        if crate::IN_BROWSER {
            ui.weak("Drop a level's tilesets with it. Nothing is uploaded.");
        }
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let columns = ((ui.available_width() + GAP) / (NARROWEST_CARD + GAP)).floor().max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        let exhibits: Vec<_> = app.gallery.iter().enumerate().collect();
        for group in exhibits.chunk_by(|a, b| a.1.heading() == b.1.heading()) {
            ui.add_space(6.0);
            ui.heading(group[0].1.heading().1);
            for row in group.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    row.iter()
                        .filter(|(_, exhibit)| card(ui, exhibit, width))
                        .for_each(|(index, _)| picked = Some(*index));
                });
            }
        }
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| Frame::new().inner_margin(20).show(ui, page));
    picked.into_iter().for_each(|index| app.leave(Departure::Exhibit(index)));
}

fn card(ui: &mut Ui, Exhibit { name, scene, .. }: &Exhibit, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let edge = if response.hovered() || response.has_focus() { ACCENT } else { GRID };
        let painter = ui.painter_at(rect);
        let inner = rect.shrink(8.0);
        painter.rect(rect, 8, PANEL, (1.0, edge), StrokeKind::Inside);
        picture(ui, scene, inner.with_max_y(inner.top() + PICTURE_HEIGHT));
        let corner = inner.min + vec2(2.0, PICTURE_HEIGHT + 8.0);
        painter.text(corner, Align2::LEFT_TOP, name, FontId::monospace(14.0), INK);
        let about = scene.about.clone().unwrap_or_default();
        let about = painter.layout(about, FontId::proportional(13.0), SOFT_INK, inner.width() - 4.0);
        painter.galley(corner + vec2(0.0, 20.0), about, SOFT_INK);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn picture(ui: &Ui, scene: &Scene, rect: Rect) {
    let level = &scene.level.level;
    let painter = ui.painter_at(rect);
    let size = vec2(level.width() as f32, level.height() as f32);
    // A level that is too large is cropped round its first enemy.
    let scale = (rect.size() / size).min_elem().clamp(8.0, 20.0);
    let middle = size.to_pos2() / 2.0;
    let spare = (size - rect.size() / scale).max(Vec2::ZERO) / 2.0;
    let focus = scene.enemies.first().map_or(middle, |enemy| <[f32; 2]>::from(enemy.at.centre()).into());
    let view = paint::view(rect, focus.clamp(middle - spare, middle + spare), scale);
    painter.rect_filled(rect, 4, SKY);
    paint::art(&painter, |drawing| {
        terrain::draw(drawing, &view, scene.level.world, level);
        for (side, actor) in scene.actors() {
            let team = actor.team.as_deref().and_then(|name| scene.team(name));
            let figure = Figure::placed(actor.body.world(), actor.at, size_of_body(&actor.body));
            let body = figure.body.with_facing(actor.facing);
            let is_ghost = matches!(actor.brain, Some(Brain::Ghost(_)));
            Figure { body, is_ghost, team, is_player: side == Side::Player, ..figure }.draw(drawing, &view);
        }
    });
}
