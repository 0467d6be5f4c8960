//! Lines of sight and of fire, and whether one body sees another.

use super::cone::Cone;
use super::line::Line;
use super::terrain::Terrain;
use super::{SenseParams, exact_point, exact_range};
use crate::base::fixed::Fixed;
use crate::base::rect::Rect;
use crate::{Flag, Level, Observation, Presence, Situation, Vec2};

/// Whether no tile that blocks sight lies between two points. It is the same both ways.
///
/// The line may graze a lone corner or slide along a wall's face, but it never passes through the
/// seam where two solids meet, at a corner or along a side. A slope or low block stops it only in
/// its filled part. Where edges are joined, it takes the shorter way round.
pub fn line_of_sight(level: &Level, a: impl Into<Vec2>, b: impl Into<Vec2>) -> bool {
    is_clear(level, Flag::BlocksSight, [a.into(), b.into()])
}

/// As [`line_of_sight`], for tiles that block shots. Those include all that block sight.
pub fn line_of_fire(level: &Level, a: impl Into<Vec2>, b: impl Into<Vec2>) -> bool {
    is_clear(level, Flag::BlocksShots, [a.into(), b.into()])
}

/// How much of a straight move is made before a tile with this flag, if there is one.
pub(crate) fn first_stop(level: &Level, flag: Flag, from: [Fixed; 2], by: [Fixed; 2]) -> Option<[Fixed; 2]> {
    let line = Line::segment(from, by)?;
    let [x, y] = line.point(Terrain::new(level, flag).first_stop(&line)?.0);
    Some([x - from[0], y - from[1]])
}

fn is_clear(level: &Level, flag: Flag, ends: [Vec2; 2]) -> bool {
    let [from, to] = ends.map(|end| level.wrapped_point(exact_point(end)));
    Terrain::new(level, flag).is_clear(from, level.offset(from, to))
}

/// Whether the situation's own body sees `other`, which is already moved to its nearest copy.
pub(crate) fn sees(params: &SenseParams, situation: &Situation<'_>, other: &Observation) -> bool {
    let Situation { level, me, .. } = situation;
    let offset = [other.x - me.x, other.y - me.y];
    let squared: i64 = offset.iter().map(|&side| i64::from(side).pow(2)).sum();
    let is_within = |range: f32| squared <= exact_range(range).pow(2);
    is_within(params.sight_range)
        && (is_within(params.feel_range) || Cone::new(me.facing, params.sight_angle).holds(offset))
        && Terrain::new(level, Flag::BlocksSight).is_clear(me.centre(), offset)
        && !is_screened(situation, other.id, offset)
}

/// Whether a member of the crowd stands in the way.
fn is_screened(situation: &Situation<'_>, target: u64, offset: [Fixed; 2]) -> bool {
    let Situation { level, me, crowd, .. } = situation;
    let eye = level.wrapped_point(me.centre());
    let Some(crowd) = crowd else { return false };
    let Some(line) = Line::segment(eye, offset) else { return false };
    let end = [eye[0] + offset[0], eye[1] + offset[1]];
    crowd.any(level, Rect::around(eye, [1, 1]).swept(offset), |member| {
        let is_target = member.id == target && holds(member.body, end);
        member.presence != Presence::Player
            && member.id != me.id
            && !is_target
            && !holds(member.body, eye)
            && line.enters(member.body).is_some()
    })
}

/// Whether a point is inside a box, and not merely on its edge.
fn holds(rect: Rect, point: [Fixed; 2]) -> bool {
    rect.overlaps(Rect::around(point, [0, 0]))
}
