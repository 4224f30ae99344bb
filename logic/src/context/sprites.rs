//! Image files as sprites: at the scale that suits the display, and from an atlas if there is one.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use glam::UVec2;
use rustc_hash::FxHashMap;
use tickreel_protocol::Rect;

use super::Context;
use crate::asset::atlas::{Atlases, Page};
use crate::asset::{AssetError, AssetPath, Blob, Loader, Scale};
use crate::draw::Sprite;
use crate::resource::{Sampling, Texture, Wrap};

/// All that [`Context::read_sprite`] has read.
#[derive(Default)]
pub(crate) struct Sprites {
    plan: Option<Plan>,
    /// Each page's texture, and the size of each image on it.
    pages: FxHashMap<(usize, Sampling), (Texture, Vec<UVec2>)>,
    made: FxHashMap<(AssetPath, Scale, Sampling), Sprite>,
}

struct Plan {
    pages: Vec<Page>,
    /// By an image's path in lower case, its page and its number there.
    places: BTreeMap<String, (usize, usize)>,
}

impl Plan {
    fn read(loader: &mut Loader) -> Result<Self, AssetError> {
        let Atlases(pages) = match loader.read(&AssetPath::new(Atlases::PATH)?) {
            Err(error) if error.is_not_found() => Atlases::default(),
            other => other?,
        };
        let mut places = BTreeMap::new();
        for (page, Page { images, .. }) in pages.iter().enumerate() {
            for (image, (path, _)) in images.iter().enumerate() {
                places.insert(path.as_str().to_ascii_lowercase(), (page, image));
            }
        }
        Ok(Self { pages, places })
    }
}

impl Sprites {
    pub(crate) fn read(
        &mut self,
        cx: &mut Context,
        path: &AssetPath,
        sampling: Sampling,
    ) -> Result<Sprite, AssetError> {
        let wanted = Scale::for_pixels(cx.pixel_scale());
        let key = (path.clone(), wanted, sampling);
        if let Some(&sprite) = self.made.get(&key) {
            return Ok(sprite);
        }
        for scale in wanted.substitutes() {
            let file = AssetPath::new(&scale.file(path.as_str()))?;
            let (sprite, size) = match self.cut(cx, &file, sampling)? {
                Some(cut) => cut,
                None => match cx.loader.read::<Blob>(&file) {
                    Err(error) if error.is_not_found() => continue,
                    _ => whole(cx, &file, sampling)?,
                },
            };
            // Left to itself, a sprite follows its file through a change of size.
            let sprite = match scale {
                Scale::PLAIN => sprite,
                _ => sprite.size(size.as_vec2() / scale.factor() as f32),
            };
            self.made.insert(key, sprite);
            return Ok(sprite);
        }
        Err(path.error(AssetError::NOT_FOUND))
    }

    /// A file's part of an atlas, and its size, if it has one that can be sampled in this way.
    fn cut(
        &mut self,
        cx: &mut Context,
        file: &AssetPath,
        sampling: Sampling,
    ) -> Result<Option<(Sprite, UVec2)>, AssetError> {
        if sampling.wrap != Wrap::Clamp || sampling.mipmaps {
            return Ok(None);
        }
        let plan = match &mut self.plan {
            Some(plan) => plan,
            unread => unread.insert(Plan::read(&mut cx.loader)?),
        };
        let Some(&(number, image)) = plan.places.get(&file.as_str().to_ascii_lowercase()) else {
            return Ok(None);
        };
        let page = &plan.pages[number];
        let (texture, sizes) = match self.pages.entry((number, sampling)) {
            Entry::Occupied(made) => made.into_mut(),
            Entry::Vacant(unmade) => {
                let (picture, sizes) = page.assemble(|path| cx.loader.read(path))?;
                let failed = |error| file.error(error);
                let texture = cx.texture(&picture, sampling).map_err(failed)?;
                cx.name(texture, format!("atlas {number}"))
                    .map_err(failed)?;
                unmade.insert((texture, sizes))
            }
        };
        let region = Rect::at(page.images[image].1.as_vec2(), sizes[image].as_vec2());
        Ok(Some((Sprite::new(*texture).region(region), sizes[image])))
    }
}

fn whole(
    cx: &mut Context,
    file: &AssetPath,
    sampling: Sampling,
) -> Result<(Sprite, UVec2), AssetError> {
    let texture = cx.read_texture(file.as_str(), sampling)?;
    let size = cx
        .texture_size(texture)
        .map_err(|error| file.error(error))?;
    Ok((Sprite::new(texture), size))
}
