//! One game, as the server sees it: nothing that it sends is trusted.

use std::io;
use std::time::{Duration, Instant};

use glam::UVec2;
use tickreel_backends::audio::AudioOut;
use tickreel_protocol::event::Event;
use tickreel_protocol::frame::{FrameBuffer, FramePool};
use tickreel_protocol::link::{FRAMES_HELD, Timing};
use tickreel_protocol::remote::{
    ClientMessage, Inbox, Outbox, RemoteError, ServerMessage, Welcome, greet_client,
};
use tickreel_protocol::resource::{Checker, Ledger, ResourceOp};
use tickreel_protocol::{Cursor, TickRecord, WindowRequest};

use super::limits::{
    MAX_AUDIO_COMMANDS, MAX_MESSAGES, MAX_NAME_BYTES, MAX_RESOURCE_BYTES, MAX_SIDE,
    RESOURCE_OVERHEAD,
};
use super::refusal::Refusal;
use super::shared::Shared;
use crate::ServerLink;
use crate::socket::Stream;
use crate::socket::timed::{PATIENCE, Timed, patiently};

pub(super) struct Caller {
    stream: Stream,
    /// The version of the protocol that it speaks.
    version: u32,
    title: String,
    pub(super) tick_rate: u32,
    size: UVec2,
}

pub(super) enum Departure {
    Goodbye,
    Dropped(Refusal),
}

/// What a game has built up on the server.
struct Served<'a> {
    audio: &'a mut AudioOut,
    ledger: Ledger,
    /// The last tick.
    record: TickRecord,
    ticks: u64,
    due: Instant,
    size: Option<UVec2>,
}

impl Caller {
    /// A caller that says nothing at all, as another server checking on us does, gives `None`.
    pub(super) fn greet(mut stream: Stream) -> Result<Option<Self>, Refusal> {
        let mut version = 0;
        let hello = stream
            .limit_writes(PATIENCE)
            .map_err(RemoteError::from)
            .and_then(|()| {
                version = greet_client(&mut patiently(&mut stream))?;
                Inbox::default().receive(&mut patiently(&mut stream), &mut FrameBuffer::default())
            });
        let reason = match hello {
            Ok(ClientMessage::Hello {
                title,
                tick_rate: tick_rate @ 1..=1000,
                size,
            }) if is_drawable(size) => {
                return Ok(Some(Self {
                    stream,
                    version,
                    title,
                    tick_rate,
                    size,
                }));
            }
            Ok(_) => Refusal::NoHello,
            Err(RemoteError::Ended) => return Ok(None),
            Err(error) => error.into(),
        };
        _ = tell(&mut stream, reason.message());
        Err(reason)
    }

    /// Serves the game until it goes, and says how many ticks it sent. `size` overrides its own.
    pub(super) fn serve(
        mut self,
        shared: &mut Shared<Caller>,
        audio: &mut AudioOut,
        size: Option<UVec2>,
    ) -> (Departure, u64) {
        let mut served = Served {
            audio,
            ledger: Ledger::default(),
            record: TickRecord::default(),
            ticks: 0,
            due: Instant::now(),
            size,
        };
        let outcome = self.receive(shared, &mut served);
        shared.connection.frames.drain(&served.ledger, PATIENCE);
        shared.connection.request(WindowRequest::Cursor {
            cursor: Cursor::Visible,
        });
        let Err(reason) = outcome else {
            return (Departure::Goodbye, served.ticks);
        };
        _ = tell(&mut self.stream, reason.message());
        (Departure::Dropped(reason), served.ticks)
    }

    fn receive(
        &mut self,
        shared: &mut Shared<Caller>,
        served: &mut Served<'_>,
    ) -> Result<(), Refusal> {
        self.welcome(shared, served.size)?;
        let mut inbox = Inbox::default();
        let mut pool = FramePool::new(FRAMES_HELD + 2, 0);
        let interval = if shared.welcome.window {
            Duration::from_millis(4)
        } else {
            PATIENCE / 10
        };
        let mut second = Instant::now();
        let mut messages = 0;
        let mut closing = None;
        while shared.connection.frames.is_connected() {
            let mut attend = |stream: &mut Stream| {
                attend(shared, stream, self.version, &served.ledger, &mut closing)
            };
            let mut received = attend(&mut self.stream)
                .map_err(RemoteError::from)
                .map(|()| ClientMessage::KeepAlive);
            let frame = pool.fill(|frame| {
                if received.is_ok() {
                    received = inbox.receive(
                        &mut Timed::new(&mut self.stream, interval, &mut attend),
                        frame,
                    );
                }
            });
            let message = received?;

            if second.elapsed() >= Duration::from_secs(1) {
                second = Instant::now();
                messages = 0;
            }
            messages += u32::from(
                !(shared.welcome.every_frame && matches!(message, ClientMessage::Tick { .. })),
            );
            match message {
                _ if messages > MAX_MESSAGES => {
                    return Err(Refusal::Flood);
                }
                ClientMessage::Tick {
                    tick,
                    size,
                    period,
                    resources,
                    audio,
                } => {
                    served.record = TickRecord {
                        tick,
                        resources,
                        audio,
                        frame,
                        ..TickRecord::default()
                    };
                    served
                        .show(shared, size, Duration::from_micros(period.into()))
                        .map_err(|reason| Refusal::InTick(tick, Box::new(reason)))?;
                }
                ClientMessage::Reset { audio } => {
                    served.audio.restore(&audio.unwrap_or_default());
                    served.ledger = Ledger::default();
                    shared.connection.frames.discard();
                }
                ClientMessage::Resources { resources } => {
                    shared.connection.frames.discard();
                    apply(&mut served.ledger, &resources)?;
                }
                ClientMessage::Window {
                    request: WindowRequest::Resize { size },
                } if !is_drawable(size) => return Err(Refusal::Size(size)),
                ClientMessage::Window { request } => shared.connection.request(request),
                ClientMessage::KeepAlive => {}
                ClientMessage::Goodbye => return Ok(()),
                ClientMessage::Hello { .. } => return Err(Refusal::SecondHello),
            }
        }
        Err(Refusal::RendererStopped)
    }

