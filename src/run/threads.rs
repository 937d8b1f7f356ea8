//! The threads that a study runs on, or the calling thread where the platform has no others.

use std::error::Error as _;
use std::io;

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use crate::error::{Diagnostic, Error, Remedy, Result, Setting};

const MOST_THREADS: usize = 1024;

/// Does `work` so that its parallel iterators use so many threads, or all cores for `None`.
pub(super) fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let mut builder = ThreadPoolBuilder::new();
    if let Some(threads) = threads {
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(Error::bad_value(format!(
                "expected from 1 to {MOST_THREADS} threads, found {threads}"
            )));
        }
        builder = builder.num_threads(threads);
    }
    on_pool(builder.build(), work)
}

fn on_pool<T: Send>(
    pool: Result<rayon::ThreadPool, ThreadPoolBuildError>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    match pool {
        Ok(pool) => pool.install(work),
        // As in a browser. There rayon's global pool is the calling thread alone.
        Err(error) if platform_has_no_threads(&error) => work(),
        Err(error) => {
            let fault = Diagnostic::new(format!("could not start the threads ({error})"));
            let remedy = Remedy::new("try fewer", Setting::Threads);
            Err(fault.remedy(remedy).into())
        }
    }
}

fn platform_has_no_threads(error: &ThreadPoolBuildError) -> bool {
    error
        .source()
        .and_then(|cause| cause.downcast_ref::<io::Error>())
        .is_some_and(|cause| cause.kind() == io::ErrorKind::Unsupported)
}

#[cfg(test)]
mod tests {
    use std::thread::{self, ThreadId};

    use super::*;

    /// The thread that does the work, where starting one fails in this way.
    fn worker(failure: io::ErrorKind) -> Result<ThreadId> {
        let builder = ThreadPoolBuilder::new().spawn_handler(|_| Err(failure.into()));
        on_pool(builder.build(), || Ok(thread::current().id()))
    }

    #[test]
    fn the_caller_does_the_work_where_there_are_no_threads() {
        let caller = thread::current().id();
        assert_eq!(worker(io::ErrorKind::Unsupported), Ok(caller));
    }

    #[test]
    fn running_out_of_threads_names_the_setting_that_helps() {
        let error = worker(io::ErrorKind::WouldBlock).unwrap_err();
        assert_eq!(error.faults()[0].remedies[0].setting, Setting::Threads);
        assert!(error.to_string().ends_with("; try fewer with --threads"));
    }
}
