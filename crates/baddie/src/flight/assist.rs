//! The pilots' skills, as filters on a human's intent.

use super::combat::{Dodge, Lookout};
use super::course::Course;
use super::evacuation::{Evacuation, is_in_corridor};
use super::scan::{Rows, bump, draw_bumpers, guard};
use super::{DodgeParams, Flight, Motor, ScanParams};
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::names::named_enum;
use crate::base::params::params;
use crate::base::stored::stored;
use crate::draw::{Layer, Shape};
use crate::{Error, Intent, Params, Situation};

named_enum! {
    /// One kind of help.
    #[non_exhaustive]
    pub enum Assist {
        /// Cancels an axis that would meet terrain.
        Bumpers = "bumpers",
        /// Takes the ship to a corridor when a solid is ahead.
        FrontScan = "front-scan",
        /// Moves the ship out of the way of missiles, and in auto flight of ships.
        Dodge = "dodge",
    }
}

params! {
    /// The tuning of an [`Assistant`].
    pub struct AssistParams {
        /// How much of the front scan is left while the human steers up or down.
        steering_scan: f32 = 0.5, 0..=1 "share of `scan_length`";
        /// How long a missile or ship has to be coming before it is dodged.
        reaction_time: f32 = 0.0, 0..=10 "seconds";
    }
    include {
        /// How it scans.
        scan: ScanParams;
        /// How it dodges.
        dodging: DodgeParams;
    }
}

/// Filters a human's intent. With no danger, the intent passes through unchanged.
///
/// ```
/// use baddie::flight::{Assist, Assistant, Body, Motor};
/// use baddie::{Intent, Level, Situation};
///
/// let level: Level = ".#\n..".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let ship = motor.observe(&motor.place(&level, [0, 0])?);
/// let mut assistant = Assistant::new([Assist::Bumpers]);
/// let helped = assistant.filter(Situation::new(&level, ship), &motor, Intent::new(1.0, 1.0));
/// assert_eq!(helped, Intent::new(0.0, 1.0));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assistant {
    params: AssistParams,
    /// A bit for each assist that is on.
    switches: u8,
    evacuation: Evacuation,
    lookout: Lookout,
    dodge: Dodge,
}
stored!(Assistant { params, switches, evacuation, lookout, dodge });

impl Assistant {
    /// An assistant with these assists on, and the default tuning.
    pub fn new(assists: impl IntoIterator<Item = Assist>) -> Self {
        let mut assistant = Self::default();
        assists.into_iter().for_each(|assist| assistant.switch(assist, true));
        assistant
    }

    /// The same with this tuning.
    ///
    /// # Errors
    /// If a parameter is out of range.
    pub fn with_params(self, params: AssistParams) -> Result<Self, Error> {
        params.validate()?;
        Ok(Self { params, ..self })
    }

    /// Its tuning.
    pub fn params(&self) -> &AssistParams {
        &self.params
    }

    /// Turns one assist on or off.
    pub fn switch(&mut self, assist: Assist, on: bool) {
        self.switches = self.switches & !(1 << assist as u8) | u8::from(on) << assist as u8;
    }

    /// Whether an assist is on.
    pub fn is_on(&self, assist: Assist) -> bool {
        self.switches >> assist as u8 & 1 != 0
    }

    /// The intent to apply in place of the human's. Call it once on every tick.
    ///
    /// An evacuation comes before a dodge, and the bumpers have the last word.
    pub fn filter(&mut self, situation: Situation<'_>, motor: &Motor, mut intent: Intent) -> Intent {
        let course = Course::new(&situation, motor, intent.x);
        let wish = motor.climb_of(intent.y);
        let dodge = self.dodge(&situation, &course, wish);
        let forced = self.evacuate(&course, wish).or(dodge);
        intent.y = forced.map_or(intent.y, |climb| motor.axis_for(climb));
        if !self.is_on(Assist::Bumpers) {
            intent
        } else if motor.flight == Flight::Manual {
            guard(course.level, motor, &situation.me, intent)
        } else if forced.is_none() && course.is_bumped(wish, self.bumper_reach(&course)) {
            Intent { y: 0.0, ..intent }
        } else {
            intent
        }
    }

