//! A ghost's tuning, and the target that follows from it.

use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};
use crate::{Cell, Facing, Level};

named_enum! {
    /// Where a [`Ghost`](super::Ghost) aims in `chase`.
    #[non_exhaustive]
    pub enum Personality {
        /// At the player.
        Direct = "direct",
        /// Ahead of the player.
        Ambush = "ambush",
        /// Beyond the player from its partner.
        Flank = "flank",
        /// At the player from afar, and at its own corner from close by.
        Shy = "shy",
    }
}
choice_field!(Personality);

params! {
    /// The tuning of a [`Ghost`](super::Ghost).
    pub struct GhostParams {
        /// Where it aims in `chase`.
        personality: Personality = Personality::Direct;
        /// Where it aims in `scatter`, which may be in a wall or outside the level. Unset, it is the
        /// level's top right, top left, bottom right or bottom left cell, by personality.
        corner: Option<Cell> = None;
        /// Where it revives. Unset, it is where it starts.
        home: Option<Cell> = None;
        /// In a `Sim`, the name of the enemy that `flank` works with. Unset, it is the first other
        /// `direct` ghost, or else the first other ghost.
        partner: Option<String> = None;
        /// The lengths of `scatter` and `chase` in turn. The one after the last goes on for ever.
        timetable: Vec<f32> = vec![7.0, 20.0, 7.0, 20.0, 5.0, 20.0, 5.0], 0..=100_000 "seconds";
        /// How far ahead of the player `ambush` aims.
        ambush_distance: u32 = 4, 0..=256 "cells";
        /// How far ahead of the player `flank` mirrors its partner.
        flank_distance: u32 = 2, 0..=256 "cells";
        /// `shy` aims at the player from this far or more.
        shy_distance: u32 = 8, 0..=256 "cells";
        /// As in the arcade, ahead of a player who faces up is also as far to the left.
        arcade_quirk: bool = false;
        /// How long a power pill lasts. With 0, a pill only turns it round.
        frightened_time: f32 = 6.0, 0..=600 "seconds";
        /// Its speed when frightened.
        frightened_speed: f32 = 0.625, 0.1..=1 "times its speed";
        /// Its speed on the way home.
        eaten_speed: f32 = 2.0, 0.1..=8 "times its speed";
    }
}

impl GhostParams {
    pub(super) fn corner(&self, level: &Level) -> Cell {
        let right = level.width() - 1;
        let bottom = level.height() - 1;
        self.corner.unwrap_or(match self.personality {
            Personality::Direct => Cell::new(right, 0),
            Personality::Ambush => Cell::new(0, 0),
            Personality::Flank => Cell::new(right, bottom),
            Personality::Shy => Cell::new(0, bottom),
        })
    }

    /// The target in `chase`.
    pub(super) fn aim(
        &self,
        level: &Level,
        me: Cell,
        (player, facing): (Cell, Facing),
        partner: Cell,
    ) -> Cell {
        let ahead = |cells: u32| {
            let slip = if self.arcade_quirk && facing == Facing::Up { cells } else { 0 };
            player.plus(facing.times(cells as i32)).plus(Facing::Left.times(slip as i32))
        };
        match self.personality {
            Personality::Direct => player,
            Personality::Ambush => ahead(self.ambush_distance),
            Personality::Flank => {
                let pivot = ahead(self.flank_distance);
                Cell::new(2 * pivot.column - partner.column, 2 * pivot.row - partner.row)
            }
            Personality::Shy if squared_distance(me, player) >= i128::from(self.shy_distance).pow(2) => {
                player
            }
            Personality::Shy => self.corner(level),
        }
    }

    /// Whether the timetable says scatter, after this many of its ticks.
    pub(super) fn scatters_at(&self, clock: u64, tick_rate: u32) -> bool {
        let mut end = 0;
        let over = self.timetable.iter().take_while(|&&seconds| {
            end += u64::from(crate::base::fixed::ticks(seconds, tick_rate));
            end <= clock
        });
        over.count() % 2 == 0
    }
}

pub(super) fn squared_distance(a: Cell, b: Cell) -> i128 {
    (i128::from(a.column) - i128::from(b.column)).pow(2) + (i128::from(a.row) - i128::from(b.row)).pow(2)
}
