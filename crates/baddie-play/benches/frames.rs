//! Times whole frames of a 1280×800 window, up to the triangles that the graphics card is given.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use baddie::Rng;
use baddie_files::{Playback, Scene, SceneOptions};
use baddie_play::Playground;
use eframe::egui::{Context, Event, Key, Modifiers, RawInput, Rect, vec2};
use eframe::epaint::Primitive;

const WARM_UP: usize = 60;
const FRAMES: usize = 120;
const CASES: [(&str, [usize; 2], usize, &str); 4] = [
    ("platformer", [100, 50], 25, "in reach"),
    ("platformer", [1000, 200], 1000, "in reach"),
    ("topdown", [100, 50], 25, "shut in"),
    ("topdown", [1000, 200], 1000, "shut in"),
];

/// Floors with gaps, or from above walls with doors. So that the chase goes on, the player is shut in,
/// or else the enemies start far off.
fn scene(world: &str, [columns, rows]: [usize; 2], enemies: usize, is_shut_in: bool) -> String {
    let tile = |column: usize, row: usize| {
        let is_wall = row % 3 == 2 && (column + 5 * row) % 16 < 12 || row == rows - 1;
        if is_wall { b'#' } else { b'.' }
    };
    let mut grid: Vec<Vec<u8>> =
        (0..rows).map(|row| (0..columns).map(|column| tile(column, row)).collect()).collect();
    grid[22..25].iter_mut().filter(|_| is_shut_in).for_each(|row| row[29..32].fill(b'#'));
    grid[23][30] = b'P';
    let mut rng = Rng::new(1);
    let mut placed = 0;
    while placed < enemies {
        let [column, row] = [columns, rows].map(|count| rng.next_u64() as usize % count);
        if grid[row][column] == b'.' && grid[row + 1][column] == b'#' && (is_shut_in || column > 75) {
            (grid[row][column], placed) = (b'E', placed + 1);
        }
    }
    format!("world = '{world}'\nrows = '''\n{}'''", String::from_utf8_lossy(&grid.join(&b'\n')))
}

struct Window(Context, Playground, f64);

impl Window {
    /// Returns the milliseconds and the triangles.
    fn frame(&mut self, events: Vec<Event>) -> (f64, usize) {
        let Self(ctx, playground, time) = self;
        *time += 1.0 / 60.0;
        let screen_rect = Some(Rect::ZERO.expand2(vec2(640.0, 400.0)).translate(vec2(640.0, 400.0)));
        let start = Instant::now();
        let mut output = ctx
            .run_ui(RawInput { screen_rect, time: Some(*time), events, ..Default::default() }, |ui| {
                playground.show(ui)
            });
        output.textures_delta.clear();
        let meshes = ctx.tessellate(output.shapes, 1.0).into_iter().map(|clipped| clipped.primitive);
        let triangles = meshes
            .map(|mesh| if let Primitive::Mesh(mesh) = mesh { mesh.indices.len() / 3 } else { 0 })
            .sum();
        (start.elapsed().as_secs_f64() * 1000.0, triangles)
    }

    fn press(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![event(true), event(false)]);
    }

    fn report(&mut self) -> String {
        let (times, triangles): (Vec<_>, Vec<_>) = (0..FRAMES).map(|_| self.frame(Vec::new())).unzip();
        format!("{} ({}k)", summary(times), triangles[FRAMES / 2] / 1000)
    }
}

/// The same ticks, with no window.
fn ticks_alone(path: &Path) -> Result<String, Box<dyn Error>> {
    let mut playback = Playback::new(&Scene::read(path)?)?;
    let tick = |_| {
        let start = Instant::now();
        playback.step();
        start.elapsed().as_secs_f64() * 1000.0
    };
    Ok(summary(Vec::from_iter((0..WARM_UP + FRAMES).map(tick)).split_off(WARM_UP)))
}

/// The median and the 99th percentile.
fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("{:.1} / {:.1}", times[times.len() / 2], times[times.len() * 99 / 100])
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    println!(
        "| World | Tiles | Enemies | Player | Tick alone | Playing | Paused | Paused, graph on | Playing, whole level |\n|---|---|--:|---|--:|--:|--:|--:|--:|"
    );
    for (world, size @ [columns, rows], enemies, player) in CASES {
        let path = folder.path().join("crowd.toml");
        std::fs::write(&path, scene(world, size, enemies, player == "shut in"))?;
        let mut window = Window(Context::default(), Playground::default().patient(), 0.0);
        window.1.open_with(&path, SceneOptions::default(), None);
        (0..WARM_UP).for_each(|_| _ = window.frame(Vec::new()));
        assert!(window.1.player_cell().is_some(), "the scene did not open");
        let graph = [Key::Num1, Key::Num2, Key::Num7];
        let steps: [&[Key]; 4] = [&[], &[Key::P], &graph, &[&graph[..], &[Key::G, Key::P]].concat()];
        let cells = steps.map(|keys| {
            keys.iter().for_each(|&key| window.press(key));
            window.report()
        });
        println!(
            "| {world} | {columns}×{rows} | {enemies} | {player} | {} | {} |",
            ticks_alone(&path)?,
            cells.join(" | ")
        );
    }
    Ok(())
}
