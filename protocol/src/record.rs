//! Everything that went into and came out of one tick.

use crate::audio::AudioCommand;
use crate::event::Event;
use crate::frame::SharedFrame;
use crate::resource::ResourceOp;
use crate::{Request, Tick};

/// One tick. Its resource operations all take effect before its sounds start or its frame is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickRecord {
    /// Which tick.
    pub tick: Tick,
    /// What the game was told.
    pub events: Vec<Event>,
    /// How it changed its resources.
    pub resources: Vec<ResourceOp>,
    /// What it told the mixer.
    pub audio: Vec<AudioCommand>,
    /// What it asked of the host.
    pub requests: Vec<Request>,
    /// What it drew. While the game is paused, this is the previous tick's frame again.
    pub frame: SharedFrame,
}
