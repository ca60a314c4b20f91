//! The one export of the WebAssembly. Bytes come and go through imports, so that JavaScript holds no
//! pointer and frees nothing.

#![expect(unsafe_code, reason = "it declares imports and an export")]

use std::panic;

use crate::{Answer, BUG, answer, as_json};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the route and then the request.
    fn receive(route: *mut u8, request: *mut u8);
    fn reply(answer: *const u8, length: usize);
}

#[unsafe(no_mangle)]
extern "C" fn handle(route_length: usize, request_length: usize, entropy: u64, today: u32) {
    // A panic replies and then traps. JavaScript reports a trap with no reply as out of memory.
    panic::set_hook(Box::new(|panic| send(Err(format!("{BUG}: {panic}").into()))));
    send(api::check_length(request_length).map_err(Into::into).and_then(|()| {
        let (mut route, mut request) = (vec![0; route_length], vec![0; request_length]);
        // SAFETY: the host writes as many bytes as it announced.
        unsafe { receive(route.as_mut_ptr(), request.as_mut_ptr()) };
        answer(&route, &request, entropy, today.into())
    }));
}

fn send(answer: Answer) {
    let json = as_json(answer);
    // SAFETY: the host copies the bytes before it returns.
    unsafe { reply(json.as_ptr(), json.len()) };
}
