//! A map with its textures made.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use tickreel_logic::draw::Color;
use tickreel_logic::resource::Texture;

use super::MapData;

/// A map that can be drawn. It dereferences to its [`MapData`].
///
/// What it costs to draw depends on what is in view, not on its size. Tiles are drawn in chunks,
/// each built when it is first seen or has changed.
///
/// ```
/// # use tickreel_kit2d::{camera::*, tiles::*};
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/platformer"));
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let data = cx.read("level1.tmx")?;
/// let map = TileMap::new(cx, data, Sampling::NEAREST)?;
/// let rig = Rig::new().bounds(map.bounds());
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// map.draw(&mut frame.canvas_with(rig.camera()));
/// # })?;
/// map.destroy(cx)?; // On leaving the level
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
pub struct TileMap {
    pub(super) data: MapData,
    pub(super) textures: Vec<Texture>,
    /// The average colour of each kind of tile.
    pub(super) colors: Vec<Color>,
    /// How far any tile reaches past its cell.
    pub(super) overhang: f32,
    pub(super) tick_rate: u32,
    /// Tells the frame's cache which chunks are this map's, and when it has gone.
    pub(super) identity: Rc<()>,
}

impl std::fmt::Debug for TileMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("TileMap").field(&self.data).finish()
    }
}

impl Deref for TileMap {
    type Target = MapData;

    fn deref(&self) -> &MapData {
        &self.data
    }
}

impl DerefMut for TileMap {
    fn deref_mut(&mut self) -> &mut MapData {
        &mut self.data
    }
}
