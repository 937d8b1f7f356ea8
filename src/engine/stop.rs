//! How another thread ends a run in its middle.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

/// A flag that is raised to cancel. The default is never raised.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stop<'a>(Option<&'a AtomicBool>);

impl<'a> Stop<'a> {
    pub(crate) fn on(flag: &'a AtomicBool) -> Self {
        Self(Some(flag))
    }

    #[inline]
    pub(crate) fn check(self) -> Result<()> {
        match self.0 {
            Some(flag) if flag.load(Relaxed) => Err(cancelled()),
            _ => Ok(()),
        }
    }
}

#[cold]
pub(crate) fn cancelled() -> Error {
    Error::new("the study was cancelled")
}
