//! Frames rewritten to show something other than their picture.

use std::ops::Range;

use tickreel::draw::{Depth, Topology, Vertex};
use tickreel::internal::protocol::frame::{Command, MeshPlace, SpriteLook, SpritePlace, commands};
use tickreel::internal::protocol::resource::{Ledger, MeshData, Resource, ResourceOp, plain};
use tickreel::internal::protocol::wire::{Array, Encoder, Items, Wire};
use tickreel::prelude::*;

/// What each layer of overdraw adds: red fills up first, then green, then blue.
const HEAT: Color = Color::rgb(64, 24, 10);
const WIRE: Color = Color::hex(0x7bf178);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ViewMode {
    Plain,
    Overdraw,
    Wireframe,
}

impl ViewMode {
    /// The resources and the frame that show `frame` in this mode.
    pub(super) fn apply(self, ledger: &Ledger, frame: &[u8]) -> (Ledger, Vec<u8>) {
        match self {
            Self::Plain => (ledger.clone(), frame.to_vec()),
            _ => (
                self.whiten(ledger),
                self.rewrite(ledger, frame, 0..usize::MAX),
            ),
        }
    }

    pub(super) fn whiten(self, ledger: &Ledger) -> Ledger {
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
    pub(super) fn rewrite(self, ledger: &Ledger, frame: &[u8], kept: Range<usize>) -> Vec<u8> {
        let mut out = Encoder::default();
        let mut first = 0;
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
                        .map(|list| plain(&list.commands, Some(ledger)));
                    for command in commands(&inner.unwrap_or_default()).flatten() {
                        self.flatten(command, 0..command.draws(), &mut out);
                    }
                }
                Command::SpriteBatch {
                    blend,
                    sheets,
                    sprites,
                    ..
                } => {
                    for sprite in sprites.iter().skip(chosen.start).take(chosen.len()) {
                        let (look, place) = sprite.as_run(sheets.get(sprite.sheet), blend);
                        let places = Items::new(std::slice::from_ref(&place));
                        self.flatten(Command::Sprites { look, places }, 0..1, &mut out);
                    }
                }
                Command::Skinned { .. } => {
                    let mut alone = Encoder::default();
                    command.put(&mut alone);
                    for command in commands(&plain(&alone.bytes, Some(ledger))).flatten() {
                        self.flatten(command, 0..1, &mut out);
                    }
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
                let (topology, indices) = self.edges(topology, indices);
                let place = MeshPlace { tint, ..place };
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
pub(super) fn on_screen(frame: &[u8]) -> impl Iterator<Item = (usize, Command<'_>)> {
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
