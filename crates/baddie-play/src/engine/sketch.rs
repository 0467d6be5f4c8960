//! Makes a frame of a simulation, at a cost that depends on what is on screen.

use std::collections::VecDeque;
use std::time::Duration;

use baddie::draw::{Layer, Scope};
use baddie::flight::Assist;
use baddie::platformer::Motor;
use baddie::{Actor, ActorId, AnyBody, Cell, Footing, Level, ParamValue, Params, Sim, Tile, Vec2, World};
use web_time::Instant;

use super::timeline::Timeline;
use super::{Detail, Frame, Motion, Pick, Setup, Sprite, Walker, Wish};
use baddie_art::machinery::Pose;

use crate::line::Line;
use crate::worker::Shared;

/// How many seconds the timeline shows at once.
const TIMELINE_SECONDS: u64 = 120;
/// Those this many tiles off screen may still reach into it with their bodies or sight.
const MARGIN: i32 = 12;
/// A route costs its whole length, so only this many are drawn, and renewed in turn within a budget.
const MOST_ROUTES: usize = 12;
const ROUTE_BUDGET: Duration = Duration::from_millis(1);
const MOST_LISTED: usize = 40;
const MOST_CHANGES: usize = 8;

/// The layers that each actor draws around itself.
const LOCAL_LAYERS: [Layer; 10] = [
    Layer::Corridors,
    Layer::Scan,
    Layer::Bumpers,
    Layer::Sight,
    Layer::Rays,
    Layer::Target,
    Layer::Memory,
    Layer::Choices,
    Layer::Attack,
    Layer::Bodies,
];

/// What is kept from one frame to the next.
#[derive(Default)]
pub struct Sketcher {
    level: Option<Shared<Level>>,
    /// The stalest first.
    routes: VecDeque<(ActorId, Vec<Line>)>,
    first_shown: u64,
}

impl Sketcher {
    /// `lag` is in ticks, and 0 when paused.
    pub fn sketch(
        &mut self,
        sim: &mut Sim,
        timeline: &Timeline,
        setup: &Setup,
        wish: &Wish,
        lag: f32,
    ) -> Frame {
        let [corner, opposite] = [(wish.area[0], -MARGIN), (wish.area[1], MARGIN)]
            .map(|(cell, by)| Cell::new(cell.column + by, cell.row + by));
        let is_near = |Vec2 { x, y }| {
            (corner.column..=opposite.column).contains(&(x as i32))
                && (corner.row..=opposite.row).contains(&(y as i32))
        };
        let near = sim.actors().filter(|actor| is_near(actor.observation().position()));
        let sprites: Vec<_> = near.map(Sprite::from).collect();
        let selected = wish.selected.as_ref().and_then(|pick| pick.find(sim)).map(Actor::id);
        let lines = self.lines(
            sim,
            wish,
            Scope::default().within(corner, opposite),
            (selected, &sprites),
            lag == 0.0,
        );
        let detail = selected.and_then(|id| detail(sim, id, timeline));

        let now = timeline.now();
        let end = timeline.end();
        let span = TIMELINE_SECONDS * u64::from(sim.tick_rate());
        self.first_shown =
            self.first_shown.clamp(now.saturating_sub(span), now).min(end.saturating_sub(span));
        let level = self.level.take().filter(|level| level.fingerprint() == sim.level().fingerprint());
        let level = self.level.insert(level.unwrap_or_else(|| sim.level().clone().into())).clone();
        let player = sim.actors().find(|actor| actor.is_player());
        let assistant = player.and_then(Actor::assistant);
        let chosen = selected.and_then(|id| sim.actor(id));
        Frame {
            world: sim.world(),
            level,
            pose: Pose::of(sim.level()),
            scrolled: sim.scrolled() - lag * timeline.scroll_step(),
            tick_rate: sim.tick_rate(),
            now,
            end,
            motion: Motion::Paused,
            lag: lag / sim.tick_rate() as f32,
            first_shown: self.first_shown,
            marks: timeline.marks(self.first_shown..=end.min(self.first_shown + span), selected),
            ending: timeline.ending().cloned(),
            sprites,
            missiles: sim
                .missiles()
                .iter()
                .copied()
                .filter(|shot| is_near(shot.observation().position()))
                .collect(),
            effects: timeline
                .effects()
                .iter()
                .copied()
                .filter(|effect| is_near(effect.body.position()))
                .collect(),
            lines,
            hides_field: wish.hides_field(sim.level()),
            player: player.map(Sprite::from),
            assists: Assist::ALL
                .iter()
                .copied()
                .filter(|&one| assistant.is_some_and(|all| all.is_on(one)))
                .collect(),
            lead: chosen
                .filter(|_| wish.follows_selected)
                .or(player)
                .or(chosen)
                .or(sim.actors().next())
                .map(Actor::observation),
            roster: sim.actors().take(MOST_LISTED).map(Sprite::from).collect(),
            actor_count: sim.actors().count(),
            selected: detail,
            next: sim
                .actors()
                .skip_while(|actor| Some(actor.id()) != selected)
                .nth(1)
                .or(sim.actors().next())
                .map(Pick::of),
            walker: Self::walker(sim, setup, chosen),
            notes: Vec::new(),
        }
    }

