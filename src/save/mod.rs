//! Results to files: the one guarded way to write, for every front end.

#[cfg(feature = "svg")]
mod charts;
mod draft;
mod file;
mod outputs;
mod place;

#[cfg(feature = "svg")]
pub use charts::ChartFolder;
pub use file::OutputFile;
pub use outputs::Outputs;
