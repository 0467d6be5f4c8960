//! Where the player can go.

use std::rc::Rc;

use super::map::Map;
use super::squad::Squad;
use super::{Check, Finding, Kind, Stage, Watcher, entrances};
use crate::{AnyBody, Cell, Error, Placement, Role, Sim, World};

#[derive(Default)]
pub(super) struct Player<'a> {
    /// `None` if the check knows nothing of a player.
    pub map: Option<Rc<Map<'a>>>,
    pub reachable: Vec<Cell>,
    /// Where it comes to rest from its spawn, if it has one that works.
    pub home: Option<Cell>,
    /// For the enemies to be run against, unless it would die there if it pressed nothing.
    pub still: Option<Placement>,
    pub fault: Option<Finding>,
}

impl<'a> Player<'a> {
    /// With no spawn that works, it starts where the enemies do, and at any entrances.
    pub fn new(check: &Check<'a>, squads: &[Squad<'a>], watch: &mut Watcher<'_>) -> Result<Self, Error> {
        if check.player.is_none() && check.player_body.is_none() {
            return Ok(Self::default());
        }
        let body = check.body_of_player();
        let twin = squads.iter().find(|squad| squad.body == body && body.world() == World::Platformer);
        let map = match twin.filter(|_| check.level.links().iter().all(|link| link.team.is_none())) {
            Some(squad) => Rc::clone(&squad.map),
            None => Map::new(check, &body, Role::Player, (Stage::Player, watch))?.into(),
        };
        let mut player = Self::default();
        let mut starts = Vec::new();
        if let Some(placement) = check.player.clone().map(|player| player.with_body(body.clone())) {
            let refusal = Sim::new(body.world(), check.level.clone()).add_player(placement.clone()).err();
            let bad =
                |fault: &str| Some(Finding::of_spawn(Kind::BadSpawn, Role::Player, placement.at, fault));
            match (map.enter(placement.at), refusal) {
                (Err(fault), _) => player.fault = bad(fault),
                (_, Some(error)) => player.fault = bad(&format!("cannot be used: {error}")),
                (Ok(start), None) => {
                    (player.home, player.still) = (Some(start.rest), start.is_safe.then_some(placement));
                    starts.push(start);
                }
            }
        }
        if starts.is_empty() {
            starts.extend(squads.iter().flat_map(Squad::start_cells).filter_map(|cell| map.enter(cell).ok()));
            if check.has_entrances {
                entrances::add(&map, &mut starts);
            }
        }
        Ok(Self { reachable: map.cells(&map.reach(&starts).onward), map: Some(map), ..player })
    }

    /// All that its box can be in while it stands in any of some cells.
    pub fn covered(&self, cells: &[Cell]) -> Vec<Cell> {
        let covered = self.map.iter().flat_map(|map| cells.iter().flat_map(|&cell| map.covered(cell)));
        super::cells::sorted(covered)
    }
}

impl Check<'_> {
    pub(super) fn body_of_player(&self) -> AnyBody {
        let own = || self.player.as_ref()?.body.clone();
        self.player_body.clone().or_else(own).unwrap_or_else(|| AnyBody::of(self.body.world()))
    }
}
