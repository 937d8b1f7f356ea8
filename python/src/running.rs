//! Running a study without the GIL, until it ends or is interrupted.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use maitre::front::WithPolicy;
use maitre::{Options, Progress};
use pyo3::prelude::*;

use crate::cluster::Remote;
use crate::errors::{Interruption, raise};
use crate::policy::AskTheCaller;
use crate::question::{Message, Question};

const SIGNAL_CHECK: Duration = Duration::from_millis(50);
const TIME_TO_STOP: Duration = Duration::from_millis(500);

/// Read from the attributes of the Python class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Runs {
    threads: Option<usize>,
    /// A function that does jobs on a cluster.
    spread: Option<Py<PyAny>>,
    /// A function from a [`Room`](crate::question::Room) to a [`Choice`](crate::question::Choice) or `None`.
    ask_policy: Option<Py<PyAny>>,
}

/// Says that the work is over when it is dropped, as it is even if the work panics.
struct Working(Sender<Message>);

impl Drop for Working {
    fn drop(&mut self) {
        // This fails only if the caller has stopped waiting.
        _ = self.0.send(Message::Finished);
    }
}

/// The means to stop one piece of work, and the exception that stopped it.
#[derive(Default)]
struct Brake {
    progress: Progress,
    interruption: Interruption,
}

impl Brake {
    fn apply(&self, exception: PyErr) {
        self.interruption.keep(exception);
        self.progress.cancel();
    }
}

/// Does a study, and any later work on its result.
pub(crate) struct Runner {
    options: Options,
    spread: Option<Py<PyAny>>,
    ask_policy: Option<Py<PyAny>>,
    outbox: Sender<Message>,
    /// Locked for the whole of a piece of work, so that a caller gets only its own messages.
    inbox: Mutex<Receiver<Message>>,
}

impl Runner {
    pub(crate) fn new(runs: Runs) -> Self {
        let (outbox, inbox) = channel();
        Self {
            options: Options::default().threads(runs.threads),
            spread: runs.spread,
            ask_policy: runs.ask_policy,
            outbox,
            inbox: Mutex::new(inbox),
        }
    }

    /// What puts a scenario under this runner's policy, if it has one.
    pub(crate) fn with_policy(&self) -> Option<WithPolicy> {
        self.ask_policy.as_ref()?;
        let outbox = self.outbox.clone();
        Some(Arc::new(move |scenario| {
            scenario.with_policy(AskTheCaller(outbox.clone()))
        }))
    }

    /// Does the study itself. Reading and replaying have no point at which to stop, so an interrupted call does not
    /// wait long for its work, which then ends unseen.
    pub(crate) fn run_study<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> maitre::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let brake = Brake::default();
        let options = self.options_under(py, &brake);
        let working = Working(self.outbox.clone());
        let worker = std::thread::spawn(move || {
            let _working = working;
            work(&options)
        });
        py.detach(|| self.keep_watch(&self.inbox(), &brake, TIME_TO_STOP));
        brake.interruption.check(py)?;
        let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        result.map_err(raise)
    }

    /// Does work on a study's result, and waits for it to end even when interrupted, since it borrows that result.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> maitre::Result<T> + Send,
    ) -> PyResult<T> {
        let brake = Brake::default();
        let options = self.options_under(py, &brake);
        let result = py.detach(|| {
            let inbox = self.inbox();
            std::thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    let _working = Working(self.outbox.clone());
                    work(&options)
                });
                self.keep_watch(&inbox, &brake, Duration::MAX);
                worker.join().unwrap_or_else(|panic| resume_unwind(panic))
            })
        });
        brake.interruption.check(py)?;
        result.map_err(raise)
    }

    fn options_under(&self, py: Python<'_>, brake: &Brake) -> Options {
        let options = self.options.clone().progress(&brake.progress);
        match &self.spread {
            Some(spread) => options.cluster(Remote {
                spread: spread.clone_ref(py),
                progress: brake.progress.clone(),
                interruption: brake.interruption.clone(),
            }),
            None => options,
        }
    }

    fn inbox(&self) -> MutexGuard<'_, Receiver<Message>> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Python sees signals only on the calling thread, so that one keeps watch while another does the work. It returns
    /// when the work ends, or has gone on for `time_to_stop` after an interruption.
    fn keep_watch(&self, inbox: &Receiver<Message>, brake: &Brake, time_to_stop: Duration) {
        let mut stopping_for = Duration::ZERO;
        while stopping_for < time_to_stop {
            match inbox.recv_timeout(SIGNAL_CHECK) {
                Ok(Message::Finished) => return,
                Ok(Message::Question(question)) => self.answer(question, brake),
                Err(_) if brake.progress.is_cancelled() => stopping_for += SIGNAL_CHECK,
                Err(_) => {
                    if let Err(exception) = Python::attach(|py| py.check_signals()) {
                        brake.apply(exception);
                    }
                }
            }
        }
    }

    fn answer(&self, question: Question, brake: &Brake) {
        let Some(ask_policy) = &self.ask_policy else {
            return;
        };
        if brake.progress.is_cancelled() {
            return;
        }
        match Python::attach(|py| ask_policy.call1(py, (question.room,))?.extract(py)) {
            // The thread that asked is waiting, so this cannot fail.
            Ok(choice) => _ = question.answer.send(choice),
            Err(exception) => brake.apply(exception),
        }
    }
}
