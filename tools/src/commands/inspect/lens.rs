//! Frames rewritten to show something other than their picture.

use std::ops::Range;

use anyhow::Result;
use tickreel::draw::{Depth, Topology, Vertex};
use tickreel::internal::protocol::frame::{Command, MeshPlace, SpriteLook, SpritePlace, commands};
use tickreel::internal::protocol::resource::{Ledger, MeshData, Resource, ResourceOp};
use tickreel::internal::protocol::wire::{Array, Encoder, Items, Wire};
use tickreel::prelude::*;

use super::darkroom::Darkroom;

/// What each layer of overdraw adds: red fills up first, then green, then blue.
const HEAT: Color = Color::rgb(64, 24, 10);
const WIRE: Color = Color::hex(0x7bf178);
/// The most draws that are listed for one pixel.
const MAX_TOUCHES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lens {
    Plain,
    Overdraw,
    Wireframe,
}

/// One sprite or mesh of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Draw {
    pub(super) command: usize,
    pub(super) instance: usize,
}

impl Lens {
    /// The resources and the frame that show `frame` through this lens.
    pub(super) fn apply(self, ledger: &Ledger, frame: &[u8]) -> (Ledger, Vec<u8>) {
        match self {
            Self::Plain => (ledger.clone(), frame.to_vec()),
            _ => (
                self.whiten(ledger),
                self.rewrite(ledger, frame, 0..usize::MAX),
            ),
        }
    }

    fn whiten(self, ledger: &Ledger) -> Ledger {
        let mut changed = ledger.clone();
        for entry in ledger.entries() {
            let Resource::Mesh { data } = entry.resource() else {
                continue;
            };
            let (topology, indices) =
                self.edges(data.topology, data.indices.items().iter().collect());
            let data = MeshData {
                topology,
                vertices: Array::new(&white(data.vertices.items().iter())),
                indices: Array::new(&indices),
            };
            _ = changed.apply(&ResourceOp::Replace {
                id: entry.id(),
                resource: Resource::Mesh { data },
            });
        }
        changed
    }

    fn edges<I: Copy>(self, topology: Topology, indices: Vec<I>) -> (Topology, Vec<I>) {
        if self != Self::Wireframe || topology == Topology::Lines {
            return (topology, indices);
        }
        (
            Topology::Lines,
            indices
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[a, b, c]| [a, b, b, c, c, a])
                .collect(),
        )
    }

    /// Keeps the screen's views, and of its draws those numbered `kept`, in one flat colour.
    fn rewrite(self, ledger: &Ledger, frame: &[u8], kept: Range<usize>) -> Vec<u8> {
        let (mut out, mut first) = (Encoder::default(), 0);
        for (_, command) in on_screen(frame) {
            let chosen = kept.start.saturating_sub(first)
                ..kept.end.saturating_sub(first).min(command.draws());
            first += command.draws();
            match command {
                Command::Stage { .. }
                | Command::Canvas { .. }
                | Command::Scene { .. }
                | Command::Scissor { .. } => command.put(&mut out),
                _ if chosen.is_empty() => {}
                Command::List { list } => {
                    let inner = ledger
                        .list(list)
                        .into_iter()
                        .flat_map(|list| commands(&list.commands))
                        .flatten();
                    inner.for_each(|command| self.flatten(command, 0..command.draws(), &mut out));
                }
                _ => self.flatten(command, chosen, &mut out),
            }
        }
        out.bytes
    }

    fn flatten(self, command: Command<'_>, chosen: Range<usize>, out: &mut Encoder) {
        let (tint, blend) = if self == Self::Wireframe {
            (WIRE, Blend::Alpha)
        } else {
            (HEAT, Blend::Add)
        };
        let flat = |old: Material| {
            let material = Material::new()
                .unlit()
                .unfogged()
                .blend(blend)
                .depth(Depth::Overlay);
            if old.double_sided {
                material.double_sided()
            } else {
                material
            }
        };
        let mut geometry =
            |material, place: MeshPlace, topology, vertices: Vec<Vertex>, indices: Vec<u16>| {
                let ((topology, indices), place) =
                    (self.edges(topology, indices), MeshPlace { tint, ..place });
                Command::Geometry {
                    material: flat(material),
                    place,
                    topology,
                    vertices: Items::new(&vertices),
                    indices: Items::new(&indices),
                }
                .put(out);
            };
        let at = |position: Vec2, angle| {
            MeshPlace::new(
                Transform::at(position.extend(0.0)).rotated(Quat::from_rotation_z(angle)),
                tint,
            )
        };
        let corner = |position: Vec2| Vertex::new(position.extend(0.0), Vec3::Z, Vec2::ZERO);
        match command {
            Command::Sprites { look, places } if self == Self::Wireframe => {
                for place in places.iter().skip(chosen.start).take(chosen.len()) {
                    geometry(
                        Material::new(),
                        at(place.now, look.angle.now),
                        Topology::Lines,
                        look.quad.corners().map(corner).into(),
                        vec![0, 1, 1, 2, 2, 3, 3, 0],
                    );
                }
            }
            Command::Sprites { look, places } => {
                let places: Vec<_> = places
                    .iter()
                    .skip(chosen.start)
                    .take(chosen.len())
                    .map(|place| SpritePlace { tint, ..place })
                    .collect();
                Command::Sprites {
                    look: SpriteLook {
                        texture: None,
                        blend,
                        ..look
                    },
                    places: Items::new(&places),
                }
                .put(out);
            }
            Command::Triangles {
                offset,
                vertices,
                indices,
                ..
            } => {
                geometry(
                    Material::new(),
                    at(offset.now, 0.0),
                    Topology::Triangles,
                    vertices
                        .iter()
                        .map(|vertex| corner(vertex.position))
                        .collect(),
                    indices.iter().collect(),
                );
            }
            Command::Geometry {
                material,
                place,
                topology,
                vertices,
                indices,
            } => geometry(
                material,
                place,
                topology,
                white(vertices.iter()),
                indices.iter().collect(),
            ),
            Command::Meshes {
                mesh,
                material,
                places,
            } => {
                let places: Vec<_> = places
                    .iter()
                    .skip(chosen.start)
                    .take(chosen.len())
                    .map(|place| MeshPlace { tint, ..place })
                    .collect();
                Command::Meshes {
                    mesh,
                    material: flat(material),
                    places: Items::new(&places),
                }
                .put(out);
            }
            _ => {}
        }
    }
}

