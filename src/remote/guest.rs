//! One game, as the server sees it: nothing that it sends is trusted.

use std::io;
use std::time::{Duration, Instant};

use tickreel_backends::audio::AudioOut;
use tickreel_protocol::event::Event;
use tickreel_protocol::frame::{Checker, FrameBuffer, FramePool};
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::{FRAMES_HELD, Timing};
use tickreel_protocol::remote::{
    ClientMessage, Inbox, Outbox, RemoteError, ServerMessage, Welcome, exchange_versions,
};
use tickreel_protocol::resource::{Ledger, ResourceOp};
use tickreel_protocol::{Cursor, TickRecord, WindowRequest};

use super::dismissal::Dismissal;
use super::hall::Hall;
use super::socket::Stream;
use super::watched::{PATIENCE, Watched, patiently};

pub(super) const MAX_RESOURCE_BYTES: usize = 1 << 30;
/// What each resource is counted as taking, besides its contents.
const RESOURCE_OVERHEAD: usize = 1024;
pub(super) const MAX_NAME_BYTES: usize = 512;
pub(super) const MAX_SIDE: u32 = 8192;
pub(super) const MAX_AUDIO_COMMANDS: usize = 4096;
/// Messages a second, not counting ticks that are each drawn, which the drawing itself holds back.
pub(super) const MAX_MESSAGES: u32 = 10_000;

pub(super) struct Guest {
    stream: Stream,
    title: String,
    pub(super) tick_rate: u32,
    size: UVec2,
}

pub(super) enum Departure {
    Goodbye,
    Dropped(Dismissal),
}

/// What a game has built up on the server.
struct Visit<'a> {
    audio: &'a mut AudioOut,
    ledger: Ledger,
    /// The last tick.
    record: TickRecord,
    ticks: u64,
    due: Instant,
    size: Option<UVec2>,
}

