//! The routes that every host answers, from JSON to JSON. docs/playing.md lists them.
//!
//! A request is first read into a [`Task`], so that a host can queue the slow ones.
//!
//! ```
//! use engine::kernel::Kernel;
//! use tonga_balls_api::{Host, Task};
//!
//! let kernel = Kernel::chosen()?;
//! let host = Host { kernel, threads: || 1, entropy: 7, today: 20261231, max_seconds: None };
//! let task = Task::read("new", br#"{"game": "tonga", "rules": {"size": 3}}"#, host)?;
//! assert_eq!(task.answer(&Default::default())?, r#"{"start":"tonga1-AwEDAAAAAAA"}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

pub mod bots;
mod games;
pub mod opponents;
pub mod puzzles;
mod request;
mod routes;
pub mod searches;
mod setup;
mod task;
mod thinking;

pub use routes::{MAX_REQUEST_BYTES, check_length, route_names};
pub use task::{Failure, Host, Task};
