//! OBJ's material libraries.

use std::collections::BTreeMap;

use tickreel_logic::asset::{AssetError, AssetPath, Blob};
use tickreel_logic::draw::{Blend, Color};
use tickreel_logic::math::vec3;

use super::{statements, text_of};
use crate::lines::Line;
use crate::model::Surface;
use crate::model::surface::{Companions, DIFFUSE};

type Library = BTreeMap<String, Surface>;

/// `names` is one file whose name may hold spaces, or else several.
pub(super) fn read_all(
    model: &AssetPath,
    names: &str,
    companions: &mut Companions<'_, '_>,
    library: &mut Library,
) {
    let several = names
        .split_whitespace()
        .all(|name| name.to_ascii_lowercase().ends_with(".mtl"));
    for name in names
        .split(|letter: char| several && letter.is_whitespace())
        .filter(|name| !name.is_empty())
    {
        match companions.find::<Blob>(model, name) {
            Ok((path, bytes)) => read(&path, &text_of(&path, &bytes), companions, library),
            Err(error) => companions.warnings.push(error),
        }
    }
}

fn read(path: &AssetPath, text: &str, companions: &mut Companions<'_, '_>, library: &mut Library) {
    let mut name = "";
    for mut line in statements(path, text) {
        if line.take("newmtl") {
            name = line.rest();
        } else if let Err(error) = set(
            library.entry(name.to_owned()).or_default(),
            &mut line,
            path,
            companions,
        ) {
            companions.warnings.push(error);
        }
    }
}

fn set(
    surface: &mut Surface,
    line: &mut Line<'_>,
    path: &AssetPath,
    companions: &mut Companions<'_, '_>,
) -> Result<(), AssetError> {
    match line.command().as_str() {
        "kd" => {
            let red = line.float("the colour")?;
            let color = vec3(
                red,
                line.float_or("the colour", red)?,
                line.float_or("the colour", red)?,
            );
            surface.color = Color {
                a: surface.color.a,
                ..Color::from_vec4(color.extend(1.0))
            };
        }
        "d" => {
            line.take("-halo");
            surface.color.a = Color::WHITE.faded(line.float("the opacity")?).a;
            surface.material.blend = if surface.color.a == 255 {
                Blend::Opaque
            } else {
                Blend::Alpha
            };
        }
        "map_kd" => {
            let is_option = |word: &str| {
                word.starts_with('-') || word.parse::<f32>().is_ok() || matches!(word, "on" | "off")
            };
            while line.peek().is_some_and(is_option) {
                line.next_word();
            }
            if line.peek().is_some() {
                surface.texture =
                    Some(companions.picture(path, line.rest().trim_matches('"'), DIFFUSE));
            }
        }
        _ => {}
    }
    Ok(())
}
