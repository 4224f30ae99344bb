//! The system's clipboard, or where that is out of reach, one for this game alone.

/// The most bytes that a paste brings into the game, and so into its reel.
const MAX_PASTE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Clipboard {
    own: String,
    shared: Shared,
}

impl Clipboard {
    pub(super) fn copy(&mut self, text: String) {
        self.shared.copy(&text);
        self.own = text;
    }

    pub(super) fn paste(&mut self) -> String {
        let shared = self.shared.paste();
        let text = shared.as_ref().unwrap_or(&self.own);
        text[..text.floor_char_boundary(MAX_PASTE_BYTES)].to_owned()
    }
}

cfg_select! {
    all(feature = "clipboard", not(any(target_os = "android", target_os = "ios"))) => {
        /// Opened on first use. On X11, copied text lasts only as long as this does.
        #[derive(Default)]
        struct Shared(Option<arboard::Clipboard>);

        impl Shared {
            fn copy(&mut self, text: &str) {
                if let Some(Err(error)) = self.open().map(|shared| shared.set_text(text)) {
                    log::warn!("nothing was copied: {error}");
                }
            }

            fn paste(&mut self) -> Option<String> {
                Some(self.open()?.get_text().unwrap_or_default())
            }

            fn open(&mut self) -> Option<&mut arboard::Clipboard> {
                if self.0.is_none() {
                    self.0 = arboard::Clipboard::new().ok();
                }
                self.0.as_mut()
            }
        }
    }
    _ => {
        #[derive(Default)]
        struct Shared;

        impl Shared {
            fn copy(&mut self, _: &str) {}

            fn paste(&mut self) -> Option<String> {
                None
            }
        }
    }
}
