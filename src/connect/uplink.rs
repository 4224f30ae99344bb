//! The logic thread's end of a connection to a server in another process.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::thread::Thread;
use std::time::{Duration, Instant};

use rtrb::{Consumer, Producer, RingBuffer};
use tickreel_protocol::WindowRequest;
use tickreel_protocol::event::Event;
use tickreel_protocol::glam::UVec2;
use tickreel_protocol::link::{FRAMES_HELD, Timing};
use tickreel_protocol::panics::spawn_vital;
use tickreel_protocol::remote::{ClientMessage, Welcome};
use tickreel_protocol::resource::Ledger;
use tickreel_server::{ServerError, ServerLink, TickOutput};

use super::relay::{Failure, Line, Parcel, RETRY, Relay, Shared};
use crate::error::RunError;

/// How long a game waits for a server at its start, and to hand over its last frame at its end.
const WAIT: Duration = Duration::from_secs(10);

pub(crate) struct Uplink {
    welcome: Welcome,
    shared: Arc<Shared>,
    relay: Thread,
    filled: Producer<Parcel>,
    free: Consumer<Parcel>,
    events: Receiver<Event>,
    requests: Sender<WindowRequest>,
    /// The connection that has had every tick so far, if one has.
    in_step: Option<u32>,
}

impl Uplink {
    pub(crate) fn connect(
        path: &Path,
        title: &str,
        tick_rate: u32,
        size: UVec2,
    ) -> Result<Self, RunError> {
        let hello = ClientMessage::Hello {
            title: title.into(),
            tick_rate,
            size,
        };
        let start = Instant::now();
        let line = loop {
            let cause = match Line::open(path, &hello) {
                Ok(line) => break line,
                Err(Failure::Lost(_)) if start.elapsed() < WAIT => {
                    thread::sleep(RETRY);
                    continue;
                }
                Err(Failure::Lost(error)) => error.to_string(),
                Err(Failure::Refused(reason)) => reason,
            };
            return Err(RunError::Usage(format!(
                "cannot connect to {}: {cause}",
                path.display()
            )));
        };
        let (filled, to_send) = RingBuffer::new(FRAMES_HELD);
        let (mut give_back, free) = RingBuffer::new(FRAMES_HELD);
        while give_back
            .push(Parcel {
                epoch: 0,
                restore: None,
                message: ClientMessage::KeepAlive,
                frame: None,
            })
            .is_ok()
        {}
        let (report, events) = channel();
        let (requests, asked) = channel();
        let shared = Arc::new(Shared::default());
        let welcome = line.welcome;
        shared.epoch.store(1, SeqCst);
        let relay = Relay {
            path: path.into(),
            hello,
            shared: shared.clone(),
            filled: to_send,
            free: give_back,
            events: report,
            requests: asked,
            standing: Vec::new(),
        };
        let relay = spawn_vital("tickreel-relay", move || relay.run(line))
            .map_err(ServerError::from)?
            .thread()
            .clone();
        Ok(Self {
            welcome,
            shared,
            relay,
            filled,
            free,
            events,
            requests,
            in_step: Some(1),
        })
    }

    /// Hands a tick to the relay, if it is connected and has room, and returns whether it did.
    fn post(&mut self, output: &TickOutput<'_>, timing: Option<Timing>) -> bool {
        let epoch = self.shared.epoch.load(SeqCst);
        let record = output.record;
        let Some(mut parcel) = (epoch != 0).then(|| self.free.pop().ok()).flatten() else {
            self.in_step = None;
            return false;
        };
        let (mut resources, mut audio) = match parcel.message {
            ClientMessage::Tick {
                resources, audio, ..
            } => (resources, audio),
            _ => (Vec::new(), Vec::with_capacity(64)),
        };
        audio.clone_from(&record.audio);
        resources.clear();
        if self.in_step.replace(epoch) == Some(epoch) {
            resources.extend_from_slice(&record.resources);
        } else {
            parcel.restore = Some((output.ledger.clone(), output.audio.clone()));
        }
        let period = timing.map_or(0, |timing| timing.period.as_micros() as u32);
        parcel.message = ClientMessage::Tick {
            tick: record.tick,
            size: output.size,
            period,
            resources,
            audio,
        };
        parcel.epoch = epoch;
        parcel.frame = Some(record.frame.clone());
        _ = self.filled.push(parcel);
        self.relay.unpark();
        true
    }

    fn wait_until(&self, limit: Duration, done: impl Fn(&Self) -> bool) {
        self.shared.logic.get_or_init(thread::current);
        let start = Instant::now();
        while !done(self) && !self.free.is_abandoned() && start.elapsed() < limit {
            thread::park_timeout(RETRY);
        }
    }

    fn is_linked(&self) -> bool {
        self.shared.epoch.load(SeqCst) != 0
    }
}

impl ServerLink for Uplink {
    fn initial_size(&self) -> (UVec2, f32) {
        (self.welcome.size, self.welcome.scale)
    }

    fn has_window(&self) -> bool {
        self.welcome.window
    }

    /// With no server to hold it back, a game keeps real time.
    fn is_paced(&self) -> bool {
        !self.welcome.every_frame || !self.is_linked()
    }

    fn is_closing(&self) -> bool {
        self.shared.closing.load(SeqCst)
    }

    fn next_event(&mut self) -> Option<(Event, Instant)> {
        self.events
            .try_recv()
            .ok()
            .map(|event| (event, Instant::now()))
    }

    fn request(&self, request: WindowRequest) {
        _ = self.requests.send(request);
    }

    fn resync(&mut self) {
        self.in_step = None;
    }

    fn send(&mut self, output: &TickOutput<'_>, timing: Option<Timing>) -> Result<(), ServerError> {
        if self.welcome.every_frame {
            self.wait_until(Duration::MAX, |uplink| {
                !uplink.free.is_empty() || !uplink.is_linked()
            });
        }
        self.post(output, timing);
        match self.shared.refusal.get() {
            Some(reason) => Err(ServerError::Dropped(reason.clone())),
            None => Ok(()),
        }
    }

    fn idle(&mut self, _: &Ledger, limit: Duration) {
        thread::sleep(limit);
    }

    fn finish(&mut self, last: &TickOutput<'_>) {
        if self.in_step != Some(self.shared.epoch.load(SeqCst)) {
            self.wait_until(WAIT, |uplink| uplink.is_linked() && !uplink.free.is_empty());
            self.in_step = None;
            self.post(last, None);
        }
        self.shared.leaving.store(true, SeqCst);
        self.relay.unpark();
        // A server that draws every frame may need long for those that are left.
        self.wait_until(
            if self.welcome.every_frame {
                Duration::MAX
            } else {
                WAIT
            },
            |uplink| !uplink.is_linked(),
        );
    }
}
