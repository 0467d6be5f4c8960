use baddie::machine::{Chart, Hooks, Machine, Transition};
use baddie::{Focus, Level, Observation, Situation};

const CHART: Chart<&str, &str> = Chart::new(
    "a",
    &[
        Transition::new("a", "go", "b"),
        Transition::new("a", "also", "c"),
        Transition::new("b", "go", "a"),
        Transition::new("c", "go", "a"),
        Transition::new("a", "again", "a"),
        Transition::from_any("die", "end"),
        Transition::from_any("reset", "a"),
    ],
)
.with_finals(&["end"])
.with_minimum_stays(&[("c", 3)]);

#[derive(Default)]
struct Log {
    holding: &'static str,
    calls: String,
}

impl Hooks<&'static str, &'static str> for Log {
    fn holds(&mut self, condition: &str) -> bool {
        self.holding.contains(condition)
    }

    fn enter(&mut self, state: &str) {
        self.calls += &format!("+{state}");
    }

    fn exit(&mut self, state: &str) {
        self.calls += &format!("-{state}");
    }
}

/// The entries and exits, given what holds on each tick.
fn calls(ticks: &[&'static str]) -> String {
    let mut machine = Machine::new(&CHART);
    let mut log = Log::default();
    for holding in ticks {
        log.holding = holding;
        machine.step(&CHART, &mut log);
        log.calls += " ";
    }
    machine.stop(&mut log);
    machine.stop(&mut log);
    log.calls
}

#[test]
fn transitions_from_any_state_come_first_and_then_those_written_first() {
    assert_eq!(calls(&["also go"]), "+a-a+b -b");
    assert_eq!(calls(&["go reset die"]), "+a-a+end -end");
}

#[test]
fn only_a_states_own_transition_enters_it_again() {
    assert_eq!(calls(&["reset go", "again"]), "+a -a+a -a");
}

#[test]
fn nothing_leaves_a_final_state_or_cuts_a_minimum_stay_short() {
    assert_eq!(calls(&["die", "reset"]), "+a-a+end  -end");
    assert_eq!(calls(&["also", "go", "die", "go"]), "+a-a+c   -c+a -a");
}

#[test]
fn a_machine_that_never_ran_has_nothing_to_exit() {
    assert_eq!(calls(&[]), "");
}

#[test]
fn a_change_has_its_tick_and_cause_and_an_interruption_exits_once() {
    let mut machine = Machine::new(&CHART);
    let mut log = Log { holding: "", calls: String::new() };
    machine.step(&CHART, &mut log);
    log.holding = "also";
    machine.step(&CHART, &mut log);
    machine.interrupt("b", "stunned", &mut log);
    let changes = machine.changes().map(|change| (change.tick, change.from, change.to, change.cause));
    assert_eq!(Vec::from_iter(changes), [(2, "a", "c", "also"), (2, "c", "b", "stunned")]);
    assert_eq!(log.calls, "+a-a+c-c+b");
}

#[test]
fn a_loop_of_transitions_ends_within_the_tick() {
    let mut machine = Machine::new(&CHART);
    machine.tick();
    assert_eq!(std::iter::from_fn(|| machine.decide(&CHART, &mut |when| when == "go")).take(99).count(), 4);
}

#[test]
fn names_in_a_diagram_stay_text() {
    let transitions = [Transition::new("a\n%%{x}", "<b>; direction TB", "-->")];
    let text = Chart::new("a\n%%{x}", &transitions).diagram().to_mermaid();
    assert_eq!(
        (text.lines().count(), text.matches("-->").count(), text.matches("direction").count()),
        (6, 2, 1)
    );
    assert!(!text.contains(['%', '<', '{']), "{text}");
}

#[test]
fn the_focus_takes_the_nearest_or_lowest_id_and_does_not_flicker() {
    let level = Level::new(20, 1).unwrap();
    let mut focus = Focus::default();
    let mut pick = |me: f32| {
        let players = [(7, 0.0), (4, 20.0)].map(|(id, x)| Observation::new([x, 0.5], [1.0; 2]).with_id(id));
        let situation =
            Situation::new(&level, Observation::new([me, 0.5], [1.0; 2])).with_opponents(&players);
        focus.pick(&situation).unwrap().id()
    };
    assert_eq!([10.0, 9.7, 10.2, 9.4, 10.3, 10.6].map(&mut pick), [4, 4, 4, 7, 7, 4]);
}
