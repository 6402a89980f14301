//! `scenec preview`: a page on the loopback address that shows one scene as it is edited.

mod live;
mod server;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use super::args::PreviewArgs;
use super::inputs::Input;
use super::report::Failure;
use super::target::Target;
use live::Live;

const USUAL_PORT: u16 = 7233;
/// How many ports are tried before the system is left to choose.
const PORTS_TRIED: u16 = 20;

/// Runs until interrupted.
pub fn preview(args: &PreviewArgs) -> Result<(), Failure> {
    let input = Input::named(&args.input);
    if input == Input::Stdin || args.input.metadata().is_ok_and(|it| !it.is_file()) {
        return Err(Failure::Usage("preview shows one scene; name its file".into()));
    }
    input.read()?;

    let cannot_listen = |cause| Failure::Other(format!("cannot listen for the browser: {cause}"));
    let listener = listen(args.port).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let server = tiny_http::Server::from_listener(listener, None)
        .map_err(|error| cannot_listen(io::Error::other(error)))?;
    let name = input.path().display();
    Target::Stdout.write(format!("Previewing {name} at http://{address}/\n").as_bytes())?;

    let live = &Live::new(input, &args.scene);
    thread::scope(|scope| {
        scope.spawn(move || {
            for request in server.incoming_requests() {
                // A thread each, because a page always has one request waiting for the next save.
                scope.spawn(move || server::answer(request, live));
            }
        });
        live.follow()
    })
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let Some(port) = port else {
        let usual = (USUAL_PORT..USUAL_PORT + PORTS_TRIED).find_map(|port| bind(port).ok());
        return usual.map_or_else(|| bind(0), Ok);
    };
    bind(port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => io::Error::other(format!(
            "port {port} is in use; choose another, or leave out --port to get a free one"
        )),
        _ => error,
    })
}