    fn lines(
        &mut self,
        sim: &mut Sim,
        wish: &Wish,
        scope: Scope,
        (selected, sprites): (Option<ActorId>, &[Sprite]),
        is_paused: bool,
    ) -> Vec<Line> {
        let middle =
            [0, 1].map(|axis| wish.area.map(<[i32; 2]>::from).iter().map(|cell| cell[axis]).sum::<i32>() / 2);
        let mut thinkers: Vec<_> = sprites.iter().filter(|sprite| !sprite.state.is_empty()).collect();
        thinkers.sort_by_key(|sprite| {
            (sprite.cell.column - middle[0]).abs() + (sprite.cell.row - middle[1]).abs()
        });
        let others = thinkers.iter().filter_map(|sprite| sprite.pick.id).filter(|&id| Some(id) != selected);
        let mut foremost: Vec<_> = selected.into_iter().chain(others).take(MOST_ROUTES).collect();
        // In a crowd that the screen cannot hold, a far enemy's route is as likely to cross it.
        let far = sim.actors().filter(|actor| actor.brain().is_some()).map(Actor::id).take(MOST_ROUTES + 1);
        let far: Vec<_> = far.collect();
        if far.len() <= MOST_ROUTES {
            foremost.extend(Vec::from_iter(far.into_iter().filter(|id| !foremost.contains(id))));
        }

        let mut shapes = Vec::new();
        if wish.layers.has(Layer::Field) && !wish.hides_field(sim.level()) {
            let mut fields = foremost.iter().map(|&id| sim.draw_only(Layer::Field, scope.of(id)));
            shapes.extend(fields.find(|field| !field.is_empty()).unwrap_or_default());
        }
        for layer in LOCAL_LAYERS.into_iter().filter(|&layer| wish.layers.has(layer)) {
            shapes.extend(sim.draw_only(layer, scope));
        }
        foremost.retain(|_| wish.layers.has(Layer::Route));
        self.renew_routes(sim, &foremost, scope, is_paused);
        let routes = self.routes.iter().flat_map(|(_, lines)| lines.iter().cloned());
        shapes.into_iter().map(Line::from).chain(routes).collect()
    }

    fn renew_routes(&mut self, sim: &mut Sim, actors: &[ActorId], scope: Scope, is_paused: bool) {
        self.routes.retain(|(id, _)| actors.contains(id));
        for &id in actors.iter().rev() {
            if !self.routes.iter().any(|(known, _)| *known == id) {
                self.routes.push_front((id, Vec::new()));
            }
        }
        let start = Instant::now();
        for _ in 0..self.routes.len() {
            let (id, lines) = &mut self.routes[0];
            *lines = sim.draw_only(Layer::Route, scope.of(*id)).into_iter().map(Line::from).collect();
            self.routes.rotate_left(1);
            if !is_paused && start.elapsed() > ROUTE_BUDGET {
                break;
            }
        }
    }

