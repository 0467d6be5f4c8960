use baddie::{Death, Event, Facing, Rng, Vec2};

use super::*;
use crate::trace::is_near;

#[test]
fn a_walker_keeps_to_its_ground_with_any_body_and_tick_rate() {
    let rows = "................ ......./#\\...... ...E../###\\...^. ..##############";
    for body in ["", "acceleration = 12", "steering = 'digital', acceleration = 30", "width = 1.8"] {
        for rate in [20, 60, 240] {
            let rest = format!("tick_rate = {rate}; ticks = {} @ body = {{ {body} }}", 12 * rate);
            for trace in
                play("platformer", "do = 'walk'; speed = 5; params = { turn_at_ledges = true }", rows, &rest)
            {
                let turns = Vec::from_iter(trace.turns("enemy1").iter().map(|pose| pose.at.x));
                assert_eq!(trace.last("enemy1").tick, 12 * rate, "{body} {rate}");
                assert!(
                    (3..7).contains(&turns.len()) && turns.iter().all(|x| !(3.5..11.5).contains(x)),
                    "{body} {rate}: {turns:?}"
                );
            }
        }
    }
}

#[test]
fn a_walker_with_no_room_stands_and_two_on_one_spot_part() {
    for world in ["platformer", "topdown"] {
        for trace in play(world, "do = 'walk'", "#E# ###", "ticks = 100 @ body = { width = 1 }") {
            assert!(trace.turns("enemy1").is_empty(), "{world}");
        }
    }
    let mut twins = scene(&one_state("platformer", "do = 'walk'"), ".....E.....E ############", "ticks = 30");
    twins.enemies[1].at = twins.enemies[0].at;
    let trace = Trace::of(twins, false);
    assert!(trace.last("enemy1").at.distance(trace.last("enemy2").at) > 5.0);
}

#[test]
fn it_walks_and_wanders_in_every_world_within_its_range() {
    let rows = format!("{0} {0} {0} ......E...... {1}", ".".repeat(13), "#".repeat(13));
    for (world, body) in [
        ("platformer", ""),
        ("topdown", ""),
        ("topdown", "step = 0.5"),
        ("topdown", "acceleration = 20"),
        ("flight", ""),
    ] {
        for gait in ["walk", "wander"] {
            let lines = format!("do = '{gait}'; speed = 3; params = {{ range = 2 }}");
            for trace in play(world, &lines, &rows, &format!("ticks = 1200 @ body = {{ {body} }}")) {
                let offsets = Vec::from_iter(
                    trace.poses("enemy1").iter().map(|pose| pose.at - trace.at("enemy1", 0).at),
                );
                assert_eq!(offsets.len(), 1201, "{world} {gait}");
                assert!(
                    offsets.iter().all(|offset| offset.x.abs().max(offset.y.abs()) < 2.55),
                    "{world} {body} {gait}"
                );
                assert!(
                    offsets.iter().any(|it| it.x > 0.9) && offsets.iter().any(|it| it.x < -0.9),
                    "{world} {body} {gait}"
                );
            }
        }
    }
}

#[test]
fn a_hunter_plans_with_the_speed_and_jump_of_its_state() {
    let rows =
        "................... ................... .................P. .E..............### ####.......########";
    let brain = |settings: &str| {
        format!(
            "world = 'platformer'; state = [{{ name = 'calm', do = 'hunter', on = {{ when = {{ time = 2 }}, to = 'wild' }} }}, \
                 {{ name = 'wild', do = 'hunter'{settings} }}]"
        )
    };
    for (settings, catches) in [("", false), (", speed = 11", true), (", gravity = 8", true)] {
        let scene = scene(&brain(settings), rows, "");
        for trace in Trace::both_ways(&scene) {
            let caught = trace.ticks_of("player", "Caught");
            assert!(
                caught.is_empty() != catches && caught.iter().all(|&tick| tick > 120),
                "{settings}: {caught:?}"
            );
            assert_eq!(trace.last("enemy1").tick, 600);
        }
        let mut playback = baddie_files::Playback::new(&scene).unwrap();
        (0..300).for_each(|_| _ = playback.prepare().step_twice().unwrap());
    }
}

#[test]
fn a_leap_lands_on_its_mark_with_any_handling() {
    for body in ["", "acceleration = 60", "steering = 'digital'", "variable_jump = true", "fall_gravity = 90"]
    {
        for (rows, floor) in
            [("............ .E.....P.... ############", 1.0), (".......P.... .E....###### ############", 0.0)]
        {
            let rest = format!("ticks = 120 @ body = {{ {body} }}");
            for trace in play("platformer", "do = 'leap'; speed = 14; harmful = false", rows, &rest) {
                let end = trace.at("enemy1", trace.ticks_of("enemy1", "Landed")[0]).at;
                assert!(is_near(end.x, 7.5, 0.3) && is_near(end.y, floor + 0.56, 0.01), "{body}: {end:?}");
                assert_eq!(trace.ticks_of("enemy1", "Jumped").len(), 1);
            }
        }
    }
}

