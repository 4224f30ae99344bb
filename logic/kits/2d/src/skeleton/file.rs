//! Reading armatures: bones, slots and skins.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::Blend;
use tickreel_logic::kit::{Document, Element, Flaw};
use tickreel_logic::math::{Affine2, Rect, Vec2, vec2};

use super::atlas::Parts;
use super::data::{Armature, Bone, Content, Display, Mesh, Skin, Slot};
use super::values::{Names, color, local, numbers, points};
use super::{SkeletonData, atlas, clips};

const MAX_BYTES: usize = 32 << 20;
const MAX_NESTING: usize = 8;
/// Bones and slots, counting those of every nested armature.
const MAX_PIECES: usize = 16_384;

impl Asset for SkeletonData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        match files.bytes(path)? {
            bytes if bytes.len() > MAX_BYTES => {
                return Err(path.error("a skeleton file is at most 32 MiB"));
            }
            bytes if bytes.starts_with(b"DBDT") => {
                return Err(path.error("this is DragonBones' binary form: export it as JSON"));
            }
            _ => {}
        }
        let mut document = Document::parse(path, files.load(path)?)?;
        document.root.children.iter_mut().for_each(drop_leftovers);
        let root = &document.root;
        if root.child("armature").is_none() {
            return Err(path.error("there is no `armature`, so this is not a DragonBones skeleton"));
        }
        let (image, parts) = atlas::load(path, files)?;
        let reader = Reader {
            path,
            parts,
            armatures: Names::of(root, "armature"),
        };
        let read = || {
            let rate = root.number("frameRate", 24.0)?;
            let armatures: Vec<_> = root
                .children("armature")
                .map(|it| reader.armature(it, rate))
                .collect::<Result<_, _>>()?;
            if !fits(&armatures, 0, MAX_NESTING, &mut { MAX_PIECES }) {
                return Err(root.flaw(format_args!("armatures nest over {MAX_NESTING} deep, or come to over {MAX_PIECES} bones and slots")));
            }
            Ok(armatures.into())
        };
        Ok(Self {
            armatures: read().map_err(|flaw| document.locate(flaw))?,
            image,
        })
    }
}

/// An export may still dress or move a bone or slot that has been removed, which players pass over.
fn drop_leftovers(armature: &mut Element) {
    let names = |list| -> BTreeSet<_> {
        let entries = armature.children(list);
        entries
            .filter_map(|it| it.attribute("name").map(str::to_owned))
            .collect()
    };
    let bones = names("bone");
    let slots = names("slot");
    for owner in &mut armature.children {
        if matches!(&*owner.name, "skin" | "animation") {
            owner.children.retain(|entry| {
                let (known, attribute) = match &*entry.name {
                    "bone" => (&bones, "name"),
                    "slot" => (&slots, "name"),
                    "ffd" => (&slots, "slot"),
                    _ => return true,
                };
                entry
                    .attribute(attribute)
                    .is_none_or(|name| known.contains(name))
            });
        }
    }
}

/// Up to DragonBones 5.0, events and sounds may be on a bone's frames too.
fn bone_events(animation: &Element, length: f32) -> Result<Vec<(f32, Arc<str>)>, Flaw> {
    let mut events = Vec::new();
    for bone in animation.children("bone") {
        let mut start = 0.0_f32;
        for frame in bone.children("frame") {
            let listed = frame.children("events").map(|it| it.attribute("name"));
            let names = listed.chain(["event", "sound"].map(|key| frame.attribute(key)));
            events.extend(names.flatten().map(|name| (start.min(length), name.into())));
            start += frame.number("duration", 1.0)?.max(0.0);
        }
    }
    Ok(events)
}

fn fits(armatures: &[Armature], index: usize, depth: usize, budget: &mut usize) -> bool {
    let Armature {
        bones,
        slots,
        skins,
        ..
    } = &armatures[index];
    let mut displays = skins.iter().flat_map(|skin| skin.slots.values().flatten());
    budget
        .checked_sub(1 + bones.len() + slots.len())
        .inspect(|&left| *budget = left)
        .is_some()
        && displays.all(|display| match display.content {
            Content::Armature(inner) => depth > 0 && fits(armatures, inner, depth - 1, budget),
            _ => true,
        })
}

