//! One open scene or recording: its edits, its engine, and how the user is looking at it.

use std::path::PathBuf;
use std::time::Duration;

use baddie::draw::Layer;
use baddie::flight::Assist;
use baddie::{Brain, Cell, Error, Intent, Tile};
use baddie_files::Scene;
use eframe::egui::Context;

use crate::chooser::Chooser;
use crate::draft::{Draft, History};
use crate::editor::Editor;
use crate::engine::{Engine, Frame, Motion, Order, Pick, Request, Setup, Wish, merged};
use crate::files::open::Content;
use crate::layers::Layers;
use crate::line::Atlas;
use crate::studies::findings::Findings;
use crate::studies::{Study, errand, probe, survey};
use crate::ui::camera::Camera;
use crate::worker::Worker;

/// After a longer stall, the game does not try to catch up.
const LONGEST_FRAME: f64 = 0.25;
const TOAST_SECONDS: f64 = 4.0;
/// A long note stays for as long as it takes to read.
const LETTERS_A_SECOND: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Inspect,
    Layers,
    Edit,
    Tune,
    Brain,
    Legend,
}

/// What the left button does in the level.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Paint(Tile),
    Enemy,
    Player,
    Remove,
    /// Gives a meaning to what the level's file has there.
    Meaning,
}

/// The choices that last from one scene to the next.
pub struct Preferences {
    pub layers: Layers,
    pub tab: Tab,
    /// Until the user chooses, it depends on the window's width.
    pub shows_panel: Option<bool>,
    pub stops_when_caught: bool,
    /// How long a frame waits for work on other threads.
    pub patience: Duration,
}

pub struct Toast {
    pub note: Result<String, String>,
    pub seconds_left: f64,
}

pub struct Session {
    pub title: String,
    /// A recording has none.
    pub history: Option<History>,
    /// If its level is in a file of its own.
    pub chooser: Option<Chooser>,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
    pub editor: Editor,
    pub frame: Option<Frame>,
    pub is_manual: bool,
    pub assists: Option<Vec<Assist>>,
    pub speed: f64,
    pub selected: Option<Pick>,
    /// Whether the camera is after the selected actor, and not the player.
    pub follows_selected: bool,
    /// Whether the pointer has moved since the player did.
    pub is_pointing: bool,
    pub camera: Camera,
    pub tool: Tool,
    /// The brain of the next enemy to be placed.
    pub new_brain: Option<Brain>,
    pub tunes_alike: bool,
    /// The cell that a stroke of paint last reached.
    pub stroke: Option<Cell>,
    pub toast: Option<Toast>,
    pub survey: Study<survey::Question, Atlas>,
    pub probe: Study<probe::Question, probe::Answer>,
    pub findings: errand::Runner<Findings>,
    pub engine: Worker<Request, Result<Frame, Error>>,
    /// Why there is no frame.
    pub failure: Option<String>,
    orders: Vec<Order>,
    /// The time and the buttons that the engine has yet to hear of.
    seconds: f64,
    buttons: Intent,
    last_sent: Option<(Setup, Wish)>,
}

impl Session {
    pub fn new(title: String, content: Content, files: Vec<PathBuf>) -> Self {
        let (history, mut recorded) = match content {
            Content::Scene(scene) => (Some(History::new(*scene)), None),
            Content::Recording(recording, blueprints) => (None, Some((*recording, blueprints))),
        };
        let nearest_enemy = history.as_ref().and_then(|history| {
            let Cell { column, row } = history.draft.player().map_or(Cell::new(0, 0), |player| player.at);
            let enemies = history.draft.base.enemies.iter();
            enemies.min_by_key(|enemy| enemy.at.column.abs_diff(column) + enemy.at.row.abs_diff(row))
        });
        let selected = nearest_enemy.map(|enemy| Pick { id: None, name: enemy.name.clone() });
        let mut started: Option<Result<Engine, Error>> = None;
        let engine = Worker::spawn(move |request: Request| {
            let engine = started.get_or_insert_with(|| Engine::new(&request.setup, recorded.take()));
            engine.as_mut().map(|engine| engine.serve(request)).map_err(|error| error.clone())
        });
        Self {
            title,
            history,
            chooser: None,
            files,
            editor: Editor::default(),
            frame: None,
            is_manual: false,
            assists: None,
            speed: 1.0,
            selected,
            follows_selected: false,
            is_pointing: false,
            camera: Camera::default(),
            tool: Tool::Select,
            new_brain: None,
            tunes_alike: false,
            stroke: None,
            toast: None,
            survey: survey::spawn(),
            probe: probe::spawn(),
            findings: errand::spawn(),
            engine,
            failure: None,
            orders: Vec::new(),
            seconds: 0.0,
            buttons: Intent::default(),
            last_sent: None,
        }
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.history.as_ref().map(|history| &*history.draft)
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_scene_unsaved() || self.chooser.as_ref().is_some_and(|chooser| chooser.choice.is_some())
    }

