//! Running a study without the GIL, until it ends or is interrupted.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use maitre::{Options, Progress};
use pyo3::prelude::*;

use crate::cluster::Remote;
use crate::errors::{Interruption, raise};
use crate::policy::{AskTheCaller, Question};
use crate::scenario::Scenario;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Read from the attributes of the Python class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Runs {
    count: u64,
    seed: u64,
    threads: Option<usize>,
    /// A function that does jobs on a cluster.
    spread: Option<Py<PyAny>>,
    /// A function from a [`Room`](crate::policy::Room) to a [`Choice`](crate::policy::Choice) or `None`.
    ask_policy: Option<Py<PyAny>>,
}

/// What a study's threads tell the thread that called it.
pub(crate) enum Message {
    Question(Question),
    Finished,
}

/// Says that the work is over when it is dropped, as it is even if the work panics.
struct Working<'a>(&'a Sender<Message>);

impl Drop for Working<'_> {
    fn drop(&mut self) {
        // The runner holds the receiver, so this cannot fail.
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

impl Default for Runner {
    fn default() -> Self {
        let (outbox, inbox) = channel();
        Self {
            options: Options::default(),
            spread: None,
            ask_policy: None,
            outbox,
            inbox: Mutex::new(inbox),
        }
    }
}

impl Runner {
    pub(crate) fn new(runs: Runs) -> Self {
        Self {
            options: Options::default()
                .runs(runs.count)
                .seed(runs.seed)
                .threads(runs.threads),
            spread: runs.spread,
            ask_policy: runs.ask_policy,
            ..Self::default()
        }
    }

    /// The scenario under this runner's policy, if it has one.
    pub(crate) fn governed(&self, scenario: &Scenario) -> maitre::Scenario {
        if self.ask_policy.is_some() {
            scenario.0.with_policy(AskTheCaller(self.outbox.clone()))
        } else {
            scenario.0.clone()
        }
    }

    /// Python sees signals only on the calling thread, so that one keeps watch while another does the work.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> maitre::Result<T> + Send,
    ) -> PyResult<T> {
        let brake = Brake::default();
        let mut options = self.options.clone().progress(&brake.progress);
        if let Some(spread) = &self.spread {
            options = options.cluster(Remote {
                spread: spread.clone_ref(py),
                progress: brake.progress.clone(),
                interruption: brake.interruption.clone(),
            });
        }
        let result = py.detach(|| {
            let inbox = self.inbox.lock().unwrap_or_else(PoisonError::into_inner);
            std::thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    let _working = Working(&self.outbox);
                    work(&options)
                });
                self.keep_watch(&inbox, &brake);
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        brake.interruption.check(py)?;
        result.map_err(raise)
    }

    fn keep_watch(&self, inbox: &Receiver<Message>, brake: &Brake) {
        loop {
            match inbox.recv_timeout(SIGNAL_CHECK) {
                Ok(Message::Finished) => return,
                Ok(Message::Question(question)) => self.answer(question, brake),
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
