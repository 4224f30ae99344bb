//! What a user can choose about resimulating.

/// They come from the environment, since a new flag could clash with one of a game's own.
const VARIABLE: &str = "TICKREEL_RESIM";

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Whether looks and sound are left out of the comparison.
    pub(crate) logic_only: bool,
    /// Whether files come from the assets, even those that the reel holds.
    pub(crate) todays_assets: bool,
}

impl Options {
    pub(crate) const LOGIC_HINT: &str = "to ignore looks and sound, and compare only what the game did, set TICKREEL_RESIM=logic-only";

    pub(crate) fn from_environment() -> Result<Self, String> {
        let mut options = Self::default();
        let words = std::env::var_os(VARIABLE).unwrap_or_default();
        for word in words.to_string_lossy().split(',').map(str::trim) {
            match word {
                "" => {}
                "logic-only" => options.logic_only = true,
                "todays-assets" => options.todays_assets = true,
                _ => {
                    return Err(format!(
                        "{VARIABLE} holds {word:?}; it takes `logic-only` and `todays-assets`, with commas between"
                    ));
                }
            }
        }
        Ok(options)
    }
}
