//! Compiles a design's states and rules.

use std::ops::Range;

use super::behaviour::Doing;
use super::blackboard::MOST_COUNTERS;
use super::design::Exit;
use super::spares::Spares;
use super::table::{FAILS, HOLDS, LONGEST_TIME, Quantity, Row, Rule, Table, Transition, invalid};
use super::{Action, Design, Feeling, State};
use crate::base::error::check_range;
use crate::senses::SenseParams;
use crate::{Error, Overrides, Params};

const MOST_STATES: usize = 1000;
const MOST_ACTIONS: usize = 16;
/// How high a stomp bounces unless the state says, in tiles.
const BOUNCE: f32 = 2.0;

impl Table {
    pub fn new(design: Design) -> Result<Self, Error> {
        let Design { name, world, source, senses, states, from_any, tuning } = design;
        check_range("states", states.len() as f32, (1.0, MOST_STATES as f32), "states")?;
        tuning.validate()?;
        let uses_mind = tuning.values().next().is_some();
        let names: Vec<&str> = states.iter().map(|state| state.name).collect();
        let mut table = Self {
            name,
            world,
            source,
            fingerprint: 0,
            states: Vec::new(),
            rules: Vec::new(),
            transitions: Vec::new(),
            checks: Vec::new(),
            signals: Vec::new(),
            tests: Vec::new(),
            counters: Vec::new(),
            reactions: Vec::new(),
            uses_senses: false,
            uses_mind,
            ally_range: None,
            tuning,
        };
        let any = table.add_rules(None, &from_any, &names)?;
        for (index, state) in (0..).zip(states) {
            if names[..index as usize].contains(&state.name) {
                return Err(invalid("state", format!("{:?} is there twice; rename one", state.name)));
            }
            let own = table.add_rules(Some(index), &state.exits, &names)?;
            table.add_state(state, &senses, any.clone().chain(own))?;
        }
        let actions = table.states.iter().flat_map(|row| row.entry.iter().chain(&row.exit));
        let mut actions = actions.chain(table.rules.iter().flat_map(|rule| &rule.actions));
        actions.try_for_each(|action| table.check_action(action))?;
        table.fingerprint = table.digest();
        Ok(table)
    }

    /// `rules` are all that are tried in it, in order.
    fn add_state(
        &mut self,
        state: State,
        senses: &SenseParams,
        rules: impl Iterator<Item = usize> + Clone,
    ) -> Result<(), Error> {
        state.validate(self.world)?;
        let State {
            name, behaviour, is_final, minimum_stay, mut overrides, face, animation, actions, ..
        } = state;
        let senses =
            SenseParams { sight_angle: state.sight_angle.unwrap_or(senses.sight_angle), ..senses.clone() };
        senses.validate()?;
        check_range("minimum_stay", minimum_stay, (0.0, LONGEST_TIME), "seconds")?;
        actions.iter().try_for_each(|actions| self.note_actions(actions))?;

        let rules = rules.filter(|&rule| !is_final || self.rules[rule].to.is_none());
        let transitions = rules.clone().filter(|&rule| self.rules[rule].to.is_some());
        let start = self.transitions.len();
        self.transitions.extend(
            transitions
                .map(|rule| Transition { rule: rule as u16, first_check: self.rules[rule].first_check }),
        );
        let is_tried = |&(_, &rule): &(usize, &u16)| rules.clone().any(|tried| tried == usize::from(rule));
        let reactions =
            self.reactions.iter().enumerate().filter(is_tried).fold(0, |bits, (bit, _)| bits | 1 << bit);
        let awaits_stomp = rules.clone().any(|rule| self.rules[rule].feelings & Feeling::Stomped.bit() != 0);
        let is_stompable = state.stompable.unwrap_or(awaits_stomp || overrides.bounce.is_some());
        overrides.bounce = is_stompable.then(|| overrides.bounce.unwrap_or(BOUNCE));

        self.uses_mind |= overrides != Overrides::NONE || face.is_some() || animation.is_some();
        match &behaviour.0 {
            Doing::Locomotion(locomotion) => {
                (self.uses_mind, self.uses_senses) = (true, self.uses_senses || locomotion.uses_senses());
                overrides.gravity = if locomotion.always_floats() { Some(0.0) } else { overrides.gravity };
                locomotion.minds_allies().then(|| self.mind_allies(0.0));
            }
            Doing::Custom(..) => self.mind_everything(),
            _ => {}
        }
        let [entry, exit] = actions;
        self.states.push(Row {
            name,
            part: self.part_of(&behaviour.0)?.unwrap_or(self.states.len() as u16),
            doing: behaviour.0,
            spares: Spares::default(),
            transitions: start..self.transitions.len(),
            is_final,
            minimum_stay,
            harmful: state.harmful.or(overrides.contact_damage.map(|_| true)),
            senses,
            movement: overrides.movement(),
            overrides,
            face,
            animation,
            entry,
            exit,
            reactions,
        });
        Ok(())
    }

