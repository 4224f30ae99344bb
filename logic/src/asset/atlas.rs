//! A pack's plan for which of its small images share a texture.
//!
//! Only their places are stored. A page is put together from the images themselves, so none is
//! kept twice and each can still be read alone.

use glam::{UVec2, uvec2};
use serde_json::json;
use tickreel_protocol::Color;

use super::{Asset, AssetError, AssetPath, Document, Element, Files, Flaw};
use crate::resource::Image;

const VERSION: u32 = 1;

/// Every page of a pack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlases(pub Vec<Page>);

/// Images that share a texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// In texels.
    pub size: UVec2,
    /// Each image and its top left.
    pub images: Vec<(AssetPath, UVec2)>,
}

impl Atlases {
    /// Where a pack keeps them. Packing leaves out hidden files, so no asset has this path.
    pub const PATH: &str = ".atlases.json";

    /// The file's contents.
    pub fn to_json(&self) -> String {
        let page = |Page { size, images }: &Page| {
            let images: Vec<_> = images
                .iter()
                .map(|(path, at)| json!({ "path": path.as_str(), "x": at.x, "y": at.y }))
                .collect();
            json!({ "height": size.y, "images": images, "width": size.x })
        };
        let pages: Vec<_> = self.0.iter().map(page).collect();
        json!({ "pages": pages, "version": VERSION }).to_string()
    }
}

impl Asset for Atlases {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let document = Document::parse(path, files.load(path)?)?;
        let read = |root: &Element| match root.need("version")? {
            VERSION => root.children("pages").map(Page::read).collect(),
            other => Err(root.flaw(format_args!(
                "this is version {other}, and Tickreel reads version {VERSION}"
            ))),
        };
        read(&document.root)
            .map(Self)
            .map_err(|flaw| document.locate(flaw))
    }
}

impl Page {
    /// The longest side, which the oldest devices can hold.
    pub const MAX_SIDE: u32 = 1024;
    /// How far each image's edge is continued, so that filtering never reaches a neighbour.
    pub const BORDER: u32 = 1;

    fn read(page: &Element) -> Result<Self, Flaw> {
        let size = uvec2(page.need("width")?, page.need("height")?);
        if size.max_element() > Self::MAX_SIDE {
            return Err(page.flaw(format_args!("a side is over {}", Self::MAX_SIDE)));
        }
        let images = page.children("images").map(|image| {
            Ok((
                AssetPath::new(&image.need::<String>("path")?)?,
                uvec2(image.need("x")?, image.need("y")?),
            ))
        });
        Ok(Self {
            size,
            images: images.collect::<Result<_, Flaw>>()?,
        })
    }

    /// The page's picture, and the size of each image in it.
    pub(crate) fn assemble(
        &self,
        mut read: impl FnMut(&AssetPath) -> Result<Image, AssetError>,
    ) -> Result<(Image, Vec<UVec2>), AssetError> {
        let mut page = Image::filled(self.size, Color::TRANSPARENT);
        let mut sizes = Vec::new();
        let mut free = self.size.element_product();
        for (path, at) in &self.images {
            let image = read(path)?;
            let size = image.size();
            let border = UVec2::splat(Self::BORDER);
            let bordered = size + 2 * border;
            let fits = at.cmpge(border) & at.saturating_add(size + border).cmple(self.size);
            free = free
                .checked_sub(bordered.element_product())
                .filter(|_| fits.all())
                .ok_or_else(|| path.error("it does not fit its place in the pack's atlas"))?;
            for y in 0..bordered.y {
                for x in 0..bordered.x {
                    let nearest = uvec2(x, y).saturating_sub(border).min(size - 1);
                    let color = image.get(nearest).unwrap_or(Color::TRANSPARENT);
                    page.set(at - border + uvec2(x, y), color);
                }
            }
            sizes.push(size);
        }
        Ok((page, sizes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::Embedded;

    fn page(size: u32, places: &[UVec2]) -> Page {
        let path = AssetPath::new("a.png").unwrap();
        Page {
            size: UVec2::splat(size),
            images: places.iter().map(|&at| (path.clone(), at)).collect(),
        }
    }

    fn assemble(page: &Page) -> Result<Image, AssetError> {
        let image = Image::from_fn(uvec2(2, 1), |at| Color::rgb(at.x as u8 + 1, 0, 0));
        Ok(page.assemble(|_| Ok(image.clone()))?.0)
    }

    #[test]
    fn an_image_is_ringed_by_its_own_edge() {
        let picture = assemble(&page(4, &[uvec2(1, 1)])).unwrap();
        let reds: Vec<_> = picture.pixels().iter().map(|color| color.r).collect();
        assert_eq!(
            reds,
            [[1, 1, 2, 2], [1, 1, 2, 2], [1, 1, 2, 2], [0; 4]].concat()
        );
    }

    #[test]
    fn a_plan_that_cannot_be_carried_out_is_an_error() {
        for places in [
            &[uvec2(0, 1)][..],
            &[uvec2(2, 1)],
            &[UVec2::MAX],
            &[UVec2::ONE; 2],
        ] {
            assert!(assemble(&page(4, places)).is_err(), "{places:?}");
        }
        let reread = |text: String| {
            Files::new(&Embedded::new().file(Atlases::PATH, text.into_bytes()))
                .load::<Atlases>(&AssetPath::new(Atlases::PATH).unwrap())
        };
        let good = Atlases(vec![page(4, &[UVec2::ONE])]);
        assert_eq!(reread(good.to_json()).unwrap(), good);
        assert!(reread(good.to_json().replace(":4", ":40000")).is_err());
        assert!(reread(good.to_json().replace("n\":1", "n\":2")).is_err());
    }
}
