//! What a frame means, said without batches or skins, for tests and tools to read and compare.

use super::Ledger;
use crate::frame::{Command, SpriteLook, SpritePlace, Topology, commands};
use crate::wire::{Encoder, Items, Wire};

impl Command<'_> {
    /// Whether it is a quicker way to say what other commands could.
    #[doc(hidden)]
    pub fn is_compact(&self) -> bool {
        matches!(self, Self::SpriteBatch { .. } | Self::Skinned { .. })
    }
}

/// The same picture, with each batch as runs of sprites and, given a `ledger`, each skin as geometry.
/// Like runs are joined and needless changes of layer are left out, so frames that mean the same
/// come out the same.
pub fn plain(frame: &[u8], ledger: Option<&Ledger>) -> Vec<u8> {
    let mut out = Plain::default();
    let mut layer = 0;
    let mut depth = 0.0;
    let mut reader = commands(frame);
    while let (start, Some(command)) = (reader.offset(), reader.next()) {
        let Ok(command) = command else {
            out.end_run();
            out.encoded.bytes.extend_from_slice(&frame[start..]);
            break;
        };
        let own_depth = std::mem::take(&mut depth);
        match command {
            Command::Layer { order } => layer = order,
            Command::Depth { depth: next } => depth = next,
            Command::Sprites { look, places } => out.sprites(layer, own_depth, look, places),
            Command::SpriteBatch {
                blend,
                level,
                sheets,
                sprites,
            } => {
                for sprite in sprites.iter() {
                    let order = sprites.at(0).filter(|_| level).unwrap_or(sprite);
                    let (look, place) = sprite.as_run(sheets.get(sprite.sheet), blend);
                    out.sprites(order.layer, order.depth, look, Items::new(&[place]));
                }
            }
            _ => {
                out.end_run();
                if command.draws() > 0 {
                    out.order(layer, own_depth);
                } else if matches!(command, Command::Canvas { .. } | Command::Scene { .. }) {
                    layer = 0;
                    out.layer = 0;
                }
                if ledger.and_then(|it| out.skin(&command, it)).is_none() {
                    command.put(&mut out.encoded);
                }
            }
        }
    }
    out.end_run();
    out.encoded.bytes
}

#[derive(Default)]
struct Plain {
    encoded: Encoder,
    layer: i32,
    /// The look and depth of the sprites that are waiting in `places`.
    run: Option<(SpriteLook, f32)>,
    places: Vec<SpritePlace>,
}

impl Plain {
    fn sprites(
        &mut self,
        layer: i32,
        depth: f32,
        look: SpriteLook,
        places: Items<'_, SpritePlace>,
    ) {
        if self.run != Some((look, depth)) || layer != self.layer {
            self.end_run();
            self.order(layer, depth);
            self.run = Some((look, depth));
        }
        self.places.extend(places.iter());
    }

    fn end_run(&mut self) {
        if let Some((look, _)) = self.run.take() {
            let places = Items::new(&self.places);
            Command::Sprites { look, places }.put(&mut self.encoded);
            self.places.clear();
        }
    }

    fn order(&mut self, order: i32, depth: f32) {
        if std::mem::replace(&mut self.layer, order) != order {
            Command::Layer { order }.put(&mut self.encoded);
        }
        if depth != 0.0 {
            Command::Depth { depth }.put(&mut self.encoded);
        }
    }

    fn skin(&mut self, command: &Command<'_>, ledger: &Ledger) -> Option<()> {
        let &Command::Skinned {
            skin,
            material,
            place,
            steps,
            joints,
            weights,
        } = command
        else {
            return None;
        };
        let data = ledger.skin(skin).ok()?;
        let joints = Vec::from_iter(joints.iter().map(|joint| joint.rows(steps, 1.0)));
        let mut vertices = Vec::new();
        data.bend(&joints, weights.iter().map(|it| it.y), &mut vertices);
        Command::Geometry {
            material,
            place,
            topology: Topology::Triangles,
            vertices: Items::new(&vertices),
            indices: data.indices.items(),
        }
        .put(&mut self.encoded);
        Some(())
    }
}
