//! How each operation changes a ledger, and what it must pass first.

use super::{Checker, Entry, Ledger, Resource, ResourceError, ResourceOp};
use crate::frame::{Command, commands};
use crate::{Handle, Id, Kind};

impl Ledger {
    /// Applies an operation, or changes nothing and says why not.
    pub fn apply(&mut self, op: &ResourceOp) -> Result<(), ResourceError> {
        match op {
            ResourceOp::Create { id, resource } => self.create(*id, resource),
            ResourceOp::Replace { id, resource } => self.replace(*id, resource),
            ResourceOp::WriteTexture {
                texture,
                origin,
                size,
                pixels,
            } => match &mut self.entry_mut(texture.id())?.resource {
                Resource::Texture { data } => data.write(*origin, *size, pixels),
                _ => Err(ResourceError::Stale {
                    kind: Kind::Texture,
                    id: texture.id(),
                }),
            },
            ResourceOp::ShowFrame { texture, frame } => {
                match &mut self.entry_mut(texture.id())?.resource {
                    Resource::Texture { data } => data.show_frame(*frame),
                    _ => Err(ResourceError::Unchangeable),
                }
            }
            ResourceOp::Name { id, name } => {
                self.entry_mut(*id)?.name = Some(name.clone());
                Ok(())
            }
            ResourceOp::Destroy { id } => self.destroy(*id),
        }
    }

    fn entry_mut(&mut self, id: Id) -> Result<&mut Entry, ResourceError> {
        self.entries
            .get_mut(&id.index)
            .filter(|entry| entry.id == id)
            .ok_or(ResourceError::Unknown(id))
    }

    fn create(&mut self, id: Id, resource: &Resource) -> Result<(), ResourceError> {
        if self.entries.contains_key(&id.index) {
            return Err(ResourceError::Occupied(id));
        }
        self.check(resource)?;
        self.count_inputs(resource, 1);
        self.created += 1;
        self.bytes += resource.byte_size();
        let entry = Entry {
            id,
            resource: resource.clone(),
            name: None,
            serial: self.created,
            users: 0,
        };
        self.entries.insert(id.index, entry);
        Ok(())
    }

    fn replace(&mut self, id: Id, new: &Resource) -> Result<(), ResourceError> {
        self.check(new)?;
        let old = &mut self.entry_mut(id)?.resource;
        // Resources with inputs never change, which is what keeps cycles out.
        let has_inputs = old.commands().or(new.commands()).is_some();
        if has_inputs
            || old.kind() == Kind::Skin
            || old.kind() != new.kind()
            || old.is_target() != new.is_target()
        {
            return Err(ResourceError::Unchangeable);
        }
        let old = std::mem::replace(old, new.clone());
        self.bytes = self.bytes - old.byte_size() + new.byte_size();
        Ok(())
    }

    fn destroy(&mut self, id: Id) -> Result<(), ResourceError> {
        if self.entry_mut(id)?.users > 0 {
            return Err(ResourceError::InUse(id));
        }
        if let Some(entry) = self.entries.remove(&id.index) {
            self.count_inputs(&entry.resource, -1);
            self.bytes -= entry.resource.byte_size();
        }
        Ok(())
    }

    fn count_inputs(&mut self, user: &Resource, change: isize) {
        user.inputs(|_, id| {
            if let Ok(input) = self.entry_mut(id) {
                input.users = input.users.saturating_add_signed(change);
            }
        });
    }

    fn check(&self, resource: &Resource) -> Result<(), ResourceError> {
        let checker = match resource {
            Resource::Texture { data } => data.check().map(|()| Checker::default())?,
            Resource::List { data } => Checker::within(data.view()),
            Resource::Mesh { data } => return data.check(),
            Resource::Sound { data } => return data.check(),
            Resource::Skin { data } => return data.check(),
            Resource::Shader { .. } => return Ok(()),
        };
        let frame = resource.commands().unwrap_or_default();
        checker
            .frame(frame, self)
            .map_err(|error| ResourceError::Commands(error.into()))?;
        let mut retainable = commands(frame)
            .flatten()
            .all(|command| can_retain(resource.kind(), &command));
        resource
            .inputs(|kind, id| retainable &= !self.get(kind, id).is_ok_and(Resource::is_target));
        if retainable {
            Ok(())
        } else {
            Err(ResourceError::NotRetainable)
        }
    }
}

