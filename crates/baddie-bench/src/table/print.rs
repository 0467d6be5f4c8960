//! Rows as Markdown and as JSON.

use super::Row;

/// The first lines of the table.
pub(super) const HEADING: &str =
    "| Key | What | Time | Over | Figure | Target | |\n|---|---|--:|--:|--:|--:|---|";

/// One line of the table.
pub(super) fn line(row: &Row) -> String {
    let [above, below] = row.times.map_or_else(Default::default, |times| times.map(duration));
    let target = row.target.map(|target| target.to_string()).unwrap_or_default();
    let verdict = row.is_met().map_or("", |met| if met { "met" } else { "missed" });
    format!(
        "| `{}` | {} | {above} | {below} | {} | {target} | {verdict} |",
        row.key,
        row.what,
        short(row.value)
    )
}

/// One object, with each row's figure under its key.
pub(super) fn json(rows: &[Row]) -> String {
    serde_json::Value::from_iter(rows.iter().map(|row| (row.key.as_str(), row.value))).to_string()
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", short(seconds / size))
}

/// About three figures.
fn short(number: f64) -> String {
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_both_times_and_a_verdict() {
        let row = Row::mean("key", "a over b", &[[1e-3, 1e-7], [4e-3, 4e-7]]);
        let start = "| `key` | a over b | 2.00 ms | 200 ns | 10000 |";
        assert_eq!(line(&row.clone().at_least(5.0)), format!("{start} ≥ 5 | met |"));
        assert_eq!(line(&row.at_most(5.0)), format!("{start} ≤ 5 | missed |"));
    }

    #[test]
    fn json_has_a_number_for_each_key() {
        let rows = [Row::ratio("a", "", [3.0, 2.0]), Row::figure("b\"", "", 7.0)];
        assert_eq!(json(&rows), r#"{"a":1.5,"b\"":7.0}"#);
    }
}
