use baddie::Intent;
use baddie::platformer::{Fitter, PlayStep};
use baddie_files::{FileError, PlayLog, read_play_logs};

use crate::support::*;

fn clean() -> String {
    std::fs::read_to_string(sample("fixtures/play/hop.csv")).unwrap().replace('\r', "")
}

fn steps() -> Vec<PlayStep> {
    vec![
        PlayStep::new(0.0, [24.0, 232.5], Intent::new(1.0, 0.0).with_drop(true)).with_grounded(true),
        PlayStep::new(0.025, [24.5, 232.5], Intent::new(-0.5, 1.0).with_jump(true)).with_grounded(true),
        PlayStep::new(0.05, [1024.125, -8.25], Intent::new(0.0, -1.0).with_jump(true).with_dash(true))
            .with_grounded(false),
    ]
}

fn log(contents: impl AsRef<[u8]>) -> Result<PlayLog, FileError> {
    read_play_logs([Folder::new().write("a.csv", contents)]).map(|mut logs| logs.remove(0))
}

fn each_row(change: impl Fn(Vec<&str>) -> String) -> String {
    clean().lines().map(|line| change(line.split(',').collect()) + "\n").collect()
}

#[test]
fn a_trip_through_a_spreadsheet_changes_nothing() {
    let clean = clean();
    for text in [
        clean.clone(),
        clean.trim_end().to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("sep=;\n{}", clean.replace(',', ";").replace('.', ",")),
        format!("\"Jump test, x and y\n,,,\n\n{}", clean.replace('\n', "\n\n,,,,,,,,\n# a note\n")),
        clean.replace(',', "\t"),
        clean.replace(',', " , ").replace('-', "−"),
        clean.replace("0.025", "2.5E-02").replace("1024.125", "1.024125e+3"),
        clean.replace("time,x,y,move_x,move_y", "Time,X,Y,Move X,moveY"),
        clean.replace("1,0,1,0\n", "TRUE,no,Yes,false\n").replace("0,1\n", "0.0,1.0\n"),
        each_row(|cells| format!("\"{}\"", cells.join("\",\"").replace('.', ","))),
        each_row(|cells| Vec::from_iter(cells.into_iter().rev()).join(",")),
        each_row(|cells| format!("é,{},\"a, \"\"b\"\"\nc\",", cells.join(","))),
    ] {
        let log = log(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((log.steps, log.warnings), (steps(), vec![]), "{text}");
    }
    let utf16 = Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(log(utf16).unwrap().steps, steps());
}

#[test]
fn four_columns_are_optional() {
    let step = PlayStep::new(1.0, [2.0, 3.0], Intent::new(-1.0, 0.0).with_jump(true));
    assert_eq!(log("jump,move_x,y,x,time\n1,-1,3,2,1").unwrap().steps, [step]);
    assert_eq!(log("time,x,y,move_x,jump,dash,grounded\n1,2,3,-1,1,,").unwrap().steps, [step]);
}

#[test]
fn logs_can_be_appended_wherever_the_game_quit() {
    let clean = clean();
    let row = "0.075,-2.5e1,232.5,-1,0,false,0,0,true";
    let reversed = each_row(|cells| Vec::from_iter(cells.into_iter().rev()).join(","));
    assert_eq!(
        log(format!("{clean}Second go\n\u{feff}{reversed}")).unwrap().steps,
        [steps(), steps()].concat()
    );
    for cut in (1..=row.len() - "true".len() - 1).chain([row.len() - 1]).map(|end| &row[..end]) {
        let ended = log(format!("{clean}{cut}")).unwrap();
        assert_eq!(ended.steps, steps(), "{cut}");
        assert_says(&ended.warnings[0], "a.csv:5: left out 1 incomplete row");
        assert_eq!(log(format!("{clean}{cut}{clean}")).unwrap().steps, [steps(), steps()].concat(), "{cut}");
    }
}

#[test]
fn a_fault_is_named_by_its_line_and_column() {
    let changed = |from, to| clean().replacen(from, to, 1);
    for (text, message) in [
        (String::new(), "a.csv: the log has no header; start it with a row that names"),
        (changed("move_x", "stick"), "a.csv:1:1: the header has no `move_x`; add or rename"),
        (changed("drop", "X"), "a.csv:1:7: two columns are named `x`"),
        ("time,x,y,move_x,jump\n".into(), "the log has no rows"),
        ("time,x,y,move_x,jump\n1,2,3,1\n2,2,3,1\n".into(), "a.csv:2:5: this row has no `jump`"),
        (clean() + &"1,2,3\n".repeat(100), "a.csv:5:4: this row has no `move_x`"),
        (changed("\n0.025,24.5", "\n\n\n0.025,"), "a.csv:5:2: this row has no `x`; complete or remove"),
        (changed("24.5", "NaN"), "a.csv:3:2: `x` cannot be `NaN`; write a number"),
        (changed("24.5", "1e39"), "a.csv:3:2: `x` cannot be `1e39`"),
        (changed("24.5", "\x1b[2J"), "`x` cannot be `\\u{1b}[2J`"),
        (changed("0.025", "#####"), "a.csv:3:1: `time` cannot be `#####`; write a number of seconds"),
        (changed("24.5", "\"1,024\""), "a.csv:3:2: `x` cannot be `1,024`; use one decimal mark"),
        (changed("-0.5", "-127"), "a.csv:3:4: `move_x` cannot be `-127`; write how far"),
        (changed("1,0,1,0\n", "2,0,1,0\n"), "a.csv:4:6: `jump` cannot be `2`; write 1 or 0"),
        (clean().replace('.', ","), "a.csv:2:10: this row has 12 cells, and the header has 9"),
        (changed("24.5", "\"24.5"), "a.csv:3:1: a quote in this row is never closed"),
        (clean() + &",".repeat(70_000), "a.csv:5:1: this line is far too long"),
    ] {
        assert_says(log(text).unwrap_err(), message);
    }
}

#[test]
fn the_limits_are_on_rows_in_all_and_on_size() {
    let folder = Folder::new();
    let half = folder
        .write("half.csv", format!("time,x,y,move_x,jump\n{}", "0,0,0,0,0\n".repeat(Fitter::MOST_STEPS / 2)));
    assert!(read_play_logs([&half, &half]).is_ok());
    let error = read_play_logs([&half, &half, &sample("fixtures/play/hop.csv")]).unwrap_err();
    assert_says(error, "hop.csv:2:1: the logs have more than 250,000 rows in all");
    std::fs::File::options().write(true).open(&half).unwrap().set_len(65 << 20).unwrap();
    assert_says(read_play_logs([&half]).unwrap_err(), "larger than 64 MiB");
}
