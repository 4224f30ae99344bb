//! A web server on the loopback address that misbehaves on request.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::process::Scratch;

type Log = Arc<Mutex<Vec<(String, Instant)>>>;

pub(crate) struct WebServer {
    pub(crate) url: String,
    log: Log,
}

impl WebServer {
    pub(crate) fn plain() -> Self {
        Self::start(None)
    }

    /// With a certificate of its own making, which it leaves in `cert.pem`.
    #[allow(deprecated, reason = "it is the provider that the client uses")]
    pub(crate) fn secure(dir: &Scratch) -> Self {
        let line = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
                    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
        assert!(
            Command::new("openssl")
                .args(line.split_whitespace())
                .current_dir(dir.path(""))
                .output()
                .expect("openssl is installed")
                .status
                .success()
        );
        let certificate = CertificateDer::from_pem_slice(&dir.read("cert.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_slice(&dir.read("key.pem")).unwrap();
        Self::start(Some(Arc::new(
            ServerConfig::builder()
                .with_no_client_auth()
                .with_single_cert(vec![certificate], key)
                .unwrap(),
        )))
    }

    /// The requests so far, whole and in lower case, with when each came.
    pub(crate) fn take_log(&self) -> Vec<(String, Instant)> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    fn start(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let log = Log::default();
        let server = Self {
            url: format!(
                "http{}://{}",
                if tls.is_some() { "s" } else { "" },
                listener.local_addr().unwrap()
            ),
            log: log.clone(),
        };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten().take(100) {
                let tls = tls.clone();
                let log = log.clone();
                std::thread::spawn(move || match tls {
                    Some(tls) => answer(
                        StreamOwned::new(ServerConnection::new(tls).unwrap(), stream),
                        &log,
                    ),
                    None => answer(stream, &log),
                });
            }
        });
        server
    }
}

fn answer(stream: impl Read + Write, log: &Log) -> io::Result<()> {
    let mut input = BufReader::new(stream);
    let mut request = String::new();
    while input.read_line(&mut request)? > 2 {}
    request.make_ascii_lowercase();
    let length = request
        .split("content-length: ")
        .nth(1)
        .and_then(|rest| rest.lines().next()?.parse().ok());
    input
        .by_ref()
        .take(length.unwrap_or(0))
        .read_to_string(&mut request)?;
    log.lock().unwrap().push((request.clone(), Instant::now()));
    let first = log.lock().unwrap().len() == 1;

    let out = input.get_mut();
    let path = request.split(' ').nth(1).unwrap_or_default();
    let mut send = |head: &str, body: &[u8]| {
        out.write_all(&[format!("HTTP/1.1 {head}\r\n\r\n").as_bytes(), body].concat())
    };
    match path[1..].split_once('/').unwrap_or((&path[1..], "")) {
        ("busy", seconds) if first => send(
            &format!("429 Busy\r\nRetry-After: {seconds}\r\nContent-Length: 0"),
            b"",
        ),
        ("ok" | "busy", _) => send(
            "200 OK\r\nSet-Cookie: crumb\r\nContent-Length: 6",
            b"answer",
        ),
        ("drop", _) => Ok(()),
        ("stall", _) => io::copy(out, &mut io::sink()).map(drop),
        ("short", _) => send("200 OK\r\nContent-Length: 99", b"cut"),
        ("drip", _) => {
            send("200 OK\r\nContent-Length: 600", b"")?;
            (0..600).try_for_each(|_| {
                out.write_all(b".")
                    .map(|()| std::thread::sleep(Duration::from_millis(100)))
            })
        }
        ("huge", _) => send("200 OK\r\nContent-Length: 8388609", b""),
        ("flood", _) => send("200 OK\r\nConnection: close", &vec![0; 20 << 20]),
        ("bomb", _) => {
            let mut packed = Vec::new();
            flate2::read::GzEncoder::new(io::repeat(0).take(9 << 20), flate2::Compression::fast())
                .read_to_end(&mut packed)?;
            send(
                &format!(
                    "200 OK\r\nContent-Encoding: gzip\r\nContent-Length: {}",
                    packed.len()
                ),
                &packed,
            )
        }
        ("circle", _) => send("302 Found\r\nLocation: circle\r\nContent-Length: 0", b""),
        (status, location) => send(
            &format!("{status} So\r\nLocation: {location}\r\nContent-Length: 0"),
            b"",
        ),
    }
}
