//! The tools that change the level and its actors.

use baddie::{Brain, Level, Observation, Tile, World};
use baddie_art::figure::Figure;
use baddie_art::terrain;
use baddie_files::printable;
use eframe::egui::{
    Align2, ComboBox, FontId, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::draft::Draft;
use crate::session::{Session, Tool};
use crate::ui::commands::Command;
use crate::ui::paint;
use crate::ui::style::{ACCENT, GRID, INK, RIM, SKY, SOFT_INK};
use crate::ui::widgets::{portrait_in, section};

const SWATCH: f32 = 28.0;

fn tiles(world: World) -> Vec<(Tile, &'static str)> {
    use Tile::*;
    let [up, down] = [Tile::floor(0.0, 1.0), Tile::floor(1.0, 0.0)];
    let own: &[_] = match world {
        World::Platformer => &[
            (OneWay, "One-way"),
            (Ladder, "Ladder"),
            (up, "Slope up"),
            (down, "Slope down"),
            (Health, "Health"),
        ],
        World::Topdown => &[
            (Tree, "Tree"),
            (Water, "Water"),
            (Grass, "Grass"),
            (Block, "Block"),
            (Heart, "Heart"),
            (Pill, "Pill"),
            (Health, "Health"),
        ],
        _ => &[],
    };
    [&[(Empty, "Erase"), (Solid, "Solid"), (Hazard, "Hazard")], own].concat()
}

pub fn show(session: &mut Session, ui: &mut Ui, chosen: &mut Vec<Command>) {
    let Some(draft) = session.draft() else { return };
    let world = draft.base.level.world;
    let brains = brains(draft);
    ui.horizontal(|ui| {
        [Command::Undo, Command::Redo].map(|command| command.button(ui, Some(session), chosen))
    });
    section(ui, "Tiles");
    ui.horizontal_wrapped(|ui| {
        for (tile, name) in tiles(world) {
            tool(ui, &mut session.tool, Tool::Paint(tile), name, |ui, rect| swatch(ui, rect, world, tile));
        }
    });
    section(ui, "Actors");
    let enemy =
        Figure { is_ship: world == World::Flight, ..Figure::enemy(Observation::new([0.0; 2], [1.0; 2])) };
    ui.horizontal_wrapped(|ui| {
        let held = &mut session.tool;
        let player = Figure { is_player: true, ..enemy };
        tool(ui, held, Tool::Select, "Select", |ui, rect| {
            _ = ui.painter().text(rect.center(), Align2::CENTER_CENTER, "↖", FontId::monospace(26.0), INK);
        });
        tool(ui, held, Tool::Enemy, "Enemy", |ui, rect| portrait_in(ui, enemy, rect));
        tool(ui, held, Tool::Player, "Player", |ui, rect| portrait_in(ui, player, rect));
        tool(ui, held, Tool::Remove, "Remove", |ui, rect| {
            portrait_in(ui, enemy.faded(), rect);
            ui.painter().line_segment([rect.left_bottom(), rect.right_top()], (2.0, INK));
        });
    });
    let label = |brain: &Brain| {
        let name = printable(brain.name());
        match brain.blueprint() {
            Some(_) => format!("{name} (file)"),
            None if brain.world() == world => name,
            None => format!("{name} ({})", brain.world()),
        }
    };
    let new_brain = session.new_brain.get_or_insert_with(|| brains[0].clone());
    ComboBox::from_label("New enemy's brain").height(400.0).selected_text(label(new_brain)).show_ui(
        ui,
        |ui| {
            for brain in &brains {
                if ui.selectable_label(label(brain) == label(new_brain), label(brain)).clicked() {
                    (*new_brain, session.tool) = (brain.clone(), Tool::Enemy);
                }
            }
        },
    );
    ui.weak(match session.tool {
        Tool::Select | Tool::Meaning => "Pick a tool, and use it while the game runs.",
        Tool::Paint(_) => "Drag to paint. The right button pans.",
        Tool::Enemy => "Click a cell to add an enemy.",
        Tool::Player => "Click a cell to start the player there.",
        Tool::Remove => "Click an actor to remove it.",
    });
    section(ui, "Save");
    ui.horizontal(|ui| [Command::Save, Command::SaveScene].map(|it| it.button(ui, Some(session), chosen)));
    ui.weak("A scene lays your edits over its level. The level file is never changed.");
}

/// The world's own, then the scene's brain files, then those that fly over a platformer.
fn brains(draft: &Draft) -> Vec<Brain> {
    let world = draft.base.level.world;
    let of = |world| {
        Brain::ALL
            .iter()
            .filter(move |entry| entry.0 == world)
            .filter_map(|&(world, name)| Brain::named(world, name))
    };
    let mut brains: Vec<_> = of(world).collect();
    for brain in draft.base.enemies.iter().filter_map(|enemy| enemy.brain.as_ref()) {
        if brain.blueprint().is_some()
            && !brains.iter().any(|known| known.blueprint().is_some() && known.name() == brain.name())
        {
            brains.push(brain.clone());
        }
    }
    brains.extend(of(World::Topdown).filter(|brain| world == World::Platformer && brain.name() == "hunter"));
    brains
}

fn tool(ui: &mut Ui, held: &mut Tool, tool: Tool, name: &str, picture: impl FnOnce(&Ui, Rect)) {
    let (rect, response) = ui.allocate_exact_size(vec2(70.0, 58.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, *held == tool, name));
    if response.clicked() {
        *held = tool;
    }
    let idle = if response.hovered() || response.has_focus() { RIM } else { GRID };
    let (edge, ink) = if *held == tool { ((2.5, ACCENT), INK) } else { ((1.0, idle), SOFT_INK) };
    ui.painter().rect(rect, 6, SKY, edge, StrokeKind::Inside);
    picture(ui, Rect::from_center_size(rect.center() - vec2(0.0, 8.0), Vec2::splat(SWATCH)));
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(12.0),
        ink,
    );
}

fn swatch(ui: &Ui, rect: Rect, world: World, tile: Tile) {
    let Ok(mut level) = Level::new(3, 3) else { return };
    level.set([1, 1], tile).ok();
    if tile == Tile::Empty {
        ui.painter().rect_stroke(rect, 2, (1.0, RIM), StrokeKind::Inside);
    }
    let view = paint::view(rect, pos2(1.5, 1.5), SWATCH);
    paint::art(&ui.painter_at(rect), |drawing| terrain::draw(drawing, &view, world, &level));
}