impl Guest {
    /// A caller that says nothing at all, as another server checking on us does, is no guest.
    pub(super) fn greet(mut stream: Stream) -> Result<Option<Self>, Dismissal> {
        let hello = stream
            .limit_writes(PATIENCE)
            .map_err(RemoteError::from)
            .and_then(|()| {
                exchange_versions(&mut patiently(&mut stream))?;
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
                    title,
                    tick_rate,
                    size,
                }));
            }
            Ok(_) => Dismissal::NoHello,
            Err(RemoteError::Ended) => return Ok(None),
            Err(error) => error.into(),
        };
        _ = tell(&mut stream, reason.message());
        Err(reason)
    }

    /// Serves the game until it goes, and says how many ticks it sent. `size` overrides its own.
    pub(super) fn stay(
        mut self,
        hall: &mut Hall,
        audio: &mut AudioOut,
        size: Option<UVec2>,
    ) -> (Departure, u64) {
        let mut visit = Visit {
            audio,
            ledger: Ledger::default(),
            record: TickRecord::default(),
            ticks: 0,
            due: Instant::now(),
            size,
        };
        let served = self.serve(hall, &mut visit);
        hall.connection.frames.drain(&visit.ledger, PATIENCE);
        hall.connection.request(WindowRequest::Cursor {
            cursor: Cursor::Visible,
        });
        let Err(reason) = served else {
            return (Departure::Goodbye, visit.ticks);
        };
        _ = tell(&mut self.stream, reason.message());
        (Departure::Dropped(reason), visit.ticks)
    }

    fn serve(&mut self, hall: &mut Hall, visit: &mut Visit<'_>) -> Result<(), Dismissal> {
        self.welcome(hall, visit.size)?;
        let mut inbox = Inbox::default();
        let mut pool = FramePool::new(FRAMES_HELD + 2, 0);
        let interval = if hall.welcome.window {
            Duration::from_millis(4)
        } else {
            PATIENCE / 10
        };
        let mut second = Instant::now();
        let mut messages = 0;
        let mut closing = None;
        while hall.connection.frames.is_connected() {
            let mut attend =
                |stream: &mut Stream| attend(hall, stream, &visit.ledger, &mut closing);
            let mut received = attend(&mut self.stream)
                .map_err(RemoteError::from)
                .map(|()| ClientMessage::KeepAlive);
            let frame = pool.fill(|frame| {
                if received.is_ok() {
                    received = inbox.receive(
                        &mut Watched::new(&mut self.stream, interval, &mut attend),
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
                !(hall.welcome.every_frame && matches!(message, ClientMessage::Tick { .. })),
            );
            match message {
                _ if messages > MAX_MESSAGES => {
                    return Err(Dismissal::Flood);
                }
                ClientMessage::Tick {
                    tick,
                    size,
                    period,
                    resources,
                    audio,
                } => {
                    visit.record = TickRecord {
                        tick,
                        resources,
                        audio,
                        frame,
                        ..TickRecord::default()
                    };
                    visit
                        .show(hall, size, Duration::from_micros(period.into()))
                        .map_err(|reason| Dismissal::InTick(tick, Box::new(reason)))?;
                }
                ClientMessage::Reset { audio } => {
                    visit.audio.restore(&audio.unwrap_or_default());
                    visit.ledger = Ledger::default();
                    hall.connection.frames.discard();
                }
                ClientMessage::Resources { resources } => {
                    hall.connection.frames.discard();
                    apply(&mut visit.ledger, &resources)?;
                }
                ClientMessage::Window {
                    request: WindowRequest::Resize { size },
                } if !is_drawable(size) => return Err(Dismissal::Size(size)),
                ClientMessage::Window { request } => hall.connection.request(request),
                ClientMessage::KeepAlive => {}
                ClientMessage::Goodbye => return Ok(()),
                ClientMessage::Hello { .. } => return Err(Dismissal::SecondHello),
            }
        }
        Err(Dismissal::RendererStopped)
    }

    fn welcome(&mut self, hall: &mut Hall, size: Option<UVec2>) -> io::Result<()> {
        hall.connection.frames.discard();
        hall.connection.request(WindowRequest::Title {
            title: self.title.clone(),
        });
        let mut welcome: Welcome = hall.welcome;
        if !welcome.window {
            welcome.size = size.unwrap_or(self.size);
        } else if size.is_none() && std::mem::replace(&mut hall.asked_size, self.size) != self.size
        {
            // A restarted game that asks for the same size leaves the window as its user made it.
            hall.connection.request(WindowRequest::Resize {
                size: (self.size.as_vec2() * welcome.scale).as_uvec2(),
            });
        }
        tell(&mut self.stream, ServerMessage::Welcome { welcome })?;
        if hall.paused {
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

impl Visit<'_> {
    fn show(&mut self, hall: &mut Hall, size: UVec2, period: Duration) -> Result<(), Dismissal> {
        let applied = apply(&mut self.ledger, &self.record.resources);
        let checked = applied.and_then(|()| {
            Checker::default()
                .frame(&self.record.frame, &self.ledger)
                .map_err(Dismissal::from)
        });
        // The ledger has moved on, so a frame that is still waiting could no longer be drawn with it.
        checked.inspect_err(|_| hall.connection.frames.discard())?;
        if self.record.audio.len() > MAX_AUDIO_COMMANDS {
            return Err(Dismissal::AudioCommands);
        }
        if !hall.welcome.window && !is_drawable(size) {
            return Err(Dismissal::Size(size));
        }
        self.audio.feed(&self.record);
        // Ticks arrive unevenly, so they are laid on an even schedule that stays near their arrival.
        let now = Instant::now();
        let period = period.min(Duration::from_secs(1));
        self.due = (self.due + period).clamp(now.checked_sub(period / 2).unwrap_or(now), now);
        let timing = (!period.is_zero() && !hall.welcome.every_frame).then_some(Timing {
            due: self.due,
            period,
            input: None,
        });
        self.ticks += 1;
        hall.connection
            .frames
            .send(&self.record, &self.ledger, size, timing)
            .map_err(Dismissal::from)
    }
}

/// Passes on the window's events, and ends the visit if the window is wanted or has closed.
fn attend(
    hall: &mut Hall,
    stream: &mut Stream,
    ledger: &Ledger,
    closing: &mut Option<Instant>,
) -> io::Result<()> {
    let closed = hall.connection.is_closing();
    hall.connection.frames.flush(ledger);
    std::iter::from_fn(|| hall.next_event())
        .try_for_each(|event| tell(stream, ServerMessage::Event { event }))?;
    if closed && closing.is_none() {
        *closing = Some(Instant::now());
        tell(stream, ServerMessage::Closing)?;
    }
    match closing {
        Some(since) if since.elapsed() > PATIENCE => Err(io::Error::other("the window has closed")),
        _ if hall.has_successor() => Err(io::Error::other("another game has taken the window")),
        _ => Ok(()),
    }
}

fn apply(ledger: &mut Ledger, ops: &[ResourceOp]) -> Result<(), Dismissal> {
    for op in ops {
        if matches!(op, ResourceOp::Name { name, .. } if name.len() > MAX_NAME_BYTES) {
            return Err(Dismissal::LongName);
        }
        ledger.apply(op)?;
        if ledger.byte_size() + ledger.len() * RESOURCE_OVERHEAD > MAX_RESOURCE_BYTES {
            return Err(Dismissal::ResourceBytes);
        }
    }
    Ok(())
}

/// A game that has hung up may have left ticks and a goodbye to read, so it is reading that ends a visit.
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