#[test]
fn a_charge_stops_at_a_ledge_or_a_wall_and_from_above_goes_at_any_angle() {
    for trace in play(
        "platformer",
        "do = 'charge'; speed = 12",
        ".E......P #####..## ",
        "ticks = 90 @ body = { acceleration = 40 }",
    ) {
        assert!(
            trace.last("enemy1").is_grounded && is_near(trace.last("enemy1").at.x, 4.8, 0.35),
            "{:?}",
            trace.last("enemy1")
        );
    }
    for world in ["topdown", "flight"] {
        let rows = "......... .E....... ......... ....P.... ......... ......... #########";
        for trace in play(
            world,
            "do = 'charge'; harmful = false; invulnerable = true",
            rows,
            "ticks = 200; [player]; moves = ['up 25']",
        ) {
            let moved = trace.last("enemy1").at - trace.at("enemy1", 0).at;
            assert!(
                is_near(moved.y, 3.9, 0.15) && is_near(moved.x / moved.y, 1.5, 0.01),
                "{world}: {moved:?}"
            );
        }
    }
}

fn cave(rng: &mut Rng, share: u32) -> Vec<Vec<char>> {
    let mut rows = Vec::from_iter(
        (0..12).map(|_| Vec::from_iter((0..16).map(|_| if rng.below(100) < share { '#' } else { '.' }))),
    );
    [0, 11].into_iter().for_each(|row| rows[row].fill('#'));
    rows
}

fn text(rows: &[Vec<char>]) -> String {
    Vec::from_iter(rows.iter().map(String::from_iter)).join(" ")
}

#[test]
fn one_that_floats_finds_any_way_that_a_flood_does() {
    let mut rng = Rng::new(1);
    let mut trips = 0;
    for round in 0..90 {
        let mut rows = cave(&mut rng, 25);
        (rows[2][1], rows[9][14]) = ('E', '.');
        let mut reached = vec![[1, 2]];
        for index in 0..200 {
            let Some(&[x, y]) = reached.get(index) else { break };
            for next @ [x, y] in [[x + 1, y], [x.max(1) - 1, y], [x, y + 1], [x, y - 1]] {
                reached.extend((rows[y].get(x) == Some(&'.') && !reached.contains(&next)).then_some(next));
            }
        }
        let (world, lines) = [("platformer", "gravity = 0"), ("flight", "")][round % 3 / 2];
        let side = if world == "flight" { 0.6 } else { [1.0, 0.6][round % 2] };
        let lines = format!("do = 'go'; speed = 6; params = {{ at = [14, 9] }}; {lines}");
        let trace = Trace::of(
            scene(
                &one_state(world, &lines),
                &text(&rows),
                &format!("ticks = 700 @ body = {{ width = {side}, height = {side} }}"),
            ),
            false,
        );
        let end = trace.last("enemy1");
        assert!(
            end.tick == 700 && (end.at.distance(Vec2::new(14.5, 9.5)) < 0.3) == reached.contains(&[14, 9]),
            "{round}: {end:?} {}",
            text(&rows)
        );
        trips += usize::from(reached.contains(&[14, 9]));
    }
    assert!(trips > 50, "{trips}");
}

#[test]
fn a_crawler_never_leaves_its_surface_in_any_cave() {
    let mut rng = Rng::new(2);
    for round in 0..80 {
        let mut rows = cave(&mut rng, 30);
        (rows[5][8], rows[6][8], rows[5][7]) = ('E', '#', '.');
        let world = ["platformer", "topdown"][round % 2];
        let side = [0.5, 0.8, 1.0][round % 3];
        let speed = [1, 4, 25][round / 6 % 3];
        let rest = format!("ticks = 400 @ body = {{ width = {side}, height = {side} }}");
        for trace in play(world, &format!("do = 'crawl'; speed = {speed}"), &text(&rows), &rest) {
            let is_solid = |point: Vec2| trace.is_in_wall(point) || !(0.0..16.0).contains(&point.x);
            let meets = |at: Vec2, reach: f32| {
                (0..9).any(|index| {
                    is_solid(at + Vec2::new((index % 3 - 1) as f32, (index / 3 - 1) as f32) * reach)
                })
            };
            let poses = &trace.poses("enemy1")[20..];
            assert!(
                poses
                    .iter()
                    .all(|pose| meets(pose.at, side / 2.0 + 0.01) && !meets(pose.at, side / 2.0 - 0.01)),
                "{round}: {}",
                text(&rows)
            );
            let gone: f32 = poses.iter().map(|pose| pose.velocity.length() / 60.0).sum();
            assert!(
                gone > 0.6 * speed as f32 * 380.0 / 60.0 / if speed > 9 { 2.0 } else { 1.0 },
                "{round}: {gone}"
            );
        }
    }
}

