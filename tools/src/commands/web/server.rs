//! Serving a page on the loopback address, for a try.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

const TYPES: [(&str, &str); 4] = [
    ("gif", "image/gif"),
    ("html", "text/html"),
    ("wasm", "application/wasm"),
    ("png", "image/png"),
];

/// Serves `page` until the program is stopped. An `index.html` comes with the files beside it.
pub(super) fn serve(page: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; choose another with --port")
    })?;
    println!("Serving on http://{}/ until Ctrl+C", server.server_addr());
    for request in server.incoming_requests() {
        let name = request
            .url()
            .split('?')
            .next()
            .unwrap_or_default()
            .trim_start_matches('/');
        let is_plain = !name.starts_with('.')
            && name
                .chars()
                .all(|it| it.is_alphanumeric() || "._-".contains(it));
        let path = match name {
            "" => Some(page.to_owned()),
            _ => (is_plain && page.ends_with("index.html")).then(|| page.with_file_name(name)),
        };
        let found = path.filter(|it| it.is_file()).and_then(|path| {
            let kind = TYPES
                .iter()
                .find(|it| path.extension() == Some(it.0.as_ref()));
            let header = Header::from_bytes(
                "Content-Type",
                kind.map_or("application/octet-stream", |it| it.1),
            );
            Some(Response::from_file(File::open(path).ok()?).with_header(header.ok()?))
        });
        // A browser that has gone away is no reason to stop.
        _ = match found {
            Some(response) => request.respond(response),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
