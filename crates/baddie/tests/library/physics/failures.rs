use baddie::platformer::{Body, Hunter, Move, Navigator};
use baddie::{Cell, HunterState, Level, Rng};
use baddie_testkit::bodies::{body, motor};
use baddie_testkit::games::{Boxes, Controller, Game, Score};

use crate::support::Case;

/// A ledge that the declared body jumps onto, and the weak one does not.
const LEDGE: &str = "........ ..P..... ####.... ####.... ####.E.. ########";

fn navigator(level: &Level) -> Navigator {
    Navigator::new(level, &motor(&body(|body| body.margin = 0.05)))
}

fn make_trip(case: &Case, real: (&Level, Body), navigator: &mut Navigator) -> (Hunter, Score) {
    let mut hunter = Hunter::default();
    let mut score = Score::default();
    let game = Game { controller: Controller { body: real.1, ..Controller::default() }, ..Game::default() };
    game.trip(
        (real.0, &Boxes),
        navigator,
        &mut hunter,
        [case.enemy, case.player],
        &mut Rng::new(0),
        &mut score,
    );
    (hunter, score)
}

fn weak() -> Body {
    body(|body| body.jump_height = 2.6)
}

#[test]
fn a_jump_that_keeps_failing_is_reported_and_another_way_taken() {
    let case = Case::new("............ ..P......... ..#########H ...........H .E.........H ############");
    let (mut hunter, score) = make_trip(&case, (&case.level, weak()), &mut navigator(&case.level));
    assert!(score.trips == 1 && score.lost.is_empty(), "{score}");
    let failed = hunter.failed_links().next().unwrap();
    assert_eq!((failed.kind, failed.from.row, failed.to.row), (Move::Jump, 4, 1));
    hunter.forget_failed_links();
    assert_eq!(hunter.failed_links().count(), 0);
}

#[test]
fn with_no_other_way_it_gives_up() {
    let case = Case::new(LEDGE);
    let (hunter, score) = make_trip(&case, (&case.level, weak()), &mut navigator(&case.level));
    assert_eq!((score.lost.len(), hunter.state()), (1, HunterState::Unreachable));
    assert!((2..=6).contains(&score.jumps), "{score}");
}

#[test]
fn a_wall_that_the_level_does_not_have_is_reported() {
    let case = Case::new("########## E........P ##########");
    let real = Case::new("########## E....#...P ##########").level;
    let (hunter, _) = make_trip(&case, (&real, Body::default()), &mut navigator(&case.level));
    let failed: Vec<_> = hunter.failed_links().map(|link| (link.kind, link.from)).collect();
    assert_eq!((failed, hunter.state()), (vec![(Move::Walk, Cell::new(4, 1))], HunterState::Unreachable));
}

#[test]
fn one_hunters_failures_do_not_touch_another() {
    let case = Case::new(LEDGE);
    let mut shared = navigator(&case.level);
    let mut fresh = navigator(&case.level);
    make_trip(&case, (&case.level, weak()), &mut shared);
    let [after, alone] = [&mut shared, &mut fresh]
        .map(|navigator| make_trip(&case, (&case.level, Body::default()), navigator));
    assert_eq!(
        (after.1.lost.len(), after.1.seconds, after.0.failed_links().count()),
        (0, alone.1.seconds, 0)
    );
}
