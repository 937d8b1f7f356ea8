//! How another thread ends a run in its middle.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::error::{Code, Diagnostic, Error, Result};

/// Two flags, of which either is raised to cancel. The default is never raised.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stop<'a>(Option<[&'a AtomicBool; 2]>);

impl<'a> Stop<'a> {
    pub(crate) fn on(flags: [&'a AtomicBool; 2]) -> Self {
        Self(Some(flags))
    }

    #[inline]
    pub(crate) fn check(self) -> Result<()> {
        match self.0 {
            Some([one, other]) if one.load(Relaxed) || other.load(Relaxed) => Err(cancelled()),
            _ => Ok(()),
        }
    }
}

#[cold]
pub(crate) fn cancelled() -> Error {
    Diagnostic::new("the study was cancelled")
        .about(Code::Cancelled)
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, Log};
    use crate::guests::draw_walk_ins;
    use crate::scenario::Scenario;

    #[test]
    fn a_raised_flag_ends_a_run_in_the_room_and_in_the_shortcut() {
        let service = Scenario::classic().first_service().clone();
        let flag = AtomicBool::new(true);
        for mut log in [Log::default(), Log::with_events()] {
            let mut engine = Engine::new(&service).stopped_by(Stop::on([&flag; 2]));
            draw_walk_ins(&service, 1, 0, engine.new_guest_list());
            assert_eq!(engine.run(&[], &mut log), Err(cancelled()));
            assert!(log.records.is_empty());
        }
    }
}
