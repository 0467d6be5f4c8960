//! Where a move should end.

use crate::base::area::Area;
use crate::base::fixed::{FAR, Fixed, HALF, TILE, cell_of, from_tiles, to_tiles};
use crate::base::stored::stored;
use crate::level::Planes;
use crate::platformer::BodyState;
use crate::platformer::table::MoveTable;
use crate::platformer::terrain::{Side, Spot, SpotId, Terrain};
use crate::{Cell, Footing};

/// A landing this many spots along from a piece counts as on it.
const NEARBY: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    /// With none, any safe landing will do.
    pub piece: Option<SpotId>,
    pub nearby: u8,
    /// The x and feet that it heads for.
    pub aim: [Fixed; 2],
    /// The least and greatest x that count, and the same of the feet.
    pub span: [Fixed; 2],
    pub heights: [Fixed; 2],
    /// Where it goes next, and in which direction from there, if any.
    pub onward: Fixed,
    pub heading: i8,
    /// Whether it is a wall from below.
    pub is_solid: bool,
    /// How far down a drop is held. In many games one outlasts its press, and would pass through the target too.
    pub drop_until: Fixed,
    /// In a race, the least and greatest x of the finish, which it may cross at any speed.
    pub finish: Option<[Fixed; 2]>,
}
stored!(Target { piece, nearby, aim, span, heights, onward, heading, is_solid, drop_until, finish } if |target| {
    let places = [target.aim, target.span, target.heights, [target.onward, target.drop_until], target.finish.unwrap_or_default()];
    places.as_flattened().iter().all(|at| (-FAR..=FAR).contains(at))
});

impl Target {
    /// For a body that will go on from a landing near one spot to another of that surface.
    pub fn new(terrain: &Terrain, landing: &Spot, onward: &Spot, nearby: Option<u8>) -> Self {
        let piece = terrain.piece(landing.id);
        let nearby = nearby.unwrap_or(NEARBY);
        let nearby = if landing.id.is_ladder() { nearby.min(1) } else { nearby };
        let [first, last] = [(piece.first(), -1), (piece.last(), 1)]
            .map(|(end, direction)| terrain.end(end.unwrap_or(landing), direction, nearby.into()));
        let heights = [first, landing, last].map(Spot::heights);
        let aim = match onward.id.place() {
            place if place < first.id.place() => first,
            place if place > last.id.place() => last,
            _ => onward,
        };
        let height = if aim.id.is_ladder() { aim.feet } else { landing.feet };
        Self {
            piece: Some(landing.piece),
            nearby,
            aim: [aim.x, height],
            span: [first.span[0], last.span[1]],
            heights: heights
                .into_iter()
                .fold([FAR, -FAR], |all, own| [all[0].min(own[0]), all[1].max(own[1])]),
            onward: onward.x,
            heading: 0,
            is_solid: terrain.level.tile(landing.id.cell().plus([0, 1])).fills_cell(),
            drop_until: if aim.id.is_ladder() {
                height - HALF
            } else {
                below_last_platform(terrain, landing)
            },
            finish: None,
        }
    }

    /// Any landing. It tries heading for this point first.
    pub fn anywhere(aim: [Fixed; 2]) -> Self {
        let all = [-FAR, FAR];
        Self {
            piece: None,
            nearby: 0,
            aim,
            span: all,
            heights: all,
            onward: aim[0],
            heading: 0,
            is_solid: false,
            drop_until: aim[1] - HALF,
            finish: None,
        }
    }

    /// The same for a body that will leave the surface in a direction, and so wants speed that way. On a ladder the
    /// direction is up or down.
    pub fn leaving(mut self, terrain: &Terrain, table: &MoveTable, [take_off, beyond]: [&Spot; 2]) -> Self {
        let direction = ((beyond.x - take_off.x) / TILE).signum();
        if self.is_ladder() {
            self.heading = ((beyond.feet - take_off.feet) / TILE).signum() as i8;
            self.aim[1] = (self.aim[1] + i32::from(self.heading) * HALF)
                .min(self.heights[1] - TILE / 8)
                .max(self.heights[0] + TILE / 8);
        } else if direction != 0 && (self.aim[0] - take_off.x).abs() < TILE {
            let stop = table.air.stopping_distance(table.air.speed()).clamp(0.5, 8.0);
            let end = terrain.end(take_off, direction, stop as usize + 1);
            let room = if end.side(direction) == Side::Wall { 0 } else { TILE / 8 };
            let furthest = (end.span[usize::from(direction > 0)] - take_off.x) * direction - room;
            self.aim[0] = take_off.x + direction * furthest.min(from_tiles(stop)).max(0);
            self.heading = direction as i8;
        }
        self
    }

