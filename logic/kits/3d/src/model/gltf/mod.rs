//! glTF 2.0, as text or GLB. Every index and length in a file is checked where it is used.

mod accessor;
mod animation;
mod container;
mod item;
mod material;
mod mesh;
mod nodes;

use std::cell::Cell;

use serde_json::Value;
use tickreel_logic::asset::{AssetError, AssetPath, Blob};

use super::data::Part;
use super::surface::LinkedFiles;
use super::{MAX_TRIANGLES, ModelData};
use item::Item;

type Result<T> = std::result::Result<T, AssetError>;

const EXTENSIONS: [&str; 4] = [
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
const MAX_PARTS: usize = 1 << 20;

struct Document<'a> {
    root: Item<'a>,
    buffers: Vec<Blob>,
    /// How many more numbers may be unpacked, since a small file can name one accessor many times.
    allowance: Cell<usize>,
}

pub(super) fn read(
    path: &AssetPath,
    bytes: &[u8],
    linked: &mut LinkedFiles<'_, '_>,
) -> Result<ModelData> {
    let (json, binary) = container::open(path, bytes)?;
    let root = Item::root(path, &json);
    check_support(&root, linked)?;
    let buffers = root
        .list("buffers")
        .map(|buffer| container::buffer(&buffer, binary, linked.files))
        .collect::<Result<_>>()?;
    let document = Document {
        root,
        buffers,
        allowance: Cell::new(accessor::MAX_NUMBERS),
    };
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
    let rig = document.rig()?;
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
        for primitive in item
            .link("mesh", "meshes")?
            .map_or(0..0, |mesh| meshes[mesh].clone())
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
        primitives,
        surfaces,
        parts,
        rig,
        clips,
        warnings: Vec::new(),
    })
}

fn check_support(root: &Item<'_>, linked: &mut LinkedFiles<'_, '_>) -> Result<()> {
    let asset = root.child("asset");
    // A later 2.x is readable unless it says that it is not.
    let needed = asset.text("minVersion").filter(|&version| version != "2.0");
    match needed.or(asset.text("version")) {
        Some(version) if needed.is_none() && version.split('.').next() == Some("2") => {}
        Some(version) => {
            return Err(root.error(format_args!("it is glTF {version}, and only 2.0 is read")));
        }
        None => return Err(root.error("it has no `asset.version`: is it a glTF file?")),
    }
    let unknown = |key| {
        root.array(key)
            .iter()
            .filter_map(Value::as_str)
            .filter(|name| !EXTENSIONS.contains(name))
    };
    let unsupported = |name| root.error(format_args!("the extension {name} is not supported"));
    linked
        .warnings
        .extend(unknown("extensionsUsed").map(unsupported));
    unknown("extensionsRequired")
        .next()
        .map_or(Ok(()), |name| Err(unsupported(name)))
}
