//! Resources that are made by drawing: lists and baked textures.

use glam::UVec2;
use tickreel_protocol::frame::View;
use tickreel_protocol::resource::{ListData, Resource, TextureData, TextureSource};

use super::{Canvas, DrawError, Frame, Scene};
use crate::resource::{List, Resources, Sampling, Texture};

impl Resources {
    /// Makes a texture by drawing it once. What it draws with cannot be destroyed before it.
    pub fn bake(
        &mut self,
        size: UVec2,
        sampling: Sampling,
        draw: impl FnOnce(&mut Frame),
    ) -> Result<Texture, DrawError> {
        let source = TextureSource::Baked {
            commands: Frame::retain(self, size.as_vec2(), None, draw)?,
        };
        Ok(self.create(Resource::Texture {
            data: TextureData {
                size,
                sampling,
                source,
            },
        })?)
    }

    /// Keeps 2D draws for [`Canvas::list`]. What they use cannot be destroyed before the list.
    pub fn canvas_list(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) -> Result<List, DrawError> {
        self.list(View::Canvas, |frame| draw(&mut Canvas::within(frame)))
    }

    /// Keeps 3D draws for [`Scene::list`]. What they use cannot be destroyed before the list.
    pub fn scene_list(&mut self, draw: impl FnOnce(&mut Scene<'_>)) -> Result<List, DrawError> {
        self.list(View::Scene, |frame| draw(&mut Scene::within(frame)))
    }

    fn list(&mut self, view: View, draw: impl FnOnce(&mut Frame)) -> Result<List, DrawError> {
        let commands = Frame::retain(self, glam::Vec2::ZERO, Some(view), draw)?;
        Ok(self.create(Resource::List {
            data: ListData {
                in_scene: view == View::Scene,
                commands,
            },
        })?)
    }
}
