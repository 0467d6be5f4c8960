//! How a game's trips went.

use std::fmt;

use super::{Ending, Game, Run};

/// The totals of some trips.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// How many were made.
    pub trips: u32,
    /// How many arrived.
    pub arrived: u32,
    /// How many died.
    pub died: u32,
    /// How many needed a wall jump or a dash.
    pub needed_ability: u32,
    /// How many of those arrived.
    pub arrived_by_ability: u32,
    /// The ticks on which an axis was not -1, 0 or 1.
    pub analog_ticks: u32,
    /// How often the stick changed sides, whether or not it rested between.
    pub reversals: u32,
    /// The time of all trips.
    pub seconds: f32,
    /// For each that arrived, its time over the search's, from least to most.
    pub ratios: Vec<f32>,
    /// A line for each that did not arrive.
    pub lost: Vec<String>,
}

impl Score {
    /// Counts a trip on the level of this name.
    pub fn add(&mut self, level: &str, game: &Game, run: &Run) {
        let arrived = run.ending == Ending::Arrived;
        self.trips += 1;
        self.arrived += u32::from(arrived);
        self.died += u32::from(run.ending == Ending::Died);
        self.needed_ability += u32::from(run.trip.needs_ability);
        self.arrived_by_ability += u32::from(arrived && run.trip.needs_ability);
        self.seconds += run.frames.len() as f32 / game.tick_rate as f32;

        let intents = run.frames.iter().map(|frame| frame.intent);
        let is_digital = |axis: f32| [-1.0, 0.0, 1.0].contains(&axis);
        self.analog_ticks +=
            intents.clone().filter(|it| !is_digital(it.x) || !is_digital(it.y)).count() as u32;
        let sides = Vec::from_iter(intents.filter(|intent| intent.x != 0.0).map(|intent| intent.x > 0.0));
        self.reversals += sides.windows(2).filter(|pair| pair[0] != pair[1]).count() as u32;

        if arrived {
            let ratio = run.frames.len() as f32 / run.trip.ticks as f32;
            self.ratios.insert(self.ratios.partition_point(|&other| other < ratio), ratio);
        } else if let Some(last) = run.frames.last() {
            self.lost.push(format!(
                "{level}: {} with seed {}, {} to {}{}: {:?} after {} ticks at {:.2},{:.2} ({:?}), in state {}",
                game.kind.name(),
                game.tuning.seed.unwrap_or(0),
                run.trip.start,
                run.trip.goal,
                if run.trip.needs_ability { " by its ability" } else { "" },
                run.ending,
                run.frames.len(),
                last.motion.position.x,
                last.motion.position.y,
                last.motion.footing,
                last.state,
            ));
        }
    }

    /// The share of trips that arrived.
    pub fn arrival_rate(&self) -> f32 {
        self.arrived as f32 / self.trips as f32
    }

    /// Reversals of the stick a second, over all trips.
    pub fn reversal_rate(&self) -> f32 {
        self.reversals as f32 / self.seconds
    }

    /// Whether at least 99% arrived and none died, with calm and digital steering.
    pub fn is_good(&self) -> bool {
        self.arrival_rate() >= 0.99 && self.died == 0 && self.reversal_rate() <= 1.5 && self.analog_ticks == 0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.arrival_rate();
        write!(out, "{} of {} arrive ({percent:.1}%), {} die; ", self.arrived, self.trips, self.died)?;
        write!(out, "{} of {} that need the ability arrive; ", self.arrived_by_ability, self.needed_ability)?;
        write!(out, "{:.2} reversals a second; {} analog ticks", self.reversal_rate(), self.analog_ticks)?;
        if let Some(worst) = self.ratios.last() {
            let median = self.ratios[self.ratios.len() / 2];
            write!(out, "; {median:.2} of the search's time at the median, {worst:.2} at worst")?;
        }
        Ok(())
    }
}
