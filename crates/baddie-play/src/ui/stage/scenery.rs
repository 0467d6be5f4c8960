//! Paints the terrain, the debug lines and the actors.

use std::f32::consts::TAU;

use baddie::{Cell, Observation};
use baddie_art::view::View;
use baddie_art::{machinery, ship, terrain};
use baddie_files::printable;
use eframe::egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::engine::{Effect, EffectKind, Frame, Sprite};
use crate::line::Line;
use crate::session::{Session, Tool};
use crate::ui::paint;
use crate::ui::style::{ACCENT, ALARM, AMBER, ENEMY, GRID, INK, PAPER, SKY, SOFT_INK};

/// With more actors than this in view, they go unlabelled, and are plain marks if they are tiny.
const CROWD: usize = 16;
const SMALLEST_IN_CROWD: f32 = 9.0;

pub fn paint(session: &Session, painter: &Painter, pointed: Option<Cell>) {
    let Some(frame) = &session.frame else { return };
    let camera = &session.camera;
    let views = session.camera.views();
    painter.rect(camera.level_rect(), 0, SKY, (1.0, GRID), StrokeKind::Outside);
    let inside = painter.with_clip_rect(camera.clip());
    paint::art(&inside, |drawing| {
        views.iter().for_each(|view| {
            terrain::draw_with(drawing, view, frame.world, &frame.level, frame.scrolled == 0.0);
            machinery::draw(drawing, view, frame.world, &frame.level, &frame.pose);
        })
    });

    if session.tool == Tool::Meaning {
        super::parts::paint(session, &inside);
    }
    let survey = session.survey.answer.as_ref();
    let findings = session.findings.answer.iter().flatten().map(|findings| &findings.atlas);
    let kept = survey.into_iter().chain(findings).flat_map(|atlas| atlas.near(camera.area()));
    let probe = session.probe.answer.iter().flat_map(|answer| &answer.lines);
    let mut shapes = Vec::new();
    for Line { pen, points, .. } in kept.chain(&frame.lines).chain(probe) {
        for view in &views {
            let points = points.iter().map(|&point| view.pixel(point).into());
            paint::line(points, pen.scaled(view.weight()), inside.clip_rect(), &mut shapes);
        }
    }
    inside.extend(shapes);

    views.iter().for_each(|view| actors(frame, &inside, view));
    if let Some(cell) = pointed {
        let rect = Rect::from_center_size(camera.point(cell.centre()), Vec2::splat(camera.scale));
        let stroke = if session.tool == Tool::Select { (1.0, SOFT_INK) } else { (2.0, ACCENT) };
        painter.rect_stroke(rect, 2, stroke, StrokeKind::Inside);
    }
}

fn actors(frame: &Frame, painter: &Painter, view: &View) {
    let rect_of = |body: Observation| {
        let size = Vec2::from(<[f32; 2]>::from(body.size())) * view.scale;
        Rect::from_center_size(view.pixel(body.position()).into(), size.max(Vec2::splat(7.0)))
    };
    let seen = frame.sprites.iter().map(|sprite| (sprite, rect_of(frame.glided(sprite.figure.body))));
    let seen: Vec<_> = seen
        .filter(|(sprite, rect)| {
            !sprite.figure.is_hidden && rect.expand(view.scale).intersects(painter.clip_rect())
        })
        .collect();
    let is_crowded = seen.len() > CROWD;
    let is_plain = |sprite: &Sprite| is_crowded && view.scale < SMALLEST_IN_CROWD && !sprite.figure.is_player;
    painter.extend(seen.iter().filter(|(sprite, _)| is_plain(sprite)).map(|(_, rect)| {
        let horned = vec![rect.left_top(), rect.right_top(), rect.center_bottom()];
        Shape::convex_polygon(horned, ENEMY, Stroke::NONE)
    }));
    paint::art(painter, |drawing| {
        // The players come first, and are drawn on top.
        for (sprite, _) in seen.iter().rev().filter(|(sprite, _)| !is_plain(sprite)) {
            // The view is shifted, as a shifted figure would lose its health and footing.
            let shift = frame.glide(sprite.figure.body) * view.scale;
            sprite.figure.draw(drawing, &View { corner: (Pos2::from(view.corner) + shift).into(), ..*view });
        }
        for missile in &frame.missiles {
            // Its tail follows its velocity.
            let body = missile.observation();
            ship::draw_missile(
                drawing,
                view,
                frame.glided(body).with_velocity(body.velocity()),
                missile.altitude(),
            );
        }
    });
    frame.effects.iter().for_each(|effect| flash(effect, frame, rect_of(effect.body), painter, view));

    let selected = frame.selected.as_ref().map(|detail| detail.actor.id());
    let mut taken =
        Vec::from_iter(seen.iter().filter(|(sprite, _)| sprite.figure.is_player).map(|(_, rect)| *rect));
    let (chosen, others): (Vec<_>, Vec<_>) =
        seen.into_iter().partition(|(sprite, _)| sprite.pick.id == selected);
    for (sprite, rect) in chosen {
        brackets(painter, rect.expand(4.0));
        let words = [&printable(&sprite.pick.name), sprite.state].join(": ");
        tag(painter, rect, words.trim_end_matches(": "), INK, &mut taken);
    }
    for (sprite, rect) in others.into_iter().filter(|(sprite, _)| !is_crowded && !sprite.state.is_empty()) {
        tag(painter, rect, &printable(sprite.state), SOFT_INK, &mut taken);
    }
}

