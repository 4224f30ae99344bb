//! OBJ's material libraries.

use std::collections::BTreeMap;

use tickreel_logic::asset::{AssetError, AssetPath, Blob};
use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::math::{Affine2, Vec2, vec2, vec3};
use tickreel_logic::resource::{Sampling, Wrap};

use super::{statements, text_of};
use crate::lines::{Line, MAX_NUMBER};
use crate::model::Surface;
use crate::model::surface::{DIFFUSE, LinkedFiles};

/// A map's options that take one word, and change nothing here.
const ONE_WORD_OPTIONS: [&str; 9] = [
    "-blendu",
    "-blendv",
    "-bm",
    "-boost",
    "-cc",
    "-colorspace",
    "-imfchan",
    "-texres",
    "-type",
];

type Library = BTreeMap<String, Entry>;

/// One material.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) surface: Surface,
    /// How its texture's options move texture coordinates.
    pub(super) uv_transform: Affine2,
    has_dissolve: bool,
}

/// `names` is one file whose name may hold spaces, or else several.
pub(super) fn read_all(
    model: &AssetPath,
    names: &str,
    linked: &mut LinkedFiles<'_, '_>,
    library: &mut Library,
) {
    let several = names
        .split_whitespace()
        .all(|name| name.to_ascii_lowercase().ends_with(".mtl"));
    for name in names
        .split(|letter: char| several && letter.is_whitespace())
        .filter(|name| !name.is_empty())
    {
        match linked.find::<Blob>(model, name) {
            Ok((path, bytes)) => read(&path, &text_of(&path, &bytes), linked, library),
            Err(error) => linked.warnings.push(error),
        }
    }
}

/// Where libraries share a name, the first has it.
fn read(path: &AssetPath, text: &str, linked: &mut LinkedFiles<'_, '_>, library: &mut Library) {
    let mut name = "";
    let mut own = Library::new();
    for mut line in statements(path, text) {
        if line.take("newmtl") {
            name = line.rest();
        } else if let Err(error) = own
            .entry(name.to_owned())
            .or_default()
            .set(&mut line, path, linked)
        {
            linked.warnings.push(error);
        }
    }
    for (name, mut entry) in own {
        entry.surface.name.clone_from(&name);
        library.entry(name).or_insert(entry);
    }
}

impl Entry {
    fn set(
        &mut self,
        line: &mut Line<'_>,
        path: &AssetPath,
        linked: &mut LinkedFiles<'_, '_>,
    ) -> Result<(), AssetError> {
        match line.command().as_str() {
            "kd" => {
                let red = line.float("the colour")?;
                let color = vec3(
                    red,
                    line.float_or("the colour", red)?,
                    line.float_or("the colour", red)?,
                );
                self.surface.color = Color {
                    a: self.surface.color.a,
                    ..Color::from_vec4(color.extend(1.0))
                };
            }
            "d" => {
                line.take("-halo");
                self.fade(line.float("the opacity")?);
                self.has_dissolve = true;
            }
            // Some exporters write it for opacity, and none means a material to be invisible.
            "tr" if !self.has_dissolve => match line.float("the transparency")? {
                1.0.. => {}
                transparency => self.fade(1.0 - transparency),
            },
            "map_kd" => {
                let sampling = self.map_options(line);
                if line.peek().is_some() {
                    let file = line.rest().trim_matches('"');
                    self.surface.texture = Some(linked.picture(path, file, sampling));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn fade(&mut self, opacity: f32) {
        self.surface.color.a = Color::WHITE.faded(opacity).a;
        self.surface.material.blend = match self.surface.color.a {
            u8::MAX => Blend::Opaque,
            _ => Blend::Alpha,
        };
    }

    /// Takes all that comes before a map's file.
    fn map_options(&mut self, line: &mut Line<'_>) -> Sampling {
        let mut sampling = DIFFUSE;
        let mut scale = Vec2::ONE;
        let mut offset = Vec2::ZERO;
        let numbers = |line: &mut Line<'_>, most: usize, default: Vec2| {
            let mut values = default.extend(0.0);
            for axis in 0..most {
                let number = line.peek().and_then(|word| word.parse::<f32>().ok());
                let Some(number) = number.filter(|it| it.abs() <= MAX_NUMBER) else {
                    break;
                };
                values[axis] = number;
                line.next_word();
            }
            values.truncate()
        };
        loop {
            if line.take("-s") {
                scale = numbers(line, 3, Vec2::ONE);
            } else if line.take("-o") {
                offset = numbers(line, 3, Vec2::ZERO);
            } else if line.take("-t") {
                numbers(line, 3, Vec2::ZERO);
            } else if line.take("-mm") {
                numbers(line, 2, Vec2::ZERO);
            } else if line.take("-clamp") {
                if !line.take("off") && line.take("on") {
                    sampling.wrap = Wrap::Clamp;
                }
            } else if ONE_WORD_OPTIONS.iter().any(|option| line.take(option)) {
                line.next_word();
            } else {
                break;
            }
        }
        // The file's v runs upwards, and ours down.
        let shift = vec2(offset.x, 1.0 - scale.y - offset.y);
        self.uv_transform = Affine2::from_scale_angle_translation(scale, 0.0, shift);
        sampling
    }
}
