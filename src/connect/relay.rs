//! The thread that talks to a server for a game, and finds it again if it goes.

use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::Thread;
use std::time::{Duration, Instant};
use std::{io, thread};

use rtrb::{Consumer, Producer};
use tickreel_protocol::WindowRequest;
use tickreel_protocol::audio::AudioState;
use tickreel_protocol::event::Event;
use tickreel_protocol::frame::{FrameBuffer, SharedFrame};
use tickreel_protocol::remote::{
    ClientMessage, Inbox, Outbox, RemoteError, ServerMessage, Welcome, greet_server,
};
use tickreel_protocol::resource::Ledger;
use tickreel_protocol::wire::Blob;
use tickreel_server::socket::{Stream, patiently};

const KEEP_ALIVE: Duration = Duration::from_secs(1);
const INPUT_POLL: Duration = Duration::from_millis(4);
pub(super) const RETRY: Duration = Duration::from_millis(50);

/// One tick on its way. Parcels are reused, so that their lists keep their room.
pub(super) struct Parcel {
    /// The connection that it was made for.
    pub(super) epoch: u32,
    /// What the server needs first, if it has missed anything.
    pub(super) restore: Option<(Ledger, AudioState)>,
    pub(super) message: ClientMessage,
    pub(super) frame: Option<SharedFrame>,
}

#[derive(Debug, Default)]
pub(super) struct Shared {
    /// Counts connections, and is 0 while there is none.
    pub(super) epoch: AtomicU32,
    pub(super) closing: AtomicBool,
    /// Set when the game has sent its last tick.
    pub(super) leaving: AtomicBool,
    /// Why the server will have no more of this game.
    pub(super) refusal: OnceLock<String>,
    pub(super) logic: OnceLock<Thread>,
}

pub(super) struct Relay {
    pub(super) path: PathBuf,
    pub(super) hello: ClientMessage,
    pub(super) shared: Arc<Shared>,
    pub(super) filled: Consumer<Parcel>,
    pub(super) free: Producer<Parcel>,
    pub(super) events: Sender<Event>,
    pub(super) requests: Receiver<WindowRequest>,
    /// The latest request of each sort that a new window should be given too.
    pub(super) standing: Vec<WindowRequest>,
}

/// A connection on which both sides have said hello.
pub(super) struct Line {
    stream: Stream,
    outbox: Outbox,
    pub(super) welcome: Welcome,
}

pub(super) enum Failure {
    /// Worth trying again.
    Lost(RemoteError),
    Refused(String),
}

impl<E: Into<RemoteError>> From<E> for Failure {
    fn from(error: E) -> Self {
        match error.into() {
            error @ (RemoteError::Version(_) | RemoteError::Foreign) => {
                Self::Refused(error.to_string())
            }
            error => Self::Lost(error),
        }
    }
}

impl Line {
    pub(super) fn open(path: &std::path::Path, hello: &ClientMessage) -> Result<Self, Failure> {
        let mut stream = Stream::connect(path)?;
        let mut outbox = Outbox::default();
        greet_server(&mut patiently(&mut stream))?;
        outbox.send(&mut stream, hello, &[], |_| false)?;
        let answer =
            Inbox::default().receive(&mut patiently(&mut stream), &mut FrameBuffer::default())?;
        match answer {
            ServerMessage::Welcome { welcome } => Ok(Self {
                stream,
                outbox,
                welcome,
            }),
            ServerMessage::Dropped { reason, .. } => Err(Failure::Refused(reason)),
            _ => Err(RemoteError::Foreign.into()),
        }
    }

    fn send(&mut self, message: &ClientMessage, frame: &[u8]) -> io::Result<()> {
        let audio = if let ClientMessage::Tick { audio, .. } = message {
            &audio[..]
        } else {
            &[]
        };
        let is_played = |blob: &Blob| audio.iter().any(|command| command.plays(blob));
        self.outbox
            .send(&mut self.stream, message, frame, is_played)
    }

    /// The next message, if one has begun to arrive.
    fn poll(&mut self) -> Result<Option<ServerMessage>, RemoteError> {
        let mut first = [0];
        let Some(count) = self.stream.read_within(&mut first, Duration::ZERO)? else {
            return Ok(None);
        };
        Inbox::default()
            .receive(
                &mut first[..count].chain(patiently(&mut self.stream)),
                &mut FrameBuffer::default(),
            )
            .map(Some)
    }
}

