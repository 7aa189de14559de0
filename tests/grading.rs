//! From students' files to rows, and from rows to CSV.

use pipeline_lab::grading::{Gradebook, HandIn, csv, is_clutter};
use serde_json::{Value as Json, json};

const FILE: &str = include_str!("stored/hand-in-1.json");
const TEXT: &str = include_str!("stored/hand-in-1.txt");

fn file(name: &str, answers: &[(&str, u32)]) -> String {
    let answers = answers.iter().map(|(task, value)| json!({ "task": task, "settings": { "key": value } }));
    json!({ "format": "pipeline-lab hand-in", "version": 1, "name": name, "answers": Json::from_iter(answers) })
        .to_string()
}

#[test]
fn the_pinned_file_and_the_pinned_text_are_one_hand_in() {
    let stored: Json = serde_json::from_str(include_str!("stored/answer-1.json")).unwrap();
    let answers = vec![(stored["task"].as_str().unwrap().into(), stored["settings"].to_string())];
    let expected = [Ok(HandIn { name: "Student Ñ 학생".into(), answers })];
    let (start, end) = TEXT.split_at(40);
    for written in [FILE, TEXT, &format!("\u{feff}{FILE}"), &format!("<p>Here: {start}<br />\n {end}</p>")] {
        assert_eq!(HandIn::all_in(written.as_bytes()), expected);
    }
    assert_eq!(HandIn::all_in(TEXT.repeat(3).as_bytes()).len(), 3);
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_damaged() {
    for whole in [FILE.trim(), TEXT.trim()] {
        for length in 0..whole.len() {
            assert!(matches!(HandIn::all_in(&whole.as_bytes()[..length])[..], [Err(_)]), "{length}");
        }
    }
}

#[test]
fn each_student_has_a_row_and_so_has_each_file_that_is_amiss() {
    let mut book = Gradebook::new(vec!["a".into(), "b".into()]);
    let files = [
        file("One", &[("a", 1)]),
        "{".into(),
        file(" one\n", &[("b", 1)]),
        file("Two", &[("a", 1), ("a", 2), ("c", 1)]),
        file("ONE", &[("a", 3)]),
        file("", &[("b", 1)]),
        file("Later", &[]).replace("\"version\":1", "\"version\":2"),
    ];
    for (index, file) in files.iter().enumerate() {
        book.add_file(&index.to_string(), file.as_bytes());
    }
    let rows =
        book.rows.iter().map(|row| json!([row.name, row.files, row.answers, row.notes.first().map(|it| it.key)]));
    let expected = json!([
        ["One", ["0", "2"], [0, 1], null],
        ["", ["1"], [null, null], "grade.damaged"],
        ["Two", ["3"], [0, null], "grade.otherTasks"],
        ["ONE", ["4"], [2, null], "grade.duplicate"],
        ["", ["5"], [null, 1], "grade.noName"],
        ["", ["6"], [null, null], "grade.otherVersion"],
    ]);
    assert_eq!(Json::from_iter(rows), expected);
    assert_eq!(Vec::from_iter(book.answers.iter().map(|answer| answer.task)), [0, 1, 0]);
    assert_eq!(["__MACOSX/a/._b.json", "a/.DS_Store", "a/b.json"].map(is_clutter), [true, true, false]);
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let table = ["=1+1", "007", "a,\"b\""].map(|name| vec![json!(name), json!(1), Json::Null]);
    assert_eq!(csv(&table), "\u{feff}\"'=1+1\",1,\r\n\"'007\",1,\r\n\"a,\"\"b\"\"\",1,\r\n");
}
