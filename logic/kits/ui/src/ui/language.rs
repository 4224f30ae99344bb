//! The language that an interface's captions and images are in.

#[cfg(feature = "locale")]
use crate::locale::Locale;

#[derive(Default)]
pub(super) struct Language {
    #[cfg(feature = "locale")]
    pub(super) locale: Option<Locale>,
    /// The locale's language when it was last followed.
    #[cfg(feature = "locale")]
    pub(super) shown: String,
    /// Whether it reads from right to left.
    pub(super) mirrored: bool,
}

impl Language {
    /// If the language has changed, where localised files are now looked for.
    pub(super) fn follow(&mut self) -> Option<Vec<String>> {
        #[cfg(feature = "locale")]
        if let Some(locale) = &self.locale
            && locale.language() != self.shown
        {
            self.shown = locale.language().into();
            self.mirrored = locale.is_right_to_left();
            return Some(locale.folders().collect());
        }
        None
    }

    pub(super) fn translate(&self, key: &str) -> String {
        #[cfg(feature = "locale")]
        if let Some(locale) = &self.locale {
            return locale.text(key).into_owned();
        }
        format!("[{key}]")
    }
}
