//! How units choose and carry out tasks. It knows no feature, only what each kind of goal says of itself.

pub mod assign;
pub mod audit;
pub mod choice;
pub mod duty;
pub mod ending;
pub mod logistics;
pub mod nearest;
pub mod planning;
pub mod posting;
pub mod queue;
pub mod runner;
pub mod safety;
pub mod summons;
pub mod usual;
pub mod walk;
pub mod words;
