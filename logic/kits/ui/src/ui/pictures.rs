//! The images, skeletons and captions that suit the display and the language.

use std::collections::BTreeMap;

use tickreel_kit2d::skeleton::{Skeleton, SkeletonData};
use tickreel_logic::Context;
use tickreel_logic::asset::Blob;
use tickreel_logic::draw::Color;
use tickreel_logic::kit::Scale;
use tickreel_logic::math::{UVec2, Vec2};
use tickreel_logic::resource::{Image, Sampling, Texture};

use super::tree::Node;
use super::widget::{Kind, Source};
use super::{Ui, WidgetId};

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
    /// A texture and its size in units.
    fn image(&mut self, cx: &mut Context, path: &str) -> Option<(Texture, Vec2)> {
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

    fn skeleton(&mut self, cx: &mut Context, path: &str) -> Option<Skeleton> {
        let mut load = || -> tickreel_logic::Result<_> {
            let data: SkeletonData = cx.read(path)?;
            Ok(Skeleton::new(cx, &data)?)
        };
        self.skeletons
            .entry(path.into())
            .or_insert_with(|| load().inspect_err(|error| log::warn!("{error}")).ok())
            .clone()
    }

    fn placeholder(&mut self, cx: &mut Context) -> Option<(Texture, Vec2)> {
        if self.placeholder.is_none() {
            let image = Image::from_fn(UVec2::splat(4), |at| {
                Color::hex(if (at.x + at.y) % 2 == 0 { 0xff00ff } else { 0 })
            });
            self.placeholder = cx.texture(&image, Sampling::NEAREST).ok();
        }
        Some((self.placeholder?, Vec2::splat(48.0)))
    }
}

impl Node {
    pub(super) fn start_animation(&mut self) {
        if let (Some(skeleton), Some(name)) = (&mut self.skeleton, &self.widget.animation)
            && skeleton.playing() != Some(name)
            && let Err(error) = skeleton.play(name)
        {
            log::warn!("{error}");
        }
    }
}

impl Ui {
    /// Forgets what was chosen for another density or language.
    pub(super) fn follow_display(&mut self, cx: &Context) {
        let density = Scale::for_pixels(cx.pixel_scale() * self.scale);
        if self.follow_language()
            | (std::mem::replace(&mut self.pictures.density, density) != density)
        {
            self.nodes
                .iter_mut()
                .for_each(|node| (node.picture, node.translation) = (None, None));
        }
    }

    #[cfg(feature = "locale")]
    fn follow_language(&mut self) -> bool {
        let Some(locale) = self
            .locale
            .as_ref()
            .filter(|locale| locale.language() != self.language)
        else {
            return false;
        };
        self.language = locale.language().into();
        self.mirrored = locale.is_right_to_left();
        self.pictures.folders = locale.folders().collect();
        true
    }

    #[cfg(not(feature = "locale"))]
    fn follow_language(&mut self) -> bool {
        false
    }

    /// Finds what a widget that is about to show still lacks.
    pub(super) fn furnish(&mut self, cx: &mut Context, id: WidgetId) {
        let node = &mut self.nodes[id];
        if node.widget.translated && node.translation.is_none() {
            #[cfg(feature = "locale")]
            if let Some(locale) = &self.locale {
                node.translation = Some(locale.text(&node.widget.caption).into_owned());
            }
            node.translation
                .get_or_insert_with(|| format!("[{}]", node.widget.caption));
        }
        match &node.widget.source {
            Source::Texture(texture) => {
                node.picture = cx
                    .texture_size(*texture)
                    .ok()
                    .map(|size| (*texture, size.as_vec2()))
            }
            Source::File(path) if node.picture.is_none() && node.skeleton.is_none() => {
                if node.widget.kind == Kind::Skeleton {
                    node.skeleton = self.pictures.skeleton(cx, path).map(Box::new);
                    node.start_animation();
                } else {
                    node.picture = self.pictures.image(cx, path);
                }
                if node.picture.is_none() && node.skeleton.is_none() {
                    node.picture = self.pictures.placeholder(cx);
                }
            }
            _ => {}
        }
    }
}
