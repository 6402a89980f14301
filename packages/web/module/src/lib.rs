//! scenec as a WebAssembly module, which JavaScript and Typst use alike.
//!
//! It exports one function, from a [`Request`] to a [`Reply`], and can reach nothing outside itself.

#![cfg(target_family = "wasm")]

#[cfg(feature = "full")]
mod blocks;
#[cfg(feature = "full")]
mod editing;
mod figures;
mod files;
mod host;
mod reply;
mod request;
mod scenes;
mod turn;
#[cfg(feature = "full")]
mod typst;

use reply::{Failure, Reply};
use request::Request;

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn answer(request: &Request) -> Result<Reply, Failure> {
    match request.text("call")? {
        "compile" => figures::compile(request),
        "evaluate" => figures::evaluate(request),
        "draw" => figures::draw(request),
        "turn" => turn::turn(request),
        #[cfg(feature = "full")]
        "is-scene" => blocks::is_scene(request),
        #[cfg(feature = "full")]
        "page" => blocks::page(request),
        #[cfg(feature = "full")]
        "block" => blocks::block(request),
        #[cfg(feature = "full")]
        name if let Some(call) = editing::call(name) => call(request),
        #[cfg(feature = "full")]
        "typst-block" => typst::block(request),
        other => Err(Failure::new(format!("this module has no call `{other}`"))),
    }
}
