//! Serving with no window: the calling thread draws.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::UVec2;
use tickreel_protocol::link::{Delivery, link};

use crate::client::client_thread;
use crate::painter::Output;
use crate::presenter::Presenter;
use crate::server::{BACKLOG, Job};
use crate::{Client, Connection, Report, ServerError};

pub(crate) fn run<C: Client>(
    output: Output,
    size: UVec2,
    job: Job,
    client: C,
) -> Result<(C::Output, Report), ServerError> {
    let (sender, receiver) = link(Delivery::Every, BACKLOG);
    let presenter = Presenter::new(output, job, receiver)?;
    let client =
        client_thread().spawn(move || client.run(Connection::new(sender, size, 1.0, None)))?;
    let report = catch_unwind(AssertUnwindSafe(|| presenter.run(Delivery::Every)));
    // Whatever became of the server, the client gets to finish its files.
    let output = client
        .join()
        .map_err(|panic| ServerError::panic("logic", panic))?;
    Ok((
        output,
        report.map_err(|panic| ServerError::panic("render", panic))??,
    ))
}
