//! glTF 2.0, as text or GLB. Every index and length in a file is checked where it is used.

mod accessor;
mod animation;
#[cfg(feature = "compressed")]
mod compressed;
mod container;
mod extras;
mod item;
mod material;
mod mesh;
mod nodes;
mod support;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use tickreel_logic::asset::{AssetError, AssetPath, Blob};

use super::data::Part;
use super::surface::LinkedFiles;
use super::{MAX_TRIANGLES, ModelData};
use item::Item;

type Result<T> = std::result::Result<T, AssetError>;

const MAX_PARTS: usize = 1 << 20;

struct Document<'a> {
    root: Item<'a>,
    buffers: Vec<Blob>,
    /// How many more numbers may be unpacked, since a small file can name one accessor many times.
    allowance: Cell<usize>,
    /// For each buffer view that is compressed, its bytes.
    views: Vec<Option<Vec<u8>>>,
    left_out: RefCell<BTreeSet<&'static str>>,
}

impl Document<'_> {
    fn leave_out(&self, what: &'static str) {
        self.left_out.borrow_mut().insert(what);
    }

    #[cfg(not(feature = "compressed"))]
    fn unpack_draco(&self, _: &Item<'_>) -> Result<Option<mesh::Unpacked>> {
        Ok(None)
    }

    #[cfg(not(feature = "compressed"))]
    fn unpack_meshopt(&self, _: &Item<'_>) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

pub(super) fn read(
    path: &AssetPath,
    bytes: &[u8],
    linked: &mut LinkedFiles<'_, '_>,
) -> Result<ModelData> {
    let (json, binary) = container::open(path, bytes)?;
    let root = Item::root(path, &json);
    support::check(&root, linked)?;
    let buffers = root
        .list("buffers")
        .map(|buffer| container::buffer(&buffer, binary, linked.files))
        .collect::<Result<_>>()?;
    let mut document = Document {
        views: Vec::new(),
        left_out: RefCell::default(),
        root,
        buffers,
        allowance: Cell::new(accessor::MAX_NUMBERS),
    };
    let views = document
        .root
        .list("bufferViews")
        .map(|view| document.unpack_meshopt(&view));
    document.views = views.collect::<Result<_>>()?;
    let (surfaces, mappings) = document.materials(linked)?;
    let mut primitives = Vec::new();
    let mut meshes = Vec::new();
    for mesh in document.root.list("meshes") {
        let first = primitives.len();
        for primitive in mesh.list("primitives") {
            primitives.extend(document.primitive(&primitive, &mappings)?);
        }
        meshes.push(first..primitives.len());
    }
    let mut rig = document.rig()?;
    let joints_needed: Vec<_> = primitives
        .iter()
        .map(|primitive| {
            primitive
                .influences
                .iter()
                .flatten()
                .map(|pull| usize::from(pull.0) + 1)
                .max()
        })
        .collect();
    let mut parts = Vec::new();
    let mut triangles = 0;
    for (node, item) in document.shown_nodes(&rig)? {
        let skin = item.link("skin", "skins")?;
        let own = item
            .link("mesh", "meshes")?
            .map_or(0..0, |mesh| meshes[mesh].clone());
        let nodes = document.instances(&item, node, &mut rig)?;
        for (primitive, node) in
            own.flat_map(|primitive| nodes.clone().map(move |node| (primitive, node)))
        {
            let skin = skin.zip(joints_needed[primitive]);
            if skin.is_some_and(|(skin, needed)| needed > rig.skins[skin].len()) {
                return Err(item.error("a vertex names a joint that is out of range for the skin"));
            }
            triangles += primitives[primitive].shape.indices.len() / 3;
            if triangles > MAX_TRIANGLES || parts.len() == MAX_PARTS {
                return Err(path.error(format_args!(
                    "the scene has over {MAX_TRIANGLES} triangles or {MAX_PARTS} pieces"
                )));
            }
            parts.push(Part {
                primitive,
                node,
                skin: skin.map(|(skin, _)| skin),
            });
        }
    }
    let clips = document
        .root
        .list("animations")
        .zip(0..)
        .map(|(animation, number)| document.clip(&animation, number, &rig))
        .collect::<Result<_>>()?;
    Ok(ModelData {
        reach: None,
        left_out: document.left_out.take().into_iter().collect(),
        primitives,
        surfaces,
        parts,
        rig,
        clips,
        warnings: Vec::new(),
    })
}
