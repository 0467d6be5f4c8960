//! A body that is fitted to aimless play in `rapier2d`, on the levels in `BADDIE_LEVELS`.

use baddie::platformer::{Body, Fit, Fitter, Hunter, Motion, Motor, Navigator};
use baddie::{Rng, Units};
use baddie_bench::corpus;
use baddie_testkit::games::aimless::{Player, START, room};
use baddie_testkit::games::{Controller, Game, Score};
use baddie_testkit::rooms::pick;
use baddie_testkit::{bodies, levels, reference};

use crate::rapier::Rapier;

fn fit(controller: &Controller, seed: u64) -> Fit {
    let room = room();
    let size = controller.size();
    let solids = Rapier::new(&room);
    let mut fitter = Fitter::new(size, Units::default()).unwrap();
    let mut motion = Motion::new([START.centre().x, START.row as f32 + 0.989 - size.y / 2.0]);
    let log = Player::new(seed, true).play(90.0, |row| {
        row.position = motion.position;
        controller.step(&room, &solids, &mut motion, row.intent, 1.0 / 60.0);
        1.0 / 60.0
    });
    log.into_iter().for_each(|step| fitter.push(step));
    fitter.fit(&room).unwrap()
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_in_rapier_with_a_fitted_body() {
    let folder = std::env::var_os("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder");
    let mut score = Score::default();
    let mut asked = 0;
    for (seed, sample) in (0..).zip(corpus::read(folder.as_ref()).unwrap()) {
        let level = &sample.level;
        let mut rng = Rng::new(seed);
        let controller = Controller::off(&Body::default(), 0.1 * rng.unit(), seed as u32);
        let mut weaker = controller.body.clone();
        (weaker.run_speed, weaker.jump_height) = (0.95 * weaker.run_speed, 0.95 * weaker.jump_height);
        let places = levels::starts(level, &bodies::motor(&weaker));
        let start = pick(&mut rng, &places);
        let reached = reference::search(level, &weaker, start).ticks.into_keys();
        let goals = Vec::from_iter(reached.filter(|goal| *goal != start && places.contains(goal)));
        let fit = fit(&controller, seed);
        let solids = Rapier::new(level);
        let mut navigator = Navigator::new(level, &Motor::new(&fit.body, fit.tick_rate).unwrap());
        let game = Game { controller, ..Game::default() };
        let before = asked - score.trips + score.lost.len() as u32;
        for _ in 0..goals.len().min(8) {
            let ends = [start, pick(&mut rng, &goals)];
            game.trip((level, &solids), &mut navigator, &mut Hunter::default(), ends, &mut rng, &mut score);
            asked += 1;
        }
        let lost = asked - score.trips + score.lost.len() as u32 - before;
        if lost > 0 {
            println!("  lost {lost} from {start} in {}, with {:?} unseen", sample.name, fit.unseen);
        }
    }
    let arrived = score.trips - score.lost.len() as u32;
    let reversals = score.reversals as f32 / score.seconds[0];
    println!("{arrived} of {asked} arrive, {} die; {reversals:.2} reversals a second", score.died);
    assert!(asked > 400 && 100 * arrived >= 97 * asked && 100 * score.died <= asked && reversals <= 1.5);
}
