//! The server in a web page.
//!
//! One program is started three times, with no memory in common: in a Worker for the game, in the
//! page to draw and record, and in an audio worklet to mix. `script/` is the JavaScript that joins
//! them to the browser. It travels inside the program, so the two always match.

pub mod bridge;
mod messages;
mod page;
mod screen;
mod sound;
#[cfg(feature = "clients")]
mod viewer;

use std::cell::RefCell;

use self::bridge::{Arguments, Receiver};
pub use self::messages::{Line, Report, Sound};
#[cfg(feature = "clients")]
pub use self::viewer::Viewer;

const SCRIPT: &str = concat!(
    include_str!("script/bridge.js"),
    include_str!("script/gl.js"),
    include_str!("script/http.js"),
    include_str!("script/input.js"),
    include_str!("script/notice.js"),
    include_str!("script/page.js"),
    include_str!("script/sound.js"),
    include_str!("script/storage.js"),
    include_str!("script/viewer.js"),
    include_str!("script/window.js"),
    include_str!("script/worker.js"),
);

#[unsafe(link_section = "tickreel.js")]
#[used]
static SECTION: [u8; SCRIPT.len()] = *SCRIPT.as_bytes().first_chunk().unwrap();

thread_local! {
    static RECEIVER: RefCell<Option<Box<dyn Receiver>>> = const { RefCell::new(None) };
}

/// Has `receiver` take all that the script sends to this instance. A program's `main` calls it.
pub fn install(receiver: impl Receiver + 'static) {
    RECEIVER.set(Some(Box::new(receiver)));
}

/// What the page calls in place of `main`.
#[unsafe(no_mangle)]
extern "C" fn tickreel_page() {
    bridge::report_to_script();
    install(page::Page::default());
}

#[unsafe(no_mangle)]
extern "C" fn tickreel_receive() {
    let mut arguments = Arguments::waiting();
    let name = arguments.text();
    RECEIVER.with_borrow_mut(|receiver| {
        if let Some(receiver) = receiver {
            receiver.receive(&name, arguments);
        }
    });
}
