//! The two functions of `include/tonga_balls.h`.

#![expect(unsafe_code, reason = "C gives and takes pointers")]

use std::ffi::{CStr, CString, c_char};
use std::{slice, thread};

use engine::runtime::memory::has_room;
use time::OffsetDateTime;

use crate::{Answer, AnyError, BUG, answer, as_json};

/// A static answer, which needs no allocation and is never freed.
static NO_MEMORY: &CStr = c"{\"error\":\"there is not enough memory\"}";

const STACK_BYTES: usize = 2 << 20;

/// A failed allocation aborts the process, so a call first checks that this much memory is free.
/// Search trees and tables are not counted, since they shrink to fit. The fixed part is the address
/// space that glibc reserves for a new thread. The rest bounds the largest answer: a review, which
/// repeats a name from the request for each move.
fn bytes_needed(request_length: usize) -> usize {
    (140 << 20) + 512 * request_length.min(api::MAX_REQUEST_BYTES)
}

/// # Safety
///
/// `route` is null or ends with a zero byte, and `request` is null or has `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn tonga_balls_handle(
    route: *const c_char,
    request: *const c_char,
    length: usize,
) -> *mut c_char {
    if !has_room(bytes_needed(length)) {
        return NO_MEMORY.as_ptr().cast_mut();
    }
    let read_and_answer = || -> Answer {
        api::check_length(length)?;
        if route.is_null() {
            return Err("the route is a null pointer".into());
        }
        let request = match (request.is_null(), length) {
            (_, 0) => &[],
            (true, _) => return Err("the request is a null pointer, but has a length".into()),
            // SAFETY: the caller promises that `request` has `length` bytes.
            (false, _) => unsafe { slice::from_raw_parts(request.cast(), length) },
        };
        // SAFETY: the caller promises the zero byte.
        let route = unsafe { CStr::from_ptr(route) }.to_bytes();
        let (entropy, today) = (getrandom::u64()?, today()?);
        on_own_thread(|| answer(route, request, entropy, today))
    };
    let json = as_json(read_and_answer());
    CString::new(json).expect("JSON escapes a zero byte").into_raw()
}

/// # Safety
///
/// `answer` is null, or came from `tonga_balls_handle` and has been neither changed nor freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn tonga_balls_free(answer: *mut c_char) {
    if !answer.is_null() && answer.cast_const() != NO_MEMORY.as_ptr() {
        // SAFETY: it came from `CString::into_raw`.
        drop(unsafe { CString::from_raw(answer) });
    }
}

/// Runs `work` on a new thread. The host then never sees a panic, needs little stack, and is left
/// with none of our thread-local state.
fn on_own_thread(work: impl FnOnce() -> Answer + Send) -> Answer {
    // SAFETY: the thread is joined before its borrows end. `thread::scope` would do that too, but
    // leaves a handle on the host's thread, which valgrind takes for a leak.
    let thread = unsafe { thread::Builder::new().stack_size(STACK_BYTES).spawn_unchecked(work) };
    let thread = thread.map_err(|error| format!("cannot start a thread: {error}"))?;
    // A panic's own message has gone to standard error.
    thread.join().unwrap_or_else(|_| Err(format!("{BUG}: it panicked").into()))
}

/// The local date as a number, such as 20261226.
fn today() -> Result<u64, AnyError> {
    let (year, month, day) = OffsetDateTime::now_local()?.to_calendar_date();
    Ok(u64::try_from(year)? * 10_000 + month as u64 * 100 + u64::from(day))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let json = as_json(on_own_thread(|| panic!("on purpose")));
        assert_eq!(json, r#"{"error":"tonga-balls has a bug: it panicked"}"#);
    }
}
