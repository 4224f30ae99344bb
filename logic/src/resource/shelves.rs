//! Placing rectangles on a texture, in rows. Reels hold the places, so they must never change.

use glam::{UVec2, uvec2};

/// The rows of one texture, from the top down.
#[derive(Debug)]
pub struct Shelves {
    size: UVec2,
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    free: UVec2,
    height: u32,
}

impl Shelves {
    /// An empty texture.
    pub fn new(size: UVec2) -> Self {
        let rows = Vec::new();
        Self { size, rows }
    }

    /// The top left for a rectangle, in the last row or a new one. Give the tallest first.
    pub fn place_next(&mut self, size: UVec2) -> Option<UVec2> {
        let last = self.rows.len().checked_sub(1);
        self.place(size, |index, _| Some(index) == last)
    }

    /// The same for rectangles in any order, each in the first row of about its height.
    pub(crate) fn place_with_like(&mut self, size: UVec2) -> Option<UVec2> {
        let height = size.y.next_multiple_of(4);
        self.place(size.with_y(height), |_, row| {
            (height..=height + height / 4).contains(&row)
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.rows.clear();
    }

    /// `suits` is given a row's index and height.
    fn place(&mut self, size: UVec2, suits: impl Fn(usize, u32) -> bool) -> Option<UVec2> {
        let fits = |corner: UVec2| (corner + size).cmple(self.size).all();
        let found = (self.rows.iter().enumerate())
            .position(|(index, row)| suits(index, row.height) && fits(row.free));
        let row = match found {
            Some(index) => &mut self.rows[index],
            None => {
                let top = self.rows.last().map_or(0, |row| row.free.y + row.height);
                let free = Some(uvec2(0, top)).filter(|&corner| fits(corner))?;
                self.rows.push_mut(Row { free, height: 0 })
            }
        };
        let corner = row.free;
        row.free.x += size.x;
        row.height = row.height.max(size.y);
        Some(corner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rectangles_in_any_order_go_back_to_an_earlier_row() {
        let sizes = [[6, 4], [6, 4], [2, 3], [2, 9], [9, 1]].map(UVec2::from);
        let places = |place: fn(&mut Shelves, UVec2) -> Option<UVec2>| {
            let mut shelves = Shelves::new(uvec2(8, 20));
            sizes.map(|size| place(&mut shelves, size).map(|at| (at.x, at.y)))
        };
        let [first, second] = [Some((0, 0)), Some((0, 4))];
        assert_eq!(
            places(Shelves::place_next),
            [first, second, Some((6, 4)), Some((0, 8)), None]
        );
        assert_eq!(
            places(Shelves::place_with_like),
            [first, second, Some((6, 0)), Some((0, 8)), None]
        );
    }
}
