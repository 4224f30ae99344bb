//! `tickreel serve`: a server's client that takes its frames from whichever game connects.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use tickreel_protocol::glam::{UVec2, uvec2};
use tickreel_server::{Client, Connection, Timings, WindowSettings};

use super::guest::{Departure, Guest};
use super::hall::Hall;
use super::socket::{self, Listener};
use crate::flags::{OutputFlags, check_distinct};
use crate::host::RunError;

/// How many games may be part-way through saying hello.
const DOORS: usize = 4;

/// Draw and play for games that run with --connect
#[derive(Clone, Debug, clap::Args)]
pub struct Serve {
    /// The socket to listen on
    path: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
}

struct Host {
    listener: Listener,
    output: OutputFlags,
}

impl Serve {
    /// Serves until the window is closed or, headless, until a game ends cleanly. With a window,
    /// call this on the main thread.
    pub fn run(self) -> Result<(), RunError> {
        check_distinct([self.path.as_path()], self.output.paths())?;
        let (server, outputs) = self.output.server(uvec2(800, 600), |size: UVec2| {
            WindowSettings::new("Tickreel", size)
        })?;
        let (listener, _claim) = socket::listen(&self.path).map_err(|error| {
            RunError::Usage(format!("cannot listen at {}: {error}", self.path.display()))
        })?;
        let (ticks, report) = server.tolerant().run(Host {
            listener,
            output: self.output,
        })?;
        outputs.finish(&report, ticks?, &Timings::default())
    }
}

impl Client for Host {
    type Output = Result<u64, RunError>;

    fn run(self, connection: Connection) -> Self::Output {
        let arrivals = open_doors(self.listener).map_err(tickreel_server::ServerError::from)?;
        let mut hall = Hall::new(connection, arrivals);
        let mut ticks = 0;
        let mut sound = None;
        while let Some(guest) = hall.next_guest() {
            // The last game's sound file is the one that is kept.
            drop(sound.take());
            let mut audio = self.output.audio(guest.tick_rate)?;
            let departure;
            (departure, ticks) = guest.stay(&mut hall, &mut audio, self.output.size());
            audio.restore(&Default::default());
            sound = Some(audio);
            match departure {
                Departure::Goodbye if !hall.connection.has_window() => break,
                Departure::Goodbye => {}
                Departure::Dropped(reason) => log::warn!("dropped a game: {reason}"),
            }
        }
        sound.map(|audio| audio.finish()).transpose()?;
        Ok(ticks)
    }
}

/// Greets callers on threads of their own, so that one which stalls keeps nobody waiting.
fn open_doors(listener: Listener) -> std::io::Result<Receiver<Guest>> {
    let listener = std::sync::Arc::new(listener);
    let (admit, arrivals) = sync_channel(0);
    for _ in 0..DOORS {
        let listener = listener.clone();
        let admit = admit.clone();
        std::thread::Builder::new()
            .name("tickreel-door".into())
            .spawn(move || keep_door(&listener, &admit))?;
    }
    Ok(arrivals)
}

fn keep_door(listener: &Listener, admit: &SyncSender<Guest>) {
    loop {
        match listener.accept().map(Guest::greet) {
            Ok(Ok(Some(guest))) => {
                if admit.send(guest).is_err() {
                    return;
                }
            }
            Ok(Ok(None)) => {}
            Ok(Err(reason)) => log::warn!("dropped a game: {reason}"),
            Err(_) => std::thread::sleep(Duration::from_millis(100)),
        }
    }
}
