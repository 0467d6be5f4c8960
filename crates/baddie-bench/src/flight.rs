//! Times a tick of each pilot.

use baddie::Situation;
use baddie::flight::{Ace, AutoPilot, Body, ManualPilot};

use crate::peers::corridor::{FIELDS, field};
use crate::{Failure, timing};

/// Prints the times.
///
/// # Errors
/// If a field or a ship cannot be made.
pub fn report() -> Result<(), Failure> {
    for (size @ [width, height], share, spacing) in FIELDS {
        let level = field(size, share, spacing)?;
        println!("{width}×{height}");
        macro_rules! fly {
            ($($name:literal $pilot:ty),+) => {$(
                let mut pilot = <$pilot>::default();
                let motor = pilot.motor(&Body::default(), 60)?;
                let mut ship = motor.place(&level, [0, 0])?;
                let tick = timing::each(&[(); 2000], |()| {
                    let intent = pilot.think(Situation::new(&level, motor.observe(&ship)), &motor);
                    motor.step(&level, &mut ship, intent)
                });
                println!("  {:12} {:7.1} ns a tick", $name, tick * 1e9);
            )+};
        }
        fly!("manual-pilot" ManualPilot, "auto-pilot" AutoPilot, "ace" Ace);
    }
    Ok(())
}
