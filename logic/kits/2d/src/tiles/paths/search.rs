//! Visiting cells from the cheapest to reach, which is all that A* and a flow field need.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tickreel_logic::math::IVec2;

use super::{Field, STEPS};

#[derive(Clone, Default)]
pub(super) struct Search {
    marks: Vec<Mark>,
    /// Each cell's priority, above its index.
    open: BinaryHeap<Reverse<u64>>,
    /// Tells this search's marks from those of earlier ones, so that none has to be cleared.
    pub(super) round: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub(super) round: u32,
    pub(super) cost: u32,
    /// Which of [`STEPS`] leads back towards the start, which itself has none.
    back: Option<u8>,
    done: bool,
}

impl Mark {
    pub(super) fn way_back(self) -> Option<IVec2> {
        self.back.map(|step| STEPS[usize::from(step)])
    }
}

impl Search {
    pub(super) fn start(&mut self, field: &Field, index: usize) {
        self.marks.resize(field.costs.len(), Mark::default());
        self.open.clear();
        self.open.reserve(field.costs.len());
        self.round = self.round.wrapping_add(1).max(1);
        self.marks[index] = Mark {
            round: self.round,
            ..Mark::default()
        };
        self.open.push(Reverse(index as u64));
    }

    /// The next cell, to which no cheaper way will be found.
    #[inline]
    pub(super) fn next(&mut self) -> Option<usize> {
        loop {
            let index = self.open.pop()?.0 as u32 as usize;
            if !std::mem::replace(&mut self.marks[index].done, true) {
                return Some(index);
            }
        }
    }

    pub(super) fn mark(&self, index: usize) -> Mark {
        self.marks[index]
    }

    pub(super) fn way_back(&self, index: usize) -> Option<IVec2> {
        self.marks[index].way_back()
    }

    /// Offers a cell's neighbours. `rest` is the least that the goal can cost after a step.
    #[inline]
    pub(super) fn spread(
        &mut self,
        field: &Field,
        index: usize,
        cost: impl Fn(usize) -> u8,
        rest: impl Fn(IVec2) -> u32,
    ) {
        let so_far = self.marks[index].cost;
        let beside = |x: i32, y: i32| index.wrapping_add_signed((y * field.size.x + x) as isize);
        for (&step, number) in STEPS[..field.steps].iter().zip(0_u8..) {
            let next = beside(step.x, step.y);
            let is_diagonal = number >= 4;
            if field.costs[next] == 0
                || is_diagonal
                    && field.costs[beside(step.x, 0)].min(field.costs[beside(0, step.y)]) == 0
            {
                continue;
            }
            let cost = so_far
                .saturating_add(Field::LENGTHS[usize::from(is_diagonal)] * u32::from(cost(next)));
            let mark = &mut self.marks[next];
            if mark.round != self.round || cost < mark.cost {
                *mark = Mark {
                    round: self.round,
                    cost,
                    back: Some(number ^ 2),
                    done: false,
                };
                self.open.push(Reverse(
                    u64::from(cost.saturating_add(rest(step))) << 32 | next as u64,
                ));
            }
        }
    }
}
