//! MP4 movies, with H.264 pictures and AAC sound, played to a texture.
//!
//! The game only keeps time. The file travels once, and is decoded where it is shown and heard.
//!
//! ```
//! # use tickreel_logic::{movie::*, math::*};
//! # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("src/movie"));
//! # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
//! let data = cx.read("example.mp4")?;
//! let mut movie = Movie::new(cx, data)?;
//! movie.play(cx)?;
//!
//! movie.tick(cx)?; // In each tick
//! assert!(matches!(movie.state(), MovieState::Playing));
//! # tickreel_logic::kit::test_frame(cx, |frame| {
//! frame.canvas().sprite(movie.texture(), Vec2::ZERO);
//! # })?;
//! # Ok::<(), tickreel_logic::Error>(())
//! ```

use std::sync::Arc;

use glam::UVec2;
use tickreel_media::movie::{ShownFrame, VideoTrack};
use tickreel_protocol::resource::{Resource, ResourceOp, TextureData, TextureSource};

use crate::asset::{Asset, AssetError, AssetPath, Blob, Files};
use crate::audio::{Music, Play, VoiceId};
use crate::resource::{Sampling, Texture};
use crate::{Context, Result};

/// A movie file, with its index read.
#[derive(Clone)]
pub struct MovieData {
    file: Blob,
    size: UVec2,
    /// When each frame shows, as far as the file is whole.
    times: Arc<[f64]>,
    seconds: f64,
    sound: Option<Music>,
    damage: Option<AssetError>,
}

crate::brief_debug!(MovieData, |it| size: it.size, seconds: it.seconds);

impl MovieData {
    /// The picture's size, upright and with square pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// How many frames can be shown.
    pub fn frames(&self) -> usize {
        self.times.len()
    }

    /// How long they last.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether it has sound that can be played.
    pub fn has_sound(&self) -> bool {
        self.sound.is_some()
    }

    /// Why it will end early, if it will.
    pub fn damage(&self) -> Option<&AssetError> {
        self.damage.as_ref()
    }
}

impl Asset for MovieData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let file = files.bytes(path)?;
        let track = VideoTrack::read(&file).map_err(|error| path.error(error))?;
        let lost = track
            .samples
            .iter()
            .filter(|sample| sample.bytes.is_none())
            .map(|sample| sample.time)
            .reduce(f64::min);
        let is_whole =
            |frame: &ShownFrame| lost.is_none_or(|lost| track.samples[frame.sample].time < lost);
        let (whole, rest) = track
            .frames
            .split_at(track.frames.partition_point(is_whole));
        let seconds = rest.first().map_or(track.seconds, |frame| frame.time);
        let times: Arc<[_]> = whole.iter().map(|frame| frame.time).collect();
        let damage = lost.map(|_| {
            path.error(format_args!(
                "at byte {}: the file is cut short, after {} of its {} frames",
                file.len(),
                times.len(),
                track.frames.len()
            ))
        });
        let sound = track.has_sound.then(|| {
            files
                .load(path)
                .inspect_err(|error| log::warn!("the movie will be silent: {error}"))
                .ok()
        });
        Ok(Self {
            size: track.shown_size,
            times,
            seconds,
            sound: sound.flatten(),
            damage,
            file,
        })
    }
}

/// What a movie is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovieState {
    /// Standing on a frame, as it does at first.
    Paused,
    /// Running.
    Playing,
    /// Standing on its last frame.
    Ended,
    /// Standing on the last frame before the damage.
    Failed(AssetError),
}

/// A movie being shown. Call [`tick`](Self::tick) in each tick, and draw its texture.
#[derive(Debug)]
pub struct Movie {
    data: MovieData,
    texture: Texture,
    state: MovieState,
    /// The position at which it last started, and the tick; sound keeps to the same count.
    start: (f64, u64),
    position: f64,
    frame: u32,
    voice: Option<VoiceId>,
}

impl Movie {
    /// Makes its texture, which shows the first frame.
    pub fn new(cx: &mut Context, data: MovieData) -> Result<Self> {
        let source = TextureSource::Movie {
            file: data.file.clone(),
            frame: 0,
        };
        let texture = cx.create(Resource::Texture {
            data: TextureData {
                size: data.size,
                sampling: Sampling::LINEAR,
                source,
            },
        })?;
        Ok(Self {
            data,
            texture,
            state: MovieState::Paused,
            start: (0.0, 0),
            position: 0.0,
            frame: 0,
            voice: None,
        })
    }

    /// Plays on from where it stands, or if it has ended, from the start. Its sound is on the music bus.
    pub fn play(&mut self, cx: &mut Context) -> Result<()> {
        let from = if self.position < self.data.seconds {
            self.position
        } else {
            0.0
        };
        self.state = MovieState::Playing;
        self.seek(cx, from)
    }

    /// Stops on the current frame.
    pub fn pause(&mut self, cx: &mut Context) {
        self.silence(cx);
        if self.state == MovieState::Playing {
            self.state = MovieState::Paused;
        }
    }

    /// Goes to a time, and plays on if it was playing.
    pub fn seek(&mut self, cx: &mut Context, seconds: f64) -> Result<()> {
        self.silence(cx);
        self.position = if seconds > 0.0 {
            seconds.min(self.data.seconds)
        } else {
            0.0
        };
        self.start = (self.position, cx.tick().0);
        if self.state != MovieState::Playing {
            self.state = MovieState::Paused;
        } else if let Some(sound) = &self.data.sound {
            self.voice = Some(
                cx.audio()
                    .play(Play::new(sound).skip(self.position as f32))?,
            );
        }
        self.tick(cx)
    }

    /// Shows the frame that is due. While it plays, that is the one whose sound is being heard.
    pub fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if self.state == MovieState::Playing {
            let heard = self
                .voice
                .and_then(|voice| cx.audio().elapsed(voice))
                .map(f64::from);
            if let Some(heard) = heard {
                self.start = (heard, cx.tick().0);
            }
            self.position = (self.start.0
                + (cx.tick().0 - self.start.1) as f64 / f64::from(cx.tick_rate()))
            .min(self.data.seconds);
            if self.position == self.data.seconds {
                self.silence(cx);
                self.state = self
                    .data
                    .damage
                    .clone()
                    .inspect(|error| log::warn!("{error}"))
                    .map_or(MovieState::Ended, MovieState::Failed);
            }
        }
        let frame = self
            .data
            .times
            .partition_point(|&time| time <= self.position + 1e-3)
            .saturating_sub(1) as u32;
        if std::mem::replace(&mut self.frame, frame) != frame {
            cx.apply(ResourceOp::ShowFrame {
                texture: self.texture,
                frame,
            })?;
        }
        Ok(())
    }

    /// Its picture. Destroying that frees the decoder.
    pub fn texture(&self) -> Texture {
        self.texture
    }

    /// What it is doing.
    pub fn state(&self) -> &MovieState {
        &self.state
    }

    /// How many seconds in it is.
    pub fn elapsed(&self) -> f64 {
        self.position
    }

    fn silence(&mut self, cx: &mut Context) {
        if let Some(voice) = self.voice.take() {
            cx.audio().stop(voice);
        }
    }
}
