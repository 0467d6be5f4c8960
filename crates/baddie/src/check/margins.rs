//! Finds the flights that a slightly weaker body can neither make nor get round.

use std::collections::BTreeMap;

use super::areas::Way;
use super::map::{Ground, Map, Reach};
use super::squad::Squad;
use super::{Check, Finding, Kind, Stage, Watcher, cells};
use crate::platformer::Body;
use crate::{AnyBody, Error, Role};

pub(super) fn tight_jumps(
    check: &Check<'_>,
    squad: &Squad<'_>,
    reach: &Reach,
    watch: &mut Watcher<'_>,
) -> Result<Vec<Finding>, Error> {
    let (AnyBody::Platformer(body), Ground::Side(graph, area_of), true) =
        (&squad.body, &squad.map.ground, check.margin > 0.0)
    else {
        return Ok(Vec::new());
    };
    let weak = Map::new(check, &weakened(body, check.margin).into(), Role::Enemy, (Stage::Margins, watch))?;
    let Ground::Side(weak_graph, weak_area_of) = &weak.ground else { return Ok(Vec::new()) };
    let weak_area = |node| Some(weak_area_of[weak_graph.resting_node_like(graph, node)? as usize]);

    // The quickest flight stands for all those between the same two of the weaker body's areas.
    let mut quickest = BTreeMap::new();
    for hop in graph.hops() {
        if reach.onward[area_of[hop.ends[0] as usize] as usize]
            && let [Some(from), Some(to)] = hop.ends.map(weak_area)
            && from != to
        {
            let best = quickest.entry((from, to)).or_insert(hop);
            *best = if hop.cost < best.cost { hop } else { *best };
        }
    }
    let mut seen = vec![false; weak.areas.count];
    let mut flooded = Vec::new();
    let mut findings = Vec::new();
    for ((from, to), hop) in quickest {
        if weak.areas.next(from).any(|next| next == to) {
            continue;
        }
        if flooded.first() != Some(&from) {
            flooded.iter().for_each(|&area| seen[area as usize] = false);
            flooded = weak.areas.spread([from], Way::Forward, &mut seen);
        }
        if !seen[to as usize] {
            let ([start, end], shape) = graph.describe(hop);
            let percent = (check.margin * 1000.0).round() / 10.0;
            let reason =
                format!("the {} from {start} to {end} fails for a body {percent}% weaker", shape.label);
            let finding = Finding::new(Kind::Tight, cells::sorted([start, end]), reason);
            findings.push(Finding { at: start, path: shape.points, ..finding });
        }
    }
    findings.sort_by(|a, b| (a.at, &a.cells).cmp(&(b.at, &b.cells)));
    findings.dedup_by(|a, b| (a.at, &a.cells) == (b.at, &b.cells));
    Ok(findings)
}

/// A body that runs, accelerates, brakes, jumps and dashes less well by this share.
fn weakened(body: &Body, share: f32) -> Body {
    let less = |value: f32| value * (1.0 - share);
    Body {
        run_speed: less(body.run_speed).max(0.1),
        air_speed: body.air_speed.map(less),
        acceleration: body.acceleration.map(|rate| less(rate).max(0.5)),
        air_acceleration: body.air_acceleration.map(less),
        jump_height: less(body.jump_height),
        braking: body.braking.map(less),
        air_braking: body.air_braking.map(less),
        turn_acceleration: body.turn_acceleration.map(|rate| less(rate).max(0.5)),
        air_turn_acceleration: body.air_turn_acceleration.map(less),
        air_jump_height: body.air_jump_height.map(less),
        wall_jump_height: less(body.wall_jump_height),
        wall_jump_speed: less(body.wall_jump_speed),
        dash_speed: less(body.dash_speed),
        ..body.clone()
    }
}