    fn welcome(&mut self, shared: &mut Shared<Caller>, size: Option<UVec2>) -> io::Result<()> {
        shared.connection.frames.discard();
        shared.connection.request(WindowRequest::Title {
            title: self.title.clone(),
        });
        let mut welcome: Welcome = shared.welcome;
        if !welcome.window {
            welcome.size = size.unwrap_or(self.size);
        } else if size.is_none()
            && std::mem::replace(&mut shared.asked_size, self.size) != self.size
        {
            // A restarted game that asks for the same size leaves the window as its user made it.
            shared.connection.request(WindowRequest::Resize {
                size: (self.size.as_vec2() * welcome.scale).as_uvec2(),
            });
        }
        tell(&mut self.stream, ServerMessage::Welcome { welcome })?;
        if shared.paused {
            tell(
                &mut self.stream,
                ServerMessage::Event {
                    event: Event::Paused,
                },
            )
        } else {
            Ok(())
        }
    }
}

impl Served<'_> {
    fn show(
        &mut self,
        shared: &mut Shared<Caller>,
        size: UVec2,
        period: Duration,
    ) -> Result<(), Refusal> {
        let applied = apply(&mut self.ledger, &self.record.resources);
        let checked = applied.and_then(|()| {
            Checker::default()
                .frame(&self.record.frame, &self.ledger)
                .map_err(Refusal::from)
        });
        // The ledger has moved on, so a frame that is still waiting could no longer be drawn with it.
        checked.inspect_err(|_| shared.connection.frames.discard())?;
        if self.record.audio.len() > MAX_AUDIO_COMMANDS {
            return Err(Refusal::AudioCommands);
        }
        if !shared.welcome.window && !is_drawable(size) {
            return Err(Refusal::Size(size));
        }
        self.audio.feed(&self.record);
        // Ticks arrive unevenly, so they are laid on an even schedule that stays near their arrival.
        let now = Instant::now();
        let period = period.min(Duration::from_secs(1));
        self.due = (self.due + period).clamp(now.checked_sub(period / 2).unwrap_or(now), now);
        let timing = (!period.is_zero() && !shared.welcome.every_frame).then_some(Timing {
            due: self.due,
            period,
            input: None,
        });
        self.ticks += 1;
        shared
            .connection
            .frames
            .send(&self.record, &self.ledger, size, timing)
            .map_err(Refusal::from)
    }
}

/// Passes on the window's events, and ends the connection if the window is wanted or has closed.
fn attend(
    shared: &mut Shared<Caller>,
    stream: &mut Stream,
    version: u32,
    ledger: &Ledger,
    closing: &mut Option<Instant>,
) -> io::Result<()> {
    let closed = shared.connection.is_closing();
    shared.connection.frames.flush(ledger);
    std::iter::from_fn(|| shared.next_event())
        .filter(|event| version > 1 || !matches!(event, Event::KeyMeaning { .. }))
        .try_for_each(|event| tell(stream, ServerMessage::Event { event }))?;
    if closed && closing.is_none() {
        *closing = Some(Instant::now());
        tell(stream, ServerMessage::Closing)?;
    }
    match closing {
        Some(since) if since.elapsed() > PATIENCE => Err(io::Error::other("the window has closed")),
        _ if shared.has_successor() => Err(io::Error::other("another game has taken the window")),
        _ => Ok(()),
    }
}

fn apply(ledger: &mut Ledger, ops: &[ResourceOp]) -> Result<(), Refusal> {
    for op in ops {
        if matches!(op, ResourceOp::Name { name, .. } if name.len() > MAX_NAME_BYTES) {
            return Err(Refusal::LongName);
        }
        ledger.apply(op)?;
        if ledger.byte_size() + ledger.len() * RESOURCE_OVERHEAD > MAX_RESOURCE_BYTES {
            return Err(Refusal::ResourceBytes);
        }
    }
    Ok(())
}

/// A game that has hung up may have left ticks and a goodbye to read, so it is reading that ends a connection.
fn tell(stream: &mut Stream, message: ServerMessage) -> io::Result<()> {
    use io::ErrorKind::{BrokenPipe, ConnectionReset};
    match Outbox::default().send(stream, &message, &[], |_| false) {
        Err(error) if matches!(error.kind(), BrokenPipe | ConnectionReset) => Ok(()),
        sent => sent,
    }
}

fn is_drawable(size: UVec2) -> bool {
    size.min_element() > 0 && size.max_element() <= MAX_SIDE
}
