//! What a navigator has paid for, as bytes. With the level, that is all that decides what it does next.

use super::{Avoid, Edits, Navigator};
use crate::base::stored::stored;
use crate::platformer::graph::{Ends, Goal, Graph, Standing};
use crate::platformer::table::MoveTable;
use crate::platformer::terrain::SpotId;
use crate::{Level, level};

/// No field takes more turns, so a damaged count costs little.
const MOST_TURNS: u32 = 1 << 27;

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    /// How the level that it plans on differs from the one that it has been shown since.
    behind: level::Edits,
    edits: Edits,
    /// Only for a controller that was tried in the level as it once was.
    table: Option<MoveTable>,
    swept: Vec<SpotId>,
    /// Each with whether searches allow for it.
    verdicts: Vec<(Ends, bool)>,
    proving: Option<(Ends, u32)>,
    /// Each with the ticks since it was asked of, and the turns that it has taken.
    fields: Vec<(Goal, Vec<Avoid>, [u32; 2])>,
}
stored!(Ledger { behind, edits, table, swept, verdicts, proving, fields });

impl Navigator {
    pub(crate) fn ledger(&self, level: &Level) -> Ledger {
        let inbound = || self.graph.inbound.iter().flatten();
        let swept = inbound().filter(|inbound| inbound.links.as_ref().is_some_and(|links| links.is_paid));
        let verdicts = inbound().flat_map(|inbound| {
            let paid = inbound.verdicts.iter().filter(|known| known.1 != Standing::Unpaid);
            paid.map(|(verdict, standing)| {
                (Ends { from: verdict.from, to: inbound.piece }, *standing == Standing::Applied)
            })
        });
        let fields = self.fields.uses.iter().enumerate().map(|(index, &(goal, age))| {
            (goal, self.fields[index].avoided.clone(), [age, self.fields[index].paid])
        });
        Ledger {
            behind: self.graph.level().edits_since(level),
            edits: self.edits,
            table: self.graph.motor().has_own_terrain().then(|| self.graph.table.clone()),
            swept: swept.map(|inbound| inbound.piece).collect(),
            verdicts: verdicts.collect(),
            proving: self.proving,
            fields: fields.collect(),
        }
    }

    /// Forgets what it has paid for, and keeps what it has worked out.
    pub(crate) fn clear_ledger(&mut self, level: &Level) {
        self.take_level(level);
        for inbound in self.graph.inbound.iter_mut().flatten() {
            inbound.links.iter_mut().for_each(|links| links.is_paid = false);
            inbound.verdicts.iter_mut().for_each(|known| known.1 = Standing::Unpaid);
        }
        self.unapplied.clear();
        self.fields.forget();
        (self.proving, self.edits) = (None, Edits::default());
    }

    /// Whatever the graph lacks of what was paid for is worked out here, and the fields when they are asked of.
    pub(crate) fn restore(&mut self, level: &Level, ledger: &Ledger) {
        let behind =
            Some(&ledger.behind).filter(|edits| !edits.is_empty()).and_then(|edits| level.with_edits(edits));
        let level = behind.as_ref().unwrap_or(level);
        if let Some(table) = ledger.table.as_ref().filter(|&table| *table != self.graph.table) {
            *self = Self::of(Graph::with_table(level, self.graph.motor(), table.clone()), self.budget);
        }
        self.clear_ledger(level);
        for &piece in &ledger.swept {
            self.graph
                .links_mut(piece, &mut self.scratch.sweep)
                .into_iter()
                .for_each(|links| links.is_paid = true);
        }
        for &(ends, is_applied) in &ledger.verdicts {
            if self.graph.verdict(ends).is_none() {
                let verdict = self.prover.run(&self.graph, ends, u32::MAX);
                verdict
                    .zip(self.graph.inbound_mut(ends.to))
                    .into_iter()
                    .for_each(|(verdict, inbound)| inbound.add(verdict));
            }
            let standing = if is_applied { Standing::Applied } else { Standing::Paid };
            self.graph.verdict_mut(ends).into_iter().for_each(|known| known.1 = standing);
            self.unapplied.extend((!is_applied).then_some(ends));
        }
        for (goal, avoided, [age, turns]) in &ledger.fields {
            let index = self.fields.add(&self.graph, *goal, avoided);
            (self.fields.uses[index].1, self.fields[index].paid) =
                ((*age).min(1 << 16), (*turns).min(MOST_TURNS));
        }
        (self.proving, self.edits) = (ledger.proving, ledger.edits);
    }
}
