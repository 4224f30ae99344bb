//! The client that takes its frames from whichever game connects, as `tickreel serve` does.

mod caller;
mod limits;
mod refusal;
mod shared;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use glam::UVec2;
use tickreel_backends::audio::{AudioError, AudioOut};
use tickreel_protocol::panics::spawn_vital;

use self::caller::{Caller, Departure};
use self::shared::Shared;
use crate::socket::Listener;
use crate::{Connection, ServerError, ServerLink};

/// How many games may be part-way through saying hello.
const GREETERS: usize = 4;

/// Serves until the window is closed or, headless, until a game ends cleanly, and returns how many
/// ticks the last game sent. `size` overrides each game's own, and `audio` makes the sound output
/// for a tick rate.
pub fn serve(
    connection: Connection,
    listener: Listener,
    size: Option<UVec2>,
    audio: &dyn Fn(u32) -> Result<AudioOut, AudioError>,
) -> Result<u64, ServerError> {
    let mut shared = Shared::new(connection, start_greeters(listener)?);
    let mut ticks = 0;
    let mut sound = None;
    while let Some(caller) = shared.next_caller() {
        // The last game's sound file is the one that is kept.
        drop(sound.take());
        let audio = sound.insert(audio(caller.tick_rate)?);
        let departure;
        (departure, ticks) = caller.serve(&mut shared, audio, size);
        audio.restore(&Default::default());
        match departure {
            Departure::Goodbye if !shared.connection.has_window() => break,
            Departure::Goodbye => {}
            Departure::Dropped(reason) => log::warn!("dropped a game: {reason}"),
        }
    }
    sound.map(AudioOut::finish).transpose()?;
    Ok(ticks)
}

/// Greets callers on threads of their own, so that one which stalls keeps nobody waiting.
fn start_greeters(listener: Listener) -> std::io::Result<Receiver<Caller>> {
    let listener = std::sync::Arc::new(listener);
    let (admit, arrivals) = sync_channel(0);
    for _ in 0..GREETERS {
        let listener = listener.clone();
        let admit = admit.clone();
        spawn_vital("tickreel-greet", move || greet_callers(&listener, &admit))?;
    }
    Ok(arrivals)
}

fn greet_callers(listener: &Listener, admit: &SyncSender<Caller>) {
    loop {
        match listener.accept().map(Caller::greet) {
            Ok(Ok(Some(caller))) => {
                if admit.send(caller).is_err() {
                    return;
                }
            }
            Ok(Ok(None)) => {}
            Ok(Err(reason)) => log::warn!("dropped a game: {reason}"),
            Err(_) => std::thread::sleep(Duration::from_millis(100)),
        }
    }
}
