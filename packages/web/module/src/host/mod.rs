//! The way in and out, which is Typst's protocol for plugins. JavaScript speaks it too.
//!
//! A message either way is the length of some JSON as four little-endian bytes, that JSON, and then
//! any raw bytes.

#[cfg(not(feature = "full"))]
pub mod fonts;
mod memory;

use crate::reply::{Failure, Reply};
use crate::request::Request;

#[link(wasm_import_module = "typst_env")]
unsafe extern "C" {
    fn wasm_minimal_protocol_write_args_to_buffer(buffer: *mut u8);
    fn wasm_minimal_protocol_send_result_to_host(bytes: *const u8, length: usize);
}

/// Answers the message of this length that the host holds. Failures are replies like any other.
#[unsafe(no_mangle)]
extern "C" fn call(length: usize) -> i32 {
    // A panic is a trap, of which the host would otherwise learn nothing.
    std::panic::set_hook(Box::new(|panic| {
        match panic.payload_as_str() {
            // A list cannot take more than half of the addresses.
            Some("capacity overflow") => memory::report_exhaustion(),
            _ => send(Failure::new(format!("this is a bug in scenec: it {panic}")).into()),
        }
    }));
    let mut message = vec![0; length];
    // SAFETY: the host writes the `length` bytes that it announced.
    unsafe { wasm_minimal_protocol_write_args_to_buffer(message.as_mut_ptr()) };
    send(reply_to(&message).unwrap_or_else(Reply::from));
    0
}

fn reply_to(message: &[u8]) -> Result<Reply, Failure> {
    let (json, bytes) = (message.split_first_chunk())
        .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize))
        .ok_or_else(|| Failure::new("the request is cut short"))?;
    let request = Request::new(json, bytes)?;
    let mut reply = crate::answer(&request).unwrap_or_else(Reply::from);
    request.files.report(&mut reply);
    Ok(reply)
}

fn send(Reply { fields, bytes }: Reply) {
    let json = fields.to_string();
    send_message(&[&(json.len() as u32).to_le_bytes(), json.as_bytes(), &bytes].concat());
}

fn send_message(message: &[u8]) {
    // SAFETY: the host only copies the message.
    unsafe { wasm_minimal_protocol_send_result_to_host(message.as_ptr(), message.len()) };
}
