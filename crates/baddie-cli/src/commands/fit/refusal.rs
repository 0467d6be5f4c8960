//! Why there is no fit: which log is at fault, and which flags would mend it.

use std::slice;

use baddie::Error;
use baddie::platformer::Unfit;
use baddie_files::PlayLog;

use super::Setting;
use crate::failure::Failure;

pub(super) fn explain(setting: Setting<'_>, logs: &[PlayLog], error: Error) -> Failure {
    let paths = &setting.flags.logs;
    let all = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ");
    let Error::Unfit(cause) = error else { return bad_size(setting, logs, &all, &error) };
    // One stray log spoils the rest.
    let stray =
        paths.iter().zip(logs).filter(|_| logs.len() > 1 && is_misplaced(cause)).find_map(|(path, log)| {
            match setting.fit(slice::from_ref(log)) {
                Err(Error::Unfit(own)) if is_misplaced(own) => Some((path.display().to_string(), own)),
                _ => None,
            }
        });
    let (place, cause) = stray.unwrap_or((all, cause));
    let message = match cause {
        Unfit::YDirection { y_up, .. } => other_units(setting, setting.tile, y_up),
        Unfit::TileSize { size, y_up, .. } => other_units(setting, size.into(), y_up),
        Unfit::OtherLevel { .. } => {
            let [x, y] = setting.origin;
            let tile = tile_flag(setting.tile);
            format!("{cause} (it was tried with `--origin {x},{y}` and {tile})")
        }
        _ => cause.to_string(),
    };
    Failure::new(place, message)
}

fn is_misplaced(cause: Unfit) -> bool {
    matches!(cause, Unfit::YDirection { .. } | Unfit::TileSize { .. } | Unfit::OtherLevel { .. })
}

/// A box that no body can have most often means that the tiles are in other units.
fn bad_size(setting: Setting<'_>, logs: &[PlayLog], place: &str, error: &Error) -> Failure {
    let [width, height] = setting.flags.size;
    // With tiles as large as the box, the fitter gets far enough to look for the true ones.
    let (tile, y_up) = match (Setting { tile: [height; 2], ..setting }).fit(logs) {
        Ok(_) => ([height; 2], setting.flags.y_up),
        Err(Error::Unfit(Unfit::YDirection { y_up, .. })) => ([height; 2], y_up),
        Err(Error::Unfit(Unfit::TileSize { size, y_up, .. })) => (size.into(), y_up),
        Err(_) => (setting.tile, setting.flags.y_up),
    };
    if tile == setting.tile {
        let flags = format!("`--size {width},{height}` with {}", tile_flag(tile));
        return Failure::new(flags, format!("{error}; give both in the units of the log"));
    }
    Failure::new(place, other_units(setting, tile, y_up))
}

/// The library's words for these causes know nothing of flags.
fn other_units(setting: Setting<'_>, tile: [f32; 2], y_up: bool) -> String {
    let (way, verb) = if y_up { ("upward", "add") } else { ("downward", "leave out") };
    let turn = format!("{verb} `--y-up`");
    if tile == setting.tile {
        return format!("the log has the wrong y direction: it fits the level only if y grows {way}; {turn}");
    }
    let [width, height] = tile;
    let flag = tile_flag(tile);
    let also = if y_up == setting.flags.y_up { String::new() } else { format!(", and {turn}") };
    format!(
        "the log has the wrong tile size: it fits the level with tiles of {width}×{height}; use {flag}{also}"
    )
}

fn tile_flag([width, height]: [f32; 2]) -> String {
    if width == height { format!("`--tile-size {width}`") } else { format!("`--tile-size {width},{height}`") }
}
