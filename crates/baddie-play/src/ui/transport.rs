//! The buttons that run time, and the timeline.

use eframe::egui::{
    Align, Align2, Button, ComboBox, CursorIcon, FontId, Layout, Rect, RichText, Role, Sense, Shape, Stroke,
    Ui, WidgetInfo, pos2, vec2,
};

use super::commands::{Command, SPEEDS};
use super::style::{ACCENT, ALARM, AMBER, GRID, INK, PAPER, RIM, SOFT_INK};
use super::widgets::seconds;
use crate::engine::{Frame, Marks, Motion, Order};
use crate::session::Session;

/// The timeline is at least this long, in seconds.
const SHORTEST: u64 = 10;
/// Dragging past an end scrolls by this share of the overshoot on each frame.
const OVERSHOOT: f32 = 0.1;

type MarkTest = fn(&Marks) -> bool;

/// An icon is triangles and bars, each from one x to another in a box from -1 to 1.
enum Part {
    Arrow(f32, f32),
    Bar(f32),
}

pub fn show(session: &mut Session, ui: &mut Ui, chosen: &mut Vec<Command>) {
    use Part::*;
    let play: &[_] =
        if session.motion() == Motion::Paused { &[Arrow(-0.7, 1.0)] } else { &[Bar(-0.5), Bar(0.5)] };
    let buttons: [(_, &[_]); 4] = [
        (Command::Restart, &[Bar(-1.2), Arrow(0.2, -1.0), Arrow(1.3, 0.1)]),
        (Command::StepBack, &[Arrow(0.2, -1.0), Bar(0.8)]),
        (Command::Pause, play),
        (Command::Step, &[Bar(-0.8), Arrow(-0.2, 1.0)]),
    ];
    ui.horizontal(|ui| {
        ui.set_min_height(30.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        for (command, icon) in buttons {
            chosen.extend(icon_button(ui, command, icon).then_some(command));
        }
        let speed = ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{}×", session.speed));
        let speed = speed.show_ui(ui, |ui| {
            SPEEDS
                .into_iter()
                .for_each(|speed| _ = ui.selectable_value(&mut session.speed, speed, format!("{speed}×")));
        });
        speed.response.accessible_name("Speed");
        let Some(frame) = &session.frame else { return };
        let sought = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !super::is_narrow(ui.ctx()) {
                ui.label(RichText::new(format!(" tick {:<6}", frame.now)).monospace().weak());
            }
            ui.monospace(format!(" {} ", seconds(frame.now, frame.tick_rate)));
            timeline(ui, frame)
        });
        sought.inner.into_iter().for_each(|tick| session.order(Order::Seek(tick)));
    });
}

fn icon_button(ui: &mut Ui, command: Command, icon: &[Part]) -> bool {
    let response = ui.add(Button::new("").min_size(vec2(30.0, 26.0)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, command.name()));
    let at = |x: f32, y: f32| response.rect.center() + 5.5 * vec2(x, y);
    ui.painter().extend(icon.iter().map(|part| match *part {
        Part::Arrow(base, tip) => {
            Shape::convex_polygon(vec![at(base, -1.0), at(tip, 0.0), at(base, 1.0)], INK, Stroke::NONE)
        }
        Part::Bar(x) => Shape::rect_filled(Rect::from_min_max(at(x - 0.25, -1.0), at(x + 0.25, 1.0)), 0, INK),
    }));
    response.on_hover_text(format!("{} ({})", command.name(), command.keys(ui.ctx()))).clicked()
}

/// Returns the tick that it is dragged to.
fn timeline(ui: &mut Ui, frame: &Frame) -> Option<u64> {
    let (outer, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 30.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let rect = outer.shrink2(vec2(6.0, 2.0));
    let painter = ui.painter();
    let rate = u64::from(frame.tick_rate);
    let first = frame.first_shown;
    let shown = frame.marks.len() as u64 - 1;
    let span = shown.max(SHORTEST * rate) as f32;
    let x_of = |tick: u64| rect.left() + rect.width() * tick.saturating_sub(first) as f32 / span;
    painter.rect_filled(rect, 3, PAPER);
    painter.rect_filled(rect.with_max_x(x_of(first + shown)), 3, GRID.gamma_multiply(0.55));
    painter.rect_filled(rect.with_max_x(x_of(frame.now)), 3, GRID);

    let every = [1, 2, 5, 10, 30, 60]
        .into_iter()
        .find(|&step| x_of(first + step * rate) - rect.left() > 56.0)
        .unwrap_or(120);
    for second in (first.div_ceil(every * rate) * every..).step_by(every as usize) {
        let x = x_of(second * rate);
        if x > rect.right() - 30.0 {
            break;
        }
        painter.vline(x, rect.top()..=rect.top() + 10.0, (1.0, RIM));
        let label = format!("{}:{:02}", second / 60, second % 60);
        painter.text(
            pos2(x + 3.0, rect.top() + 1.0),
            Align2::LEFT_TOP,
            label,
            FontId::monospace(9.0),
            SOFT_INK,
        );
    }
    // Each kind has a height or place of its own, as well as a colour.
    let kinds: [(MarkTest, _, _); 4] = [
        (|marks| marks.state, 0.75..=1.0, SOFT_INK),
        (|marks| marks.selected, 0.48..=1.0, AMBER),
        (|marks| marks.edit, 0.45..=0.68, ACCENT),
        (|marks| marks.ending, 0.0..=1.0, ALARM),
    ];
    for (is_marked, heights, colour) in kinds {
        let marked = (first..).zip(&frame.marks).filter(|(_, marks)| is_marked(marks));
        let mut places: Vec<_> = marked.map(|(tick, _)| x_of(tick).round()).collect();
        places.dedup();
        let [top, bottom] =
            [heights.start(), heights.end()].map(|share: &f32| rect.top() + share * rect.height());
        places.into_iter().for_each(|x| _ = painter.vline(x, top..=bottom, (2.0, colour)));
    }
    let x = x_of(frame.now);
    painter.vline(x, outer.y_range(), (2.0, INK));
    let head =
        [(-5.0, 0.0), (5.0, 0.0), (0.0, 6.0)].map(|(across, down)| pos2(x + across, outer.top() + down));
    painter.add(Shape::convex_polygon(head.into(), INK, Stroke::NONE));

    let help = "Drag to rewind.\nShort mark: a change of state.\nTall amber mark: one of the selected actor's.\nRaised blue mark: an edit.\nFull line: the player was caught or died.";
    let pointer =
        response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(help).interact_pointer_pos()?;
    let share = (pointer.x - rect.left()) / rect.width();
    let share = share.clamp(0.0, 1.0) + OVERSHOOT * (share - share.clamp(0.0, 1.0));
    let tick = first.saturating_add_signed((share * span).round() as i64).min(frame.end);
    (tick != frame.now || frame.motion != Motion::Paused).then_some(tick)
}
