//! The workers that carry out a game's requests and answer through its journal.

mod http;
mod scratch;
mod storage;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_protocol::storage::StorageRequest;

use self::http::Web;
pub(crate) use self::scratch::ScratchSaves;
use self::storage::Store;
use self::worker::Worker;

/// The part of the game's folder that HTTP requests download to.
const DOWNLOADS: &str = "downloads";

/// Dropping this waits for every write that has been asked for.
pub(crate) struct Services {
    storage: Worker<(u32, StorageRequest)>,
    web: Web,
    on_disk: bool,
}

impl Services {
    /// With no `data_dir`, storage is empty and in memory.
    pub(crate) fn new(data_dir: Option<PathBuf>) -> Self {
        let web = Web::new(data_dir.as_ref().map(|folder| folder.join(DOWNLOADS)));
        let on_disk = data_dir.is_some();
        let mut store = Store::new(data_dir);
        Self {
            on_disk,
            web,
            storage: Worker::new("tickreel-storage", move |(ticket, request)| {
                Event::Storage {
                    ticket,
                    reply: store.serve(&request),
                }
            }),
        }
    }

    pub(crate) fn start(&mut self, requests: &[Request]) {
        for request in requests {
            if let Request::Storage { ticket, request } = request {
                self.storage.give((*ticket, request.clone()));
            }
        }
    }

    /// Makes writes that the game has already had answers to. A database on disk has them, and
    /// could not take them twice.
    pub(crate) fn redo(&mut self, mut writes: Vec<Request>) {
        let is_sql = |it: &Request| {
            matches!(
                it,
                Request::Storage {
                    request: StorageRequest::Sql { .. },
                    ..
                }
            )
        };
        writes.retain(|write| !(self.on_disk && is_sql(write)));
        self.start(&writes);
        self.collect(true, &mut Vec::new());
    }

    /// As [`start`](Self::start), for the requests that reach the network.
    pub(crate) fn start_web(&mut self, requests: &[Request]) {
        for request in requests {
            match request {
                Request::Http {
                    ticket,
                    request,
                    details,
                } => self.web.queue(*ticket, request, &details.0),
                Request::CancelHttp { ticket } => self.web.cancel(*ticket),
                _ => {}
            }
        }
        self.web.launch();
    }

    /// Adds HTTP's progress and replies, waiting up to `patience` if a reply is owed.
    pub(crate) fn collect_web(&mut self, patience: Duration, events: &mut Vec<Event>) {
        self.web.collect(patience, events);
    }

    /// Adds the answers that are ready; with `wait`, all that storage owes.
    pub(crate) fn collect(&mut self, wait: bool, events: &mut Vec<Event>) {
        self.storage.collect(wait, events);
    }
}
