//! From the files that students hand in to a row for each student. It runs in a worker, and draws nothing.

mod gradebook;
mod hand_in;

pub use gradebook::{Answer, Gradebook, Row, csv};
pub use hand_in::{HandIn, MAX_FILE_BYTES, is_clutter};
