//! What the menus, the buttons and the keys can do.

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::browser::Purpose;
use super::controls::is_struck;
use crate::Playground;
use crate::app::{Departure, Dialog, Name};
use crate::chooser::Chooser;
use crate::draft::History;
use crate::engine::{Motion, Order};
use crate::session::{Session, Tool};

pub const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const ZOOM_STEP: f32 = 1.25;
const SECONDS_BACK: i64 = 2;

macro_rules! commands {
    ($($command:ident $name:literal $modifiers:ident $key:ident,)+) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Command {
            $($command),+
        }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$command),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$command => $name),+
                }
            }

            fn shortcut(self) -> KeyboardShortcut {
                match self {
                    $(Self::$command => KeyboardShortcut::new($modifiers, Key::$key)),+
                }
            }
        }
    };
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const CTRL_ALT: Modifiers = Modifiers::COMMAND.plus(Modifiers::ALT);

// A key with Shift or Alt comes before the same key without, which would match it too.
commands! {
    Pause "Play or pause" PLAIN P,
    PlayOn "Play on from here" PLAIN Enter,
    Restart "Restart" PLAIN R,
    Demo "Watch the demo" PLAIN M,
    StepBack "Step back" PLAIN Comma,
    Step "Step" PLAIN Period,
    Back "Back 2 s" PLAIN U,
    Slower "Slower" PLAIN OpenBracket,
    Faster "Faster" PLAIN CloseBracket,
    ZoomIn "Zoom in" PLAIN Equals,
    ZoomOut "Zoom out" PLAIN Minus,
    Whole "Show the whole level" PLAIN G,
    Follow "Follow" PLAIN F,
    Panel "Side panel" PLAIN I,
    Next "Select the next actor" PLAIN N,
    Deselect "Drop the tool or selection" PLAIN Escape,
    Redo "Redo" CTRL_SHIFT Z,
    Undo "Undo" CTRL Z,
    Open "Open…" CTRL O,
    SaveRecording "Save recording…" CTRL_SHIFT S,
    SaveScene "Save as…" CTRL_ALT S,
    Save "Save" CTRL S,
    SaveLegend "Save legend…" CTRL L,
    SaveBrain "Save brain file" CTRL B,
    Reload "Reload" PLAIN F5,
    Gallery "Gallery" CTRL G,
    Help "Keys" PLAIN F1,
}

/// While text is being typed, only the keys that save count.
pub fn pressed(ctx: &Context, is_typing: bool) -> Vec<Command> {
    let is_pressed = |command: &Command| {
        let is_plus = *command == Command::ZoomIn
            && ctx.input(|input| input.key_pressed(Key::Plus) && !input.modifiers.command);
        let counts = command.repeats() || is_struck(ctx, command.shortcut().logical_key);
        counts && ctx.input_mut(|input| input.consume_shortcut(&command.shortcut())) || is_plus
    };
    // An open menu has first call on Escape and Enter.
    let all = Command::ALL.iter().copied().filter(|command| command.has_key() && !ctx.any_popup_open());
    all.filter(|command| !is_typing || command.saves()).filter(is_pressed).collect()
}

impl Command {
    fn repeats(self) -> bool {
        use Command::*;
        matches!(self, StepBack | Step | ZoomIn | ZoomOut | Next | Undo | Redo)
    }

    fn saves(self) -> bool {
        use Command::*;
        matches!(self, Save | SaveScene | SaveBrain | SaveRecording)
    }

    /// A browser keeps its own keys for reloading and for the address bar.
    pub fn has_key(self) -> bool {
        !(crate::IN_BROWSER && matches!(self, Self::Reload | Self::SaveLegend))
    }

    pub fn keys(self, ctx: &Context) -> String {
        match self.shortcut() {
            _ if !self.has_key() => String::new(),
            KeyboardShortcut { logical_key: Key::Minus, .. } => "-".into(),
            KeyboardShortcut { logical_key: Key::Equals, .. } => "=".into(),
            KeyboardShortcut { logical_key: Key::Escape, .. } => "Esc".into(),
            KeyboardShortcut { modifiers: PLAIN, logical_key } => logical_key.symbol_or_name().into(),
            shortcut => ctx.format_shortcut(&shortcut),
        }
    }

