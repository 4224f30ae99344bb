//! The demo's own web server, on the loopback address.

use std::io;

use tickreel::asset::{AssetPath, Source};
use tiny_http::{Response, Server};

use super::jukebox;

const TUNE: [u8; 16] = [
    57, 64, 69, 72, 53, 60, 65, 69, 48, 55, 60, 64, 55, 62, 67, 71,
];

/// An asset source whose one file starts the server and holds its address. The port thus reaches
/// the game through the journal, and resimulating starts no server.
#[derive(Debug)]
pub(super) struct LocalServer;

impl Source for LocalServer {
    fn read(&self, _: &AssetPath) -> io::Result<Vec<u8>> {
        let server = Server::http("127.0.0.1:0").map_err(io::Error::other)?;
        let address = format!("http://{}", server.server_addr());
        std::thread::Builder::new()
            .name("demo-server".into())
            .spawn(move || serve(&server))?;
        Ok(address.into_bytes())
    }
}

fn serve(server: &Server) {
    let mut busy = true;
    for mut request in server.incoming_requests() {
        let (status, body) = match request.url() {
            // It is busy the first time, to show a retry.
            "/news" if std::mem::take(&mut busy) => (503, Vec::new()),
            "/news" => (
                200,
                br#"{"headline": "Double points all weekend!"}"#.to_vec(),
            ),
            "/tune.mid" => (200, jukebox::score(&TUNE)),
            "/score" => match serde_json::from_reader::<_, u32>(request.as_reader()) {
                Ok(score) => (
                    200,
                    (1000 / score.saturating_add(1) + 1)
                        .to_string()
                        .into_bytes(),
                ),
                Err(_) => (400, Vec::new()),
            },
            _ => (404, Vec::new()),
        };
        _ = request.respond(Response::from_data(body).with_status_code(status));
    }
}