struct Reader<'a> {
    path: &'a AssetPath,
    parts: Parts,
    armatures: Names<'a>,
}

impl Reader<'_> {
    fn armature(&self, element: &Element, rate: f32) -> Result<Armature, Flaw> {
        let bones = Names::of(element, "bone");
        let slots = Names::of(element, "slot");
        let mut armature = Armature::default();
        for bone in element.children("bone") {
            armature.bones.push(Bone {
                name: bone.need("name")?,
                parent: bone
                    .attribute("parent")
                    .filter(|name| !name.is_empty())
                    .map(|_| bones.find(bone, "parent"))
                    .transpose()?,
                rest: local(bone)?,
                length: bone.number("length", 0.0)?,
                inherits_translation: bone.flag("inheritTranslation", true),
                inherits_rotation: bone.flag("inheritRotation", true),
                inherits_scale: bone.flag("inheritScale", true),
            });
        }
        armature.descent =
            descent(&armature.bones).ok_or_else(|| element.flaw("a bone is its own ancestor"))?;
        for slot in element.children("slot") {
            armature.slots.push(Slot {
                bone: bones.find(slot, "parent")?,
                display: usize::try_from(slot.get("displayIndex")?.unwrap_or(0_i64)).ok(),
                color: color(slot.child("color"))?,
                blend: match slot.attribute("blendMode") {
                    Some("add") => Blend::Add,
                    Some("screen") => Blend::Screen,
                    Some("multiply") => Blend::Multiply,
                    _ => Blend::Alpha,
                },
            });
        }
        for skin in element.children("skin") {
            let dressed = skin.children("slot").map(|slot| {
                let displays = slot
                    .children("display")
                    .map(|it| self.display(it, armature.bones.len()));
                Ok((
                    slots.find(slot, "name")?,
                    displays.collect::<Result<_, Flaw>>()?,
                ))
            });
            let name = skin
                .attribute("name")
                .filter(|name| !name.is_empty())
                .unwrap_or("default")
                .into();
            armature.skins.push(Skin {
                name,
                slots: dressed.collect::<Result<_, Flaw>>()?,
            });
        }
        armature.skins.sort_by_key(|skin| skin.name != "default");
        let rate = Some(element.number("frameRate", rate)?)
            .filter(|&rate| rate > 0.0)
            .unwrap_or(24.0);
        for animation in element.children("animation") {
            let mut clip = clips::read(animation, rate, &bones, &slots)?;
            clip.events.extend(bone_events(animation, clip.length)?);
            clip.events.sort_by(|a, b| a.0.total_cmp(&b.0));
            armature.clips.push(clip);
        }
        let first = element
            .child("defaultActions")
            .and_then(|action| action.attribute("gotoAndPlay").or(action.attribute("name")));
        armature.first_clip = armature
            .clips
            .iter()
            .position(|clip| first.is_none_or(|name| name == clip.name));
        let side = |name, default| {
            element
                .child("aabb")
                .map_or(Ok(default), |it| it.number(name, default))
        };
        armature.bounds = Rect::new(
            side("x", -100.0)?,
            side("y", -100.0)?,
            side("width", 200.0)?,
            side("height", 200.0)?,
        );
        armature.chains = super::chains::read(element, &armature.bones, &bones)?;
        Ok(armature)
    }

    fn display(&self, element: &Element, bones: usize) -> Result<Display, Flaw> {
        let name = element.attribute("name").unwrap_or_default();
        let named_by = match element.attribute("path") {
            None | Some("") => "name",
            Some(_) => "path",
        };
        let path = element.attribute(named_by).unwrap_or_default();
        let part = || {
            self.parts.get(path).or_else(|| {
                log::warn!("{}: the atlas has no image `{path}`", self.path);
                None
            })
        };
        let content = match element.attribute("type").unwrap_or("image") {
            "armature" => Content::Armature(self.armatures.find(element, named_by)?),
            "image" if !path.is_empty() => {
                let part = part();
                let pivot = |axis| {
                    element
                        .child("pivot")
                        .map_or(Ok(0.5), |it| it.number(axis, 0.0))
                };
                let pivot = vec2(pivot("x")?, pivot("y")?);
                let quad = part.map_or(Rect::centered(Vec2::ZERO, Vec2::splat(48.0)), |part| {
                    part.trimmed.moved(-part.size * pivot)
                });
                let uvs = part.map_or(Vec::new(), |part| {
                    Rect::UNIT.corners().map(|it| part.uv(it)).into()
                });
                Content::Mesh(Mesh {
                    points: quad.corners().into(),
                    uvs,
                    indices: vec![0, 1, 2, 0, 2, 3],
                    weights: Vec::new(),
                })
            }
            "mesh" if element.attribute("share").is_none() => {
                let mut mesh = mesh(element, bones)?;
                mesh.uvs = part().map_or(Vec::new(), |part| {
                    mesh.uvs.iter().map(|&it| part.uv(it)).collect()
                });
                Content::Mesh(mesh)
            }
            "mesh" => {
                log::warn!("{}: the linked mesh `{name}` is not drawn", self.path);
                Content::Nothing
            }
            _ => Content::Nothing,
        };
        Ok(Display {
            name: name.into(),
            matrix: local(element)?.matrix(),
            content,
        })
    }
}

