//! The window's colours and fonts, which are those of the pictures.

use baddie_art::drawing::Colour;
use baddie_art::theme;
use eframe::egui::{
    Color32, Context, FontDefinitions, FontFamily, FontId, Frame, IconData, Margin, Stroke, TextStyle, Theme,
    vec2,
};

pub const fn colour(Colour(rgb): Colour) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub const PAPER: Color32 = colour(theme::PAPER);
pub const PANEL: Color32 = colour(Colour(0x141927));
pub const SKY: Color32 = colour(theme::SKY);
pub const GRID: Color32 = colour(theme::GRID);
pub const STONE: Color32 = colour(theme::STONE);
pub const RIM: Color32 = colour(theme::RIM);
pub const INK: Color32 = colour(theme::INK);
pub const SOFT_INK: Color32 = colour(theme::SOFT_INK);
pub const ACCENT: Color32 = colour(theme::PLAYER);
pub const ENEMY: Color32 = colour(theme::ENEMY);
pub const AMBER: Color32 = colour(theme::AMBER);
pub const ALARM: Color32 = colour(theme::SPIKE);

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    // Only the monospaced font has arrows.
    let monospaced = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(monospaced.into_iter().take(1));
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.scroll.floating_allocated_width = 6.0;
        style.spacing.scroll.dormant_handle_opacity = 0.4;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, SKY, PAPER);
        (visuals.weak_text_color, visuals.error_fg_color, visuals.warn_fg_color) =
            (Some(SOFT_INK), ALARM, AMBER);
        (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, STONE), true);
        visuals.selection.bg_fill = colour(theme::WATER);
        visuals.selection.stroke = Stroke::new(1.0, INK);
        let widgets = &mut visuals.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, GRID),
            (&mut widgets.inactive, GRID, Color32::TRANSPARENT),
            (&mut widgets.hovered, STONE, RIM),
            (&mut widgets.active, RIM, ACCENT),
            (&mut widgets.open, STONE, RIM),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
            (widget.fg_stroke.color, widget.corner_radius) = (INK, 4.into());
        }
    });
}

pub fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 7))
}

/// For whatever floats over the level.
pub fn card() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, STONE))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 6))
}

/// The program's icon: an enemy's face.
pub fn icon() -> IconData {
    const HALF: [&str; 16] = [
        "........", ".o......", ".oo.....", ".ooo....", ".oo#####", ".#######", ".#xx####", ".##xxx##",
        ".##ooxxx", ".##oxo##", ".##ooo##", ".#######", ".#######", "..######", "..####..", "........",
    ];
    const ZOOM: usize = 4;
    let side = HALF.len() * ZOOM;
    let pixel = |index: usize| {
        let x = index % side / ZOOM;
        let y = index / side / ZOOM;
        match HALF[y].as_bytes()[x.min(15 - x)] {
            b'#' => ENEMY,
            b'o' => INK,
            b'x' => PAPER,
            _ => Color32::TRANSPARENT,
        }
    };
    let rgba = (0..side * side).flat_map(|index| pixel(index).to_array()).collect();
    IconData { rgba, width: side as u32, height: side as u32 }
}