impl Relay {
    pub(super) fn run(mut self, first: Line) {
        let mut line = Ok(first);
        for epoch in 1.. {
            let ended = line.and_then(|mut line| {
                self.shared.epoch.store(epoch, SeqCst);
                // A write fails once the server has gone, and its last words are still to be read.
                let carried = self.carry(&mut line, epoch).or_else(|failure| {
                    self.listen(&mut line)
                        .err()
                        .filter(|last| matches!(last, Failure::Refused(_)))
                        .map_or(Err(failure), Err)
                });
                self.shared.epoch.store(0, SeqCst);
                if matches!(carried, Err(Failure::Lost(_))) {
                    log::warn!("the server has gone; playing on until there is one again");
                }
                carried
            });
            match ended {
                Ok(()) => break,
                Err(Failure::Refused(reason)) => {
                    _ = self.shared.refusal.set(reason);
                    break;
                }
                Err(Failure::Lost(_)) if self.filled.is_abandoned() => break,
                Err(Failure::Lost(_)) => {}
            }
            while let Ok(parcel) = self.filled.pop() {
                self.recycle(parcel);
            }
            thread::sleep(RETRY);
            line = Line::open(&self.path, &self.hello).inspect(|line| self.announce(line.welcome));
        }
        self.shared.epoch.store(0, SeqCst);
        drop(self.free);
        if let Some(logic) = self.shared.logic.get() {
            logic.unpark();
        }
    }

    /// A new window has no keys down, and may be of another size.
    fn announce(
        &self,
        Welcome {
            size,
            scale,
            window,
            ..
        }: Welcome,
    ) {
        if window {
            [
                Event::FocusLost,
                Event::FocusGained,
                Event::Resumed,
                Event::Resized { size, scale },
            ]
            .into_iter()
            .for_each(|event| _ = self.events.send(event));
        }
    }

    fn carry(&mut self, line: &mut Line, epoch: u32) -> Result<(), Failure> {
        self.standing.iter().try_for_each(|request| {
            line.send(
                &ClientMessage::Window {
                    request: request.clone(),
                },
                &[],
            )
        })?;
        let mut last_sent = Instant::now();
        loop {
            let leaving = self.shared.leaving.load(SeqCst);
            while let Ok(request) = self.requests.try_recv() {
                self.remember(&request);
                line.send(&ClientMessage::Window { request }, &[])?;
            }
            if let Ok(mut parcel) = self.filled.pop() {
                let sent = if parcel.epoch == epoch {
                    deliver(line, &mut parcel)
                } else {
                    Ok(())
                };
                self.recycle(parcel);
                sent?;
                last_sent = Instant::now();
            } else if leaving {
                return Ok(line.send(&ClientMessage::Goodbye, &[])?);
            } else if self.filled.is_abandoned() {
                return Ok(());
            } else if last_sent.elapsed() >= KEEP_ALIVE {
                line.send(&ClientMessage::KeepAlive, &[])?;
                last_sent = Instant::now();
            } else {
                thread::park_timeout(if line.welcome.window {
                    INPUT_POLL
                } else {
                    KEEP_ALIVE
                });
            }
            if line.welcome.window {
                self.listen(line)?;
            }
        }
    }

    fn listen(&self, line: &mut Line) -> Result<(), Failure> {
        while let Some(message) = line.poll()? {
            match message {
                ServerMessage::Event { event } => _ = self.events.send(event),
                ServerMessage::Closing => self.shared.closing.store(true, SeqCst),
                ServerMessage::Dropped {
                    reason,
                    final_word: true,
                } => return Err(Failure::Refused(reason)),
                ServerMessage::Dropped { .. } | ServerMessage::Welcome { .. } => {
                    return Err(RemoteError::Ended.into());
                }
            }
        }
        Ok(())
    }

    fn remember(&mut self, request: &WindowRequest) {
        use WindowRequest::{Cursor, Fullscreen, Icon, Title};
        if matches!(
            request,
            Title { .. } | Icon { .. } | Fullscreen { .. } | Cursor { .. }
        ) {
            self.standing
                .retain(|old| std::mem::discriminant(old) != std::mem::discriminant(request));
            self.standing.push(request.clone());
        }
    }

    fn recycle(&mut self, mut parcel: Parcel) {
        parcel.frame = None;
        parcel.restore = None;
        _ = self.free.push(parcel);
        if let Some(logic) = self.shared.logic.get() {
            logic.unpark();
        }
    }
}

fn deliver(line: &mut Line, parcel: &mut Parcel) -> io::Result<()> {
    if let Some((ledger, audio)) = parcel.restore.take() {
        line.send(&ClientMessage::Reset { audio: Some(audio) }, &[])?;
        for resources in ledger.to_ops().chunks(1024) {
            line.send(
                &ClientMessage::Resources {
                    resources: resources.to_vec(),
                },
                &[],
            )?;
        }
    }
    line.send(
        &parcel.message,
        parcel.frame.as_deref().map_or(&[], |frame| frame),
    )
}