    /// The same for the last move of a race, which need not slow down.
    pub fn finishing(mut self, finish: [Fixed; 2]) -> Self {
        self.aim[0] = self.aim[0].min(finish[1] - TILE / 16).max(finish[0] + TILE / 16);
        let onward = self.aim[0];
        self.aim[0] = onward.min(self.span[1]).max(self.span[0]);
        Self { onward, finish: Some(finish), ..self }
    }

    #[inline(always)]
    pub fn is_ladder(&self) -> bool {
        self.piece.is_some_and(SpotId::is_ladder)
    }

    /// Whether to take hold of its ladder now. A jump or a fall is quicker than a climb, so it waits while it can.
    #[inline]
    pub fn should_grab(&self, table: &MoveTable, body: &BodyState) -> bool {
        let is_beside = body.footing == Footing::Air
            && (self.span[0]..=self.span[1]).contains(&body.x)
            && (self.heights[0]..=self.heights[1]).contains(&body.feet);
        let is_leaving = !(self.span[0]..=self.span[1]).contains(&(body.x + 2 * body.vx));
        let gains = if body.vy < 0 {
            body.feet > self.aim[1] && -body.vy > table.ladder.top_speed
        } else {
            body.feet + 2 * body.vy < self.aim[1]
        };
        is_beside && (is_leaving || !gains)
    }

    /// The spot that a body is on, if that counts.
    #[inline]
    pub fn reached<'a>(&self, terrain: &'a Terrain, body: &BodyState) -> Option<&'a Spot> {
        let is_near = (self.span[0] - HALF..=self.span[1] + HALF).contains(&body.x)
            && (self.heights[0] - 2 * TILE..=self.heights[1] + 2 * TILE).contains(&body.feet);
        let spot = is_near.then(|| terrain.spot_of(body))??;
        self.piece.is_none_or(|piece| terrain.leads_to(spot, piece, self.nearby.into())).then_some(spot)
    }

    /// The time from a landing to where the body goes next.
    pub fn ticks_onward(&self, table: &MoveTable, body: &BodyState) -> f32 {
        if self.is_ladder() {
            let down = to_tiles(self.aim[1] - body.feet);
            let left = if self.heading == 0 { down.abs() } else { (down * f32::from(self.heading)).max(0.0) };
            return left / table.ladder.speed().max(1e-4);
        }
        let ground = &table.ground;
        let dx = to_tiles(self.onward - body.x);
        let speed = to_tiles(body.vx);
        match (self.piece, f32::from(self.heading)) {
            (None, _) => 0.0,
            _ if let Some([left, right]) = self.finish => {
                let dx = to_tiles((left - body.x).max(0) + (right - body.x).min(0));
                if dx == 0.0 { 0.0 } else { ground.ticks(dx.abs(), speed * dx.signum()) }
            }
            // What counts is how soon it is well on its way.
            (_, way) if way != 0.0 => {
                let beyond = ground.run_up();
                ground.ticks((dx * way + beyond).abs(), speed * way) - beyond / ground.speed().max(1e-4)
            }
            _ => ground.ticks(dx.abs(), speed * dx.signum()),
        }
    }
}

/// A height just under the lowest platform over a landing. It looks only within the least [`window`].
fn below_last_platform(terrain: &Terrain, landing: &Spot) -> Fixed {
    let cell = landing.id.cell();
    let has_one = |&row: &i32| terrain.level.any(Planes::ONE_WAY, Area::of(Cell { row, ..cell }).grown(3, 0));
    (cell.row - 3..=cell.row).rev().find(has_one).unwrap_or(cell.row - 4) * TILE + TILE / 3
}

/// The cells that a move between two places may pass through. Its proof depends on no others.
pub(crate) fn window(table: &MoveTable, [from, to]: [Cell; 2]) -> Area {
    let is_nimble = table.air_jumps > 0 || table.jumps_off_walls() || table.dash.in_air > 0;
    let extra = if is_nimble || table.carries_momentum() { 3 } else { 0 };
    let beside = 3 + extra + table.ground.run_up() as i32 + ((to.row - from.row) / 2).clamp(0, 8);
    let above = cell_of(from_tiles(table.highest().min(64.0))) + 2;
    // A flight that falls short may meet a wall, and climb that.
    let below = 5 + extra + if table.jumps_off_walls() { 10 } else { 0 };
    // A piece runs up to three cells on from its first, rightward or downward.
    Area::new(
        (from.column.min(to.column) - beside, from.column.max(to.column) + 3 + beside),
        (from.row.min(to.row) - above - 2, from.row.max(to.row) + below),
    )
}
