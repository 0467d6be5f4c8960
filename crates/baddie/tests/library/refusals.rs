use baddie::draw::Layer;
use baddie::platformer::{Body, Graph, Reason};
use baddie::{Cell, Error};
use baddie_testkit::bodies::{body, motor};

use crate::support::Case;

fn reason(rows: &str, body: &Body) -> Option<Reason> {
    let [one, other] = Case::both_ways(rows).map(|case| {
        let graph = Graph::bake(&case.level, &motor(body));
        graph.why_no_route(case.enemy, case.player).unwrap().map(|refusal| refusal.reason)
    });
    assert_eq!(one, other);
    one
}

#[test]
fn each_reason_is_given_for_its_cause() {
    let usual = Body::default();
    assert_eq!(reason("E....P ##..##", &usual), None);
    assert_eq!(reason("...P ...# ...# ...# E..# ####", &usual), Some(Reason::TooHigh));
    assert_eq!(reason("E.........P ##.......##", &usual), Some(Reason::TooFar));
    assert_eq!(reason("####### E.....P ##...##", &usual), Some(Reason::Ceiling));
    assert_eq!(reason("^^^^^^^ ....... E.....P ##...##", &usual), Some(Reason::Hazard));
    assert_eq!(reason("##### E.#.P #####", &usual), Some(Reason::NoRoom));
    assert_eq!(reason("E....P ##....", &usual), Some(Reason::NoGround));
    let slow = body(|body| body.acceleration = Some(4.0));
    assert_eq!(reason("E....P.... #....#####", &slow), Some(Reason::NoRoom));
}

#[test]
fn a_margin_is_blamed_only_for_what_the_body_could_do_without_it() {
    let careful = body(|body| (body.jump_height, body.margin) = (3.1, 0.05));
    let ledge = "......P ....### ....### .E..### ###^###";
    assert_eq!(reason(ledge, &careful), Some(Reason::Margin));
    assert_eq!(reason("E.......P ##.....##", &careful), Some(Reason::Margin));
    assert_eq!(reason("E.........P ##.......##", &careful), Some(Reason::TooFar));
    let refused = Graph::bake(&Case::new(ledge).level, &motor(&careful)).refused_links();
    assert_eq!(Vec::from_iter(refused.iter().map(|refusal| refusal.reason)), [Reason::Margin]);
}

#[test]
fn the_closest_attempt_is_named_by_the_cells_a_designer_drew() {
    let case = Case::new("E..............P ##..##.......###");
    let graph = Graph::bake(&case.level, &motor(&Body::default()));
    let refusal = graph.why_no_route(case.enemy, case.player).unwrap().unwrap();
    assert_eq!(refusal.to_string(), "too far on the way from 5,0 to 13,0");
    assert!(refusal.path.len() > 30);
    assert!(matches!(graph.why_no_route(case.enemy, [0, 1]), Err(Error::InsideWall { .. })));
    assert!(matches!(graph.why_no_route(case.enemy, [16, 0]), Err(Error::OutsideLevel { .. })));
}

#[test]
fn refused_links_are_those_between_near_surfaces_with_no_link() {
    let case = Case::new("....P. ....## ...... ...... ...... E..... ######");
    let graph = Graph::bake(&case.level, &motor(&Body::default()));
    let refused: Vec<_> =
        graph.refused_links().iter().map(|link| (link.from.row, link.to, link.reason)).collect();
    assert_eq!(refused, [(5, Cell::new(4, 0), Reason::TooHigh)]);
    let labels = |layer: Layer| {
        let mut shapes = Vec::new();
        graph.draw(layer, &mut shapes);
        shapes.iter().map(|shape| shape.label).collect::<Vec<_>>()
    };
    assert_eq!(labels(Layer::Surfaces), ["ground", "ground"]);
    assert_eq!(labels(Layer::Links), ["fall"]);
    assert_eq!(labels(Layer::Refused), ["too high"]);
}