    /// An earlier state that runs the same brain.
    fn part_of(&self, doing: &Doing) -> Result<Option<u16>, Error> {
        let Doing::Part(brain, _) = doing else { return Ok(None) };
        if brain.world() != self.world {
            return Err(Error::WrongWorld { brain: brain.name(), world: brain.world(), body: self.world });
        }
        let is_same = |row: &&Row| matches!(&row.doing, Doing::Part(other, _) if other.name() == brain.name() && other.list() == brain.list());
        Ok(self.states.iter().find(is_same).map(|row| row.part))
    }

    fn add_rules(
        &mut self,
        from: Option<u16>,
        exits: &[Exit],
        names: &[&str],
    ) -> Result<Range<usize>, Error> {
        let start = self.rules.len();
        check_range("transitions", (start + exits.len()) as f32, (0.0, MOST_STATES as f32), "in all")?;
        for Exit { when, to, cause, actions } in exits {
            let index_of = |to: &str| {
                let unknown =
                    || invalid("to", format!("is {to:?}, which is not a state; use one of {names:?}"));
                names.iter().position(|&name| name == to).map(|index| index as u16).ok_or_else(unknown)
            };
            let to = to.map(index_of).transpose()?;
            let earlier = self.checks.len();
            let first_check = self.add_checks(when, [FAILS, HOLDS], from, 0)?;
            self.note_actions(actions)?;
            if to.is_none() {
                self.reactions.push(self.rules.len() as u16);
                self.uses_mind = true;
                check_range("on", self.reactions.len() as f32, (0.0, u64::BITS as f32), "reactions in all")?;
            }
            let mut quantities = self.checks[earlier..].iter().map(|check| check.quantity);
            let feelings =
                quantities.clone().map(|it| if let Quantity::Felt(feeling) = it { feeling.bit() } else { 0 });
            self.rules.push(Rule {
                from,
                to,
                first_check,
                cause,
                actions: actions.clone(),
                feelings: feelings.fold(0, |all, bit| all | bit),
                is_pulse: quantities.any(|it| {
                    matches!(
                        it,
                        Quantity::Felt(_) | Quantity::Every(..) | Quantity::Chance(_) | Quantity::Signal(_)
                    )
                }),
            });
        }
        Ok(start..self.rules.len())
    }

    fn note_actions(&mut self, actions: &[Action]) -> Result<(), Error> {
        check_range("actions", actions.len() as f32, (0.0, MOST_ACTIONS as f32), "in one list")?;
        for action in actions {
            self.uses_mind = true;
            self.uses_senses |= matches!(action, Action::Shout(_));
            if let Action::Count(name, _) | Action::Reset(name) = action {
                self.counter(name)?;
            }
        }
        Ok(())
    }

    pub(super) fn counter(&mut self, name: &'static str) -> Result<u8, Error> {
        let index = self.counters.iter().position(|&known| known == name).unwrap_or(self.counters.len());
        check_range("count", index as f32 + 1.0, (0.0, MOST_COUNTERS as f32), "different counters")?;
        self.counters.extend((index == self.counters.len()).then_some(name));
        Ok(index as u8)
    }

    pub(super) fn mind_allies(&mut self, range: f32) {
        self.ally_range = Some(self.ally_range.map_or(range, |other| other.max(range)));
    }

    /// Nothing says what a game's own function will ask.
    pub(super) fn mind_everything(&mut self) {
        (self.uses_mind, self.uses_senses, self.ally_range) = (true, true, Some(f32::INFINITY));
    }
}
