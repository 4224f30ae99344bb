//! Requests of the window, as calls of the page's `window.js`.

use tickreel_logic::host::Configured;
use tickreel_protocol::{Cursor, WindowRequest};
use tickreel_server::browser::bridge::{Value, call};

pub(super) fn open(settings: &Configured) {
    call(
        "open",
        &[
            Value::Text(&settings.title),
            Value::of(settings.multisampling),
        ],
    );
    for request in settings.first_requests() {
        change(&request);
    }
}

pub(super) fn change(request: &WindowRequest) {
    match request {
        WindowRequest::Title { title } => call("title", &[Value::Text(title)]),
        WindowRequest::Icon { size, pixels } => {
            call("icon", &[Value::of(size.x), Value::Bytes(pixels)])
        }
        WindowRequest::Fullscreen { on } => call("fullscreen", &[Value::of(*on)]),
        WindowRequest::Cursor { cursor } => {
            let wishes = [Cursor::Visible, Cursor::Captured].map(|it| Value::of(it == *cursor));
            call("cursor", &wishes);
        }
        WindowRequest::TextInput { area: None } => call("typing", &[]),
        WindowRequest::TextInput { area: Some(area) } => {
            call("typing", &area.min.to_array().map(Value::of))
        }
        WindowRequest::Copy { text } => call("copy", &[Value::Text(text)]),
        WindowRequest::Paste => call("paste", &[]),
        WindowRequest::Accelerometer { on } => call("accelerometer", &[Value::of(*on)]),
        // A page's size is not its own to choose.
        _ => {}
    }
}
