//! A level's objects as one shape, which can be parted by texture again once it is baked.

use tickreel::asset::{Asset, AssetError, AssetPath, Files};
use tickreel::level::LevelData;
use tickreel::model::{MAX_TRIANGLES, Mdl, ModelData, Picture};
use tickreel::resource::Shape;

use crate::commands::model::Flattened;

pub(super) struct Scenery {
    /// Baked models are opaque, so each vertex's alpha counts down from 255 through `textures`.
    pub(super) shape: Shape,
    pub(super) textures: Vec<Option<Picture>>,
}

impl Asset for Scenery {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let mut whole = Shape::default();
        let mut textures = Vec::<Option<Picture>>::new();
        for object in files.load::<LevelData>(path)?.objects {
            for (mut shape, surface) in files.load::<ModelData>(&object.model)?.pieces() {
                let name = |texture: &Option<Picture>| texture.as_ref().map(|it| it.name.clone());
                let place = textures
                    .iter()
                    .position(|it| name(it) == name(&surface.texture))
                    .unwrap_or_else(|| {
                        textures.push(surface.texture.clone());
                        textures.len() - 1
                    });
                let place = u8::try_from(place)
                    .map_err(|_| path.error("its objects have over 256 textures"))?;
                for vertex in &mut shape.vertices {
                    vertex.color = vertex.color * surface.color;
                    vertex.color.a = u8::MAX - place;
                }
                whole.append(&shape.transformed(object.transform));
            }
            if whole.indices.len() / 3 > MAX_TRIANGLES {
                return Err(path.error(format_args!(
                    "its objects have over {MAX_TRIANGLES} triangles"
                )));
            }
        }
        Ok(Self {
            shape: whole,
            textures,
        })
    }
}

/// A model for each of `textures`. It leaves `whole` opaque.
pub(super) fn part(whole: &mut Mdl, textures: Vec<Option<Picture>>) -> Vec<Flattened> {
    let mut indices = vec![Vec::new(); textures.len()];
    for &index in &whole.shape.indices {
        indices[usize::from(u8::MAX - whole.shape.vertices[index as usize].color.a)].push(index);
    }
    for vertex in &mut whole.shape.vertices {
        vertex.color.a = u8::MAX;
    }
    let part = |(indices, texture)| {
        let mut mdl = whole.clone();
        mdl.shape.indices = indices;
        mdl.weld();
        Flattened::textured(mdl, texture)
    };
    indices
        .into_iter()
        .zip(textures)
        .filter(|(indices, _)| !indices.is_empty())
        .map(part)
        .collect()
}
