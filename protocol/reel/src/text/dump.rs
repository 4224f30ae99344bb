//! A whole reel written as text.

use std::io;
use std::io::Write;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::wire::{Decoder, Encoder, Wire, WireError};
use tickreel_protocol::{Tick, TickRecord};

use super::print::{BlobNumbers, Printer};
use super::{SIGNATURE, VERSION};
use crate::format::compress::Compressor;
use crate::header::Unfinished1;
use crate::{Reel, ReelError, Unfinished};

/// Why [`dump`] stopped.
#[derive(Debug, thiserror::Error)]
pub enum DumpError {
    /// The reel could not be read.
    #[error(transparent)]
    Reel(#[from] ReelError),
    /// The text could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Writes `ticks` of `reel` as text that packs into a reel that stands alone.
pub fn dump(reel: &mut Reel, ticks: Range<u64>, out: impl Write) -> Result<(), DumpError> {
    let mut text = Text {
        out,
        blobs: BlobNumbers::default(),
        compressor: Compressor::new()?,
    };
    let none = Ledger::default();
    writeln!(text.out, "{SIGNATURE} {VERSION}")?;
    text.block(&none, |printer| line(printer, "reel", reel.header()))?;

    reel.seek(Tick(ticks.start))?;
    let start = reel.state();
    text.block(&start.ledger, |printer| {
        printer.write(format_args!(
            "start {} size=({} {})",
            start.tick, start.size.x, start.size.y
        ));
        printer.indented(|printer| {
            lines(printer, "resource", &start.ledger.to_ops())?;
            lines(printer, "watch", start.watches.all())?;
            lines(
                printer,
                "speed",
                Some(&start.speed).filter(|speed| **speed != 1.0),
            )?;
            lines(
                printer,
                "playing",
                Some(&start.audio).filter(|audio| **audio != Default::default()),
            )
        })
    })?;
    if ticks.start == reel.ticks().start {
        reel.earlier_journal(|entry| {
            let block = text.block(&none, |printer| {
                printer.write(format_args!("journal {}", entry.tick));
                printer.indented(|printer| {
                    lines(printer, "event", &entry.events)?;
                    lines(printer, "request", &entry.notes)
                })
            });
            block.map_err(DumpError::from)
        })?;
    }
    for _ in ticks.clone() {
        if reel.next_tick()?.is_some() {
            text.block(&reel.state().ledger, |printer| tick(printer, reel.record()))?;
        }
    }
    if let Some(unfinished) = reel.unfinished()?.filter(|_| ticks.end == reel.ticks().end) {
        let Unfinished {
            events,
            failure,
            location,
        } = unfinished;
        text.block(&none, |printer| {
            line(printer, "unfinished", &Unfinished1 { events, failure })?;
            printer.indented(|printer| lines(printer, "location", &location))
        })?;
    }
    Ok(text.out.flush()?)
}

struct Text<W> {
    out: W,
    blobs: BlobNumbers,
    compressor: Compressor,
}

impl<W: Write> Text<W> {
    /// Writes what `print` prints, after any blobs that it mentions for the first time.
    fn block(
        &mut self,
        ledger: &Ledger,
        print: impl FnOnce(&mut Printer<'_>) -> Result<(), WireError>,
    ) -> io::Result<()> {
        let mut printer = Printer::lossless(ledger, &mut self.blobs);
        print(&mut printer).map_err(io::Error::other)?;
        let text = printer.text;
        for (number, blob) in self.blobs.new.drain(..) {
            let mut packed = Vec::new();
            self.compressor.restart()?.append(&blob, &mut packed)?;
            writeln!(self.out, "blob @{number} \"{}\"", STANDARD.encode(packed))?;
        }
        writeln!(self.out, "{text}")
    }
}

fn tick(printer: &mut Printer<'_>, record: &TickRecord) -> Result<(), WireError> {
    printer.write(format_args!("tick {}", record.tick));
    printer.indented(|printer| {
        lines(printer, "event", &record.events)?;
        lines(printer, "resource", &record.resources)?;
        lines(printer, "audio", &record.audio)?;
        lines(printer, "request", &record.requests)?;
        printer.frame(&record.frame)
    })
}

fn lines<'a, T: Wire<'a> + 'a>(
    printer: &mut Printer<'_>,
    keyword: &str,
    values: impl IntoIterator<Item = &'a T>,
) -> Result<(), WireError> {
    values.into_iter().try_for_each(|value| {
        printer.new_line();
        line(printer, keyword, value)
    })
}

fn line<'a, T: Wire<'a>>(
    printer: &mut Printer<'_>,
    keyword: &str,
    value: &T,
) -> Result<(), WireError> {
    let mut encoded = Encoder::default();
    value.put(&mut encoded);
    printer.write(format_args!("{keyword} "));
    printer.statement(
        &T::SCHEMA,
        &mut Decoder::with_blobs(&encoded.bytes, &encoded.blobs),
    )
}
