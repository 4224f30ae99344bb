//! Comparing pictures with ones that are known to be right.

use std::fs;
use std::path::Path;

use crate::draw::Color;
use crate::resource::Image;

/// The variable that turns comparing into overwriting.
const UPDATE: &str = "TICKREEL_UPDATE_GOLDEN";

/// The share of pixels, from 0 to 1, in which some channel differs by more than `tolerance`.
/// Pictures of different sizes differ everywhere.
pub fn picture_difference(a: &Image, b: &Image, tolerance: u8) -> f32 {
    if a.size() != b.size() {
        return 1.0;
    }
    let differing = a
        .pixels()
        .iter()
        .zip(b.pixels())
        .filter(|(a, b)| distance(**a, **b) > tolerance)
        .count();
    differing as f32 / a.pixels().len().max(1) as f32
}

/// Panics unless every channel of `picture` is within `tolerance` of the PNG at `path`, leaving
/// `NAME.new.png` and `NAME.diff.png` beside it. With `TICKREEL_UPDATE_GOLDEN=1` in the
/// environment, it writes `path` instead.
#[track_caller]
pub fn assert_golden(picture: &Image, path: impl AsRef<Path>, tolerance: u8) {
    let update = std::env::var_os(UPDATE).is_some_and(|value| !value.is_empty() && value != "0");
    if let Err(message) = compare(picture, path.as_ref(), tolerance, update) {
        panic!("{}: {message}", path.as_ref().display());
    }
}

fn compare(picture: &Image, path: &Path, tolerance: u8, update: bool) -> crate::Result<()> {
    let new = path.with_extension("new.png");
    let diff = path.with_extension("diff.png");
    _ = (fs::remove_file(&new), fs::remove_file(&diff));
    let save = |image: &Image, path: &Path| -> crate::Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, image.to_png()?)?)
    };
    let golden = fs::read(path)
        .map_err(crate::Error::from)
        .and_then(|file| Ok(Image::decode(&file)?));
    let problem = match golden {
        Ok(golden) if picture_difference(picture, &golden, tolerance) == 0.0 => return Ok(()),
        _ if update => return save(picture, path),
        Ok(golden) => {
            save(&highlight(picture, &golden, tolerance), &diff)?;
            format!(
                "{:.3}% of the picture differs, as {} shows",
                picture_difference(picture, &golden, tolerance) * 100.0,
                diff.display()
            )
        }
        Err(error) => error.to_string(),
    };
    save(picture, &new)?;
    Err(format!(
        "{problem}; if {} is right, run again with {UPDATE}=1",
        new.display()
    )
    .into())
}

fn distance(a: Color, b: Color) -> u8 {
    a.r.abs_diff(b.r)
        .max(a.g.abs_diff(b.g))
        .max(a.b.abs_diff(b.b))
        .max(a.a.abs_diff(b.a))
}

/// The picture dimmed, with what differs in magenta.
fn highlight(picture: &Image, golden: &Image, tolerance: u8) -> Image {
    Image::from_fn(picture.size().max(golden.size()), |at| {
        match (picture.get(at), golden.get(at)) {
            (Some(a), Some(b)) if distance(a, b) <= tolerance => {
                Color::rgb(a.r / 4, a.g / 4, a.b / 4)
            }
            _ => Color::hex(0xff00ff),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::uvec2;

    #[test]
    fn a_mismatch_leaves_new_and_diff_images_until_it_is_accepted() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("shots/title.png");
        let mut picture = Image::filled(uvec2(2, 2), Color::BLACK);
        assert!(compare(&picture, &path, 0, false).is_err());
        compare(&picture, &path, 0, true).unwrap();

        picture.set(uvec2(1, 0), Color::rgb(0, 3, 0));
        compare(&picture, &path, 3, false).unwrap();
        assert!(
            compare(&picture, &path, 2, false)
                .unwrap_err()
                .to_string()
                .starts_with("25.000%")
        );
        let diff = Image::decode(&fs::read(path.with_extension("diff.png")).unwrap()).unwrap();
        assert_eq!(
            diff.pixels()
                .iter()
                .position(|&pixel| pixel == Color::hex(0xff00ff)),
            Some(1)
        );

        compare(&picture, &path, 2, true).unwrap();
        assert_eq!(fs::read_dir(dir.path().join("shots")).unwrap().count(), 1);
    }
}
