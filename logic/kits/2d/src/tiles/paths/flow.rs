//! The way to one goal from everywhere.

use tickreel_logic::math::Vec2;

use super::search::{Mark, Search};
use super::{Field, Paths};

/// The way to one goal from every cell, for a crowd to follow.
///
/// It is worked out from the goal outwards, a little in each tick. Until a cell is reached it keeps
/// the way to where the goal was, which leads into the part that is newer.
#[derive(Clone, Default)]
pub struct FlowField {
    search: Search,
    ways: Vec<Mark>,
    goal: Vec2,
    is_searching: bool,
    /// The last search that ran to its end. Cells that it did not reach are cut off.
    finished: u32,
}

tickreel_logic::brief_debug!(FlowField, |it| goal: it.goal, round: it.search.round);

impl FlowField {
    /// A field that leads nowhere yet. It belongs with the one [`Paths`] that it is then given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on up to `budget` more cells. Call it in each tick; 4,096 cells take well under a millisecond.
    pub fn follow(&mut self, paths: &Paths, goal: Vec2, budget: usize) {
        let field = &paths.field;
        if self.ways.len() != field.costs.len() {
            *self = Self {
                ways: vec![Mark::default(); field.costs.len()],
                ..Self::default()
            };
        }
        self.goal = goal;
        if !self.is_searching {
            let Some(start) = field.index(field.grid.cell_at(goal)) else {
                return;
            };
            self.search.start(field, start);
            self.is_searching = true;
        }
        for _ in 0..budget {
            let Some(index) = self.search.next() else {
                self.is_searching = false;
                self.finished = self.search.round;
                return;
            };
            self.ways[index] = self.search.mark(index);
            self.search
                .spread(field, index, |_| field.costs[index].max(1), |_| 0);
        }
    }

    /// The unit direction to go in from a point, unless no way from there is known.
    #[inline]
    pub fn direction(&self, paths: &Paths, from: Vec2) -> Option<Vec2> {
        let grid = paths.field.grid;
        let step = self.way(&paths.field, from)?.way_back();
        let next = step.map_or(self.goal, |step| {
            grid.rect(grid.cell_at(from) + step).center()
        });
        Some((next - from).normalize_or_zero())
    }

    /// What the way from a point costs, which is its length in cells if each costs 1.
    #[inline]
    pub fn cost(&self, paths: &Paths, from: Vec2) -> Option<f32> {
        self.way(&paths.field, from)
            .map(|way| way.cost as f32 / Field::LENGTHS[0] as f32)
    }

    #[inline]
    fn way(&self, field: &Field, from: Vec2) -> Option<Mark> {
        let way = *self.ways.get(field.index(field.grid.cell_at(from))?)?;
        (way.round >= self.finished.max(1)).then_some(way)
    }
}