fn descent(bones: &[Bone]) -> Option<Vec<usize>> {
    let mut children = vec![Vec::new(); bones.len() + 1];
    for bone in 0..bones.len() {
        children[bones[bone].parent.unwrap_or(bones.len())].push(bone);
    }
    let mut order = children.pop()?;
    let mut next = 0;
    while let Some(&bone) = order.get(next) {
        order.append(&mut children[bone]);
        next += 1;
    }
    (order.len() == bones.len()).then_some(order)
}

fn mesh(element: &Element, bones: usize) -> Result<Mesh, Flaw> {
    let indices = numbers(element, "triangles")?
        .into_iter()
        .map(|index| index as u16)
        .collect();
    let mut mesh = Mesh {
        points: points(element, "vertices")?,
        uvs: points(element, "uvs")?,
        indices,
        weights: Vec::new(),
    };
    let count = mesh.points.len();
    if count > u16::MAX.into()
        || mesh.uvs.len() != count
        || !mesh.indices.len().is_multiple_of(3)
        || mesh.indices.iter().any(|&it| usize::from(it) >= count)
    {
        return Err(element.flaw("its vertices, uvs and triangles do not agree"));
    }
    let weights = numbers(element, "weights")?;
    let poses = numbers(element, "bonePose")?;
    if !weights.is_empty() {
        let slot = numbers(element, "slotPose")?
            .first_chunk()
            .map_or(Affine2::IDENTITY, Affine2::from_cols_array);
        let bind = |[bone, pose @ ..]: &[f32; 7]| {
            (
                *bone as usize,
                Affine2::from_cols_array(pose).inverse() * slot,
            )
        };
        let binds: BTreeMap<_, _> = poses
            .as_chunks()
            .0
            .iter()
            .map(bind)
            .filter(|(bone, way)| *bone < bones && way.is_finite())
            .collect();
        let mut rest = weights.into_iter();
        let point = |_| {
            let pulls = (0..rest.next()? as usize).map(|_| {
                let bone = rest.next()? as usize;
                Some((bone, *binds.get(&bone)?, rest.next()?))
            });
            pulls.collect::<Option<Vec<_>>>()
        };
        mesh.weights = (0..count)
            .map(point)
            .collect::<Option<_>>()
            .ok_or_else(|| element.flaw("its weights do not match its vertices and bones"))?;
    }
    Ok(mesh)
}
