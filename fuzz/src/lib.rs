//! What the fuzz targets check. Any input may be refused, but none may cause a panic, and what is
//! accepted must keep the readers' promises.

pub mod stored;

use std::path::PathBuf;
use std::sync::LazyLock;

use baddie::{Cell, Hint};
use baddie_engine::{ActorOptions, Game, Options, SimOptions};
use baddie_files::{
    FileError, Files, Legend, LevelFile, Playback, ReadOptions, Scene, read_levels, read_parts,
};

/// Slower checks are skipped on levels with more cells than this.
const SMALL: i32 = 4096;

/// Files that the seeds refer to, and that legends are tried on.
const FIXTURES: [(&str, &[u8]); 5] = [
    ("cave.tmx", include_bytes!("../../crates/baddie-files/tests/fixtures/cave.tmx")),
    ("cave.tsx", include_bytes!("../../crates/baddie-files/tests/fixtures/cave.tsx")),
    ("bat.tx", include_bytes!("../../crates/baddie-files/tests/fixtures/bat.tx")),
    ("tower/Roof.ldtkl", include_bytes!("../../crates/baddie-files/tests/fixtures/tower/Roof.ldtkl")),
    ("grid.csv", b"-1,2,P\n0,1,wall\n"),
];

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::Builder::new().prefix("baddie-fuzz").tempdir().unwrap().keep();
    std::fs::create_dir(folder.join("tower")).unwrap();
    FIXTURES.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    folder
});

/// Saves the input, unless it seems to name a file outside the scratch folder.
fn save(name: &str, bytes: &[u8]) -> Option<PathBuf> {
    let leaves = |window: &[u8]| match window {
        [b'"' | b'\'', b'/' | b'\\', next] => next.is_ascii_alphabetic(),
        _ => window == b"\".." || window == b"'..",
    };
    let path = FOLDER.join(name);
    (!bytes.windows(3).any(leaves)).then(|| std::fs::write(&path, bytes).unwrap()).map(|()| path)
}

/// An error is one line that is safe to print.
fn accepted<T>(result: Result<T, FileError>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().contains(char::is_control), "{error:?}")).ok()
}

fn read(path: &PathBuf, legend: Option<Legend>) -> Option<Vec<LevelFile>> {
    let mut options = ReadOptions::default();
    options.legend = legend;
    options.best_guess = true;
    let files = accepted(read_levels(path, &options))?;
    for file in &files {
        let mut cells = file.spawns.iter().flat_map(|spawn| spawn.route.iter().chain([&spawn.at]));
        assert!(cells.all(|cell| file.level.contains(*cell)));
        let mut notes = file.guesses.iter().chain(&file.warnings).chain(&file.rounded);
        assert!(notes.all(|note| !note.contains(char::is_control)));
    }
    Some(files)
}

/// Reads a level, and checks that its starter legend gives the same one. Returns it if it is small.
fn checked(name: &str, bytes: &[u8]) -> Option<(PathBuf, LevelFile)> {
    let path = save(name, bytes)?;
    let mut files = read(&path, None)?;
    if files.iter().any(|file| file.level.width() * file.level.height() > SMALL) {
        return None;
    }
    let questions = Vec::from_iter(files.iter().filter_map(|file| file.question.as_ref()));
    for candidate in questions.iter().take(1).flat_map(|question| &question.candidates) {
        assert!(!candidate.summary.contains(char::is_control));
        Legend::parse(&candidate.lines.join("\n"), "candidate").unwrap();
        assert_eq!(Legend::parse(&candidate.legend.to_toml(), "saved").unwrap(), candidate.legend);
    }
    // One input in eight, as these read the file many times.
    if bytes.len() % 8 == 1 {
        let layers = accepted(read_parts(&path, Some(&files[0].name), &ReadOptions::default()))?;
        assert!(layers.iter().flat_map(|own| &own.layer.cells).all(|cell| files[0].level.contains(*cell)));
    }
    if bytes.len() % 8 == 0 && questions.is_empty() {
        let text = accepted(Legend::starter(&path, &ReadOptions::default()))?;
        let again = read(&path, Some(Legend::parse(&text, "starter").unwrap())).unwrap();
        assert!(
            files.iter().zip(&again).all(|(a, b)| (&a.level, &a.spawns) == (&b.level, &b.spawns)),
            "{text}"
        );
    }
    Some((path, files.remove(0)))
}

pub fn level(name: &str, bytes: &[u8]) {
    checked(name, bytes);
}

/// Also checks that a hint written into a copy is read back.
pub fn tiled(name: &str, bytes: &[u8]) {
    let Some((path, file)) = checked(name, bytes) else { return };
    let cell = Cell::new(file.level.width() - 1, 0);
    let copy = FOLDER.join("tower").join(name);
    if let Some(bytes) = accepted(baddie_files::tiled_map_with_hints(&path, [(cell, Hint::UpLeft)], &copy)) {
        std::fs::write(&copy, bytes).unwrap();
        assert!(read(&copy, None).unwrap()[0].level.hints().has(cell, Hint::UpLeft));
    }
}

pub fn legend(bytes: &[u8]) {
    let Some(legend) = save("legend.toml", bytes).and_then(|path| accepted(Legend::read(path))) else {
        return;
    };
    for name in ["cave.tmx", "grid.csv"] {
        read(&FOLDER.join(name), Some(legend.clone()));
    }
}

/// A small scene that loads must also run.
pub fn scene(bytes: &[u8]) {
    let scene = save("scene.toml", bytes).and_then(|path| accepted(Scene::read(path)));
    let small = scene.filter(|scene| scene.level.level.width() * scene.level.level.height() <= SMALL);
    if let Some(mut playback) = small.and_then(|scene| Playback::new(&scene).ok()) {
        (0..4).for_each(|_| _ = playback.step());
    }
}

/// The options that the bindings take, each kind from the same text.
pub fn options(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut options = SimOptions::from_toml(&text).unwrap_or_default();
    options.files = Files::in_memory();
    let Ok(mut game) = Game::parse("......\n##..##", options) else { return };
    if let Ok(options) = ActorOptions::from_toml(&text) {
        _ = game.add_player(None, [5, 0], options.clone());
        _ = game.add_enemy("hunter", [0, 0], options);
    }
    (0..4).for_each(|_| game.step());
}

pub fn body(bytes: &[u8]) {
    let Some(path) = save("body.toml", bytes) else { return };
    for &world in baddie::World::ALL {
        accepted(baddie_files::read_body(&path, world));
    }
}

pub fn play_log(bytes: &[u8]) {
    let logs = save("play.csv", bytes).and_then(|path| accepted(baddie_files::read_play_logs([path])));
    for step in logs.iter().flatten().flat_map(|log| &log.steps) {
        assert!(step.time.is_finite() && step.position.x.is_finite() && step.intent.x.abs() <= 1.0);
    }
}
