//! Retained lists, batched once: their many small draws become a few meshes of the renderer's own.

use glam::{Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use tickreel_protocol::frame::{
    Blend, Command, Depth, Material, MeshPlace, Topology, Vertex, commands,
};
use tickreel_protocol::resource::{Ledger, ListData, MeshData};
use tickreel_protocol::wire::{Array, Encoder, Items, Wire};
use tickreel_protocol::{Color, Handle, Id, List, Mesh, Texture, Transform};

use super::batcher2d::QUAD;
use super::batcher3d::is_mirrored;
use super::device::Device;
use super::merging::{self, SMALL_MESH};
use super::meshes::MAX_VERTICES;
use super::pipeline::{Drawn, FlatVertex, Instance};
use super::quad::Look;
use super::texture_sort::TextureSorter;

/// A mesh of its own costs a draw call, so it must stand for at least this many vertices.
const WORTHWHILE: usize = 256;
/// The most vertices in all the meshes together. Lists past that are batched in each frame.
const MAX_KEPT: usize = 1 << 20;
/// The most materials or textures that are gathered side by side.
const MAX_GROUPS: usize = 64;

#[derive(Default)]
pub(super) struct Lists {
    batched: FxHashMap<List, Batched>,
    vertices: usize,
    next_mesh: u32,
}

#[derive(Default)]
struct Batched {
    commands: Encoder,
    meshes: Vec<Mesh>,
    vertices: usize,
    /// The textures and meshes that it was made from.
    inputs: FxHashSet<Id>,
}

impl Lists {
    /// The commands that stand for a list, if they are not its own.
    pub(super) fn get(&self, list: List) -> Option<&[u8]> {
        self.batched.get(&list).map(|it| &it.commands.bytes[..])
    }

    /// The lists that must be batched again once `input` has been replaced.
    pub(super) fn made_from(&self, input: Id) -> impl Iterator<Item = Id> {
        let users = self
            .batched
            .iter()
            .filter(move |(_, it)| it.inputs.contains(&input));
        users.map(|(list, _)| list.id())
    }

    pub(super) fn load(
        &mut self,
        device: &mut Device,
        ledger: &Ledger,
        list: List,
        data: &ListData,
    ) -> Drawn {
        self.unload(device, list);
        let mut maker = Maker {
            lists: self,
            device,
            out: Batched::default(),
        };
        let all: Vec<_> = commands(&data.commands).flatten().collect();
        for stretch in all.split_inclusive(|it| matches!(it, Command::Effect { .. })) {
            if data.in_scene {
                maker.scene(stretch, ledger)?;
            } else {
                maker.canvas(stretch)?;
            }
        }
        let mut out = maker.out;
        if !out.meshes.is_empty() {
            for command in &all {
                command.handles(&mut |_, id| _ = out.inputs.insert(id));
            }
            self.batched.insert(list, out);
        }
        Ok(())
    }

    pub(super) fn unload(&mut self, device: &mut Device, list: List) {
        let old = self.batched.remove(&list).unwrap_or_default();
        self.vertices -= old.vertices;
        for mesh in old.meshes {
            device.meshes.unload(&mut device.gl, mesh);
        }
    }
}

struct Maker<'a> {
    lists: &'a mut Lists,
    device: &'a mut Device,
    out: Batched,
}

