//! Each route's name, its keys, and the function that answers it.

use words::{Refusal, shown};

use crate::request::Request;
use crate::{Host, Task, games, setup, thinking};

pub const MAX_REQUEST_BYTES: usize = 1_000_000;

type Plan = fn(Request, Host) -> Result<Task, Refusal>;

/// The one route whose request is a record file instead of JSON.
const IMPORT: &str = "import";

/// Every route also takes `lang`. `summary` is accepted and ignored, so that a game from `import`
/// is a valid request.
const ROUTES: [(&str, &str, Plan); 8] = [
    ("setup", "", setup::setup),
    ("new", "game rules seed", games::new),
    ("view", "start moves names seats tags ending summary", games::view),
    ("export", "start moves names seats tags ending summary format", games::export),
    ("bot", "state moves bot seconds simulations seed", thinking::bot),
    ("hint", "state moves seconds simulations seed", thinking::hint),
    (
        "review",
        "start moves names seats tags ending summary seconds simulations seed",
        thinking::review,
    ),
    ("puzzle", "game rules seed difficulty", thinking::puzzle),
];

pub fn route_names() -> Vec<&'static str> {
    ROUTES.iter().map(|(name, ..)| *name).chain([IMPORT]).collect()
}

/// Lets a host refuse a request before it touches the bytes.
pub fn check_length(bytes: usize) -> Result<(), Refusal> {
    if bytes > MAX_REQUEST_BYTES {
        return Err(Refusal::invalid("a request is limited to 1,000,000 bytes"));
    }
    Ok(())
}

impl Task {
    pub fn read(route: &str, request: &[u8], host: Host) -> Result<Self, Refusal> {
        check_length(request.len())?;
        if route == IMPORT {
            return Ok(games::import(request.to_vec()));
        }
        let Some((_, keys, plan)) = ROUTES.iter().find(|(name, ..)| *name == route) else {
            let (route, known) = (shown(route), route_names().join(", "));
            return Err(Refusal::invalid(format!("unknown route {route}: the routes are {known}")));
        };
        plan(Request::read(request, keys)?, host)
    }
}
