//! Weighs what speaks for and against each claim, before any reading is tried.

use super::super::clue::names_solids;
use super::super::verdict::Rank;
use super::super::words::{self, Sense, has_word};
use super::claim::{Board, Claim, Medium, Tally};
use super::form::{self, COLLIDING, DRAWN, Form, MARKED, NAMED, OUTLINED, Overlay, SOLIDS, SPECIAL};
use super::sample::{Ground, Sample};
use crate::World;
use crate::map::{Nature, Object};
use crate::message::{list, quote};

/// In a layer's name, these hint that it is the level itself.
const MAIN: [&str; 9] =
    ["main", "world", "level", "map", "stage", "midground", "middle", "land", "structure"];
/// Things that are as often in the way as not, if a game collides by layer. From the side, only the first few are.
const OBSTACLES: [&str; 10] =
    ["crate", "box", "pillar", "building", "house", "fence", "furniture", "cliff", "mountain", "hedge"];
const OBSTACLES_FROM_SIDE: usize = 2;
/// Fields by which a game can give an object another size than is drawn.
const SIZES: [&str; 9] = ["left", "right", "top", "bottom", "up", "down", "width", "height", "length"];

/// Weights, each with its reason.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence(pub Vec<(f64, String)>);

impl Evidence {
    pub(super) fn add(&mut self, weight: f64, reason: impl Into<String>) {
        self.0.push((weight, reason.into()));
    }

    pub(super) fn total(&self) -> f64 {
        self.0.iter().map(|(weight, _)| weight).sum()
    }

    /// The weightiest reason for, or against.
    pub(super) fn strongest(&self, is_for: bool) -> Option<&str> {
        let signed = self.0.iter().map(|(weight, reason)| (if is_for { *weight } else { -weight }, reason));
        let reasons = signed.filter(|(weight, reason)| *weight > 0.0 && !reason.is_empty());
        reasons.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, reason)| reason.as_str())
    }
}

pub(super) struct Weights {
    /// That the claim is terrain of some kind.
    pub terrain: Evidence,
    /// Each meaning that it could have, with its weight against being open.
    pub meanings: Vec<(Ground, f64)>,
    /// It is drawn as if it mattered, so a reading that leaves it out has less to its credit.
    pub wants_meaning: bool,
    /// What the user should know if it is taken for terrain.
    pub caveat: Option<String>,
    /// Why only the game can know where it is.
    pub unknowable: Option<String>,
}

/// What the file as a whole says.
struct Setting<'a> {
    board: &'a Board<'a>,
    is_top_down: bool,
    /// The name of a layer that exists for collision.
    collision: Option<String>,
    /// That is one of objects.
    is_outlined: bool,
    /// Something surer than the names of layers says what is solid.
    is_marked: bool,
    colliding: f64,
    solids: f64,
    /// The size of all the claims with evidence, and of those that are not platforms.
    attested: f64,
    walls: f64,
    /// The size of the largest claim of markers.
    commonest_marker: f64,
}

pub(super) fn weigh(board: &Board, sample: &Sample, world: World) -> Vec<Weights> {
    let is_top_down = world == World::Topdown;
    let counts =
        |claim: &Claim| form::flag(claim) != 0 && !(is_top_down && claim.key.sense == Some(Sense::Floor));
    let mut overlay = Overlay::new(board, sample, counts);
    let attested = || board.claims.iter().filter(|claim| counts(claim) && form::fill(claim, sample) < 0.9);
    let certain: f64 = board.certain.iter().sum();
    let markers = board
        .claims
        .iter()
        .filter(|claim| claim.key.medium == Medium::Markers && claim.layer_sense != Some(Sense::Scenery));
    let collision =
        attested().find(|claim| claim.key.rank == Rank::Collision).map(|claim| quote(&claim.key.layer));
    let setting = Setting {
        board,
        is_top_down,
        collision: board.told_layer.clone().or(collision),
        is_outlined: attested()
            .any(|claim| claim.key.rank == Rank::Collision && claim.key.medium == Medium::Outlines),
        is_marked: overlay.count(COLLIDING | MARKED | OUTLINED) > 0.0,
        colliding: overlay.count(COLLIDING),
        solids: overlay.count(SOLIDS),
        attested: attested().map(Claim::size).sum::<f64>() + certain,
        walls: attested()
            .filter(|claim| {
                let is_platform = |sense| sense == Some(Sense::Platform);
                !is_platform(claim.key.sense)
                    && (!is_platform(claim.layer_sense) || claim.key.sense == Some(Sense::Wall))
            })
            .map(Claim::size)
            .sum::<f64>()
            + if board.is_told { certain } else { 0.0 },
        commonest_marker: markers.map(Claim::size).fold(0.0, f64::max),
    };
    board.claims.iter().map(|claim| setting.weigh(claim, &overlay.form(claim))).collect()
}

