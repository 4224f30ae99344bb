//! A painter that follows a reel, for tools that want pictures or GL figures without a window.

use anyhow::Result;
use tickreel::internal::protocol::TickRecord;
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::protocol::resource::Ledger;
use tickreel::internal::server::painter::{
    Backend, FrameStats, Options, Output, PaintError, Painter, Picture,
};

pub(crate) struct ReelPainter {
    pub(crate) painter: Painter,
    warned: bool,
}

impl ReelPainter {
    /// A painter whose first tick starts with the resources of `ledger`.
    pub(crate) fn new(output: Output, backend: Backend, ledger: &Ledger) -> Result<Self> {
        let mut painter = Painter::new(output, Options::default().backend(backend))?;
        painter.reset(ledger.clone());
        Ok(Self {
            painter,
            warned: false,
        })
    }

    /// Takes in the next tick. Every tick must pass through here, drawn or not.
    pub(crate) fn follow(&mut self, record: &TickRecord) {
        // An operation that is refused changes nothing, and is for `check` to report.
        for op in &record.resources {
            _ = self.painter.apply(op);
        }
    }

    pub(crate) fn draw(
        &mut self,
        record: &TickRecord,
        size: UVec2,
    ) -> Result<FrameStats, PaintError> {
        self.painter.draw(&record.frame, size, 1.0)
    }

    /// The tick's picture. A frame that is refused comes out black, with a warning the first time.
    pub(crate) fn picture(&mut self, record: &TickRecord, size: UVec2) -> Result<Picture> {
        match self.draw(record, size) {
            Err(error @ PaintError::Refused(_)) => {
                if !std::mem::replace(&mut self.warned, true) {
                    eprintln!("warning: tick {}: {error}", record.tick);
                }
                self.painter.draw(&[], size, 1.0)?;
            }
            drawn => drop(drawn?),
        }
        Ok(self.painter.screenshot()?)
    }
}
