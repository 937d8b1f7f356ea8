//! Results to files: the one guarded way to write, for every front end.

mod charts;
mod draft;
mod file;
mod kind;
mod marks;
mod outputs;
mod place;

pub(crate) use charts::ChartFolder;
pub use file::OutputFile;
pub use kind::FileKind;
pub use outputs::Outputs;
