//! The images and skeletons that suit the display and the language.

use std::collections::BTreeMap;

use tickreel_kit2d::skeleton::{Skeleton, SkeletonData};
use tickreel_logic::Context;
use tickreel_logic::asset::Blob;
use tickreel_logic::draw::Color;
use tickreel_logic::kit::Scale;
use tickreel_logic::math::{UVec2, Vec2};
use tickreel_logic::resource::{Image, Sampling, Texture};

#[derive(Default)]
pub(super) struct Pictures {
    /// The scale that suits the display.
    density: Scale,
    /// Where localised files are looked for, best first.
    folders: Vec<String>,
    /// Every file that has been tried.
    textures: BTreeMap<String, Option<Texture>>,
    skeletons: BTreeMap<String, Option<Skeleton>>,
    /// The images that have been reported as missing.
    missed: Vec<String>,
    placeholder: Option<Texture>,
}

impl Pictures {
    /// Takes the display's density, and any new folders. Returns whether earlier choices are stale.
    pub(super) fn follow(&mut self, density: Scale, folders: Option<Vec<String>>) -> bool {
        let stale = self.density != density || folders.is_some();
        self.density = density;
        if let Some(folders) = folders {
            self.folders = folders;
        }
        stale
    }

    /// A texture and its size in units.
    pub(super) fn image(&mut self, cx: &mut Context, path: &str) -> Option<(Texture, Vec2)> {
        for folder in self.folders.iter().map(String::as_str).chain([""]) {
            for density in self.density.substitutes() {
                let file = format!("{folder}{}", density.file(path));
                let texture = *self.textures.entry(file).or_insert_with_key(|file| {
                    if cx
                        .read::<Blob>(file)
                        .is_err_and(|error| error.is_not_found())
                    {
                        return None;
                    }
                    cx.read_texture(file, Sampling::LINEAR)
                        .inspect_err(|error| log::warn!("{error}"))
                        .ok()
                });
                if let Some(texture) = texture {
                    return Some((
                        texture,
                        cx.texture_size(texture).ok()?.as_vec2() / density.factor() as f32,
                    ));
                }
            }
        }
        if !self.missed.iter().any(|missed| missed == path) {
            log::warn!("{path}: there is no such image");
            self.missed.push(path.into());
        }
        None
    }

    pub(super) fn skeleton(&mut self, cx: &mut Context, path: &str) -> Option<Skeleton> {
        let mut load = || -> tickreel_logic::Result<_> {
            let data: SkeletonData = cx.read(path)?;
            Ok(Skeleton::new(cx, &data)?)
        };
        self.skeletons
            .entry(path.into())
            .or_insert_with(|| load().inspect_err(|error| log::warn!("{error}")).ok())
            .clone()
    }

    pub(super) fn placeholder(&mut self, cx: &mut Context) -> Option<(Texture, Vec2)> {
        if self.placeholder.is_none() {
            let image = Image::from_fn(UVec2::splat(4), |at| {
                Color::hex(if (at.x + at.y) % 2 == 0 { 0xff00ff } else { 0 })
            });
            self.placeholder = cx.texture(&image, Sampling::NEAREST).ok();
        }
        Some((self.placeholder?, Vec2::splat(48.0)))
    }
}