impl Maker<'_> {
    fn is_worthwhile(&self, vertices: usize, meshes: usize) -> bool {
        vertices >= WORTHWHILE * meshes.max(1) && self.lists.vertices + vertices <= MAX_KEPT
    }

    fn keep<'a>(&mut self, commands: impl IntoIterator<Item = &'a Command<'a>>) {
        for command in commands {
            command.put(&mut self.out.commands);
        }
    }

    fn add_mesh(&mut self, material: Material, vertices: &[Vertex], indices: &[u32]) -> Drawn {
        // No game's handle has this generation while it has use for it.
        let mesh = Mesh::from_id(Id {
            index: !self.lists.next_mesh,
            generation: u32::MAX,
        });
        self.lists.next_mesh = self.lists.next_mesh.wrapping_add(1);
        self.lists.vertices += vertices.len();
        self.out.vertices += vertices.len();
        self.out.meshes.push(mesh);
        let places = [MeshPlace::new(Transform::IDENTITY, Color::WHITE)];
        let places = Items::new(&places);
        Command::Meshes {
            mesh,
            material,
            places,
        }
        .put(&mut self.out.commands);
        let data = MeshData {
            topology: Topology::Triangles,
            vertices: Array::new(vertices),
            indices: Array::new(indices),
        };
        self.device.meshes.load(&mut self.device.gl, mesh, &data)
    }

    /// Opaque draws may come in any order, so the small ones of each material become one mesh.
    fn scene(&mut self, stretch: &[Command<'_>], ledger: &Ledger) -> Drawn {
        let mut groups = Vec::<(Material, Vec<Still<'_>>)>::new();
        let mut others = Vec::new();
        for command in stretch {
            let Some(still) = Still::of(command, ledger) else {
                others.push(command);
                continue;
            };
            match groups.iter().position(|group| group.0 == still.material) {
                Some(group) => groups[group].1.push(still),
                None if groups.len() < MAX_GROUPS => groups.push((still.material, vec![still])),
                None => others.push(command),
            }
        }
        for (material, group) in groups {
            let weight =
                |it: &Still<'_>| it.places.len() * it.vertices.len().max(it.indices.len() / 6);
            if !self.is_worthwhile(group.iter().map(weight).sum(), 1) {
                self.keep(group.iter().map(|it| it.command));
                continue;
            }
            let mut vertices = Vec::new();
            let mut indices = Vec::new();
            for still in &group {
                for place in still.places.iter() {
                    let first = vertices.len() as u32;
                    let order = if is_mirrored(&place) {
                        [0, 2, 1]
                    } else {
                        [0, 1, 2]
                    };
                    for triangle in still.indices.as_chunks::<3>().0 {
                        indices.extend(order.map(|corner| first + triangle[corner]));
                    }
                    let instance = Instance::at(&place, 1.0);
                    merging::place(&mut vertices, still.vertices, &instance, |it| {
                        it * place.tint
                    });
                }
            }
            self.add_mesh(material, &vertices, &indices)?;
        }
        self.keep(others);
        Ok(())
    }

    /// Flat draws that follow each other become a mesh for each texture, as far as overlaps allow.
    fn canvas(&mut self, mut rest: &[Command<'_>]) -> Drawn {
        while !rest.is_empty() {
            let mut flat = Flat::default();
            let taken = rest
                .iter()
                .take_while(|it| flat.add(it, self.device).is_some())
                .count();
            let taken_commands;
            (taken_commands, rest) = rest.split_at(taken.max(1));
            let mut sorter = TextureSorter::default();
            let (indices, runs) = match flat.textures.len() {
                0 => (&[][..], &[][..]),
                slots => sorter.group(&flat.vertices, &flat.indices, slots),
            };
            if !self.is_worthwhile(flat.vertices.len(), runs.len()) {
                self.keep(taken_commands);
                continue;
            }
            for (slot, run) in runs {
                let mut material = Material::new().blend(flat.blend.unwrap_or_default());
                material.texture = flat.textures[*slot];
                let mut vertices = Vec::new();
                let mut homes = FxHashMap::default();
                let home = |&index: &u16| {
                    *homes.entry(index).or_insert_with(|| {
                        let corner = flat.vertices[usize::from(index)];
                        let vertex = Vertex::new(corner.position.extend(0.0), Vec3::Z, corner.uv);
                        let color = bytemuck::cast(corner.color);
                        vertices.push(Vertex { color, ..vertex });
                        vertices.len() as u32 - 1
                    })
                };
                let indices: Vec<_> = indices[run.clone()].iter().map(home).collect();
                self.add_mesh(material, &vertices, &indices)?;
            }
        }
        Ok(())
    }
}

/// An opaque draw of few triangles that stands still.
struct Still<'a> {
    command: &'a Command<'a>,
    material: Material,
    places: Items<'a, MeshPlace>,
    vertices: Items<'a, Vertex>,
    indices: Vec<u32>,
}

impl<'a> Still<'a> {
    fn of(command: &'a Command<'a>, ledger: &'a Ledger) -> Option<Self> {
        let (material, places, vertices, indices) = match *command {
            Command::Meshes {
                mesh,
                material,
                places,
            } => {
                let data = ledger.mesh(mesh).ok()?;
                let size = data
                    .vertices
                    .items()
                    .len()
                    .max(data.indices.items().len() / 6);
                let fits = data.topology == Topology::Triangles && size <= SMALL_MESH;
                let indices = fits.then(|| data.indices.items().iter().collect())?;
                (material, places, data.vertices.items(), indices)
            }
            Command::Geometry {
                material,
                ref place,
                topology: Topology::Triangles,
                vertices,
                indices,
            } => {
                let places = Items::new(std::slice::from_ref(place));
                (
                    material,
                    places,
                    vertices,
                    indices.iter().map(u32::from).collect(),
                )
            }
            _ => return None,
        };
        let is_opaque = matches!(
            (material.blend, material.depth),
            (Blend::Opaque | Blend::Solid, Depth::Tested)
        );
        (is_opaque && places.iter().all(|place| place.before == place.now)).then_some(Self {
            command,
            material,
            places,
            vertices,
            indices,
        })
    }
}

/// Sprites and triangles of one blend mode. Their colours are not yet premultiplied.
#[derive(Default)]
struct Flat {
    vertices: Vec<FlatVertex>,
    indices: Vec<u16>,
    textures: Vec<Option<Texture>>,
    blend: Option<Blend>,
}

impl Flat {
    /// Adds a command, unless it moves, is of another sort or does not fit.
    fn add(&mut self, command: &Command<'_>, device: &Device) -> Option<()> {
        let corner = |position: Vec2, uv, color: Color, slot| FlatVertex {
            position,
            uv,
            slot,
            color: bytemuck::cast(color),
        };
        match *command {
            Command::Sprites { look, places } => {
                let is_still = look.angle.before == look.angle.now
                    && places.iter().all(|it| it.before == it.now);
                let slot = self.slot(
                    look.texture,
                    look.blend,
                    is_still.then_some(places.len() * 4)?,
                )?;
                let outline = Look::at(&look, &device.textures, 1.0).outline;
                for place in places.iter() {
                    let first = self.vertices.len() as u16;
                    self.indices.extend(QUAD.map(|index| first + index));
                    let corners = outline.corners.into_iter().zip(outline.uvs);
                    self.vertices.extend(
                        corners.map(|(at, uv)| corner(at + place.now, uv, place.tint, slot)),
                    );
                }
            }
            Command::Triangles {
                texture,
                blend,
                offset,
                vertices,
                indices,
            } if offset.before == offset.now => {
                let slot = self.slot(texture, blend, vertices.len())?;
                let first = self.vertices.len() as u16;
                self.indices
                    .extend(indices.iter().map(|index| first + index));
                let moved = vertices
                    .iter()
                    .map(|it| corner(it.position + offset.now, it.uv, it.color, slot));
                self.vertices.extend(moved);
            }
            Command::PushLabel { .. } | Command::PopLabel => {}
            _ => return None,
        }
        Some(())
    }

    fn slot(&mut self, texture: Option<Texture>, blend: Blend, vertices: usize) -> Option<f32> {
        let slot = self
            .textures
            .iter()
            .position(|it| *it == texture)
            .unwrap_or(self.textures.len());
        let fits = self.vertices.len() + vertices <= MAX_VERTICES && slot < MAX_GROUPS;
        if !fits || *self.blend.get_or_insert(blend) != blend {
            return None;
        }
        self.textures
            .resize(self.textures.len().max(slot + 1), texture);
        Some(slot as f32)
    }
}
