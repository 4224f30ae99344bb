//! What a game asks of the world, besides pictures and sound.

use glam::UVec2;

use crate::http::{HttpDetails, HttpRequest};
use crate::storage::StorageRequest;
use crate::watch::{ShortText, Watch, WatchValue};
use crate::wire::{Blob, Withheld};

crate::wire! {
    /// What the mouse pointer does over the window.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Cursor {
        /// It shows.
        #[default]
        Visible,
        /// It is hidden.
        Hidden,
        /// It is hidden and held inside, and only its motion is reported.
        Captured,
    }

    /// A change to the window. With no window, nothing happens.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum WindowRequest {
        /// Sets the title.
        Title { title: String },
        /// Sets the icon, from RGBA with straight alpha.
        Icon { size: UVec2, pixels: Blob },
        /// Asks for an inner size in physical pixels.
        Resize { size: UVec2 },
        /// Enters or leaves full screen.
        Fullscreen { on: bool },
        /// Changes the mouse pointer.
        Cursor { cursor: Cursor },
        /// Turns on input methods and the touch keyboard for typing in `area`, in physical pixels,
        /// or with `None` turns them off.
        TextInput { area: Option<crate::Rect> },
        /// Puts text on the clipboard.
        Copy { text: String },
        /// Asks for the clipboard's text, which comes as an event.
        Paste,
        /// Starts or stops the accelerometer's events.
        Accelerometer { on: bool },
    }

    /// Something for the host to do. Resimulation compares these and carries none out.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text covers its fields")]
    pub enum Request {
        /// Ends the game after this tick.
        Quit,
        /// Changes the window.
        Window { request: WindowRequest },
        /// Runs ticks `speed` times as often.
        Speed { speed: f32 },
        /// Starts the background load numbered `load`.
        Load { load: u32, path: String },
        /// Reports later changes to an asset, if the host reloads assets.
        Watch { path: String },
        /// Marks this tick, for tools to show.
        Marker { text: String },
        /// Saves what the flight recorder holds.
        SaveReel,
        /// Asks storage for something, to be answered under `ticket`.
        #[doc(hidden)]
        Storage { ticket: u32, request: StorageRequest },
        /// Starts an HTTP request, to be answered under `ticket`. A private one is blank here.
        #[doc(hidden)]
        Http { ticket: u32, request: HttpRequest, details: Withheld<Box<HttpDetails>> },
        /// Gives up on one.
        #[doc(hidden)]
        CancelHttp { ticket: u32 },
        /// Starts or stops keeping what is typed out of the journal.
        PrivateText { on: bool },
        /// A watch has a new value.
        #[doc(hidden)]
        Value { name: ShortText, value: WatchValue },
        /// A check has failed for the first time.
        CheckFailed { name: String },
        /// A draw was left out, the first of its sort.
        #[doc(hidden)]
        Refused { cause: String },
        /// The host's remark about the reel, such as a gap in it.
        #[doc(hidden)]
        Warning { text: String },
        /// Shakes one gamepad, or all.
        Rumble { pad: Option<u8>, strength: f32, seconds: f32 },
    }
}

#[doc(hidden)]
impl Request {
    /// Whether a reel keeps it even from a tick of which it has only the input.
    pub fn is_note(&self) -> bool {
        matches!(
            self,
            Self::Marker { .. }
                | Self::CheckFailed { .. }
                | Self::Refused { .. }
                | Self::Warning { .. }
        )
    }

    /// Whether its effect on the host lasts, so that a resumed game needs it again.
    pub fn is_standing(&self) -> bool {
        match self {
            Self::Window { request } => !matches!(
                request,
                WindowRequest::Copy { .. } | WindowRequest::Paste | WindowRequest::Resize { .. }
            ),
            _ => matches!(
                self,
                Self::Speed { .. } | Self::PrivateText { .. } | Self::Watch { .. }
            ),
        }
    }

    /// The watch that it sets, if it sets one.
    pub fn watch(&self) -> Option<Watch> {
        match *self {
            Self::Value { name, value } => Some(Watch { name, value }),
            _ => None,
        }
    }
}
