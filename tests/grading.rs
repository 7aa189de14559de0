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
fn a_hand_in_survives_an_editor() {
    let expected = HandIn::all_in(FILE.as_bytes());
    let (start, end) = TEXT.split_at(40);
    let escaped = format!("{start}&#{};&#x{:x};{}", end.as_bytes()[0], end.as_bytes()[1], &end[2..]);
    let spaced = format!("<p>{start}&nbsp;&#160;\u{200b}{end}</p>");
    let in_runs = format!("<t>{}</t><t>{}</t>", &TEXT[..5], &TEXT[5..]);
    for written in [FILE, TEXT, &escaped, &spaced, &in_runs, &format!("1 < 2 {TEXT} 2 > 1")] {
        assert_eq!(HandIn::all_in(written.as_bytes()), expected, "{written}");
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let file = Vec::from_iter(format!("\u{feff}{written}").encode_utf16().flat_map(to_bytes));
            assert_eq!(HandIn::all_in(&file), expected, "{written}");
        }
    }
}

#[test]
fn files_of_a_series_are_duplicates_only_if_they_differ_or_are_the_same() {
    let notes_in_rows = |files: [&[(&str, u32)]; 2]| {
        let mut book = Gradebook::new(vec!["a".into(), "b".into()], str::to_lowercase);
        files.iter().for_each(|answers| book.add_file("file", file("One", answers).as_bytes()));
        Vec::from_iter(book.rows.iter().map(|row| row.notes.len()))
    };
    let (first, both) = (&[("a", 1)][..], &[("a", 1), ("b", 1)][..]);
    assert_eq!(notes_in_rows([first, both]), [0]);
    assert_eq!(notes_in_rows([both, first]), [0]);
    assert_eq!(notes_in_rows([both, both]), [1, 1]);
    assert_eq!(notes_in_rows([&[("a", 2)], both]), [1, 1]);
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
    let mut book = Gradebook::new(vec!["a".into(), "b".into()], str::to_lowercase);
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
        ["One", ["0", "2"], [0, 1], "grade.duplicate"],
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
