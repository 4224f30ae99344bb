//! Finding ways across a map.

mod flow;
mod search;

use tickreel_logic::Mask;
use tickreel_logic::math::{IVec2, ivec2};

use super::{Grid, MapData, MapError, Orientation};
pub use flow::FlowField;
use search::Search;

/// The most cells that paths are found over.
const MAX_CELLS: usize = 1 << 22;

/// Why a search gave no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// There is none.
    #[error("no path leads there")]
    Unreachable,
    /// There may be one, but the search looked at as many cells as it was allowed.
    #[error("the search passed its budget")]
    OverBudget,
}

/// What each cell of a map costs to enter, and the memory to search them with.
///
/// ```
/// # use tickreel_kit2d::tiles::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # const WALL: Mask = Mask::bit(0);
/// # let sheet = Image::filled(uvec2(16, 16), Color::WHITE);
/// let legend = Legend::new(sheet, uvec2(16, 16)).tile('#', 0, WALL);
/// let map = MapData::from_rows(&legend, [" # ", "   "])?;
/// let mut paths = Paths::new(&map, |types| (types != WALL).then_some(1))?;
/// let cells = paths.find(ivec2(0, 0), ivec2(2, 0), 10_000)?;
/// assert_eq!(cells, [ivec2(0, 1), ivec2(1, 1), ivec2(2, 1), ivec2(2, 0)]);
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
pub struct Paths {
    field: Field,
    search: Search,
    found: Vec<IVec2>,
}

tickreel_logic::brief_debug!(Paths, |it| size: it.field.size - 2, found: it.found);

/// The costs, inside a border that cannot be entered.
#[derive(Clone)]
struct Field {
    grid: Grid,
    corner: IVec2,
    size: IVec2,
    /// 0 where a cell cannot be entered.
    costs: Vec<u8>,
    /// How many of [`STEPS`] may be taken.
    steps: usize,
}

/// The straight steps, and then the diagonal ones. Each is two places from its opposite.
const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];

impl Paths {
    /// Takes each cell's cost from its types: at least 1, or `None` if it cannot be entered. The map
    /// must be orthogonal or isometric, with up to 2²² cells, and is not followed round a seam.
    pub fn new(map: &MapData, cost: impl Fn(Mask) -> Option<u8>) -> Result<Self, MapError> {
        if !matches!(
            map.grid.orientation,
            Orientation::Orthogonal | Orientation::Isometric
        ) {
            return Err(MapError::Staggered);
        }
        let (min, max) = map.extent();
        if (max - min).as_vec2().max(glam::Vec2::ONE).element_product() > MAX_CELLS as f32 {
            return Err(MapError::TooLarge("cells to find paths over", MAX_CELLS));
        }
        let size = max - min + 2;
        let count = size.element_product() as usize;
        let field = Field {
            grid: map.grid,
            corner: min - 1,
            size,
            costs: vec![0; count],
            steps: 8,
        };
        let mut paths = Self {
            field,
            search: Search::default(),
            found: Vec::with_capacity(256),
        };
        for cell in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| ivec2(x, y))) {
            paths.set_cost(cell, cost(map.types_at(cell)));
        }
        Ok(paths)
    }

    /// Whether diagonal steps are taken, as they are at first. They never cut a corner.
    #[must_use]
    pub fn diagonals(mut self, diagonals: bool) -> Self {
        self.field.steps = if diagonals { 8 } else { 4 };
        self
    }

    /// Changes one cell's cost, as when a door opens. A [`FlowField`] follows the change.
    pub fn set_cost(&mut self, cell: IVec2, cost: Option<u8>) {
        if let Some(index) = self.field.index(cell) {
            self.field.costs[index] = cost.map_or(0, |cost| cost.max(1));
        }
    }

    /// The cheapest path, as the cells after `from` up to `to`. It looks at no more than `budget` cells.
    pub fn find(&mut self, from: IVec2, to: IVec2, budget: usize) -> Result<&[IVec2], NoPath> {
        let Self {
            field,
            search,
            found,
        } = self;
        let (start, goal) = field
            .index(from)
            .zip(field.index(to))
            .ok_or(NoPath::Unreachable)?;
        if field.costs[goal] == 0 && start != goal {
            return Err(NoPath::Unreachable);
        }
        search.start(field, start);
        for _ in 0..budget {
            let index = search.next().ok_or(NoPath::Unreachable)?;
            if index == goal {
                found.clear();
                let back = |&cell: &IVec2| Some(cell + search.way_back(field.index(cell)?)?);
                found.extend(std::iter::successors(Some(to), back));
                found.pop();
                found.reverse();
                return Ok(found);
            }
            let here = field.cell(index);
            search.spread(
                field,
                index,
                |next| field.costs[next],
                |step| field.least(to - here - step),
            );
        }
        Err(NoPath::OverBudget)
    }
}

impl Field {
    /// What a straight and a diagonal step weigh.
    const LENGTHS: [u32; 2] = [10, 14];

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        let at = cell.wrapping_sub(self.corner);
        (at.cmpgt(IVec2::ZERO) & at.cmplt(self.size - 1))
            .all()
            .then(|| (at.y * self.size.x + at.x) as usize)
    }

    fn cell(&self, index: usize) -> IVec2 {
        self.corner + ivec2(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    /// The least that covering `gap` can cost.
    fn least(&self, gap: IVec2) -> u32 {
        let gap = gap.abs().as_uvec2();
        let [straight, diagonal] = Self::LENGTHS;
        let saving = if self.steps == 8 {
            straight * 2 - diagonal
        } else {
            0
        };
        gap.element_sum() * straight - gap.min_element() * saving
    }
}
