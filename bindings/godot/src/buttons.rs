//! Between the names of input actions and the buttons of an intent.

use std::cell::RefCell;
use std::rc::Rc;

use baddie_engine::baddie::Intent;
use godot::classes::{Input, InputMap};
use godot::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Drop,
    Dash,
    Attack,
}

/// Each button, with the words that make an action stand for it. The first that matches counts.
const WORDS: [(Button, &[&str]); 8] = [
    (Button::Drop, &["drop"]),
    (Button::Dash, &["dash"]),
    (Button::Attack, &["attack", "fire", "shoot"]),
    (Button::Jump, &["jump", "accept"]),
    (Button::Left, &["left"]),
    (Button::Right, &["right"]),
    (Button::Up, &["up"]),
    (Button::Down, &["down"]),
];

impl Button {
    /// From 0 to 1.
    pub fn strength(self, intent: &Intent) -> f32 {
        match self {
            Self::Left => (-intent.x).max(0.0),
            Self::Right => intent.x.max(0.0),
            Self::Up => (-intent.y).max(0.0),
            Self::Down => intent.y.max(0.0),
            Self::Jump => intent.jump.into(),
            Self::Drop => intent.drop.into(),
            Self::Dash => intent.dash.into(),
            Self::Attack => intent.attack.into(),
        }
    }

    fn named_like(action: &str) -> Option<Self> {
        let action = action.to_lowercase();
        let has =
            |word: &&str| action.split(|letter: char| !letter.is_alphabetic()).any(|part| part == *word);
        WORDS.iter().find(|(_, words)| words.iter().any(has)).map(|&(button, _)| button)
    }
}

/// The actions that a level names for its buttons.
#[derive(Clone, Default)]
pub struct Actions(pub Vec<(StringName, Button)>);

impl Actions {
    /// A button that has been given an action answers to no other.
    pub fn button(&self, action: &StringName) -> Option<Button> {
        let named = self.0.iter().find(|(name, _)| name == action).map(|&(_, button)| button);
        named.or_else(|| {
            Button::named_like(&action.to_string()).filter(|&guess| self.0.iter().all(|&(_, it)| it != guess))
        })
    }

    /// The one action that the player is taken to use for each button. The project's own come before Godot's, and of
    /// those `move_left` before `aim_left`.
    pub fn of_player(&self) -> Self {
        let rank = |name: &String| {
            let is_move = ["move", "walk", "run"].iter().any(|word| name.to_lowercase().contains(word));
            (name.starts_with("ui_"), !is_move, name.len())
        };
        let mut names =
            Vec::from_iter(InputMap::singleton().get_actions().iter_shared().map(|name| name.to_string()));
        names.sort_by_key(rank);
        let mut chosen: Vec<(StringName, Button)> = Vec::new();
        for name in names.iter().map(StringName::from) {
            let button = self.button(&name).filter(|&button| chosen.iter().all(|&(_, it)| it != button));
            chosen.extend(button.map(|button| (name, button)));
        }
        Self(chosen)
    }

    /// What a person is pressing now.
    pub fn pressed(&self) -> Intent {
        let input = Input::singleton();
        let mut intent = Intent::default();
        for (action, button) in &self.0 {
            let strength = input.get_action_strength(action);
            match button {
                Button::Left => intent.x -= strength,
                Button::Right => intent.x += strength,
                Button::Up => intent.y -= strength,
                Button::Down => intent.y += strength,
                Button::Jump => intent.jump = strength > 0.0,
                Button::Drop => intent.drop = strength > 0.0,
                Button::Dash => intent.dash = strength > 0.0,
                Button::Attack => intent.attack = strength > 0.0,
            }
        }
        intent
    }
}

/// An agent and its level each hold its pad, so that a step need not ask Godot for the node.
pub type SharedPad = Rc<RefCell<Pad>>;

/// What one agent presses, and what its level must know of it.
#[derive(Default)]
pub struct Pad {
    pub now: Intent,
    pub before: Intent,
    pub is_ship: bool,
    /// Whether its level has yet to hear of a change.
    pub is_stale: bool,
    /// Whether the agent has left the tree, which it does before it is freed.
    pub is_gone: bool,
    actions: Actions,
    /// A script asks about few, and names are compared by their addresses.
    known: Vec<(StringName, Option<Button>)>,
}

impl Pad {
    pub fn shared(actions: Actions) -> SharedPad {
        Rc::new(RefCell::new(Self { actions, ..Self::default() }))
    }

    /// Whether it presses `drop` for a script that has never asked about that. It says so only once.
    pub fn drops_unheard(&mut self) -> bool {
        let is_unheard = self.now.drop && self.known.iter().all(|&(_, button)| button != Some(Button::Drop));
        if is_unheard {
            self.known.push(("drop".into(), Some(Button::Drop)));
        }
        is_unheard
    }

    pub fn release(&mut self) {
        self.before = Intent::default();
        self.now = Intent::default();
    }

    pub fn press(&mut self, intent: Intent) {
        self.before = std::mem::replace(&mut self.now, intent);
    }

    /// An action's strength on the step before and on this one. It is an error the first time that an unknown one is asked for.
    pub fn strengths(&mut self, action: StringName) -> Result<[f32; 2], StringName> {
        let button =
            match self.known.iter().find(|(known, _)| known.transient_ord() == action.transient_ord()) {
                Some(&(_, known)) => known,
                None => {
                    let button = self.actions.button(&action);
                    self.known.push((action.clone(), button));
                    Some(button.ok_or(action)?)
                }
            };
        Ok([&self.before, &self.now].map(|intent| button.map_or(0.0, |button| button.strength(intent))))
    }
}
