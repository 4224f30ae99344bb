//! The rules that a frame must keep. Logic applies them as it draws, and the server again.

use super::{FrameError, FrameFault, Ledger, ResourceError, TextureSource};
use crate::frame::{Command, MAX_POINT_LIGHTS, MAX_SHEETS, Topology, View, commands};
use crate::wire::{Items, Wire};
use crate::{Handle, Projection, Texture};

/// Follows a frame command by command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checker {
    view: Option<View>,
    target: Option<Texture>,
    point_lights: usize,
}

impl Checker {
    /// A checker for commands that stand inside a view, as a list's do.
    pub fn within(view: View) -> Self {
        Self {
            view: Some(view),
            ..Self::default()
        }
    }

    /// Checks a whole frame, its numbers included.
    pub fn frame(mut self, frame: &[u8], ledger: &Ledger) -> Result<(), FrameError> {
        commands(frame)
            .enumerate()
            .try_for_each(|(index, command)| {
                let checked = command
                    .map_err(FrameFault::from)
                    .and_then(|command| self.strict(&command, ledger));
                checked.map_err(|fault| FrameError { index, fault })
            })
    }

    /// As [`command`](Self::command), and also refuses numbers that are not finite.
    #[inline]
    pub fn strict(&mut self, command: &Command<'_>, ledger: &Ledger) -> Result<(), FrameFault> {
        if !command.is_finite() {
            return Err(FrameFault::NotFinite);
        }
        self.command(command, ledger)
    }

    /// Checks the next command: all that a renderer's safety rests on. Runs are not read through.
    #[inline]
    pub fn command(&mut self, command: &Command<'_>, ledger: &Ledger) -> Result<(), FrameFault> {
        let mut handles = Ok(());
        command.handles(&mut |kind, id| {
            if let Err(error) = ledger.get(kind, id) {
                handles = Err(error.into());
            } else if command.draws() > 0 && self.target.is_some_and(|target| target.id() == id) {
                handles = Err(FrameFault::Feedback(id));
            }
        });
        handles?;
        match *command {
            Command::SpriteBatch { sheets, .. } if !(1..=MAX_SHEETS).contains(&sheets.0.len()) => {
                Err(FrameFault::SheetCount)
            }
            Command::Sprites { .. }
            | Command::SpriteBatch { .. }
            | Command::Layer { .. }
            | Command::Depth { .. } => self.expect(View::Canvas),
            Command::Skinned { skin, joints, .. } => {
                if joints.len() != ledger.skin(skin)?.joints as usize {
                    return Err(ResourceError::SkinFormat.into());
                }
                self.expect(View::Scene)
            }
            Command::Triangles {
                vertices, indices, ..
            } => {
                check_indices(Topology::Triangles, vertices.len(), indices)?;
                self.expect(View::Canvas)
            }
            Command::Geometry {
                topology,
                vertices,
                indices,
                ..
            } => {
                check_indices(topology, vertices.len(), indices)?;
                self.expect_any_view()
            }
            Command::Meshes { .. } | Command::Scissor { .. } | Command::Effect { .. } => {
                self.expect_any_view()
            }
            Command::List { list } => self.expect(ledger.list(list)?.view()),
            Command::Light { .. } | Command::Fog { .. } | Command::Shadows { .. } => {
                self.expect(View::Scene)
            }
            Command::PointLight { .. } => self.add_point_light(),
            Command::PushLabel { .. } | Command::PopLabel => Ok(()),
            Command::Canvas { .. } => self.enter(Some(View::Canvas)),
            Command::Scene { camera, .. } => {
                self.enter(None)?;
                if !(shows_something(camera.before) && shows_something(camera.now)) {
                    return Err(FrameFault::BadCamera);
                }
                self.enter(Some(View::Scene))
            }
            Command::Target { texture } => {
                if let Some(texture) = texture
                    && ledger.texture(texture)?.source != TextureSource::Target
                {
                    return Err(FrameFault::NotATarget(texture.id()));
                }
                self.target = texture;
                self.enter(None)
            }
            Command::Stage { .. } if self.target.is_some() => {
                Err(FrameFault::Misplaced("on the screen"))
            }
            Command::Stage { .. } | Command::Clear { .. } | Command::Post { .. } => {
                self.enter(None)
            }
        }
    }

    /// Whether [`command`](Self::command) would accept sprites here, given that their texture is alive.
    #[inline]
    pub fn accepts_sprites(&self, texture: Option<Texture>) -> bool {
        self.view == Some(View::Canvas) && (self.target.is_none() || self.target != texture)
    }

    fn enter(&mut self, view: Option<View>) -> Result<(), FrameFault> {
        self.view = view;
        self.point_lights = 0;
        Ok(())
    }

    #[inline]
    fn expect(&self, view: View) -> Result<(), FrameFault> {
        match view {
            _ if self.view == Some(view) => Ok(()),
            View::Canvas => Err(FrameFault::Misplaced("on a canvas")),
            View::Scene => Err(FrameFault::Misplaced("in a scene")),
        }
    }

    #[inline]
    fn expect_any_view(&self) -> Result<(), FrameFault> {
        self.view
            .map(drop)
            .ok_or(FrameFault::Misplaced("on a canvas or in a scene"))
    }

    fn add_point_light(&mut self) -> Result<(), FrameFault> {
        self.expect(View::Scene)?;
        if self.point_lights == MAX_POINT_LIGHTS {
            return Err(FrameFault::TooManyLights);
        }
        self.point_lights += 1;
        Ok(())
    }
}

fn check_indices(
    topology: Topology,
    vertices: usize,
    indices: Items<'_, u16>,
) -> Result<(), ResourceError> {
    crate::resource::check_indices(topology, vertices, indices.iter().map(u32::from))
}

fn shows_something(camera: crate::Camera) -> bool {
    camera.near < camera.far
        && match camera.projection {
            Projection::Perspective { fov } => {
                camera.near > 0.0 && fov > 0.0 && fov < std::f32::consts::PI
            }
            Projection::Orthographic { height } => height > 0.0,
        }
}