    /// A button that shows its key.
    pub fn button(self, ui: &mut Ui, session: Option<&Session>, chosen: &mut Vec<Self>) {
        let button = Button::new(self.name()).shortcut_text(self.keys(ui.ctx()));
        chosen.extend(ui.add_enabled(self.is_possible(session), button).clicked().then_some(self));
    }

    pub fn is_possible(self, session: Option<&Session>) -> bool {
        let history = session.and_then(|session| session.history.as_ref());
        let chooser = session.filter(|it| it.tool == Tool::Meaning).and_then(|it| it.chooser.as_ref());
        match self {
            Self::Undo if chooser.is_some() => chooser.is_some_and(Chooser::can_undo),
            Self::Redo if chooser.is_some() => chooser.is_some_and(Chooser::can_redo),
            Self::SaveLegend => session.is_some_and(Session::takes_legend),
            Self::SaveBrain => session.is_some_and(|session| session.editor.sheet().is_some()),
            Self::Open | Self::Help => true,
            Self::Gallery | Self::Panel => session.is_some(),
            Self::Undo => history.is_some_and(History::can_undo),
            Self::Redo => history.is_some_and(History::can_redo),
            Self::Save | Self::SaveScene => history.is_some(),
            Self::Reload => session.is_some_and(|session| !session.files.is_empty()),
            Self::Demo => session.is_some_and(Session::has_demo),
            _ => session.is_some_and(|session| session.frame.is_some()),
        }
    }

    pub fn run(self, app: &mut Playground, ctx: &Context) {
        ctx.request_repaint();
        match self {
            _ if !self.is_possible(app.session.as_ref()) => {}
            Self::Open => app.browse(Purpose::Open, None),
            Self::Save => app.save(Name::Own, None),
            Self::SaveScene => app.save(Name::New, None),
            Self::SaveBrain => app.save_brain(),
            Self::SaveLegend => app.browse(Purpose::SaveLegend, None),
            Self::SaveRecording => app.browse(Purpose::SaveRecording, None),
            Self::Reload => app.leave(Departure::Reload),
            Self::Gallery => app.leave(Departure::Gallery),
            Self::Help => app.dialog = Some(Dialog::Help),
            Self::Panel => app.preferences.shows_panel = Some(!super::shows_panel(app, ctx)),
            _ => app.session.iter_mut().for_each(|session| self.run_in(session)),
        }
    }

    fn run_in(self, session: &mut Session) {
        let (is_at_end, rate) =
            session.frame.as_ref().map_or((true, 0), |frame| (frame.now == frame.end, frame.tick_rate));
        let speed = session.speed;
        let middle = session.camera.rect.center();
        match self {
            Self::Pause if session.motion() != Motion::Paused => session.order(Order::Go(Motion::Paused)),
            Self::Pause if !is_at_end => session.order(Order::Go(Motion::Replay)),
            Self::Pause | Self::PlayOn => session.order(Order::Go(Motion::Live)),
            Self::Restart | Self::Demo => {
                session.is_manual &= self == Self::Restart;
                session.order(Order::Restart);
            }
            Self::StepBack => session.order(Order::Step(-1)),
            Self::Step => session.order(Order::Step(1)),
            Self::Back => session.order(Order::Step(-SECONDS_BACK * i64::from(rate))),
            Self::Slower => session.speed = SPEEDS.into_iter().rfind(|&other| other < speed).unwrap_or(speed),
            Self::Faster => session.speed = SPEEDS.into_iter().find(|&other| other > speed).unwrap_or(speed),
            Self::ZoomIn => session.camera.zoom(ZOOM_STEP, middle),
            Self::ZoomOut => session.camera.zoom(1.0 / ZOOM_STEP, middle),
            Self::Whole => session.camera.show_whole(),
            Self::Follow => session.camera.reset(),
            Self::Next => session.select(session.frame.as_ref().and_then(|frame| frame.next.clone())),
            Self::Deselect if session.tool != Tool::Select => session.tool = Tool::Select,
            Self::Deselect => session.select(None),
            Self::Undo if session.tool == Tool::Meaning => session.chooser.iter_mut().for_each(Chooser::undo),
            Self::Redo if session.tool == Tool::Meaning => session.chooser.iter_mut().for_each(Chooser::redo),
            Self::Undo => session.history.iter_mut().for_each(History::undo),
            Self::Redo => session.history.iter_mut().for_each(History::redo),
            _ => {}
        }
    }
}
