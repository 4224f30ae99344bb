//! Images that come at several scales, as `logo.png`, `logo@2x.png` and `logo@3x.png`.

/// How many texels an image has to a unit: 1, 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scale(u8);

impl Scale {
    /// That of an image with no mark in its name.
    pub const PLAIN: Self = Self(1);
    /// Each, from the least.
    pub const ALL: [Self; 3] = [Self(1), Self(2), Self(3)];

    /// The least that is sharp where a unit covers this many pixels.
    pub fn for_pixels(pixels: f32) -> Self {
        Self(((pixels - 0.1).ceil() as u8).clamp(1, 3))
    }

    /// The path that a file stands in for, and its scale.
    pub fn of(file: &str) -> (String, Self) {
        let (stem, extension) = split(file);
        let marked = Self::ALL[1..].iter().find_map(|&scale| {
            let plain = ['x', 'X']
                .iter()
                .find_map(|x| stem.strip_suffix(&format!("@{}{x}", scale.0)))?;
            Some((format!("{plain}{extension}"), scale))
        });
        marked.unwrap_or_else(|| (file.to_owned(), Self::PLAIN))
    }

    /// Texels to a unit.
    pub fn factor(self) -> u32 {
        self.0.into()
    }

    /// The file that holds `path` at this scale.
    pub fn file(self, path: &str) -> String {
        match (self, split(path)) {
            (Self::PLAIN, _) => path.to_owned(),
            (Self(factor), (stem, extension)) => format!("{stem}@{factor}x{extension}"),
        }
    }

    /// Every scale, by how well it serves for this one: larger ones before smaller.
    pub fn substitutes(self) -> impl Iterator<Item = Self> {
        (self.0..=3).chain((1..self.0).rev()).map(Self)
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// A path before its extension, and the extension with its dot.
fn split(path: &str) -> (&str, &str) {
    let dot = path.rfind('.').filter(|&dot| !path[dot..].contains('/'));
    path.split_at(dot.unwrap_or(path.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_back_its_path_and_scale() {
        for path in ["logo.png", "v1.2/logo", "a.b/c.d.jpg"] {
            for scale in Scale::ALL {
                assert_eq!(Scale::of(&scale.file(path)), (path.into(), scale));
            }
        }
        assert_eq!(Scale(2).file("v1.2/logo.png"), "v1.2/logo@2x.png");
        assert!(Scale(2).substitutes().eq([2, 3, 1].map(Scale)));
    }
}
