//! The enemies that have one body, and so share a map.

use std::rc::Rc;

use super::enemy::{Member, Spawn};
use super::map::{Map, Reach, Start};
use super::player::Player;
use super::{Check, Finding, Kind, Stage, Watcher, cells, entrances, play};
use crate::sim::Range;
use crate::{AnyBody, Cell, Error, Role};

pub(super) struct Squad<'a> {
    pub body: AnyBody,
    pub map: Rc<Map<'a>>,
    pub members: Vec<Member>,
    /// Where the ground is judged from. It is empty if they keep to their beats while others roam.
    pub starts: Vec<Start>,
}

impl<'a> Squad<'a> {
    /// Sorts the enemies by body, and adds a finding for each that cannot start. Those who float are left out.
    pub fn muster(
        check: &Check<'a>,
        spawns: &[Spawn],
        findings: &mut Vec<Finding>,
        watch: &mut Watcher<'_>,
    ) -> Result<Vec<Self>, Error> {
        let mut squads = Vec::new();
        // It is the simulation that says who can start.
        let mut sim = crate::Sim::new(check.body.world(), check.level.clone());
        for (index, Spawn { placement, body, brain }) in spawns.iter().enumerate() {
            let refusal = sim.add_enemy(placement.clone(), brain.clone()).and_then(|id| sim.remove(id)).err();
            if brain.threat().is_free && refusal.is_none() {
                continue;
            }
            let squad = Self::find(&mut squads, check, body, watch)?;
            let fault = match (squad.map.enter(placement.at), refusal) {
                (Err(fault), _) => fault.to_owned(),
                (_, Some(error)) => format!("cannot be used: {error}"),
                (Ok(start), None) => {
                    let threat = brain.threat();
                    squad.members.push(Member { index, threat, start, has_route: true, course: None });
                    continue;
                }
            };
            let finding = Finding::of_spawn(Kind::BadSpawn, Role::Enemy, placement.at, &fault);
            findings.push(Finding { enemy: Some(index), ..finding });
        }

        let members = || squads.iter().flat_map(|squad| &squad.members);
        let is_empty = members().next().is_none();
        let some_roam = members().any(|member| member.threat.roams());
        for squad in &mut squads {
            let judged = squad.members.iter().filter(|member| member.threat.roams() || !some_roam);
            squad.starts = judged.map(|member| member.start.clone()).collect();
        }
        if is_empty {
            let squad = Self::find(&mut squads, check, &check.body, watch)?;
            squad.starts = stand_ins(check, &squad.map);
        }
        squads.retain(|squad| !squad.members.is_empty() || is_empty && squad.body == check.body);
        Ok(squads)
    }

    fn find<'t>(
        squads: &'t mut Vec<Self>,
        check: &Check<'a>,
        body: &AnyBody,
        watch: &mut Watcher<'_>,
    ) -> Result<&'t mut Self, Error> {
        let index = squads.iter().position(|squad| squad.body == *body).unwrap_or(squads.len());
        if index == squads.len() {
            let map = Map::new(check, body, Role::Enemy, (Stage::Enemy, watch))?.into();
            squads.push(Self { body: body.clone(), map, members: Vec::new(), starts: Vec::new() });
        }
        Ok(&mut squads[index])
    }

    /// Runs each member by itself, against the player on its spawn.
    pub fn rehearse(
        &mut self,
        check: &Check<'_>,
        (spawns, player): (&[Spawn], &Player<'_>),
        watch: &mut Watcher<'_>,
    ) -> Result<(), Error> {
        let mut sim = play::empty_sim(check, &self.map)?;
        let count = self.members.len();
        if let Some(placement) = &player.still {
            sim.add_player(placement.clone())?;
        }
        let before = sim.snapshot();
        for (done, member) in self.members.iter_mut().enumerate() {
            if player.still.is_some() || member.threat.range != Range::Chase {
                watch(Stage::Brain, done, count);
                let Spawn { placement, brain, .. } = spawns[member.index].clone();
                let enemy = sim.add_enemy(placement, brain)?;
                member.course = Some(play::play(&mut sim, enemy, &self.body, member.threat.range));
                sim.restore(&before)?;
            }
        }
        Ok(())
    }

    /// What those who roam can get to.
    pub fn reach(&self) -> Reach {
        self.map.reach(&self.starts)
    }

    /// Where a body is placed to begin with. A way out of the level is no such place.
    pub fn start_cells(&self) -> Vec<Cell> {
        cells::sorted(self.starts.iter().filter(|start| !start.areas.is_empty()).map(|start| start.cell))
    }

    /// Whether its starts are those of enemies that may go anywhere, or stand in for them.
    pub fn roams(&self) -> bool {
        self.members.is_empty() || self.members.iter().any(|member| member.threat.roams())
    }

    /// The enemy who stands for its body in a finding.
    pub fn first(&self) -> Option<usize> {
        let roamer = self.members.iter().find(|member| member.threat.roams());
        roamer.or(self.members.first()).map(|member| member.index)
    }
}

/// Where to start in a level with no enemy: where the player does, or else in the largest area and at any entrances.
fn stand_ins(check: &Check<'_>, map: &Map<'_>) -> Vec<Start> {
    let enter = |cell| map.enter(cell).ok();
    if let Some(start) = check.player.as_ref().and_then(|player| enter(player.at)) {
        return vec![start];
    }
    let mut starts = Vec::from_iter(map.best_start().and_then(enter));
    if check.has_entrances {
        entrances::add(map, &mut starts);
    }
    starts
}
