//! The control for one parameter, whatever its kind.

use baddie::{Cell, Param, ParamKind, ParamValue};
use eframe::egui::{Align, ComboBox, DragValue, Layout, RichText, Slider, SliderClamping, TextEdit, Ui};

use crate::ui::style::{ALARM, AMBER, INK};

/// A slider for a wider range than this is logarithmic, so that the usual values have room.
const WIDEST_LINEAR: f32 = 100.0;

/// Returns the value that the user has chosen. `usual` is the default.
pub fn show(ui: &mut Ui, param: &Param, usual: &ParamValue) -> Option<ParamValue> {
    let mut value = param.value.clone();
    let key = param.key;
    let help = format!("{}\n\nIt is {}.", param.help.trim(), param.kind).replace('`', "");
    let name = RichText::new(key).monospace().color(if value == *usual { INK } else { AMBER });
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        match (&mut value, param.kind) {
            (ParamValue::Switch(is_on), _) => ui.checkbox(is_on, name),
            (value, ParamKind::Number { min, max, .. }) if *usual == ParamValue::Unset => {
                let mut is_set = *value != ParamValue::Unset;
                let response = ui.checkbox(&mut is_set, name);
                if response.changed() {
                    let middle = (min.max(0.1) * max).sqrt().ceil().clamp(min, max);
                    *value = if is_set { ParamValue::Number(middle) } else { ParamValue::Unset };
                }
                response
            }
            _ => ui.label(name),
        }
        .on_hover_text(help);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            field(ui, &mut value, param);
            if param.value != *usual
                && ui.small_button("reset").accessible_name(format!("Reset {key}")).clicked()
            {
                value = usual.clone();
            }
        });
    });
    if let (ParamValue::Number(number), ParamKind::Number { min, max, whole, .. }) = (&mut value, param.kind)
    {
        ui.spacing_mut().slider_width = ui.available_width() - 2.0;
        ui.spacing_mut().interact_size.y = 14.0;
        ui.style_mut().override_text_style = Some(eframe::egui::TextStyle::Small);
        let is_logarithmic = min >= 0.0 && max / min.max(if whole { 1.0 } else { 0.1 }) > WIDEST_LINEAR;
        let slider = Slider::new(number, min..=max).show_value(false).clamping(SliderClamping::Edits);
        let slider = slider.logarithmic(is_logarithmic).smallest_positive(if whole { 1.0 } else { 0.05 });
        ui.add(slider.max_decimals(if whole { 0 } else { 3 })).accessible_name(key);
    }
    (value != param.value).then_some(value)
}

fn field(ui: &mut Ui, value: &mut ParamValue, Param { key, kind, .. }: &Param) {
    match (&mut *value, *kind) {
        (ParamValue::Number(number), ParamKind::Number { min, max, whole, .. }) => {
            let speed = (0.005 * number.abs()).max(if whole { 0.05 } else { 0.005 });
            let field = DragValue::new(number).range(min..=max).speed(speed).update_while_editing(false);
            let field = field.custom_formatter(|number, _| (number as f32).to_string());
            ui.add(field.max_decimals(if whole { 0 } else { 3 })).accessible_name(format!("Value of {key}"));
        }
        (_, ParamKind::Number { .. }) => _ = ui.weak("unset"),
        (_, ParamKind::Switch) => {}
        (_, ParamKind::Choice(names)) => {
            let choice = ComboBox::from_id_salt("choice").selected_text(text_of(value)).show_ui(ui, |ui| {
                names
                    .iter()
                    .for_each(|&name| _ = ui.selectable_value(value, ParamValue::Name(name.into()), name));
            });
            choice.response.accessible_name(*key);
        }
        _ => {
            // What is being typed need not make sense yet.
            let id = ui.scope_id().with("typed");
            let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text_of(value));
            let ink = if parsed(&text, *kind).is_some() { INK } else { ALARM };
            let hint = if matches!(kind, ParamKind::Cell | ParamKind::Cells) { "column,row" } else { "" };
            let field =
                TextEdit::singleline(&mut text).id(id).desired_width(110.0).hint_text(hint).text_color(ink);
            let field = ui.add(field).accessible_name(*key);
            if field.has_focus() {
                ui.data_mut(|data| _ = data.insert_temp(id, text));
            } else if field.lost_focus() && text != text_of(value) {
                *value = parsed(&text, *kind).unwrap_or(value.clone());
            }
        }
    }
}

fn text_of(value: &ParamValue) -> String {
    let cell = |cell: &Cell| format!("{},{}", cell.column, cell.row);
    match value {
        ParamValue::Name(name) => name.clone(),
        ParamValue::Cell(at) => cell(at),
        ParamValue::Cells(cells) => Vec::from_iter(cells.iter().map(cell)).join("  "),
        ParamValue::Numbers(numbers) => Vec::from_iter(numbers.iter().map(f32::to_string)).join(" "),
        _ => String::new(),
    }
}

fn parsed(text: &str, kind: ParamKind) -> Option<ParamValue> {
    let words: Vec<_> = text.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).collect();
    let cell = |pair: &[&str]| Some(Cell::new(pair[0].parse().ok()?, pair.get(1)?.parse().ok()?));
    Some(match kind {
        ParamKind::Cells => ParamValue::Cells(words.chunks(2).map(cell).collect::<Option<_>>()?),
        ParamKind::Numbers { .. } => {
            ParamValue::Numbers(words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?)
        }
        _ if words.is_empty() => ParamValue::Unset,
        ParamKind::Cell => ParamValue::Cell(cell(&words).filter(|_| words.len() == 2)?),
        _ => ParamValue::Name(text.trim().into()),
    })
}

#[test]
fn lists_read_back_and_half_a_cell_is_refused() {
    let cells = ParamValue::Cells(vec![Cell::new(3, 1), Cell::new(-8, 12)]);
    assert_eq!(parsed(&text_of(&cells), ParamKind::Cells), Some(cells));
    assert_eq!(parsed("3,1 8", ParamKind::Cells), None);
    assert_eq!(parsed("3,1 8,1", ParamKind::Cell), None);
    assert_eq!(parsed(" ", ParamKind::Cell), Some(ParamValue::Unset));
}
