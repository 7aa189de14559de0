//! A row for each student, and one for each file that is damaged or a duplicate.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::HandIn;
use crate::base::message::Message;
use crate::measure::csv::cell;

#[derive(Serialize)]
pub struct Gradebook {
    pub rows: Vec<Row>,
    /// Those that differ. Most of a class gives one of a few, and each needs drawing only once.
    pub answers: Vec<Answer>,
    /// The identities of the teacher's tasks.
    #[serde(skip)]
    tasks: Vec<String>,
    #[serde(skip)]
    places: HashMap<Answer, usize>,
    /// Each student's first row, by their folded name.
    #[serde(skip)]
    students: HashMap<String, usize>,
    /// Makes the ways of writing one name the same.
    #[serde(skip)]
    fold: fn(&str) -> String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Answer {
    /// Its place among the teacher's tasks.
    pub task: usize,
    /// As JSON.
    pub settings: String,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub name: String,
    pub files: Vec<String>,
    /// For each task, a place in [`Gradebook::answers`].
    pub answers: Vec<Option<usize>>,
    pub notes: Vec<Message>,
    /// The file and the answers of each hand-in that it was joined from.
    #[serde(skip)]
    hand_ins: Vec<(String, Vec<Option<usize>>)>,
}

impl Gradebook {
    pub fn new(tasks: Vec<String>, fold: fn(&str) -> String) -> Self {
        Self { rows: Vec::new(), answers: Vec::new(), tasks, places: HashMap::new(), students: HashMap::new(), fold }
    }

    pub fn add_file(&mut self, path: &str, file: &[u8]) {
        for hand_in in HandIn::all_in(file) {
            match hand_in {
                Ok(hand_in) => self.add(path, hand_in),
                Err(why) => self.add_unread(path, why),
            }
        }
    }

    pub fn add_unread(&mut self, path: &str, why: Message) {
        self.rows.push(Row { notes: vec![why], ..self.empty_row(path) });
    }

    fn empty_row(&self, path: &str) -> Row {
        let answers = vec![None; self.tasks.len()];
        Row { name: String::new(), files: vec![path.into()], answers, notes: Vec::new(), hand_ins: Vec::new() }
    }

    fn add(&mut self, path: &str, HandIn { name, answers }: HandIn) {
        let mut row = Row { name, ..self.empty_row(path) };
        let mut others = 0;
        for (identity, settings) in answers {
            match self.tasks.iter().position(|task| *task == identity) {
                // Only the first counts, so that a file cannot try every value.
                Some(task) if row.answers[task].is_some() => {}
                Some(task) => row.answers[task] = Some(self.place_of(Answer { task, settings })),
                None => others += 1,
            }
        }
        if others > 0 {
            row.notes.push(Message::new("grade.otherTasks").number("count", others.into()));
        }
        if row.name.is_empty() {
            row.notes.push(Message::new("grade.noName"));
            return self.rows.push(row);
        }
        row.hand_ins.push((path.into(), row.answers.clone()));
        let first = *self.students.entry((self.fold)(&row.name)).or_insert(self.rows.len());
        let Some(earlier) = self.rows.get_mut(first) else { return self.rows.push(row) };
        // Each task in a frame of its own makes a file of its own.
        let Some(other) = earlier.file_duplicated_by(&row.answers) else { return earlier.join(row) };
        let duplicate_of = |file: &str| Message::new("grade.duplicate").text("file", file);
        row.notes.push(duplicate_of(other));
        earlier.note(duplicate_of(path));
        self.rows.push(row);
    }

    fn place_of(&mut self, answer: Answer) -> usize {
        *self.places.entry(answer).or_insert_with_key(|answer| {
            self.answers.push(answer.clone());
            self.answers.len() - 1
        })
    }
}

impl Row {
    /// One that has just these answers, or another answer to one of their tasks. To have some in common is not enough:
    /// each file of a series repeats the answers so far, and the files may be read in any order.
    fn file_duplicated_by(&self, answers: &[Option<usize>]) -> Option<&str> {
        let is_duplicated = |earlier: &[Option<usize>]| {
            let differs = earlier.iter().zip(answers).any(|(a, b)| a.is_some() && b.is_some() && a != b);
            differs || (earlier == answers && answers.iter().any(Option::is_some))
        };
        self.hand_ins.iter().find(|(_, earlier)| is_duplicated(earlier)).map(|(file, _)| file.as_str())
    }

    fn note(&mut self, note: Message) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn join(&mut self, other: Self) {
        self.answers.iter_mut().zip(other.answers).for_each(|(mine, theirs)| *mine = mine.or(theirs));
        self.files.extend(other.files);
        self.files.dedup();
        self.hand_ins.extend(other.hand_ins);
        other.notes.into_iter().for_each(|note| self.note(note));
    }
}

/// A table whose first column is the names. It starts with a byte order mark, without which Excel misreads them.
pub fn csv(table: &[Vec<Json>]) -> String {
    let text = |(column, value): (usize, &Json)| match value.as_str() {
        // Even in quotes, a spreadsheet would make 007 a number, and 1-2 a date.
        Some(name) if column == 0 && name.starts_with(char::is_numeric) => cell(Some(&format!("'{name}").into())),
        _ => cell(Some(value)),
    };
    let lines = table.iter().map(|row| Vec::from_iter(row.iter().enumerate().map(text)).join(",") + "\r\n");
    format!("\u{feff}{}", String::from_iter(lines))
}
