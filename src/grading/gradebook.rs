//! A row for each student, and one for each file that is damaged or a duplicate.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::HandIn;
use crate::base::message::Message;
use crate::measure::csv::cell;

#[derive(Default, Serialize)]
pub struct Gradebook {
    pub rows: Vec<Row>,
    /// Those that differ. Most of a class gives one of a few, and each needs drawing only once.
    pub answers: Vec<Answer>,
    /// The identities of the teacher's tasks.
    #[serde(skip)]
    tasks: Vec<String>,
    #[serde(skip)]
    places: HashMap<Answer, usize>,
    /// Each student's first row, by their name in lower case.
    #[serde(skip)]
    students: HashMap<String, usize>,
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
}

impl Gradebook {
    pub fn new(tasks: Vec<String>) -> Self {
        Self { tasks, ..Self::default() }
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
        let answers = vec![None; self.tasks.len()];
        self.rows.push(Row { name: String::new(), files: vec![path.into()], answers, notes: vec![why] });
    }

    fn add(&mut self, path: &str, HandIn { name, answers }: HandIn) {
        let mut row = Row { name, files: vec![path.into()], answers: vec![None; self.tasks.len()], notes: Vec::new() };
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
        let first = *self.students.entry(row.name.to_lowercase()).or_insert(self.rows.len());
        match self.rows.get_mut(first) {
            None => self.rows.push(row),
            Some(earlier) if earlier.overlaps(&row) => {
                row.notes.push(Message::new("grade.duplicate").text("file", &earlier.files[0]));
                self.rows.push(row);
            }
            // Each task in a frame of its own makes a file of its own.
            Some(earlier) => earlier.join(row),
        }
    }

    fn place_of(&mut self, answer: Answer) -> usize {
        *self.places.entry(answer).or_insert_with_key(|answer| {
            self.answers.push(answer.clone());
            self.answers.len() - 1
        })
    }
}

impl Row {
    fn overlaps(&self, other: &Self) -> bool {
        self.answers.iter().zip(&other.answers).any(|(mine, theirs)| mine.is_some() && theirs.is_some())
    }

    fn join(&mut self, other: Self) {
        self.answers.iter_mut().zip(other.answers).for_each(|(mine, theirs)| *mine = mine.or(theirs));
        self.files.extend(other.files);
        self.files.dedup();
        self.notes.extend(other.notes);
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
