//! What the command line, the Python package and the browser app share. None of it is promised.

#[cfg(feature = "front")]
mod parameters;
#[cfg(feature = "front")]
mod saving;
#[cfg(feature = "front")]
mod studies;

#[cfg(feature = "front")]
pub use self::{
    parameters::{Kind, Parameter, Signature, signatures, subcommands},
    saving::{Destinations, Saving},
    studies::Request,
};
pub use crate::error::in_brief;
#[cfg(feature = "front")]
pub use crate::history::forecast::Markable;
pub use crate::history::inspect::headers;
pub use crate::read::typed_clock;
pub use crate::run::{Lockstep, Stage};
pub use crate::show::page::Page;
pub use crate::simulation::Reasons;
#[cfg(feature = "front")]
pub use crate::{
    save::{FileKind, OutputFile, Outputs},
    study::{Abilities, Context, Form, Source, StudyResult, WithPolicy},
    tonight::desk::{
        Choice, Desk, Focus, Guest, Journal, Opened, Opening, Quotes, Rebooking, Tap, View,
    },
};
