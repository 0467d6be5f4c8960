//! The races between a runner and its threats. Of the two searches, the first is always the threats'.

use super::MOST_THREATS;
use crate::brain::nav_graph::{Cost, Direction, Edge, NavGraph, Place, STRIDE, Unfinished};
use crate::brain::search::Search;

/// A threat that is this near can touch it.
const TOUCH: Cost = STRIDE * 5 / 4;
/// The second race begins when a threat is this near, and is run this far.
pub(super) const CLOSE: Cost = 3 * STRIDE;
pub(super) const SECOND_HORIZON: Cost = 11 * STRIDE;

/// Each threat's place, and how soon it is there.
pub(super) type Threats = [Option<(Place, Cost)>; MOST_THREATS];

#[derive(Clone, Copy)]
pub(super) struct Refuge {
    pub place: Place,
    /// The runner's time to it, and the threats'.
    pub cost: Cost,
    pub lead: Cost,
    /// A quarter of the way there, and the place to head for.
    pub early: Place,
    pub next: Place,
    pub turns_back: bool,
}

impl Refuge {
    /// One that was not weighed against others.
    pub fn at(place: Place, next: Place) -> Self {
        Self { place, cost: 0, lead: 0, early: next, next, turns_back: false }
    }
}

/// Whether the runner is at a place in time. Running straight from a threat that is already close still counts.
pub(super) fn is_first(theirs: &Search, start: Place, (place, cost): (Place, Cost)) -> bool {
    let margin = TOUCH.min(theirs.cost(start).saturating_sub(STRIDE / 4));
    place == start || cost.saturating_add(margin) < theirs.cost(place)
}

pub(super) fn race(
    nav: &mut dyn NavGraph,
    [theirs, mine]: &mut [Search; 2],
    (start, threats): (Place, &Threats),
    horizon: Cost,
) -> Result<(), Unfinished> {
    theirs.restart(threats.iter().flatten().copied());
    theirs.flood(nav, (Direction::Forward, horizon), |_, _| true)?;
    mine.restart([(start, 0)]);
    mine.flood(nav, (Direction::Forward, horizon), |place, cost| {
        is_first(theirs, start, (place, cost)) && theirs.cost(place) <= horizon
    })
}

pub(super) fn territory(
    [theirs, mine]: &[Search; 2],
    start: Place,
) -> impl Iterator<Item = (Place, Cost)> + '_ {
    mine.reached.iter().copied().filter(move |&entry| is_first(theirs, start, entry))
}

/// Lists the places of the territory from which no move leads further from the threats.
pub(super) fn find_summits(
    nav: &mut dyn NavGraph,
    searches: &[Search; 2],
    (start, horizon): (Place, Cost),
    (summits, edges): (&mut Vec<(Place, Cost)>, &mut Vec<Edge>),
) -> Result<(), Unfinished> {
    let [theirs, mine] = searches;
    let lead = |place: Place| theirs.cost(place).min(horizon);
    summits.clear();
    for (place, cost) in territory(searches, start) {
        edges.clear();
        nav.edges(place, Direction::Forward, edges)?;
        // The threats would come after it that way. By any other they would have to go round.
        let is_higher = |edge: &Edge| {
            lead(edge.place) > lead(place)
                && (!edge.is_link || lead(edge.place) >= horizon.min(lead(place) + edge.cost / 2))
                && is_first(theirs, start, (edge.place, mine.cost(edge.place)))
        };
        if !edges.iter().any(is_higher) {
            summits.push((place, cost));
        }
    }
    Ok(())
}

/// How far from the threats the runner could get again, once they have closed in on it at a refuge.
pub(super) fn play_on(
    nav: &mut dyn NavGraph,
    searches: &mut [Search; 2],
    refuge: &Refuge,
    threats: &Threats,
) -> Result<Cost, Unfinished> {
    // They cannot know where it is going, so at first they come after it.
    let limit = refuge.lead + SECOND_HORIZON;
    let half = refuge.cost / 2;
    let following = advance(nav, &mut searches[0], threats, (refuge.early, limit), |_| half);
    let elapsed = |soonest: Cost| soonest.saturating_sub(CLOSE).max(refuge.cost - half);
    let closer = advance(nav, &mut searches[0], &following, (refuge.place, limit), elapsed);
    race(nav, searches, (refuge.place, &closer), SECOND_HORIZON)?;
    let leads =
        territory(searches, refuge.place).map(|(place, _)| searches[0].cost(place).min(SECOND_HORIZON));
    Ok(leads.max().unwrap_or(0))
}

/// Moves the threats toward a place, for a time that depends on how soon the first could be there. Those who are beyond
/// a limit, or beyond what the budget can look at, stay where they are.
fn advance(
    nav: &mut dyn NavGraph,
    back: &mut Search,
    threats: &Threats,
    (toward, limit): (Place, Cost),
    time: impl FnOnce(Cost) -> Cost,
) -> Threats {
    let mut missing = threats.iter().flatten().count();
    back.restart([(toward, 0)]);
    _ = back.flood(nav, (Direction::Backward, limit), |place, _| {
        missing -= threats.iter().flatten().filter(|threat| threat.0 == place).count();
        missing > 0
    });
    let distance = |(place, delay): (Place, Cost)| back.cost(place).saturating_add(delay);
    let elapsed = time(threats.iter().flatten().map(|&threat| distance(threat)).min().unwrap_or(0));
    threats.map(|threat| {
        let left = distance(threat?).saturating_sub(elapsed);
        let moved = back.chain(threat?.0).find(|step| step.1 <= left);
        moved.map(|(place, cost)| (place, left - cost)).or(threat)
    })
}
