//! Serving with no window: the calling thread draws.

use glam::UVec2;
use tickreel_protocol::link::{Delivery, link};
use tickreel_protocol::panics;

use crate::client::{Client, client_thread};
use crate::painter::Output;
use crate::presenter::{BACKLOG, Job, Presenter};
use crate::{Connection, Report, ServerError};

pub(crate) fn run(
    output: Output,
    size: UVec2,
    job: Job,
    client: Client,
) -> Result<Report, ServerError> {
    let (sender, receiver) = link(Delivery::Every, BACKLOG);
    let presenter = Presenter::new(output, job, receiver)?;
    let connection = Connection::new(sender, size, 1.0, None);
    let client = client_thread().spawn(|| panics::catch(|| client(connection)))?;
    let report = panics::catch(|| presenter.run(Delivery::Every));
    // Whatever became of the server, the client gets to finish its files.
    let played = client.join().expect("its panics are caught");
    played.map_err(ServerError::panic("logic"))?;
    report.map_err(ServerError::panic("render"))?
}
