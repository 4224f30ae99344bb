//! A reel's text turned back into a reel.

use std::io;
use std::io::{Read, Write};
use std::sync::Arc;

use tickreel_protocol::frame::FrameBuffer;
use tickreel_protocol::resource::ResourceOp;
use tickreel_protocol::wire::Encoder;
use tickreel_protocol::{Tick, TickRecord};

use super::lexer::{Lexer, TextError, Token};
use super::parse::Parser;
use super::{SIGNATURE, VERSION};
use crate::format::MAX_TICK;
use crate::header::Unfinished1;
use crate::{Header, JournalEntry, ReelWriter, Snapshot, Unfinished};

/// Why [`pack`] stopped.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// The text is at fault.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The reel could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Reads what [`dump`](super::dump) wrote, edited or not, and writes it as a reel.
///
/// Only the grammar is checked, so that a reel can be made wrong on purpose for a test.
pub fn pack<W: Write>(text: impl Read, out: W) -> Result<W, PackError> {
    let mut parser = Parser::new(Lexer::new(text)?);
    let header = header(&mut parser)?;
    let mut writer = ReelWriter::new(out, &header, start(&mut parser)?)?;
    let mut earliest = 0;
    while parser.keyword("journal")? {
        let allowed = earliest..writer.state().tick.0;
        let in_order = |word: &str| word.parse().ok().filter(|tick| allowed.contains(tick));
        let tick = parser.lexer.word(
            "a tick after the journal's last and before the start",
            in_order,
        )?;
        let mut entry = JournalEntry {
            tick: Tick(tick),
            ..JournalEntry::default()
        };
        while parser.keyword("event")? {
            entry.events.push(parser.statement()?);
        }
        while parser.keyword("request")? {
            entry.notes.push(parser.statement()?);
        }
        writer.journal(&entry)?;
        earliest = tick + 1;
        parser.trim();
    }
    while parser.keyword("tick")? {
        writer.tick(&tick(&mut parser, writer.state().tick)?)?;
        parser.trim();
    }
    let mut unfinished = None;
    if parser.keyword("unfinished")? {
        let last = unfinished.insert(Unfinished::from(parser.statement::<Unfinished1>()?));
        if parser.keyword("location")? {
            last.location = Some(parser.statement()?);
        }
    }
    if parser.lexer.token() != Token::End {
        return Err(parser
            .lexer
            .expected("`tick`, `event`, `resource`, `audio`, `request` or `draw`")
            .into());
    }
    Ok(writer.finish_with(unfinished.as_ref())?)
}

fn header(parser: &mut Parser<'_>) -> Result<Header, TextError> {
    if !parser.lexer.eat(SIGNATURE)? {
        return Err(parser.lexer.expected(format_args!(
            "`{SIGNATURE}`, with which `tickreel dump` begins"
        )));
    }
    let known = |word: &str| {
        word.parse()
            .ok()
            .filter(|version| (1..=VERSION).contains(version))
    };
    parser.lexer.word(
        format_args!("version {VERSION}, the newest that this program reads"),
        known,
    )?;
    if !parser.keyword("reel")? {
        return Err(parser.lexer.expected("`reel`"));
    }
    let place = parser.lexer.error("");
    let header: Header = parser.statement()?;
    header
        .check()
        .map_err(|cause| TextError { cause, ..place })
        .map(|()| header)
}

fn start(parser: &mut Parser<'_>) -> Result<Snapshot, TextError> {
    let mut start = Snapshot::default();
    if !parser.keyword("start")? {
        return Ok(start);
    }
    let low_enough = |word: &str| word.parse().ok().filter(|tick| *tick < MAX_TICK / 2);
    start.tick = Tick(
        parser
            .lexer
            .word("the number of the first tick", low_enough)?,
    );
    parser.field_name("size")?;
    start.size = parser.statement()?;
    loop {
        if parser.keyword("resource")? {
            let place = parser.lexer.error("");
            let op: ResourceOp = parser.statement()?;
            start.ledger.apply(&op).map_err(|error| TextError {
                cause: error.to_string(),
                ..place
            })?;
        } else if parser.keyword("watch")? {
            start.watches.set(parser.statement()?);
        } else if parser.keyword("speed")? {
            start.speed = parser.statement()?;
        } else if parser.keyword("playing")? {
            start.audio.assign(&parser.statement()?);
        } else {
            return Ok(start);
        }
    }
}

fn tick(parser: &mut Parser<'_>, tick: Tick) -> Result<TickRecord, TextError> {
    let next = |word: &str| word.parse::<u64>().ok().filter(|found| *found == tick.0);
    parser.lexer.word(
        format_args!("tick {tick} (ticks run without gaps; `tickreel cut` takes a range)"),
        next,
    )?;
    let mut record = TickRecord {
        tick,
        ..TickRecord::default()
    };
    let mut frame = Encoder::default();
    loop {
        if parser.keyword("event")? {
            record.events.push(parser.statement()?);
        } else if parser.keyword("resource")? {
            record.resources.push(parser.statement()?);
        } else if parser.keyword("audio")? {
            record.audio.push(parser.statement()?);
        } else if parser.keyword("request")? {
            record.requests.push(parser.statement()?);
        } else if !parser.frame_line(&mut frame)? {
            return Ok(TickRecord {
                frame: Arc::new(FrameBuffer::from(frame.bytes)),
                ..record
            });
        }
    }
}
