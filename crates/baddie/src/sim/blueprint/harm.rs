//! Whether a state can ever catch or hurt.

use super::behaviour::Doing;
use super::table::Row;
use crate::Brain;

/// The states of built-in brains that strike. One who flees does when it is cornered.
const STRIKING: [&str; 3] = ["attack", "fight", "flee"];

impl Row {
    /// A behaviour of the game's own gets the benefit of the doubt.
    pub fn can_harm(&self) -> bool {
        self.harmful == Some(true)
            || self.overrides.ally_damage > 0
            || match &self.doing {
                Doing::Stand => false,
                Doing::Press(press) => press.attack,
                Doing::Strike(strike) => strike.attack.damage > 0,
                Doing::Locomotion(_) => self.harmful.is_none(),
                Doing::Custom(..) => true,
                Doing::Part(brain, held) => {
                    let driver = brain.driver();
                    let strikes = driver.attack().is_some_and(|attack| attack.damage > 0)
                        && (held.is_none() || STRIKING.iter().any(|state| is_held_in(brain, *held, state)));
                    strikes || driver.gazes() || self.harmful.is_none() && catches(brain, *held)
                }
            }
    }
}

fn is_held_in(brain: &Brain, held: Option<usize>, state: &str) -> bool {
    held.is_some() && held == brain.state_number(state)
}

fn catches(brain: &Brain, held: Option<usize>) -> bool {
    let driver = brain.driver();
    driver
        .harmless_states()
        .map_or(driver.is_harmful(), |states| !states.iter().any(|state| is_held_in(brain, held, state)))
}