fn can_retain(holder: Kind, command: &Command<'_>) -> bool {
    use Command::*;
    match command {
        Stage { .. } | Target { .. } => false,
        Sprites { .. }
        | Triangles { .. }
        | Meshes { .. }
        | Geometry { .. }
        | Skinned { .. }
        | Effect { .. }
        | PushLabel { .. }
        | PopLabel => true,
        _ => holder == Kind::Texture,
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::frame::{Blend, FrameBuffer};
    use crate::resource::{ListData, Sampling, TextureData, TextureSource};
    use crate::wire::Items;
    use crate::{Mesh, Texture};

    const IMAGE: Id = Id {
        index: 0,
        generation: 0,
    };
    const LIST: Id = Id {
        index: 1,
        generation: 0,
    };

    fn with_image() -> Ledger {
        let source = TextureSource::Image {
            pixels: vec![0; 16].into(),
        };
        let data = TextureData {
            size: uvec2(2, 2),
            sampling: Sampling::LINEAR,
            source,
        };
        let mut ledger = Ledger::default();
        ledger
            .apply(&ResourceOp::Create {
                id: IMAGE,
                resource: Resource::Texture { data },
            })
            .unwrap();
        ledger
    }

    fn write(x: u32, value: u8) -> ResourceOp {
        ResourceOp::WriteTexture {
            texture: Texture::from_id(IMAGE),
            origin: uvec2(x, 1),
            size: uvec2(1, 1),
            pixels: vec![value; 4].into(),
        }
    }

    #[test]
    fn writes_fold_into_the_image_and_leave_snapshots_alone() {
        let mut ledger = with_image();
        let snapshot = ledger.clone();
        for value in 0..=200 {
            ledger.apply(&write(1, value)).unwrap();
        }
        let source = |ledger: &Ledger| {
            ledger
                .texture(Texture::from_id(IMAGE))
                .unwrap()
                .source
                .clone()
        };
        let pixels = [vec![0; 12], vec![200; 4]].concat().into();
        assert_eq!(source(&ledger), TextureSource::Image { pixels });
        assert_eq!(source(&snapshot), source(&with_image()));
        assert_eq!((ledger.to_ops().len(), ledger.byte_size()), (1, 16));
        assert!(matches!(
            ledger.apply(&write(u32::MAX, 0)),
            Err(ResourceError::RegionOutside { .. })
        ));
    }

    #[test]
    fn a_handle_of_another_generation_or_kind_is_stale() {
        let ledger = with_image();
        assert!(
            ledger
                .texture(Texture::from_id(Id {
                    generation: 1,
                    ..IMAGE
                }))
                .is_err()
        );
        assert!(ledger.mesh(Mesh::from_id(IMAGE)).is_err());
    }

    #[test]
    fn a_list_pins_its_inputs() {
        let mut frame = FrameBuffer::with_capacity(64);
        let draw = Command::Triangles {
            texture: Some(Texture::from_id(IMAGE)),
            blend: Blend::Alpha,
            offset: glam::Vec2::ZERO.into(),
            vertices: Items::new(&[]),
            indices: Items::new(&[]),
        };
        frame.push(&draw).unwrap();
        let data = ListData {
            in_scene: false,
            commands: frame[..].into(),
        };
        let mut ledger = with_image();
        ledger
            .apply(&ResourceOp::Create {
                id: LIST,
                resource: Resource::List { data },
            })
            .unwrap();
        assert_eq!(
            ledger.apply(&ResourceOp::Destroy { id: IMAGE }),
            Err(ResourceError::InUse(IMAGE))
        );
        ledger.apply(&ResourceOp::Destroy { id: LIST }).unwrap();
        ledger.apply(&ResourceOp::Destroy { id: IMAGE }).unwrap();
        assert_eq!((ledger.len(), ledger.byte_size()), (0, 0));
    }
}
