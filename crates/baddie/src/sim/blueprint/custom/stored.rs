//! A brain as bytes.

use super::Custom;
use crate::Brain;
use crate::base::stored::{Stored, load_bytes, mark_of, save_bytes, take_mark};
use crate::blueprint::blackboard::Blackboard;
use crate::blueprint::deferral::Deferral;
use crate::machine::Machine;
use crate::sim::saving::Library;

const MIND: [u8; 4] = mark_of("mind");

impl Custom {
    pub(crate) fn save(&self, out: &mut Vec<u8>) {
        let Self {
            blueprint,
            machine,
            focus,
            notes,
            signals,
            leaned,
            entered,
            senses,
            part,
            deferral,
            blackboard,
        } = self;
        save_bytes(blueprint.name().as_bytes(), out);
        save_bytes(self.state().as_bytes(), out);
        (blueprint.0.fingerprint, *machine, *focus).save(out);
        (notes.clone(), *signals, [*leaned, *entered]).save(out);
        senses.save(out);
        part.as_ref().map(|(part, _)| *part).save(out);
        part.iter().for_each(|(_, brain)| brain.save(out));
        deferral.save(out);
        if let Some(blackboard) = blackboard {
            out.extend(MIND);
            blueprint.0.tuning.changes().save(out);
            blackboard.save(out);
        }
    }

    /// If its blueprint has since been edited, it starts the state of the same name afresh.
    pub(crate) fn load(input: &mut &[u8], library: &mut Library<'_>) -> Option<Self> {
        let [name, state] = [load_bytes(input)?, load_bytes(input)?].map(String::from_utf8_lossy);
        let (fingerprint, machine, focus): (u64, Machine<u16, u16>, _) = Stored::load(input)?;
        let (notes, signals, [leaned, entered]) = Stored::load(input)?;
        let (senses, part): (Option<_>, Option<u16>) = Stored::load(input)?;
        let part = if let Some(part) = part { Some((part, Brain::load_built_in(input)?)) } else { None };
        let deferral = Deferral::load(input)?;
        let has_mind = take_mark(input, MIND);
        let (changes, blackboard): (Vec<_>, Option<Box<Blackboard>>) =
            if has_mind { (Stored::load(input)?, Some(Stored::load(input)?)) } else { Default::default() };
        let named = library.known.iter().filter(|known| known.name() == name).filter_map(|known| {
            let known = known.with_changes(&changes);
            let state = known.0.states.iter().position(|row| row.name == state)? as u16;
            Some((known, state))
        });
        let Some((blueprint, state)) = named.max_by_key(|(known, _)| known.0.fingerprint == fingerprint)
        else {
            library.missing = Some(name.into());
            return None;
        };
        let fresh = Self {
            machine: machine.in_state(state),
            focus,
            notes,
            leaned,
            ..Self::new(blueprint.clone(), state)
        };
        let senses = senses.or(fresh.senses.clone());
        let blackboard = fresh.blackboard.as_ref().and(blackboard).or(fresh.blackboard.clone());
        let is_same = blueprint.0.fingerprint == fingerprint;
        Some(if is_same {
            deferral.rule.is_none_or(|rule| usize::from(rule) < blueprint.0.rules.len()).then_some(())?;
            Self { signals, entered, senses, part, deferral, blackboard, ..fresh }
        } else {
            Self { senses, blackboard, ..fresh }
        })
    }
}
