//! Placing images on atlas pages, in shelves from the tallest down.

use std::cmp::Reverse;

use tickreel::asset::AssetPath;
use tickreel::asset::internal::{Page, Shelves};
use tickreel::prelude::*;

/// A page's images are all read in one tick, so tiny ones do not fill it.
const MAX_IMAGES: usize = 1024;

/// Pages whose sides are powers of two. Each image must fit one alone.
pub(super) fn lay_out(mut images: Vec<(AssetPath, UVec2)>) -> Vec<Page> {
    images.sort_by_key(|(_, size)| Reverse((size.y, size.x)));
    let mut pages = Vec::new();
    let mut rest = &images[..];
    while !rest.is_empty() {
        let wanted = &rest[..rest.len().min(MAX_IMAGES)];
        let mut page = fill(UVec2::splat(16), wanted);
        while page.images.len() < wanted.len() && page.size.y < Page::MAX_SIDE {
            let UVec2 { x, y } = page.size;
            page = fill(if x > y { uvec2(x, x) } else { uvec2(x * 2, y) }, wanted);
        }
        rest = &rest[page.images.len()..];
        pages.push(page);
    }
    pages
}

/// A page of as many of the first images as fit.
fn fill(size: UVec2, images: &[(AssetPath, UVec2)]) -> Page {
    let mut shelves = Shelves::new(size);
    let places = images.iter().map_while(|(path, image)| {
        let corner = shelves.place_next(image + 2 * Page::BORDER)?;
        Some((path.clone(), corner + Page::BORDER))
    });
    Page {
        size,
        images: places.collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_image_gets_one_place_whose_border_touches_no_other() {
        let mut random = Random::new(7);
        for (count, side) in [(2, 10), (300, 257), (1500, 9)] {
            let sizes: Vec<_> = (0..count)
                .map(|_| ivec2(random.int(1..side), random.int(1..side)).as_uvec2())
                .collect();
            let path = |index: usize| AssetPath::new(&index.to_string()).unwrap();
            let pages = lay_out((0..count).map(|it| (path(it), sizes[it])).collect());
            let mut placed = Vec::new();
            for Page { size, images } in &pages {
                assert!(size.x.is_power_of_two() && size.y.is_power_of_two());
                let mut taken = vec![false; size.element_product() as usize];
                for (path, at) in images {
                    let index: usize = path.as_str().parse().unwrap();
                    let end = at + sizes[index] + 1;
                    assert!(end.cmple(*size).all() && size.max_element() <= 1024);
                    for y in at.y - 1..end.y {
                        let row = &mut taken[(y * size.x) as usize..];
                        let span = &mut row[at.x as usize - 1..end.x as usize];
                        assert!(!span.contains(&true));
                        span.fill(true);
                    }
                    placed.push(index);
                }
            }
            placed.sort_unstable();
            assert!(placed.into_iter().eq(0..count));
            let area: u32 = sizes.iter().map(|it| (it + 2).element_product()).sum();
            let room: u32 = pages.iter().map(|it| it.size.element_product()).sum();
            assert!(count == 2 || room < area * 2, "{room} for {area}");
        }
    }
}