impl Setting<'_> {
    fn weigh(&self, claim: &Claim, form: &Form) -> Weights {
        let (mut terrain, tally) = (Evidence::default(), self.board.tallies[&claim.key.layer]);
        match claim.key.rank {
            _ if matches!(claim.key.said, Ground::Water | Ground::Hazard) => {
                self.water(claim, form, &mut terrain)
            }
            Rank::Unmarked => self.unmarked(claim, form, &tally, &mut terrain),
            _ => self.attested(claim, form, &tally, &mut terrain),
        }
        if form.fill >= 0.9
            && claim.key.rank != Rank::Collision
            && !claim.in_alphabet
            && claim.key.said != Ground::Water
        {
            terrain.add(-9.0, "it fills the level");
        }
        let weight = terrain.total();
        let kinds = self.kinds(claim, form);
        let likeliest = kinds.iter().map(|(_, own)| *own).fold(f64::MIN, f64::max);
        let is_strip = claim.key.rank == Rank::Floor
            && claim.objects.len() == 1
            && claim.layer.objects().len() < 64
            && {
                let [low, high] = claim.objects[0].bounds();
                form.flat > 0.9
                    && form.floating + form.resting < 0.1
                    && high[0] - low[0] >= 8.0
                    && claim.size() < self.attested + 1.0
                    && claim.size() + 1.0 > self.attested
            };
        let caveat = match () {
            () if claim.is_numbered_slope => Some("its tiles' `slope` is the number of a shape that only the game knows, so they are whole blocks; give the slopes' `ids` in a legend".to_owned()),
            () if is_strip => claim.objects[0].labels.names().next().map(|name| format!("the strip {} is taken to be ground, but games also use one to catch falls; if so, put it under `hazard` in a legend", quote(name))),
            () => None,
        };
        Weights {
            meanings: kinds
                .into_iter()
                .map(|(ground, own)| (ground, weight + own - likeliest))
                .chain([(Ground::Open, 0.0)])
                .collect(),
            wants_meaning: !self.is_top_down
                && claim.key.medium != Medium::Sprites
                && claim.key.said != Ground::Water
                && weight > -4.5
                && self.collision.is_none(),
            unknowable: stretched(claim),
            caveat,
            terrain,
        }
    }

    /// For a claim that a name, a mark or a shape calls solid.
    fn attested(&self, claim: &Claim, form: &Form, tally: &Tally, evidence: &mut Evidence) {
        let (rank, sense, medium) = (claim.key.rank, claim.key.sense, claim.key.medium);
        let is_object = matches!(medium, Medium::Outlines | Medium::Sprites);
        match (rank, sense) {
            (Rank::Collision, _) => return evidence.add(9.0, ""),
            (Rank::Scenery, Some(Sense::Open)) => {
                return evidence
                    .add(if self.is_top_down || form.flat < 0.8 { -9.0 } else { 0.0 }, "it is switched off");
            }
            // A game that collides with shapes may do so on every layer, and from above a decoration is in the way.
            (Rank::Scenery, None)
                if self.is_top_down && self.collision.is_none() && words::is_decoration(&claim.key.layer) =>
            {
                return evidence.add(0.5, "");
            }
            (Rank::Scenery, _) => {
                return evidence.add(if self.attested > 0.0 { -4.5 } else { -1.0 }, "its layer is scenery");
            }
            (_, Some(Sense::Floor)) if self.is_top_down => {
                return evidence.add(-6.0, "it is a floor seen from above");
            }
            (_, Some(Sense::Material)) if is_object => {
                // A `rock` that lies anywhere is something to pick up or push.
                let is_near = |at: &f64| (at - at.round()).abs() <= 0.25;
                let built =
                    claim.objects.iter().filter(|object| object.bounds().as_flattened().iter().all(is_near));
                let is_built = 3 * built.count() >= 2 * claim.objects.len();
                let is_layer = claim.layer_sense.is_some_and(Sense::is_solid);
                evidence.add(if is_built || is_layer { 3.0 } else { -3.0 }, "it lies loose, off the grid");
            }
            (Rank::Marked, Some(Sense::Material | Sense::Platform | Sense::Bounds)) => evidence.add(4.5, ""),
            (Rank::Marked, Some(Sense::Collision)) if self.collision.is_some() && is_touchable(claim) => {
                evidence.add(-3.0, "on a small thing with a name, that only means that it can be touched");
            }
            (Rank::Marked, _) => evidence.add(7.0, ""),
            (_, Some(Sense::Material)) => evidence.add(3.0, ""),
            _ => evidence.add(4.5, ""),
        }
        if sense == Some(Sense::Platform)
            && self.walls > 0.0
            && medium == Medium::Markers
            && !claim.is_inherited
        {
            if claim.is_behind_backdrop {
                evidence.add(-6.5, "it is drawn behind the background");
            } else if claim.layer_sense.is_none()
                && tally.walls + tally.colliding + tally.floors == 0
                && form.flat < 0.8
            {
                evidence.add(-4.5, "the walls are on another layer");
            }
        }
        if rank == Rank::Marked && !(is_object && sense == Some(Sense::Material)) {
            return;
        }
        let cells = claim.cells.len() as f64;
        if claim.layer.nature == Nature::Generated {
            evidence.add(if self.commonest_marker > 0.0 { -9.0 } else { -5.0 }, "the editor's rules drew it");
        }
        if !is_object && (tally.colliding > 0 || 2 * tally.shaped > tally.all) {
            evidence.add(-9.0, "it lacks the mark that the layer's other tiles have");
        }
        // A collision layer with a stray wall or two does not speak for the whole level.
        if let Some(layer) = self.collision.as_ref().filter(|_| 8.0 * self.colliding >= cells) {
            let is_apart = form.under(COLLIDING) < 0.1 && self.board.told_layer.is_none();
            let weight = match sense {
                Some(Sense::Platform) if is_apart => 0.0,
                // Where outlines are what collides, each sort often has a layer.
                Some(Sense::Material) if medium == Medium::Outlines && self.is_outlined => 0.0,
                Some(Sense::Material) if is_object => -5.5,
                _ if is_apart && (is_object || cells > self.colliding) => -1.5,
                _ => -9.0,
            };
            evidence.add(weight, format!("layer {layer} says what is"));
        }
        if medium == Medium::Art && form.under(COLLIDING | MARKED | OUTLINED) >= 0.33 {
            evidence.add(-8.0, "it is drawn over solids that are marked more plainly");
        }
    }

    /// From above, water and lava count unless they are art. From the side water is open, unless it drowns them.
    fn water(&self, claim: &Claim, form: &Form, evidence: &mut Evidence) {
        if self.is_top_down {
            evidence.add(5.0, "");
            let is_covered = form.under(COLLIDING | OUTLINED) >= 0.1 || form.fill >= 0.9;
            if let Some(layer) =
                self.collision.as_ref().filter(|_| claim.key.medium == Medium::Art && is_covered)
            {
                evidence.add(
                    if *layer == quote(&claim.key.layer) { 0.0 } else { -9.0 },
                    format!("layer {layer} says what is"),
                );
            }
            return;
        }
        // Pools that the game looks for, which are too shallow to swim in and have nothing in them.
        let is_visited =
            self.board.actors.iter().any(|actor| claim.cells.binary_search(&actor.centre).is_ok());
        let is_trap =
            claim.key.medium == Medium::Markers && claim.cells.len() > 5 && form.deep < 0.5 && !is_visited;
        evidence.add(if is_trap && !self.board.is_told { -1.5 } else { -10.0 }, "");
    }

    /// For a claim that nothing calls solid.
    fn unmarked(&self, claim: &Claim, form: &Form, tally: &Tally, evidence: &mut Evidence) {
        let (name, medium) = (&claim.key.layer, claim.key.medium);
        let is_scenery = claim.layer_sense == Some(Sense::Scenery);
        let is_front = is_scenery && words::is_foreground(name) && !self.is_top_down;
        evidence.add(
            match medium {
                _ if claim.layer.nature != Nature::Drawn => -7.0,
                _ if is_scenery && !is_front => -7.5,
                Medium::Markers if claim.in_alphabet => 4.0,
                Medium::Markers if claim.holds_values() && claim.size() >= self.commonest_marker => 2.0,
                Medium::Markers if claim.holds_values() => 0.5,
                Medium::Markers => -0.5,
                Medium::Art if self.is_top_down => -4.5,
                Medium::Art => -2.5,
                Medium::Outlines if claim.key.name.is_empty() => -3.0,
                Medium::Outlines | Medium::Sprites => -5.5,
            },
            "",
        );
        if self.board.is_told {
            return evidence.add(-20.0, "the legend says what is");
        }
        if has_word(name, &MAIN) && !is_scenery && !self.is_top_down {
            evidence.add(1.0, "");
        }
        let obstacles = if self.is_top_down { &OBSTACLES[..] } else { &OBSTACLES[..OBSTACLES_FROM_SIDE] };
        let marked = tally.colliding + tally.shaped + tally.walls;
        let (is_implied, is_minor) =
            (marked == 0 && medium == Medium::Art, 8.0 * self.solids < claim.cells.len() as f64);
        match &self.board.opted_out {
            _ if is_implied
                && 10 * (tally.open + if self.is_top_down { tally.floors } else { 0 }) >= tally.all =>
            {
                evidence.add(
                    if self.attested > 0.0 { 2.0 } else { 8.0 },
                    "only the open tiles of its layer are marked",
                );
            }
            _ if is_implied && tally.slopes > 0 && !self.is_top_down && self.collision.is_none() => {
                evidence.add(5.0, "its layer has the slopes");
            }
            Some(other) if is_implied && (is_front || !is_scenery) && self.collision.is_none() => {
                evidence.add(5.0, format!("layer {other} has to say that it does not collide"));
            }
            // Beside values that are solid, another is too if it is laid in masses as they are.
            _ if medium == Medium::Markers
                && marked + tally.materials + tally.floors > 0
                && !claim.in_alphabet =>
            {
                evidence.add(
                    if self.is_top_down {
                        -2.5
                    } else if form.flat < 0.5 {
                        0.0
                    } else {
                        -1.0
                    },
                    "",
                );
            }
            _ if marked == 0
                && !self.is_marked
                && medium != Medium::Markers
                && !is_scenery
                && has_word(name, obstacles) =>
            {
                evidence.add(-0.4 - evidence.total(), "");
            }
            _ if marked > 0 && medium != Medium::Outlines => {
                evidence.add(if claim.in_alphabet { -9.0 } else { -4.0 }, "")
            }
            _ if claim.in_alphabet && self.attested > 0.0 => evidence.add(-9.0, ""),
            _ if self.collision.is_some() && !is_minor => evidence.add(-7.0, ""),
            _ if medium == Medium::Markers && self.attested > 0.0 && !is_minor => evidence.add(-5.5, ""),
            _ if self.attested > 0.0 && !is_minor => evidence.add(-2.5, ""),
            _ => {}
        }
        if !self.is_top_down && medium == Medium::Art && is_ladder_like(claim, form) {
            return evidence.add(
                if has_word(name, &["stair", "rope", "chain"]) {
                    2.0
                } else if self.collision.is_some() {
                    -6.0
                } else {
                    -4.0
                } - evidence.total(),
                "",
            );
        }
        // A region is as often as not square, but something long and thin is a barrier of some kind.
        let is_bar = |object: &&Object| {
            let [low, high] = object.bounds();
            let (width, height) = (high[0] - low[0], high[1] - low[1]);
            !object.is_drawn && width.max(height) >= 4.0 * width.min(height).max(1.0)
        };
        let is_named = medium == Medium::Outlines && !claim.key.name.is_empty() && !is_scenery;
        if is_named
            && self.collision.is_none()
            && form.under(SOLIDS | SPECIAL) < 0.33
            && claim.objects.iter().all(is_bar)
        {
            return evidence.add(-0.7 - evidence.total(), "");
        }
        if form.under(SPECIAL) >= 0.7
            || medium == Medium::Art && form.under(COLLIDING | MARKED | OUTLINED | NAMED) >= 0.33
        {
            evidence.add(-4.0, "");
        }
        if medium == Medium::Outlines && claim.objects.len() > 2 && form.under(DRAWN) >= 0.7 {
            evidence.add(2.5, "its outlines trace the tiles");
        }
        if medium == Medium::Art && claim.cells.len() > 4 && form.flat + form.upright > 1.2 {
            evidence.add(-2.0, "");
        }
    }

    /// What a claim could be if it is terrain, with the weights of those against each other.
    fn kinds(&self, claim: &Claim, form: &Form) -> Vec<(Ground, f64)> {
        let drowns = claim.key.said == Ground::Water && !self.is_top_down;
        let mut kinds = vec![(if drowns { Ground::Hazard } else { claim.key.said }, 0.0)];
        if self.is_top_down || claim.key.said != Ground::Solid {
            return kinds;
        }
        if claim.key.sense == Some(Sense::Platform) {
            let is_thin = form.flat >= 0.8 || claim.cells.is_empty();
            // A designer who tells platforms from walls nearly always means one-way.
            let weight = match claim.key.rank {
                _ if self.walls == 0.0 => -6.0,
                Rank::Collision if !claim.is_inherited => 4.0,
                _ if is_thin && form.floating >= 0.5 => 1.8,
                _ if is_thin => 1.2,
                _ => -3.0,
            };
            kinds.push((Ground::OneWay, weight));
        }
        // Tiles in upright lines may be ladders, which the level will show.
        if claim.key.rank == Rank::Unmarked && claim.key.medium == Medium::Art && is_ladder_like(claim, form)
        {
            kinds.push((Ground::Ladder, 5.0));
        }
        // A game has a second marker for a reason, and its shape tells which reasons are likely.
        let is_blank =
            claim.key.rank == Rank::Unmarked || claim.is_inherited || claim.reason.starts_with("the tileset");
        if claim.key.medium == Medium::Markers
            && is_blank
            && claim.size() < self.commonest_marker
            && !self.board.is_told
        {
            let looks = [
                (Ground::OneWay, form.floating >= 0.6),
                (Ground::Ladder, form.upright >= 0.8 && form.flat <= 0.2 && form.free_sided >= 0.6),
                (Ground::Hazard, form.resting >= 0.6),
            ];
            kinds.extend(looks.into_iter().filter(|(_, fits)| *fits).map(|(ground, _)| (ground, -0.3)));
        }
        kinds
    }
}