    pub fn is_scene_unsaved(&self) -> bool {
        self.history.as_ref().is_some_and(History::is_unsaved)
            || self.editor.is_unsaved()
            || self.chooser.as_ref().is_some_and(|chooser| chooser.is_unlinked)
    }

    /// Whether its level has layers and tiles for a legend to name.
    pub fn takes_legend(&self) -> bool {
        self.chooser.as_ref().is_some_and(|it| !it.reading.outline.layers.is_empty() || it.question.is_some())
    }

    pub fn motion(&self) -> Motion {
        self.frame.as_ref().map_or(Motion::Paused, |frame| frame.motion)
    }

    /// Whether the scene has a script or a brain for the player.
    pub fn has_demo(&self) -> bool {
        self.draft()
            .and_then(Draft::player)
            .is_some_and(|player| player.brain.is_some() || !player.moves.is_empty())
    }

    pub fn order(&mut self, order: Order) {
        // Only the last place that the timeline was dragged to is worth reaching.
        if matches!((&order, self.orders.last()), (Order::Seek(_), Some(Order::Seek(_)))) {
            self.orders.pop();
        }
        self.orders.push(order);
    }

    pub fn select(&mut self, pick: Option<Pick>) {
        self.follows_selected = pick.is_some();
        self.camera.follows |= pick.is_some();
        self.selected = pick;
    }

    pub fn flip(&mut self, assist: Assist) {
        let Some(frame) = &self.frame else { return };
        let assists = self.assists.get_or_insert_with(|| frame.assists.clone());
        if assists.extract_if(.., |other| *other == assist).count() == 0 {
            assists.push(assist);
        }
    }

    pub fn say(&mut self, note: Result<String, String>) {
        let (Ok(words) | Err(words)) = &note;
        let seconds_left = TOAST_SECONDS.max(words.len() as f64 / LETTERS_A_SECOND);
        self.toast = Some(Toast { note, seconds_left });
    }