    /// The selected actor if it is a platformer body, or else the first enemy or player who is.
    fn walker(sim: &Sim, setup: &Setup, selected: Option<&Actor>) -> Option<Walker> {
        let mut all =
            selected.into_iter().chain(sim.actors().filter(|actor| !actor.is_player())).chain(sim.actors());
        let actor = all.find(|actor| actor.world() == World::Platformer)?;
        let motor =
            match (sim.graph(actor.id()), setup.draft.as_ref().and_then(|draft| draft.origin_of(actor))) {
                (Some(graph), _) => graph.motor().clone(),
                (None, Some((_, entry))) => {
                    let AnyBody::Platformer(body) = &entry.body else { return None };
                    Motor::new(body, sim.tick_rate()).ok()?
                }
                (None, None) => return None,
            };
        let params = actor.brain().map(Params::list).unwrap_or_default();
        let derives_hints = params.iter().any(|param| param.value == ParamValue::Name("derived".into()));
        Some(Walker { name: actor.name().into(), motor, derives_hints })
    }
}

fn detail(sim: &mut Sim, id: ActorId, timeline: &Timeline) -> Option<Detail> {
    let shapes = [Layer::Sight, Layer::Memory, Layer::Target]
        .map(|layer| sim.draw_only(layer, Scope::default().of(id)));
    let mut memory = Vec::new();
    for shape in shapes.iter().flatten() {
        let middle = |of: fn(&Vec2) -> f32| {
            let values = shape.points.iter().map(of);
            ((values.clone().fold(f32::MAX, f32::min) + values.fold(f32::MIN, f32::max)) / 2.0).floor() as i32
        };
        let place = Cell::new(middle(|point| point.x), middle(|point| point.y));
        let is_box = shape.points.len() == 5 && shape.points.first() == shape.points.last();
        memory.extend(match (shape.layer, shape.label) {
            (Layer::Sight, "sees") => Some("Sees its opponent now".into()),
            (Layer::Memory, "heard") => Some(format!("Heard a noise at {place}")),
            (Layer::Memory, _) => Some(format!("Last saw its opponent at {place}")),
            (Layer::Target, "patrol") => Some(format!("Walks a round of {} places", shape.points.len() - 1)),
            (Layer::Target, _) if is_box => Some(format!("Is heading for {place}")),
            _ => None,
        });
    }
    let actor = sim.actor(id)?.clone();
    let past = timeline.changes_of(id).rev().filter(|change| change.tick <= timeline.now());
    let diagram = actor.brain().map(|brain| brain.diagram());
    Some(Detail {
        start: start_of(&actor, sim),
        actor,
        diagram,
        changes: past.take(MOST_CHANGES).copied().collect(),
        memory,
    })
}

fn start_of(actor: &Actor, sim: &mut Sim) -> Cell {
    if actor.world() != World::Platformer {
        return actor.cell();
    }
    let body = actor.observation();
    let route = (body.footing() == Footing::Air)
        .then(|| sim.draw_only(Layer::Route, Scope::default().of(actor.id())));
    let ends = route.iter().flatten().filter_map(|shape| shape.points.last().copied());
    let Vec2 { x: width, y: height } = body.size();
    // At a lip, only an edge of it is over the ground.
    let under = |Vec2 { x, y }| {
        let row = (y + height / 2.0 - 0.01).floor() as i32;
        [x, x - width / 2.0, x + width / 2.0].map(|x| Cell::new(x.floor() as i32, row))
    };
    let is_held =
        |cell: &Cell| !matches!(sim.level().tile([cell.column, cell.row + 1]), Tile::Empty | Tile::Hazard);
    ends.chain([body.position()]).flat_map(under).find(is_held).unwrap_or(actor.cell())
}