/// A label over or under a body, where it hides no player or other label.
fn tag(painter: &Painter, body: Rect, words: &str, ink: eframe::egui::Color32, taken: &mut Vec<Rect>) {
    let text = painter.layout_no_wrap(words.into(), FontId::monospace(11.0), ink);
    let clip = painter.clip_rect();
    let gap = vec2(0.0, 6.0 + 0.25 * body.size().min_elem());
    let sides =
        [(Align2::CENTER_BOTTOM, body.center_top() - gap), (Align2::CENTER_TOP, body.center_bottom() + gap)];
    let places = sides.map(|(align, anchor)| {
        let rect = align.anchor_size(anchor, text.size() + vec2(8.0, 3.0));
        rect.translate((clip.min - rect.min).max(Vec2::ZERO) + (clip.max - rect.max).min(Vec2::ZERO))
    });
    let free =
        places.into_iter().find(|&rect| !taken.iter().chain([&body]).any(|other| other.intersects(rect)));
    if let Some(rect) = free.filter(|_| clip.contains(body.center())) {
        painter.rect_filled(rect, 4, PAPER.gamma_multiply(0.8));
        painter.galley(rect.center() - text.size() / 2.0, text, ink);
        taken.push(rect);
    }
}

fn brackets(painter: &Painter, rect: Rect) {
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let inward = (rect.center() - corner) * 0.45;
        painter.line(vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)], (1.5, INK));
    }
}

fn flash(effect: &Effect, frame: &Frame, rect: Rect, painter: &Painter, view: &View) {
    let age = effect.age(frame.now, frame.tick_rate);
    let centre = rect.center();
    let radius = rect.size().max_elem() / 2.0;
    let stroke = |colour: eframe::egui::Color32| {
        Stroke::new(2.5 * view.weight(), colour.gamma_multiply((1.0 - age).max(0.0)))
    };
    let burst = |rays: u8, reach: f32, colour| {
        for way in
            (0..rays).map(|ray| Vec2::angled((f32::from(ray) + 0.5) * TAU / f32::from(rays)) * radius * reach)
        {
            painter.line_segment([centre + way * (0.9 + age), centre + way * (1.3 + age)], stroke(colour));
        }
    };
    match effect.kind {
        EffectKind::Strike => {
            let way = baddie::Intent::from(effect.body.facing());
            let arc =
                (-4..=4_i8).map(|step| Vec2::angled(vec2(way.x, way.y).angle() + 0.2 * f32::from(step)));
            painter.line(arc.map(|way| centre + way * radius * (1.6 + 0.6 * age)).collect(), stroke(INK));
        }
        EffectKind::Hurt => burst(6, 1.1, ALARM),
        EffectKind::Death => burst(12, 1.5, AMBER),
        EffectKind::Spark => burst(4, 1.0, AMBER),
        EffectKind::Shout => _ = painter.circle_stroke(centre, radius * (1.5 + 5.0 * age), stroke(AMBER)),
        EffectKind::Word(word) => {
            let at = rect.center_top() - vec2(0.0, 26.0 + 0.25 * rect.size().min_elem() + 14.0 * age);
            let font = FontId::monospace(12.0);
            let ink = AMBER.gamma_multiply((3.0 * (1.0 - age)).clamp(0.0, 1.0));
            painter.text(at, Align2::CENTER_BOTTOM, format!("“{}”", printable(word)), font, ink);
        }
        EffectKind::Beam(from) => _ = painter.line_segment([view.pixel(from).into(), centre], stroke(ALARM)),
    }
}
