use serde_json::json;

use crate::support::*;

#[test]
fn a_trip_is_made_and_its_moves_add_up() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    let report = folder.baddie("route gap.txt --from 9,2 --to 1,2 --json --trace t").exits(0).json();
    assert_eq!(
        (&report["reachable"], &report["arrived"], report.get("reason")),
        (&json!(true), &json!(true), None)
    );
    let moves = items(&report["moves"]);
    assert_eq!(moves.iter().filter(|leg| leg["move"] == "jump").count(), 1);
    assert_eq!((&moves[0]["from"], &moves[moves.len() - 1]["to"]), (&json!([9, 2]), &json!([1, 2])));
    assert_eq!(report["ticks"], moves.iter().map(|leg| leg["ticks"].as_u64().unwrap()).sum::<u64>());

    let trace = folder.trace("t");
    assert_eq!(report["ticks"], trace.len() - 1);
    assert!(
        trace.iter().zip(0..).all(|(line, tick)| line["tick"] == tick && items(&line["actors"]).len() == 1)
    );
    let last = &trace[trace.len() - 1]["actors"][0];
    assert_eq!((last["x"].as_f64().unwrap().floor(), &last["facing"]), (1.0, &json!("left")));
    let kinds: Vec<_> =
        events(&trace).map(|event| &event["kind"]).filter(|kind| *kind != "state_changed").collect();
    assert_eq!(kinds, ["jumped", "landed"]);
}

#[test]
fn no_route_exits_with_1_and_gives_the_reason() {
    let folder = Folder::with(&[("chasm.txt", CHASM)]);
    let report = folder.baddie("route chasm.txt --from 1,2 --to 9,2 --json").exits(1).json();
    assert_eq!((&report["reachable"], &report["arrived"]), (&json!(false), &json!(false)));
    let reason = report["reason"].as_str().unwrap();
    assert!(reason.contains("too far"), "{reason}");
    assert!(
        folder
            .baddie("route chasm.txt --from 1,2 --to 9,2")
            .exits(1)
            .out
            .starts_with(&format!("no route: {reason}"))
    );
}

#[test]
fn the_body_decides_whether_there_is_a_route() {
    let folder = Folder::with(&[("gap.txt", GAP), ("flat.toml", "jump_height = 0")]);
    folder.baddie("route gap.txt --from 1,2 --to 9,2 --body flat.toml").exits(1);
}

#[test]
fn a_trip_to_the_start_takes_no_time() {
    let ran =
        Folder::with(&[("gap.txt", GAP)]).baddie("route gap.txt --from 1,2 --to 1,2 --json --gif a.gif");
    assert_eq!(ran.exits(0).json(), json!({ "reachable": true, "arrived": true, "ticks": 0, "moves": [] }));
}
