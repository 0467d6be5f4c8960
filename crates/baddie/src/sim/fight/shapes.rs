//! The shapes of [`Layer::Fight`].

use crate::Vec2;
use crate::base::fixed::TILE;
use crate::draw::{Layer, Shape};
use crate::sim::{Actor, Team};

impl Actor {
    /// Its team's badge, its health, and a mark for each thing done to it.
    pub(in crate::sim) fn draw_fight(&self, shapes: &mut Vec<Shape>) {
        let body = self.observation();
        let centre = body.position();
        let size = body.size();
        let left = centre.x - size.x / 2.0;
        let top = centre.y - size.y / 2.0;
        let mut line = |label, points| shapes.push(Shape::line(Layer::Fight, label, points));
        if !self.alive {
            let corners = body.rect().outline();
            let label = if self.is_respawning() { "respawning" } else { "dead" };
            return [0, 1]
                .into_iter()
                .for_each(|first| line(label, vec![corners[first], corners[first + 2]]));
        }
        line(
            "health",
            vec![Vec2::new(left, top - 0.1), Vec2::new(left + size.x * body.health_share(), top - 0.1)],
        );
        let at = |&(x, y): &(f32, f32)| Vec2::new(centre.x + 0.15 * x, top - 0.35 + 0.15 * y);
        line("team", badge(self.team()).iter().map(at).collect());
        if self.is_stunned() {
            let zigzag = (0..7).map(|step| {
                Vec2::new(left + size.x * step as f32 / 6.0, top - 0.6 - 0.15 * (step % 2) as f32)
            });
            line("stunned", zigzag.collect());
        }
        if self.is_invulnerable() {
            line("invulnerable", body.rect().grown(TILE / 5).outline());
        }
        if self.cold.fight.push.is_some() {
            let push = self.knockback();
            let tip = Vec2::new(centre.x + push.x / 8.0, centre.y + push.y / 8.0);
            shapes.push(Shape::arrow(Layer::Fight, "knock-back", centre, tip));
        }
    }
}

/// Shapes are all that a layer has to tell teams apart by. They repeat after eight.
fn badge(team: Team) -> &'static [(f32, f32)] {
    const BADGES: [&[(f32, f32)]; 8] = [
        &[(-1.0, -1.0), (1.0, -1.0), (0.0, 1.0), (-1.0, -1.0)],
        &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)],
        &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)],
        &[(-1.0, 1.0), (1.0, 1.0), (0.0, -1.0), (-1.0, 1.0)],
        &[(-1.0, 0.0), (1.0, 0.0), (0.0, 0.0), (0.0, -1.0), (0.0, 1.0)],
        &[(-1.0, -1.0), (1.0, 1.0), (0.0, 0.0), (1.0, -1.0), (-1.0, 1.0)],
        &[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0)],
        &[(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)],
    ];
    BADGES[team.index() % BADGES.len()]
}
