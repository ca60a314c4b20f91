//! A request that has been read, and what it needs from its host.

use engine::kernel::Kernel;
use engine::runtime::Control;
use serde::Serialize;
use words::Refusal;

/// Everything besides the request that an answer depends on.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub kernel: Kernel,
    /// How many threads a review may use. A function, since counting the cores reads files.
    pub threads: fn() -> usize,
    /// The seed of a request that has none.
    pub entropy: u64,
    /// The date as a number, such as 20261226: the seed of the day's puzzle.
    pub today: u64,
    /// A server's limit on thinking time.
    pub max_seconds: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The task was stopped before it had any answer.
    #[error("the search was stopped")]
    Stopped,
    #[error("there is not enough memory for a search tree")]
    OutOfMemory,
}

type Work = dyn Fn(&Control) -> Result<String, Failure> + Send + Sync;

pub struct Task {
    /// Whether the task takes a few hundredths of a second at most.
    pub is_quick: bool,
    work: Box<Work>,
}

impl Task {
    pub(crate) fn new<T: Serialize>(
        is_quick: bool,
        work: impl Fn(&Control) -> Result<T, Failure> + Send + Sync + 'static,
    ) -> Self {
        let as_json = move |control: &Control| {
            Ok(serde_json::to_string(&work(control)?).expect("every key is a string"))
        };
        Self { is_quick, work: Box::new(as_json) }
    }

    /// The answer as JSON. A bot or a hint that `control` stops gives the best that it has found.
    pub fn answer(&self, control: &Control) -> Result<String, Failure> {
        (self.work)(control)
    }
}
