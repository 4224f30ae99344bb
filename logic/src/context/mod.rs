//! A game's whole view of the world during a tick.

mod actions;
mod followed;
mod notes;
mod sprites;
mod tweaks;
mod window;

use std::fmt;
use std::ops::{Deref, DerefMut};

use glam::{UVec2, Vec2};
use tickreel_protocol::event::Event;
use tickreel_protocol::storage::StorageReply;
use tickreel_protocol::wire::Wire;
use tickreel_protocol::{Request, Scaling, Stage, Tick};

pub use self::followed::Followed;
use self::sprites::Sprites;
use self::tweaks::Tweaks;
pub use self::tweaks::{TweakListener, Tweakable};
pub use self::window::Orientation;
use crate::asset::loader::Executor;
use crate::asset::{Asset, AssetError, AssetPath, Load, Loader, Reload, Watched};
use crate::audio::{Audio, Playback};
use crate::diagnostics::{Notebook, Profiler, Scope, Statistics};
use crate::draw::Sprite;
use crate::http::{Exchanges, Http};
use crate::input::Input;
use crate::pending::Tickets;
use crate::resource::{
    Fallback, Handle, Image, ResourceError, Resources, Sampling, Shader, Sound, Texture,
};
use crate::storage::Storage;
use crate::{Config, Pending, Random};

/// How far a tap may wander, in logical pixels.
const TAP_SLOP: f32 = 10.0;

/// Time, input, assets and requests. It dereferences to the game's [`Resources`].
///
/// ```
/// # use tickreel_logic::input::Key;
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut x = cx.random().float(0.0..100.0);
/// if cx.input().key(Key::ArrowRight).held() {
///     x += 120.0 * cx.dt();
/// }
/// cx.watch("x", x);
/// ```
pub struct Context {
    pub(crate) tick: Tick,
    pub(crate) resources: Resources,
    pub(crate) requests: Vec<Request>,
    pub(crate) loader: Loader,
    sprites: Sprites,
    pub(crate) playback: Playback,
    storage: Tickets<StorageReply>,
    exchanges: Exchanges,
    pub(crate) statistics: Statistics,
    pub(crate) wants_statistics: bool,
    pub(crate) profiler: Profiler,
    pub(crate) notebook: Notebook,
    pub(crate) tweaks: Tweaks,
    watched: Watched,
    input: Input,
    random: Random,
    tick_rate: u32,
    pub(crate) surface: UVec2,
    /// How far notches and bars reach in from the top left and the bottom right, in pixels.
    pub(crate) insets: [Vec2; 2],
    scale: f32,
    fixed_stage: Option<Stage>,
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}

impl Context {
    /// With no `executor`, background loads are answered only by a journal.
    pub(crate) fn new(config: &Config, executor: Option<Executor>) -> Self {
        let mut resources = Resources::new();
        resources.as_first_release = config.as_first_release;
        Self {
            tick: Tick(0),
            resources,
            requests: Vec::with_capacity(16),
            loader: Loader::new(config.asset_source(), executor),
            sprites: Sprites::default(),
            playback: Playback::default(),
            storage: Tickets::new(),
            exchanges: Exchanges::new(),
            statistics: Statistics::default(),
            wants_statistics: false,
            profiler: Profiler::default(),
            notebook: Notebook::default(),
            tweaks: Tweaks::default(),
            watched: Watched::default(),
            input: Input::new(),
            random: Random::new(0),
            tick_rate: config.tick_rate,
            surface: config.size,
            insets: [Vec2::ZERO; 2],
            scale: 1.0,
            fixed_stage: config.stage,
        }
    }

    /// The current tick. Tick numbers run on while the game is paused.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The length of a tick in seconds, which never changes.
    #[inline]
    pub fn dt(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// The size that drawing and pointers use: the virtual resolution if there is one, and
    /// otherwise the window's in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.stage().size
    }

    /// Physical pixels for each unit of [`size`](Self::size).
    pub fn pixel_scale(&self) -> f32 {
        let stage = self.stage();
        (stage.place(self.surface).size() / stage.size).min_element()
    }