    /// Changes the draft, or says why not.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> Result<T, Error>) -> Option<T> {
        self.history.as_mut()?.edit(change).map_err(|error| self.say(Err(error.to_string()))).ok()
    }

    /// The first button that is pressed takes the player over from a script, a brain or a replay.
    pub fn press(&mut self, buttons: Intent) {
        self.buttons = merged(buttons, self.buttons);
        let has_player = self.frame.as_ref().is_some_and(|frame| frame.player.is_some());
        let is_stepping = matches!(self.orders.last(), Some(Order::Step(1)));
        if buttons != Intent::default() && has_player && (self.motion() != Motion::Paused || is_stepping) {
            (self.is_manual, self.camera.follows) = (true, true);
            (self.follows_selected, self.is_pointing) = (false, false);
            if self.motion() == Motion::Replay {
                self.orders.insert(0, Order::Go(Motion::Live));
            }
        }
    }

    /// The scene as it would start now.
    pub fn scene(&self) -> Option<Scene> {
        let mut scene = self.draft()?.scene();
        let ship = scene.players.first_mut().filter(|player| player.body.world() == baddie::World::Flight);
        if let Some((player, assists)) = ship.zip(self.assists.as_ref()) {
            let assistant = player.assistant.get_or_insert_default();
            Assist::ALL.iter().for_each(|assist| assistant.switch(*assist, assists.contains(assist)));
        }
        Some(scene)
    }

    /// Gives the engine its next request if it is free, and takes its answer if that is ready.
    pub fn run(&mut self, ctx: &Context, preferences: &Preferences, is_held: bool) {
        let passed = f64::from(ctx.input(|input| input.unstable_dt));
        let is_running = self.motion() != Motion::Paused && !is_held;
        self.seconds = if is_running { (self.seconds + passed).min(LONGEST_FRAME) } else { 0.0 };
        self.toast.iter_mut().for_each(|toast| toast.seconds_left -= passed.min(LONGEST_FRAME));
        self.toast.take_if(|toast| toast.seconds_left < 0.0);
        if self.toast.is_some() {
            ctx.request_repaint_after_secs(LONGEST_FRAME as f32);
        }

        self.take_answer(ctx, Duration::ZERO);
        let draft = self.history.as_ref().map(|history| history.draft.clone());
        let setup = Setup { draft, is_manual: self.is_manual, assists: self.assists.clone() };
        let wish = Wish {
            area: self.camera.area(),
            layers: preferences.layers.clone(),
            selected: self.selected.clone(),
            follows_selected: self.follows_selected,
        };
        let asked = Some((setup.clone(), wish.clone()));
        if self.engine.is_idle() && (is_running || !self.orders.is_empty() || asked != self.last_sent) {
            self.last_sent = asked;
            self.engine.ask(Request {
                orders: std::mem::take(&mut self.orders),
                setup,
                seconds: std::mem::take(&mut self.seconds) * self.speed,
                buttons: self.buttons,
                stops_when_caught: preferences.stops_when_caught,
                wish,
            });
            self.buttons = Intent::default();
            self.take_answer(ctx, preferences.patience);
        }
        if self.engine.is_idle() || self.engine.is_slow() {
            self.buttons = Intent::default();
        }
        if is_running || !self.engine.is_idle() {
            ctx.request_repaint();
        }
    }

    fn take_answer(&mut self, ctx: &Context, patience: Duration) {
        match self.engine.answer(patience) {
            Some(Ok(mut frame)) => {
                frame.notes.drain(..).for_each(|note| self.say(note));
                self.frame = Some(frame);
                ctx.request_repaint();
            }
            Some(Err(error)) => self.failure = Some(format!("{} cannot start: {error}", self.title)),
            None if self.engine.has_crashed() => {
                self.failure =
                    Some("The simulation stopped on a bug in baddie. The scene can still be saved.".into());
            }
            None => {}
        }
    }

    /// Keeps the studies up with the frame, and with the cell that is pointed at.
    pub fn study(&mut self, ctx: &Context, preferences: &Preferences, pointed: Option<Cell>) {
        let Some(frame) = &self.frame else { return };
        let layers: Vec<_> =
            survey::LAYERS.into_iter().filter(|&layer| preferences.layers.has(layer)).collect();
        let walker = frame.walker.clone().filter(|_| !layers.is_empty());
        let survey = walker.map(|walker| survey::Question { level: frame.level.clone(), walker, layers });
        let history = self.history.as_ref().filter(|_| preferences.layers.has(Layer::Findings));
        let selected = self.selected.as_ref().map(|pick| pick.name.clone());
        let findings = history.map(|history| errand::Question { draft: history.draft.clone(), selected });
        let patience = preferences.patience / 3;
        if self.survey.follow(survey, patience)
            | self.findings.follow(findings, patience)
            | self.probe.follow(pointed.and_then(|cell| probe::Question::new(frame, cell)), patience)
        {
            // Sliced work goes on only as frames do.
            ctx.request_repaint_after(Duration::from_millis(if crate::IN_BROWSER { 0 } else { 30 }));
        }
    }

    /// What it is waiting for, if that is taking long.
    pub fn busy(&self) -> Option<&'static str> {
        let jobs = [
            (self.engine.is_slow(), "Preparing…"),
            (self.survey.is_slow(), "Drawing the graph…"),
            (self.probe.is_slow(), "Finding the route…"),
            (self.findings.is_slow(), "Checking the level…"),
        ];
        jobs.into_iter().find_map(|(is_slow, words)| is_slow.then_some(words))
    }
}
