//! The workers that carry out a game's requests and answer through its journal.

mod storage;
mod worker;

use std::path::PathBuf;

use tickreel_protocol::Request;
use tickreel_protocol::event::Event;
use tickreel_protocol::storage::StorageRequest;

use self::storage::Store;
use self::worker::Worker;

/// Dropping this waits for every write that has been asked for.
pub(crate) struct Services {
    storage: Worker<(u32, StorageRequest)>,
}

impl Services {
    /// With no `data_dir`, storage is empty and in memory.
    pub(crate) fn new(data_dir: Option<PathBuf>) -> Self {
        let mut store = Store::new(data_dir);
        Self {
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

    /// Adds the answers that are ready; with `wait`, all that storage owes.
    pub(crate) fn collect(&mut self, wait: bool, events: &mut Vec<Event>) {
        self.storage.collect(wait, events);
    }
}
