//! Storage and HTTP, which the page's `storage.js` and `http.js` carry out.

use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_protocol::http::{HttpDetails, HttpFault, HttpHeader, HttpReply, HttpRequest};
use tickreel_protocol::storage::{StorageReply, StorageRequest, check_name};
use tickreel_protocol::wire::Withheld;
use tickreel_server::browser::bridge::{Arguments, Value, call};

#[derive(Default)]
pub(super) struct Services {
    /// The tickets of the private HTTP requests that are under way.
    private: Vec<u32>,
}

impl Services {
    /// Starts a request if it is for a service, and answers at once if it cannot be done.
    pub(super) fn start(&mut self, request: &Request, events: &mut Vec<Event>) {
        match *request {
            Request::Storage {
                ticket,
                ref request,
            } => {
                if let Err(reason) = store(ticket, request) {
                    let reply = StorageReply::Failed {
                        reason: reason.into(),
                    };
                    events.push(Event::Storage { ticket, reply });
                }
            }
            Request::Http {
                ticket,
                ref request,
                ref details,
            } => {
                self.private
                    .extend(details.0.private.as_ref().map(|_| ticket));
                if let Err(reason) = fetch(ticket, request, &details.0) {
                    let reply = HttpReply::Failed {
                        fault: HttpFault::BadRequest,
                        reason: reason.into(),
                    };
                    events.push(self.reply(ticket, reply));
                }
            }
            Request::CancelHttp { ticket } => call("cancel", &[Value::of(ticket)]),
            _ => {}
        }
    }

    pub(super) fn answer(&mut self, name: &str, mut given: Arguments) -> Event {
        let ticket = given.number() as u32;
        match name {
            "stored" => Event::Storage {
                ticket,
                reply: stored(given),
            },
            "fetching" => Event::HttpProgress {
                ticket,
                received: given.number() as u64,
                total: Some(given.number() as u64).filter(|&total| total > 0),
            },
            _ => self.reply(ticket, fetched(given)),
        }
    }

    fn reply(&mut self, ticket: u32, mut reply: HttpReply) -> Event {
        if self.private.extract_if(.., |it| *it == ticket).count() > 0 {
            reply = HttpReply::Private {
                reply: Withheld(Some(reply.into())),
            };
        }
        Event::Http { ticket, reply }
    }
}

fn store(ticket: u32, request: &StorageRequest) -> Result<(), &'static str> {
    use StorageRequest::*;
    request.name().map_or(Ok(()), check_name)?;
    let nothing = (0, &[][..]);
    let (verb, shelf, name, (version, bytes)) = match request {
        Load { name } => ("get", "saves", &**name, nothing),
        Save {
            name,
            version,
            bytes,
        } => ("put", "saves", &**name, (*version, &bytes[..])),
        Delete { name } => ("delete", "saves", &**name, nothing),
        List => ("list", "saves", "", nothing),
        ReadText { name } => ("get", "settings", &**name, nothing),
        WriteText { name, bytes } => ("put", "settings", &**name, (0, &bytes[..])),
        ReadDownload { name } => ("get", "downloads", &**name, nothing),
        ListCrashReels => ("list", "reels", "", nothing),
        ReadCrashReel { name } => ("get", "reels", &**name, nothing),
        DeleteCrashReel { name } => ("delete", "reels", &**name, nothing),
        _ => return Err("SQLite does not run in a browser: use saves or settings there"),
    };
    let [verb, shelf, name] = [verb, shelf, name].map(Value::Text);
    call(
        "store",
        &[
            Value::of(ticket),
            verb,
            shelf,
            name,
            Value::of(version),
            Value::Bytes(bytes),
        ],
    );
    Ok(())
}

fn stored(mut given: Arguments) -> StorageReply {
    match given.text().as_str() {
        "done" => StorageReply::Done,
        "missing" => StorageReply::Missing,
        "found" => StorageReply::Found {
            version: given.number() as u32,
            bytes: given.bytes().into(),
            recovered: false,
        },
        "names" => {
            let mut names = Vec::from_iter(given.text().lines().map(String::from));
            names.sort_unstable();
            StorageReply::Names { names }
        }
        _ => StorageReply::Failed {
            reason: given.text(),
        },
    }
}

fn fetch(ticket: u32, request: &HttpRequest, details: &HttpDetails) -> Result<(), &'static str> {
    let request = details.private.as_ref().unwrap_or(request);
    let policy = &details.policy;
    if !cfg!(feature = "http") {
        return Err("this game was built without Tickreel's `http` feature");
    } else if policy.roots.is_some() {
        return Err("a browser cannot be told which certificates to trust");
    }
    let mut values = vec![
        Value::of(ticket),
        Value::Text(&request.url),
        request
            .body
            .as_ref()
            .map_or(Value::of(false), |body| Value::Bytes(body)),
        Value::Text(request.download.as_deref().unwrap_or_default()),
        Value::of(policy.tries),
        Value::Number(policy.max_down as f64),
    ];
    let times = [policy.try_timeout, policy.pause, policy.longest_pause];
    values.extend(times.map(|time| Value::Number(time.as_secs_f64() * 1000.0)));
    values.extend(
        details
            .headers
            .iter()
            .flat_map(|(name, value)| [Value::Text(name), Value::Text(value)]),
    );
    call("fetch", &values);
    Ok(())
}

fn fetched(mut given: Arguments) -> HttpReply {
    let fault = match given.text().as_str() {
        "answer" => {
            return HttpReply::Answer {
                status: given.number() as u16,
                headers: Vec::from_iter(given.text().lines().filter_map(|line| {
                    let (name, value) = line.split_once(':')?;
                    Some(HttpHeader {
                        name: name.into(),
                        value: value.into(),
                    })
                })),
                body: given.bytes().into(),
                tries: given.number() as u32,
            };
        }
        "request" => HttpFault::BadRequest,
        "timeout" => HttpFault::Timeout,
        "size" => HttpFault::TooLarge,
        "storage" => HttpFault::Disk,
        _ => HttpFault::Connection,
    };
    HttpReply::Failed {
        fault,
        reason: given.text(),
    }
}