    /// Adds the shapes of [`Layer::Bumpers`], [`Layer::Scan`], [`Layer::Corridors`] or
    /// [`Layer::Choices`] (its dodge), for the assists that are on and a human who presses `intent`.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        motor: &Motor,
        intent: Intent,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        let course = Course::new(&situation, motor, intent.x);
        let scans = self.is_on(Assist::FrontScan) && course.per_tick != 0;
        let is_manual = motor.flight == Flight::Manual;
        match layer {
            Layer::Bumpers if self.is_on(Assist::Bumpers) => {
                let reach = if is_manual { 0 } else { course.way() * self.bumper_reach(&course) };
                draw_bumpers(course.level, course.rect, reach, is_manual, shapes);
            }
            Layer::Scan if scans => {
                course.draw_scan(self.scan_reach(&course, motor.climb_of(intent.y)), shapes)
            }
            Layer::Corridors if scans => self.evacuation.draw(&course, &self.params.scan, shapes),
            Layer::Choices => self.dodge.draw(&course, shapes),
            _ => {}
        }
    }

    fn bumper_reach(&self, course: &Course<'_>) -> Fixed {
        if is_in_corridor(course, &self.params.scan) { self.params.scan.reach() } else { 0 }
    }

    /// One who only leans on a bumper is not moving up or down.
    fn scan_reach(&self, course: &Course<'_>, wish: Fixed) -> Fixed {
        let is_level = wish == 0 || self.is_on(Assist::Bumpers) && course.is_bumped(wish, 0);
        from_tiles(self.params.scan.scan_length * if is_level { 1.0 } else { self.params.steering_scan })
    }

    fn evacuate(&mut self, course: &Course<'_>, wish: Fixed) -> Option<Fixed> {
        let is_needed = self.is_on(Assist::FrontScan)
            && course.per_tick != 0
            && (self.evacuation.is_under_way(course)
                || course.front(self.scan_reach(course, wish)).is_some());
        let climb = is_needed.then(|| self.evacuation.steer(course, &self.params.scan));
        // With nowhere better to go, it leaves the human to try.
        if climb.is_none_or(|climb| climb == 0 && !self.evacuation.is_under_way(course)) {
            self.evacuation = Evacuation::default();
            return None;
        }
        climb
    }

    fn dodge(&mut self, situation: &Situation<'_>, course: &Course<'_>, wish: Fixed) -> Option<Fixed> {
        if !self.is_on(Assist::Dodge) {
            (self.lookout, self.dodge) = Default::default();
            return None;
        }
        let AssistParams { reaction_time, scan, dodging, .. } = &self.params;
        self.lookout.watch(situation, course, dodging, *reaction_time);
        if wish != 0 && !self.lookout.is_hit_steering(headroom(course, wish.signum()), wish.abs()) {
            self.dodge = Dodge::default();
            return None;
        }
        let has_room = |offset| match course.motor.flight {
            Flight::Manual => {
                !bump(course.level, course.rect, [0, offset]).y && course.after_climbing(offset).is_some()
            }
            Flight::Auto => {
                course.after_climbing(offset).is_some_and(|there| there.front(scan.reach()).is_none())
            }
        };
        let offset = self.dodge.plan(course, &self.lookout, dodging, has_room);
        let holds_back = wish != 0 && !self.lookout.is_hit(course, 0);
        offset.map(|offset| course.slide(offset)).or(holds_back.then_some(0))
    }
}

/// How far a ship can go straight up or down.
fn headroom(course: &Course<'_>, way: i32) -> Fixed {
    let level = course.level;
    let cells = course.rect.cells();
    let (from, to_edge) = if way < 0 {
        (cells.top - 1, cells.top)
    } else {
        (cells.bottom + 1, level.height() - 1 - cells.bottom)
    };
    let most = if level.wrap().joins(1) { level.height() } else { to_edge.min(level.height()) };
    let clear = Rows::over(level, cells).run(false, (from, way), most);
    if way < 0 {
        (cells.top - clear) * TILE - course.rect.top
    } else {
        (from + clear) * TILE - course.rect.bottom
    }
}
