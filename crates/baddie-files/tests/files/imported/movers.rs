use serde_json::json;

use super::*;
use crate::rooms::ldtk;

/// A thin platform, two cells wide, at 6,5.
fn platform(fields: &str) -> String {
    thing("MovingPlatform", &at(6.0, 5.0, 2.0, 0.5), fields)
}

#[track_caller]
fn assert_moves(things: &str, expected: &str) {
    let file = with(things);
    assert_eq!((parts(&file.level), file.moving_platforms), (format!("=2,0.5 {expected}"), 0), "{things}");
}

#[test]
fn ranges_are_read_in_many_spellings() {
    for (fields, expected) in [
        ("distance=4", "6,5 10,5 at 2"),
        ("Range=64 direction=left speed=48", "6,5 2,5 at 3"),
        ("travel_distance=3 axis=y", "6,5 6,8 at 2"),
        ("distance=-48 isVertical=true", "6,5 6,2 at 2"),
        ("distance=48 direction=-1", "6,5 3,5 at 2"),
        ("distanceTiles=3 speedY=-1.5", "6,5 6,2 at 1.5"),
        ("moveX=64 moveY=-48 duration=2000", "6,5 10,2 at 2.5"),
        ("x_distance=5 period=4 wait=0.5", "6,5 11,5 at 2.5 rest 0.5"),
        ("endX=192 endY=80", "6,5 12,5 at 2"),
        ("startX=64 endX=192", "4,5 12,5 at 2"),
        ("target.x=96 target.y=32", "6,5 6,2 at 2"),
        ("x2=160 y2=80", "6,5 10,5 at 2"),
        ("min_x=96 max_x=160", "6,5 10,5 at 2"),
        ("minY=2 maxY=5", "6,5 6,2 at 2"),
        ("minX=-2 maxX=3", "6,5 9,5 4,5 loop at 2"),
        ("minX=64 maxX=160 pause=1", "4,5 10,5 at 2 rest 1"),
        ("boundary_left=64 boundary_right=192 change_x=-1", "6,5 4,5 10,5 loop at 3.75"),
        ("boundary_bottom=32 boundary_top=160 change_y=0.5", "6,5 6,2 6,9.5 loop at 1.875"),
        ("offNeg=1 offPos=2 isVertical=true", "6,5 6,7 6,4 loop at 2"),
        ("amplitude=32", "6,5 8,5 4,5 loop at 2"),
        ("TilePath=0,-4;4,0; MoveSpeedX=3 MoveSpeedY=3 LoopMode=reverseAndLoop", "6,5 6,1 10,1 at 3"),
        ("path=0,0|64,0|64,48 loop=true", "6,5 10,5 10,8 loop at 2"),
        ("waypoints=(160,80),(160,32)", "6,5 10,5 10,2 at 2"),
    ] {
        assert_moves(&platform(fields), expected);
    }
}

#[test]
fn lines_are_followed_from_where_the_platform_is_drawn() {
    let open = "96,80 160,80 160,32";
    for (fields, line, expected) in [
        ("path=#7", line("", "polyline", open), "6,5 10,5 10,2 at 2"),
        ("line=rail", line("Rail", "polyline", "112,84 176,84"), "6,5 10,5 at 2"),
        ("track=7", line("", "polygon", open), "6,5 10,5 10,2 loop at 2"),
        ("", line("", "polyline", "96,80 160,80 160,32 96,80"), "6,5 10,5 10,2 loop at 2"),
        ("", line("path", "polyline", "48,84 112,84"), "6,5 2,5 at 2"),
        ("", line("path", "polyline", "48,84 208,84"), "6,5 12,5 2,5 loop at 2"),
        ("", line("MovingPlatform_path", "polyline", "32,20 96,20"), "1,1 5,1 at 2"),
    ] {
        assert_moves(&(platform(fields) + &line), expected);
    }
    let own = with(&line("Elevator", "polyline", "40,132 40,36"));
    assert_eq!(parts(&own.level), "=3,0.5 1,8 1,2 at 2");
    assert_says(own.guesses.join("\n"), "its size is not drawn, so 3×0.5 tiles");
}

