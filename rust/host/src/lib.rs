//! The routes for programs without Python: a C library, or WebAssembly for the JavaScript module.

#[cfg(not(target_family = "wasm"))]
mod c;
#[cfg(target_family = "wasm")]
mod wasm;

use std::error::Error;

use api::{Failure, Host, Task};
use engine::kernel::Kernel;
use engine::runtime::{Control, usable_cores};
use serde_json::json;
use words::RefusalKind;

type AnyError = Box<dyn Error + Send + Sync>;
type Answer = Result<String, AnyError>;

/// Longer than any route's name, and than the part of an unknown name that an error quotes.
const ROUTE_BYTES_READ: usize = 1000;
const BUG: &str = "tonga-balls has a bug";

fn answer(route: &[u8], request: &[u8], entropy: u64, today: u64) -> Answer {
    engine::prepare()?;
    let kernel = Kernel::chosen()?;
    let host = Host { kernel, threads: usable_cores, entropy, today, max_seconds: None };
    let route = String::from_utf8_lossy(&route[..route.len().min(ROUTE_BYTES_READ)]);
    let task = Task::read(&route, request, host).map_err(Failure::from)?;
    Ok(task.answer(&Control::default())?)
}

/// The answer, or `{"error": …}` with the `code` and the `cell` of an illegal move.
fn as_json(answer: Answer) -> String {
    answer.unwrap_or_else(|error| {
        let mut fields = json!({"error": error.to_string()});
        if let Some(Failure::Refused(refusal)) = error.downcast_ref()
            && let RefusalKind::IllegalMove(illegal) = refusal.kind
        {
            fields["code"] = illegal.code().into();
            fields["cell"] = illegal.cell().map(|cell| cell.to_string()).into();
        }
        fields.to_string()
    })
}
