//! A painter on a thread of its own, since a thread has only one current GL context.

use std::sync::mpsc::{Sender, channel};

use anyhow::{Context, Result};
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::protocol::resource::Ledger;
use tickreel::internal::server::painter::{Backend, Options, Output, PaintError, Painter, Picture};

type Job = Box<dyn FnOnce(&mut Result<Painter, PaintError>) + Send>;

pub(super) struct OffscreenPainter(Sender<Job>);

impl OffscreenPainter {
    pub(super) fn new(backend: Backend) -> Self {
        let (jobs, queue) = channel::<Job>();
        std::thread::spawn(move || {
            // The context is made when it is first wanted.
            let mut painter = None;
            for job in queue {
                job(painter.get_or_insert_with(|| {
                    Painter::new(Output::Headless, Options::default().backend(backend))
                }));
            }
        });
        Self(jobs)
    }

    /// Draws `frame` with the resources of `ledger`.
    pub(super) fn draw(&self, ledger: &Ledger, frame: Vec<u8>, size: UVec2) -> Result<Picture> {
        let ledger = ledger.clone();
        let (report, picture) = channel();
        let job = move |painter: &mut Result<Painter, PaintError>| {
            let drawn = painter
                .as_mut()
                .map_err(|error| anyhow::anyhow!("{error}"))
                .and_then(|painter| {
                    painter.reset(ledger);
                    painter.draw(&frame, size, 1.0)?;
                    Ok(painter.screenshot()?)
                });
            _ = report.send(drawn);
        };
        _ = self.0.send(Box::new(job));
        picture.recv().context("the renderer has stopped")?
    }
}
