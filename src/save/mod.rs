//! Results to files: the one guarded way to write, for every front end.

#[cfg(feature = "svg")]
mod chart_set;
#[cfg(feature = "svg")]
mod charts;
mod draft;
mod file;
mod kind;
mod marks;
mod outputs;
mod place;

#[cfg(feature = "svg")]
pub use chart_set::ChartSet;
#[cfg(feature = "svg")]
pub use charts::ChartFolder;
pub use file::OutputFile;
pub use kind::FileKind;
pub use outputs::Outputs;
