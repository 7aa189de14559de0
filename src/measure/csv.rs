//! Any result as CSV, with a row for each round. A row stands alone: it repeats all that the result says of its round.

use serde_json::{Map, Value as Json};

type Row = Map<String, Json>;

/// These come first, in this order, where a result has them.
const FIRST_COLUMNS: [&str; 8] = ["name", "side", "backend", "round", "frameMs", "cpuMs", "gpuMs", "void"];
/// These are objects, and each takes one cell, as JSON.
const WHOLE: [&str; 2] = ["settings", "conditions"];
/// What the rounds come to, which no single round has.
const SPREADS: [&str; 3] = ["frame", "cpu", "gpu"];

/// `None` if the result has no rounds. It starts with a byte order mark, without which Excel misreads all but ASCII.
pub fn of(result: &Json) -> Option<String> {
    let mut rows = Vec::new();
    collect(result, &Row::new(), &mut rows);
    let mut columns: Vec<&str> = Vec::new();
    for key in rows.iter().flat_map(Row::keys) {
        if !columns.contains(&&**key) {
            columns.push(key);
        }
    }
    columns.sort_by_key(|column| FIRST_COLUMNS.iter().position(|first| first == column).unwrap_or(usize::MAX));
    let line = |row: &Row| Vec::from_iter(columns.iter().map(|&column| cell(row.get(column)))).join(",") + "\r\n";
    (!rows.is_empty()).then(|| format!("\u{feff}{}\r\n{}", columns.join(","), String::from_iter(rows.iter().map(line))))
}

/// A round has the plain fields of every object that it is inside. Where two have one name, the nearer wins.
fn collect(node: &Json, outer: &Row, rows: &mut Vec<Row>) {
    let fields = match node {
        Json::Object(fields) => fields,
        Json::Array(items) => return items.iter().for_each(|item| collect(item, outer, rows)),
        _ => return,
    };
    let is_cell = |(key, value): &(&String, &Json)| {
        WHOLE.contains(&key.as_str()) || !(value.is_object() || value.is_array() || SPREADS.contains(&key.as_str()))
    };
    let mut row = outer.clone();
    row.extend(fields.iter().filter(is_cell).map(|(key, value)| (key.clone(), value.clone())));
    let Some(Json::Array(rounds)) = fields.get("rounds") else {
        return fields.values().for_each(|value| collect(value, &row, rows));
    };
    for (round, number) in rounds.iter().filter_map(Json::as_object).zip(1..) {
        row.insert("round".into(), number.into());
        row.extend(round.clone());
        rows.push(row.clone());
    }
}

/// Text is quoted, and kept from being taken for a formula.
pub fn cell(value: Option<&Json>) -> String {
    let text = match value {
        None | Some(Json::Null) => return String::new(),
        Some(plain @ (Json::Bool(_) | Json::Number(_))) => return plain.to_string(),
        Some(Json::String(text)) => text.clone(),
        Some(nested) => nested.to_string(),
    };
    // A spreadsheet would run such text as a formula.
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}
