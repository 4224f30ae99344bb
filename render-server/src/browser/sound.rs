//! The program as an audio worklet runs it.

use std::cell::RefCell;

use tickreel_backends::audio::{Speaker, StereoSample};
use tickreel_media::sound::{DECODERS, OpenStream};
use tickreel_protocol::frame::FrameBuffer;
use tickreel_protocol::remote::Inbox;

use super::bridge::Arguments;
use super::messages::Sound;

/// How many samples a worklet is asked for at a time.
const QUANTUM: usize = 128;

thread_local! {
    static SPEAKER: RefCell<(Speaker, Inbox)> = RefCell::default();
    static MIXED: RefCell<[StereoSample; QUANTUM]> = const { RefCell::new([[0.0; 2]; QUANTUM]) };
}

/// Takes a [`Sound`], and the decoders that its sender has.
#[unsafe(no_mangle)]
extern "C" fn tickreel_hear() {
    let mut arguments = Arguments::waiting();
    let bytes = arguments.bytes();
    if let decoders @ 1.. = arguments.number() as usize {
        // SAFETY: it is an `OpenStream` of another instance of this same program, and in
        // WebAssembly a function pointer is a place in a table that all instances fill alike.
        _ = DECODERS.set(unsafe { std::mem::transmute::<usize, OpenStream>(decoders) });
    }
    SPEAKER.with_borrow_mut(|(speaker, inbox)| {
        match inbox.receive(&mut &bytes[..], &mut FrameBuffer::default()) {
            Ok(Sound::Play {
                tick,
                tick_rate,
                commands,
            }) => speaker.play(tick, tick_rate, &commands),
            Ok(Sound::Restore { state }) => speaker.restore(&state),
            Err(_) => {}
        }
    });
}

/// Mixes a quantum, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn tickreel_mix() -> *const StereoSample {
    MIXED.with_borrow_mut(|mixed| {
        SPEAKER.with_borrow_mut(|(speaker, _)| speaker.fill(mixed));
        mixed.as_ptr()
    })
}
