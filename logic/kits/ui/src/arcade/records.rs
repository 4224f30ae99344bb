//! What the shell keeps between runs.

use tickreel_logic::Context;
use tickreel_logic::storage::{Settings, Stored};

const FILE: &str = "arcade";
const PLACES: usize = 5;

/// One line of the table of high scores.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HighScore {
    /// What the player typed.
    pub name: String,
    /// Their points.
    pub score: u32,
}

/// High scores, the sound switch and controls, in `arcade.txt`.
pub(super) struct Records {
    pub(super) settings: Settings,
    pub(super) scores: Vec<HighScore>,
    loading: Stored<Settings>,
    /// A file that has not been read is never written over.
    loaded: bool,
}

impl Records {
    pub(super) fn load(cx: &mut Context) -> Self {
        Self {
            settings: Settings::default(),
            scores: Vec::new(),
            loading: cx.storage().load_settings(FILE),
            loaded: false,
        }
    }

    /// Returns whether the file has just arrived.
    pub(super) fn poll(&mut self) -> bool {
        let Some(Ok(settings)) = self.loading.take() else {
            return false;
        };
        for place in 1..=PLACES {
            if let (Some(name), Some(score)) = (
                settings.get(&format!("best.{place}.name")),
                settings.get(&format!("best.{place}.score")),
            ) {
                self.add(name, score);
            }
        }
        self.settings = settings;
        self.loaded = true;
        true
    }

    pub(super) fn sound(&self) -> bool {
        self.settings.get("sound").unwrap_or(true)
    }

    pub(super) fn qualifies(&self, score: u32) -> bool {
        score > self.scores.get(PLACES - 1).map_or(0, |last| last.score)
    }

    pub(super) fn add(&mut self, name: &str, score: u32) {
        let place = self.scores.partition_point(|entry| entry.score >= score);
        self.scores.insert(
            place,
            HighScore {
                name: name.to_owned(),
                score,
            },
        );
        self.scores.truncate(PLACES);
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        for (entry, place) in self.scores.iter().zip(1..) {
            self.settings
                .set(&format!("best.{place}.name"), entry.name.as_str());
            self.settings
                .set(&format!("best.{place}.score"), entry.score);
        }
        if self.loaded {
            cx.storage().save_settings(FILE, &self.settings);
        }
    }
}
