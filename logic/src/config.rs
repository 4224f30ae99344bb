//! What a game decides before it starts.

use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use tickreel_protocol::{Scaling, Stage};

use crate::asset::{Source, default_source};
use crate::resource::Image;

/// A game's title, window, tick rate and capacities.
///
/// ```
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// // A game of 320x240 units, in a window that starts three times that size.
/// let config = Config::new().title("Moles").size(960, 720).stage(vec2(320.0, 240.0), Scaling::Fit);
/// # assert_eq!(kit::test_context(&config, Tick(0)).size(), vec2(320.0, 240.0));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) title: String,
    pub(crate) icon: Option<Image>,
    pub(crate) size: UVec2,
    pub(crate) fullscreen: bool,
    pub(crate) multisampling: bool,
    pub(crate) asks_before_closing: bool,
    pub(crate) stage: Option<Stage>,
    pub(crate) tick_rate: u32,
    pub(crate) catch_up: u32,
    pub(crate) frame_capacity: usize,
    pub(crate) flight_bytes: usize,
    pub(crate) assets: Option<Arc<dyn Source>>,
    pub(crate) hot_reload: bool,
    pub(crate) overlay: bool,
    pub(crate) as_first_release: bool,
}

impl Config {
    /// An 800x600 window at 60 ticks a second.
    pub fn new() -> Self {
        Self {
            title: "Tickreel".into(),
            icon: None,
            size: uvec2(800, 600),
            fullscreen: false,
            multisampling: false,
            asks_before_closing: false,
            stage: None,
            tick_rate: 60,
            catch_up: 5,
            frame_capacity: 4 << 20,
            flight_bytes: 32 << 20,
            assets: None,
            hot_reload: cfg!(debug_assertions),
            overlay: true,
            as_first_release: false,
        }
    }

    /// Draws as the release that made a reel did, where later ones do so in another way.
    #[doc(hidden)]
    pub fn drawing_as(self, release: &str) -> Self {
        Self {
            as_first_release: release == "0.1.0",
            ..self
        }
    }

    /// Makes a request to close the window come as the back key, for the game to answer.
    #[doc(hidden)]
    pub fn asking_before_closing(self) -> Self {
        Self {
            asks_before_closing: true,
            ..self
        }
    }

    /// The window's title. It also names the game's reels and its folder of saves.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// The window's icon.
    pub fn icon(self, icon: Image) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// The window's size in logical pixels, unless `--size` is given.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            size: uvec2(width, height).max(UVec2::ONE),
            ..self
        }
    }

    /// Whether the game starts in full screen.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Whether to smooth the edges of triangles with four samples a pixel, where the driver can.
    pub fn multisampling(self, multisampling: bool) -> Self {
        Self {
            multisampling,
            ..self
        }
    }

    /// A virtual resolution: drawing and pointers use this size whatever the window's.
    pub fn stage(self, size: Vec2, scaling: Scaling) -> Self {
        Self {
            stage: Some(Stage {
                size: size.max(Vec2::ONE),
                scaling,
            }),
            ..self
        }
    }

    /// Ticks a second, held between 1 and 1,000.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self {
            tick_rate: tick_rate.clamp(1, 1000),
            ..self
        }
    }

    /// The most ticks run back to back after a delay; 5 by default. Longer delays are let go.
    pub fn catch_up(self, ticks: u32) -> Self {
        Self {
            catch_up: ticks.max(1),
            ..self
        }
    }

    /// The most bytes in a frame, from 1 KiB to 256 MiB; 4 MiB by default. A sprite takes 20 bytes
    /// and a mesh 84, and about 60 more whenever one differs from the last in more than its
    /// position and tint.
    pub fn frame_capacity(self, bytes: usize) -> Self {
        Self {
            frame_capacity: bytes.clamp(1 << 10, 256 << 20),
            ..self
        }
    }

    /// The flight recorder's budget for frames; 32 MiB by default. 0 turns it off.
    pub fn flight_recorder(self, bytes: usize) -> Self {
        Self {
            flight_bytes: bytes,
            ..self
        }
    }

    /// Where assets come from. The default is a folder named `assets` or else `assets.pack`:
    /// beside the program, in its macOS bundle's `Resources`, in the package that `cargo run`
    /// started, or in the working directory, whichever is found first.
    pub fn assets(self, source: impl Source) -> Self {
        Self {
            assets: Some(Arc::new(source)),
            ..self
        }
    }

    /// Whether a game in a window reloads textures and shaders when their files change. It is on
    /// by default in debug builds.
    pub fn hot_reload(self, hot_reload: bool) -> Self {
        Self { hot_reload, ..self }
    }

    /// Whether F3 shows the diagnostics overlay, as it does by default.
    pub fn overlay(self, overlay: bool) -> Self {
        Self { overlay, ..self }
    }

    pub(crate) fn asset_source(&self) -> Arc<dyn Source> {
        self.assets.clone().unwrap_or_else(default_source)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}
