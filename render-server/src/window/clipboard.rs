//! The system's clipboard, or where that is out of reach, one for this game alone.

/// The most bytes that a paste brings into the game, and so into its reel.
const MAX_PASTE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Clipboard {
    own: String,
    /// Opened on first use. On X11, copied text lasts only as long as this does.
    #[cfg(feature = "clipboard")]
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    pub(super) fn copy(&mut self, text: String) {
        #[cfg(feature = "clipboard")]
        if let Some(Err(error)) = self.system().map(|system| system.set_text(&text)) {
            log::warn!("nothing was copied: {error}");
        }
        self.own = text;
    }

    pub(super) fn paste(&mut self) -> String {
        #[cfg(feature = "clipboard")]
        if let Some(system) = self.system() {
            self.own = system.get_text().unwrap_or_default();
        }
        self.own[..self.own.floor_char_boundary(MAX_PASTE_BYTES)].to_owned()
    }

    #[cfg(feature = "clipboard")]
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut()
    }
}
