//! `baddie-play`: the playground's window.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use baddie::{Cell, World};
use baddie_files::{Legend, SceneOptions, parse_world, printable};
use baddie_play::{Playground, icon};
use clap::Parser;
use eframe::egui::{Ui, ViewportBuilder};

/// Play against the enemies, see what they think, and rewind.
#[derive(Parser)]
#[command(name = "baddie-play", version)]
struct Flags {
    /// A scene, a level or a recording. Without one, the gallery opens.
    #[arg(value_name = "SCENE|LEVEL")]
    file: Option<PathBuf>,
    /// The level's world, if it is not to be guessed: platformer, topdown or flight.
    #[arg(long, value_parser = parse_world, requires = "file")]
    world: Option<World>,
    /// One level of an LDtk project.
    #[arg(long, value_name = "NAME", requires = "file")]
    level: Option<String>,
    /// What the level's marks mean.
    #[arg(long, value_name = "FILE", requires = "file")]
    legend: Option<PathBuf>,
    /// A body file for the enemies.
    #[arg(long, value_name = "FILE", requires = "file")]
    body: Option<PathBuf>,
    /// Print the player's cell whenever it changes.
    #[arg(long)]
    print_player: bool,
}

struct Window {
    playground: Playground,
    prints_player: bool,
    printed: Option<Cell>,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.playground.show(ui);
        if let Some(cell) = self.playground.player_cell().filter(|_| self.prints_player)
            && self.printed.replace(cell) != Some(cell)
        {
            writeln!(io::stdout(), "{cell}").ok();
        }
    }
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let Err(message) = run(&flags) else { return ExitCode::SUCCESS };
    eprintln!("error: {message}");
    ExitCode::from(2)
}

fn run(flags: &Flags) -> Result<(), String> {
    let no_window = |cause: &str| {
        let file = flags.file.as_ref().map_or("scenes/keep.toml".into(), |file| file.to_string_lossy());
        let is_plain = file.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
        let file =
            printable(&if is_plain { file.into() } else { format!("'{}'", file.replace('\'', r"'\''")) });
        format!("{cause}; without one, use `baddie run {file} --gif run.gif`")
    };
    if lacks_display() {
        return Err(no_window("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set"));
    }
    let mut playground = Playground::default();
    if let Some(file) = &flags.file {
        let mut options = SceneOptions::default();
        options.read.world = flags.world;
        options.read.legend =
            flags.legend.as_ref().map(Legend::read).transpose().map_err(|error| error.to_string())?;
        (options.level_name, options.enemy_body) = (flags.level.clone(), flags.body.clone());
        playground.open_with(file, options, flags.legend.clone());
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("baddie-play")
        .with_icon(icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([520.0, 380.0]);
    let window = Window { playground, prints_player: flags.print_player, printed: None };
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("baddie", options, Box::new(|_| Ok(Box::new(window))))
        .map_err(|error| no_window(&format!("no display could be opened ({error})")))
}

fn lacks_display() -> bool {
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    cfg!(all(unix, not(target_vendor = "apple")))
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset)
}