    /// What the player did in this tick.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The input, for a user interface to consume what it handles.
    pub fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The game's random numbers, seeded by `--seed` or else anew for each run in a window.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Plays, changes and stops sounds.
    pub fn audio(&mut self) -> Audio<'_> {
        Audio::new(&mut self.playback, &self.resources.ledger)
    }

    /// Starts loading an asset on a worker. In a headless run it arrives in the next tick.
    pub fn load<T: Asset>(&mut self, path: &str) -> Load<T> {
        AssetPath::new(path).map_or_else(
            |error| Pending::ready(Err(error)),
            |path| {
                let name = path.to_string();
                let (load, result) = self.loader.start(path);
                self.requests.push(Request::Load { load, path: name });
                result
            },
        )
    }

    /// The share of the background loads that have arrived, from 0 to 1, for a loading screen.
    /// Counting starts again after a tick that ends with none on its way.
    pub fn load_progress(&self) -> f32 {
        self.loader.progress()
    }

    /// Loads an asset and waits for it, which suits [`Game::new`](crate::Game::new).
    pub fn read<T: Asset>(&mut self, path: &str) -> Result<T, AssetError> {
        self.loader.read(&AssetPath::new(path)?)
    }

    /// Reads a PNG or JPEG into a texture that is named after its file and follows changes to it.
    pub fn read_texture(&mut self, path: &str, sampling: Sampling) -> Result<Texture, AssetError> {
        self.read_watched(
            path,
            |resources, image: Image| resources.texture(&image, sampling),
            Reload::texture,
        )
    }

    /// Reads a PNG or JPEG as a sprite that lasts as long as the game. For `ship.png` it takes
    /// `ship@2x.png` or `ship@3x.png` if that suits the display better, at the same size in units.
    ///
    /// From a [pack](crate::asset::Pack), small images share a texture and so a draw call. To use
    /// [`Sprite::region`] or a shader's `uv`, read a [texture](Self::read_texture) instead.
    pub fn read_sprite(&mut self, path: &str, sampling: Sampling) -> Result<Sprite, AssetError> {
        let path = AssetPath::new(path)?;
        let mut sprites = std::mem::take(&mut self.sprites);
        let sprite = sprites.read(self, &path, sampling);
        self.sprites = sprites;
        sprite
    }

    /// Reads a [shader](Resources::shader) that is named after its file and follows changes to it.
    pub fn read_shader(&mut self, path: &str, fallback: Fallback) -> Result<Shader, AssetError> {
        self.read_watched(
            path,
            |resources, source: String| resources.shader(&source, fallback),
            Reload::shader,
        )
    }

    /// Reads a WAV, Ogg Vorbis, MP3 or FLAC file into a sound that is named after it.
    pub fn read_sound(&mut self, path: &str) -> Result<Sound, AssetError> {
        self.read_named(&AssetPath::new(path)?, Resources::sound)
    }

    /// Saves and settings.
    pub fn storage(&mut self) -> Storage<'_> {
        Storage {
            requests: &mut self.requests,
            tickets: &mut self.storage,
        }
    }

    /// HTTP requests.
    pub fn http(&mut self) -> Http<'_> {
        Http {
            requests: &mut self.requests,
            exchanges: &mut self.exchanges,
        }
    }

    /// How frames have gone since the previous tick. The host measures only for a tick that follows
    /// one in which this was called, so the first call gives zeros.
    pub fn statistics(&mut self) -> Statistics {
        self.wants_statistics = true;
        self.statistics
    }

    /// Starts timing a part of the tick: `let _scope = cx.scope("paths");`.
    pub fn scope(&self, name: &'static str) -> Scope {
        self.profiler.scope(name)
    }

    /// Starts or stops keeping typed and pasted text out of reels, as for a password. Meanwhile the
    /// only keys that arrive are those that edit, and resimulating gives `*` for each character.
    pub fn set_private_text(&mut self, on: bool) {
        self.requests.push(Request::PrivateText { on });
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.requests.push(Request::Quit);
    }

    /// Runs ticks `speed` times as often, from 1/64 to 64. [`dt`](Self::dt) stays the same.
    pub fn set_speed(&mut self, speed: f32) {
        let speed = if speed.is_nan() {
            1.0
        } else {
            speed.clamp(1.0 / 64.0, 64.0)
        };
        self.requests.push(Request::Speed { speed });
    }

    /// Marks this tick in reels, for tools to show.
    pub fn mark(&mut self, text: impl Into<String>) {
        self.requests.push(Request::Marker { text: text.into() });
    }

    /// Saves what the flight recorder holds, as F12 does.
    pub fn save_reel(&mut self) {
        self.requests.push(Request::SaveReel);
    }

    /// Runs `work` as if the stage were of another size, for a preview.
    #[doc(hidden)]
    pub fn on_stage<T>(&mut self, size: Vec2, work: impl FnOnce(&mut Self) -> T) -> T {
        let real = self.fixed_stage.replace(Stage {
            size,
            scaling: Scaling::Fit,
        });
        let result = work(self);
        self.fixed_stage = real;
        result
    }

    pub(crate) fn stage(&self) -> Stage {
        self.fixed_stage.unwrap_or(Stage {
            size: self.surface.as_vec2() / self.scale,
            scaling: Scaling::Fit,
        })
    }

    /// The one point at which the world reaches the game.
    pub(crate) fn begin_tick(&mut self, tick: Tick, events: &[Event]) {
        self.tick = tick;
        self.statistics = Statistics::default();
        self.input.begin_tick();
        self.resources.begin_tick();
        for event in events.iter().filter(|event| event.is_finite()) {
            match *event {
                Event::Started { seed, tick_rate } => {
                    self.random = Random::new(seed);
                    self.tick_rate = tick_rate.max(1);
                }
                // A minimised window may have no size, and the game keeps the one that it had.
                Event::Resized { size, scale } if size.min_element() > 0 && scale > 0.0 => {
                    self.surface = size;
                    self.scale = scale;
                }
                Event::Storage { ticket, ref reply } => self.storage.answer(ticket, reply.clone()),
                Event::Http { ticket, ref reply } => self.exchanges.answer(ticket, reply.clone()),
                Event::HttpProgress {
                    ticket,
                    received,
                    total,
                } => self.exchanges.advance(ticket, received, total),
                Event::Statistics { statistics } => self.statistics = statistics,
                Event::PrivateText { ref character } => self.input.apply(
                    &Event::Text {
                        character: character.0.unwrap_or('*'),
                    },
                    |pixel| pixel,
                    0.0,
                ),
                Event::Tweak { ref tweak } => self.tweaks.apply(tweak),
                Event::SafeArea { near, far } => self.insets = [near, far],
                Event::FileChanged { ref file } => self.watched.apply(&mut self.resources, file),
                Event::Loaded { .. } | Event::Read { .. } => self.loader.apply(event),
                _ => {
                    let stage = self.stage();
                    let surface = self.surface;
                    let slop = TAP_SLOP * self.scale / self.pixel_scale();
                    self.input
                        .apply(event, |pixel| stage.locate(surface, pixel), slop);
                }
            }
        }
    }

    fn watch_file(&mut self, path: &AssetPath) {
        self.requests.push(Request::Watch {
            path: path.to_string(),
        });
    }

    fn read_named<T: Asset, H: Handle>(
        &mut self,
        path: &AssetPath,
        create: impl FnOnce(&mut Resources, T) -> Result<H, ResourceError>,
    ) -> Result<H, AssetError> {
        let handle = create(&mut self.resources, self.loader.read(path)?)
            .map_err(|error| path.error(error))?;
        self.resources
            .name(handle, path.as_str())
            .map_err(|error| path.error(error))?;
        Ok(handle)
    }

    fn read_watched<T: Asset, H: Handle>(
        &mut self,
        path: &str,
        create: impl FnOnce(&mut Resources, T) -> Result<H, ResourceError>,
        reload: fn(H) -> Reload,
    ) -> Result<H, AssetError> {
        let path = AssetPath::new(path)?;
        let handle = self.read_named(&path, create)?;
        self.watch_file(&path);
        self.watched.add(&self.resources, path, reload(handle));
        Ok(handle)
    }
}

impl Deref for Context {
    type Target = Resources;

    fn deref(&self) -> &Resources {
        &self.resources
    }
}

impl DerefMut for Context {
    fn deref_mut(&mut self) -> &mut Resources {
        &mut self.resources
    }
}