#[test]
fn markers_and_chains_of_them_are_followed() {
    let stop = |id: u32, place: &str, fields: &str| thing("stop", &format!(r#"id="{id}" {place}"#), fields);
    assert_moves(&(platform("target=#1") + &stop(1, r#"x="176" y="84""#, "")), "6,5 10,5 at 2");
    assert_moves(&(platform("to=stop") + &stop(1, r#"x="96" y="16""#, "")), "6,5 6,1 at 2");
    let chain = stop(1, r#"x="176" y="84""#, "next=#2") + &stop(2, r#"x="176" y="36""#, "");
    assert_moves(&(platform("next=#1") + &chain), "6,5 10,5 10,2 at 2");
}

#[test]
fn a_slender_box_or_markers_to_turn_at_show_a_path() {
    let track = |name: &str, place: &str| parts(&with(&thing(name, place, "speed=48")).level);
    assert_eq!(track("Elevator", &at(4.0, 2.0, 0.25, 6.0)), "=3,0.5 2.625,1.75 2.625,7.75 at 3");
    assert_eq!(track("MovingSaw", &at(4.0, 2.0, 8.0, 0.5)), "^1,1 3.5,1.75 11.5,1.75 at 3");
    assert_eq!(track("Elevator", &at(4.0, 2.0, 4.0, 0.5)), "");

    let turns = [(1.0, 5.0), (3.0, 5.0), (10.0, 8.0), (12.0, 5.0)];
    let turns = turns.map(|(column, row)| {
        thing("PlatformBoundary", &format!(r#"x="{}" y="{}""#, 16.0 * column, 16.0 * row), "")
    });
    assert_moves(&(platform("xSpeed=-48 ySpeed=0") + &turns.concat()), "6,5 3,5 10,5 loop at 3");
    assert_eq!(with(&(platform("xSpeed=48") + &turns[..3].concat())).moving_platforms, 1);
}

#[test]
fn ldtk_points_move_the_pivot_from_cell_to_cell() {
    let read = |name: &str, fields| {
        let level = ldtk::level(
            "A",
            [0; 3],
            "...... ...... ...... ######",
            &[ldtk::entity(name, "", [1, 2], fields)],
        );
        parts(&ldtk::named(&ldtk::project("Free", &[level]), "A").level)
    };
    let path = json!([{ "cx": 4, "cy": 2 }, { "cx": 4, "cy": 0 }]);
    assert_eq!(read("Platform", json!({ "path": path, "speed": 3 })), "#1,1 1,2 4,2 4,0 at 3");
    assert_eq!(read("Saw", json!({ "patrol": path, "loop": true })), "^1,1 1,2 4,2 4,0 loop at 2");
    assert_eq!(
        read("Elevator", json!({ "upper": { "cx": 1, "cy": 0 }, "oneWay": true })),
        "=1,1 1,2 1,0 at 2"
    );
    assert_eq!(read("Bat", json!({ "patrol": path })), "");
}

#[test]
fn bounds_are_at_the_scale_where_things_start_between_them() {
    let enemy = thing("enemy", &at(14.0, 10.0, 1.0, 1.0), "boundary_left=100 boundary_right=130");
    assert_moves(&(platform("boundary_left=48 boundary_right=112 change_x=1") + &enemy), "6,5 12,5 at 7.5");
}

#[test]
fn a_property_has_one_unit_throughout_a_file() {
    let both = |one: &str, other: &str| parts(&with(&(platform(one) + &platform(other))).level);
    assert_eq!(
        both("distance=8 speed=8", "distance=64 speed=32"),
        "=2,0.5 6,5 6.5,5 at 0.5; =2,0.5 6,5 10,5 at 2"
    );
    assert_eq!(
        both("distance=8 speed=0.25", "distance=4 speed=1"),
        "=2,0.5 6,5 14,5 at 0.25; =2,0.5 6,5 10,5 at 1"
    );
}

#[test]
fn a_saw_moves_only_if_it_has_a_path() {
    let saw = |fields| with(&thing("Saw", &at(3.0, 4.0, 1.0, 1.0), fields));
    let moving = saw("distance=3 speed=4");
    let still = saw("speed=4");
    assert_eq!((parts(&moving.level), rows(&moving).contains('^')), ("^1,1 3,4 6,4 at 4".into(), false));
    assert_eq!((parts(&still.level), rows(&still).contains('^')), (String::new(), true));
}

#[test]
fn what_does_not_move_stays_terrain() {
    let ledge = |fields| thing("platform", &at(6.0, 5.0, 2.0, 1.0), fields);
    let plain = with(&ledge("")).level;
    for things in
        [ledge("offset_x=4"), ledge("range=3"), ledge("") + &line("path", "polyline", "96,80 160,80")]
    {
        assert_eq!(with(&things).level, plain, "{things}");
    }
}

#[test]
fn many_ledges_among_many_lines_are_not_too_much_work() {
    let things =
        thing("platform", &at(6.0, 5.0, 2.0, 1.0), "") + &line("path", "polyline", "0,0 8,0 8,8 0,8");
    assert!(with(&things.repeat(2200)).level.movers().is_empty());
    let named =
        thing("platform1", &at(6.0, 5.0, 2.0, 0.5), "") + &line("platform1_path", "polyline", "96,80 160,80");
    assert_moves(&named, "6,5 10,5 at 2");
}

#[test]
fn a_hazard_with_a_reach_or_under_a_line_stays_where_it_is() {
    let laser = |fields| thing("laser", &at(6.0, 5.0, 2.0, 1.0), fields);
    let others = line("path", "polyline", "96,80 160,80") + &thing("spot", r#"id="1" x="8" y="8""#, "");
    for fields in ["", "range=5 direction=left speed=3", "target=#1", "endX=200"] {
        assert_eq!(with(&(laser(fields) + &others)).level, with(&laser("")).level, "{fields}");
    }
}

#[test]
fn guesses_and_gaps_are_said() {
    let guesses = |things: &str| with(things).guesses.join("\n");
    assert_says(
        guesses(&platform("distance=64").repeat(2)),
        "moving platform `MovingPlatform`, 2 times: path from `distance`, taken to be in pixels, and to go right; one-way, as it is thin; no speed is given, so 2 tiles a second",
    );
    assert_says(guesses(&platform("distance=4 touchstart=true")), "taken to run always");
    let switch = thing("Switch", r#"id="1" x="8" y="8""#, "");
    for things in [
        platform("distance=0"),
        platform("path=nowhere"),
        platform("target=#1") + &switch,
        platform("distance=1e9"),
        platform("distance=NaN"),
    ] {
        let file = with(&things);
        assert_eq!((file.level.movers().len(), file.moving_platforms), (0, 1), "{things}");
        assert_says(file.guesses.join("\n"), "`MovingPlatform`: left out, as");
    }
}