fn is_ladder_like(claim: &Claim, form: &Form) -> bool {
    claim.layer_sense.is_none()
        && claim.layer.nature == Nature::Drawn
        && form.upright >= 0.8
        && form.flat <= 0.1
        && form.fill < 0.2
}

/// Whether they are pickups or the like, by their size and their having names that are not for terrain.
fn is_touchable(claim: &Claim) -> bool {
    let is_thing = |object: &&Object| object.labels.names().next().is_some() && !names_solids(&object.labels);
    claim.key.medium == Medium::Outlines
        && claim.size() <= 2.0 * claim.objects.len() as f64
        && claim.objects.iter().all(is_thing)
}

/// Objects that are drawn as one cell, and have fields that say how far they reach.
fn stretched(claim: &Claim) -> Option<String> {
    let is_size = |(key, value): &(&String, &String)| {
        matches!(&words::split(key)[..], [word] if SIZES.contains(&word.as_str()))
            && value.parse().is_ok_and(|cells: f64| cells > 1.0)
    };
    let is_one_cell = claim.size() <= claim.objects.len() as f64;
    let mut fields: Vec<_> = claim
        .objects
        .iter()
        .flat_map(|object| object.labels.properties.iter().filter(is_size))
        .map(|(key, _)| key.as_str())
        .collect();
    fields.sort_unstable();
    fields.dedup();
    let name = claim.objects.first()?.labels.names().next().unwrap_or(&claim.key.layer);
    (is_one_cell && !fields.is_empty()).then(|| {
        format!(
            "{} is drawn as one cell, but the game may stretch it by its fields {}",
            quote(name),
            list(&fields)
        )
    })
}
