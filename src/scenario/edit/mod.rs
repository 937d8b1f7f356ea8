//! Changes to a scenario. Each is made to a copy of its file, which is then checked whole.

mod assemble;
mod closing;
mod combinations;
mod furnish;
mod own;
mod retime;
mod settings;
mod values;

pub use furnish::FloorEdit;

pub(crate) use settings::{apply, is_of_a_shift, look_up, scale_demand, split_setting};