fn white(vertices: impl Iterator<Item = Vertex>) -> Vec<Vertex> {
    vertices
        .map(|vertex| Vertex {
            color: Color::WHITE,
            ..vertex
        })
        .collect()
}

/// The commands that are not directed to a render target, with their numbers.
fn on_screen(frame: &[u8]) -> impl Iterator<Item = (usize, Command<'_>)> {
    let mut off_screen = false;
    commands(frame)
        .flatten()
        .enumerate()
        .filter(move |(_, command)| {
            if let Command::Target { texture } = command {
                off_screen = texture.is_some();
            }
            !off_screen
        })
}

/// The draws whose geometry covers a pixel, last first. It halves the frame until each is alone, so
/// a few dozen pictures find them among any number.
pub(super) fn touching(
    darkroom: &Darkroom,
    ledger: &Ledger,
    frame: &[u8],
    size: UVec2,
    pixel: UVec2,
) -> Result<Vec<Draw>> {
    let each = |(command, what): (usize, Command<'_>)| {
        (0..what.draws()).map(move |instance| Draw { command, instance })
    };
    let (draws, white): (Vec<_>, _) = (
        on_screen(frame).flat_map(each).collect(),
        Lens::Overdraw.whiten(ledger),
    );
    let (mut found, mut ranges) = (Vec::new(), Vec::new());
    ranges.push(0..draws.len());
    while let Some(range) = ranges.pop().filter(|_| found.len() < MAX_TOUCHES) {
        let picture = darkroom.develop(
            &white,
            Lens::Overdraw.rewrite(ledger, frame, range.clone()),
            size,
        )?;
        match range.len() {
            _ if picture.pixel(pixel.x, pixel.y)[0] == 0 => {}
            1 => found.push(draws[range.start]),
            length => ranges.extend([
                range.start..range.start + length / 2,
                range.start + length / 2..range.end,
            ]),
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use tickreel::internal::server::painter::Backend;

    use super::*;

    #[test]
    fn a_pixels_draws_are_found_among_many_and_counted_as_overdraw() {
        let (size, mut frame) = (UVec2::splat(64), Encoder::default());
        let quad = Rect::centered(Vec2::ZERO, Vec2::splat(5.0));
        let look = SpriteLook {
            texture: None,
            uv: Rect::UNIT,
            quad,
            angle: 0.0.into(),
            transposed: false,
            blend: Blend::Alpha,
        };
        let places: Vec<_> = (0..30_u8)
            .map(|index| Vec2::splat(f32::from(index) * 2.0 + 0.5))
            .map(|now| SpritePlace {
                before: now,
                now,
                tint: Color::BLACK,
            })
            .collect();
        Command::Canvas {
            viewport: Rect::new(0.0, 0.0, 64.0, 64.0),
            camera: Camera2d::at(Vec2::splat(32.0)).into(),
        }
        .put(&mut frame);
        Command::Sprites {
            look,
            places: Items::new(&places),
        }
        .put(&mut frame);

        let (darkroom, ledger) = (Darkroom::new(Backend::Es2), Ledger::default());
        let found = touching(&darkroom, &ledger, &frame.bytes, size, UVec2::splat(20)).unwrap();
        assert_eq!(
            found,
            [11, 10, 9].map(|instance| Draw {
                command: 1,
                instance
            })
        );
        let (ledger, heat) = Lens::Overdraw.apply(&ledger, &frame.bytes);
        assert_eq!(
            darkroom.develop(&ledger, heat, size).unwrap().pixel(20, 20),
            [192, 72, 30, 255]
        );
    }
}