#[test]
fn through_terrain_it_passes_falls_out_or_is_pushed_clear() {
    let death = |trace: &Trace| {
        trace
            .events
            .iter()
            .find_map(|entry| if let Event::Died { cause, .. } = entry.2 { Some(cause) } else { None })
    };
    for world in ["platformer", "topdown", "flight"] {
        for trace in play(world, "do = 'walk'; through = true", "...##.^. .E.##.^. ########", "ticks = 300") {
            assert!(death(&trace) == Some(Death::Outside) && trace.last("enemy1").at.x > 10.0, "{world}");
        }
    }
    for trace in play("platformer", "through = true; gravity = 40; enter = 'jump'", "E # #", "ticks = 120") {
        assert!(trace.at("enemy1", 15).at.y < -1.0 && death(&trace) == Some(Death::Outside));
    }
    let brain = |world: &str| {
        format!(
            "world = '{world}'; state = [{{ name = 'a', do = 'walk', speed = 6, through = true, on = {{ when = {{ time = 0.8 }}, to = 'b' }} }}, {{ name = 'b' }}]"
        )
    };
    for world in ["platformer", "topdown"] {
        let thin =
            Trace::of(scene(&brain(world), "#.....#.... #E....#.... ###########", "ticks = 90"), false);
        assert!(death(&thin).is_none() && !thin.is_in_wall(thin.last("enemy1").at), "{world}");
        let wall = "#".repeat(13);
        let thick = Trace::of(
            scene(
                &brain(world),
                &format!("{wall} {wall} {wall} #E########### {wall} {wall} {wall}"),
                "ticks = 90",
            ),
            false,
        );
        assert_eq!(death(&thick), Some(Death::Crushed), "{world}");
    }
}

#[test]
fn it_keeps_its_distance_on_foot_from_above_and_in_the_air() {
    let open = ".".repeat(30);
    let rows = format!("{open} {open} ...P.E{} {}", ".".repeat(24), "#".repeat(30));
    for (world, lines) in [("platformer", ""), ("platformer", "gravity = 0"), ("topdown", ""), ("flight", "")]
    {
        let lines = format!("do = 'keep'; speed = 6; {lines}");
        for trace in play(world, &lines, &rows, "ticks = 600; [player]; moves = ['wait 200', 'right 60']") {
            for tick in [199, 600] {
                let gap = trace.at("enemy1", tick).at.distance(trace.at("player", tick).at);
                assert!(
                    (3.99..=8.0).contains(&gap) && trace.at("enemy1", tick).velocity == Vec2::ZERO,
                    "{world} {lines}: {gap}"
                );
            }
            assert!(
                trace.turns("enemy1").iter().filter(|pose| matches!(pose.facing, Facing::Left)).count() <= 1,
                "{world} {lines}"
            );
        }
    }
}

#[test]
fn one_that_teleports_appears_in_line_with_room_and_not_always_in_one_place() {
    let rooms = [
        (
            "topdown",
            "############### #E...#........# #....#........# #......P..##..# #.............# ###############",
        ),
        ("platformer", "............... ............... ..E....P....... ..###########.. ..............."),
    ];
    for (world, rows) in rooms {
        let brain = format!(
            "world = '{world}'; harmful = false; state = [\
            {{ name = 'gone', do = 'go', params = {{ to = 'line', min = 2, max = 5 }}, through = true, speed = 200, on = {{ when = 'finished', to = 'here' }} }},; \
            {{ name = 'here', on = {{ when = {{ time = 0.2 }}, to = 'gone' }} }}]"
        );
        for trace in Trace::both_ways(&scene(&brain, rows, "ticks = 600")) {
            let player = trace.last("player").at;
            let places =
                trace.poses("enemy1").iter().filter(|pose| pose.state == "here").map(|pose| pose.at - player);
            let mut cells = std::collections::BTreeSet::new();
            for offset in places {
                assert!(
                    offset.x.abs().min(offset.y.abs()) < 0.1 && (1.9..5.1).contains(&offset.length()),
                    "{world}: {offset:?}"
                );
                cells.insert([offset.x.round() as i32, offset.y.round() as i32]);
            }
            assert!(cells.len() >= 6 && trace.last("enemy1").tick == 600, "{world}: {cells:?}");
        }
    }
}

#[test]
fn a_swoop_through_terrain_does_not_swing_out_of_the_level() {
    let rows = "..E............. ................ ................ ................ .............P..";
    for trace in play("flight", "do = 'leap'; through = true", rows, "ticks = 400") {
        let last = trace.last("enemy1");
        assert!(last.tick == 400 && is_near(last.at.y, 0.5, 0.1) && last.at.x > 14.0, "{last:?}");
    }
}
