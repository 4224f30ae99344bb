//! A tree of boxes, for finding the few items that a ray or a view touches.

use std::ops::ControlFlow;

use super::Aabb;

const LEAF: usize = 2;

/// Nodes lie in depth-first order, so a walk needs no stack.
#[derive(Clone, Debug)]
pub(crate) struct Bvh<T> {
    nodes: Vec<Node>,
    items: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    /// The node that follows this one's descendants. For a leaf it is the next node.
    skip: u32,
    /// The first item at or under it.
    first: u32,
}

impl<T> Bvh<T> {
    pub(crate) fn new(mut items: Vec<(Aabb, T)>) -> Self {
        let mut nodes = Vec::with_capacity(items.len() * 2);
        if !items.is_empty() {
            split(&mut items, 0, &mut nodes);
        }
        Self {
            nodes,
            items: items.into_iter().map(|(_, item)| item).collect(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    /// Visits the items of each leaf that `enter` admits, until one visit breaks.
    #[inline]
    pub(crate) fn walk(
        &self,
        enter: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(&T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            index += 1;
            if !enter(node.bounds) {
                index = node.skip as usize;
            } else if node.skip as usize == index {
                let end = self
                    .nodes
                    .get(index)
                    .map_or(self.items.len(), |next| next.first as usize);
                self.items[node.first as usize..end]
                    .iter()
                    .try_for_each(&mut visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn split<T>(items: &mut [(Aabb, T)], first: usize, nodes: &mut Vec<Node>) -> Aabb {
    let index = nodes.len();
    nodes.push(Node {
        bounds: Aabb::EMPTY,
        skip: 0,
        first: first as u32,
    });
    let bounds = if items.len() <= LEAF {
        items
            .iter()
            .fold(Aabb::EMPTY, |all, item| all.union(item.0))
    } else {
        let axis = Aabb::around(items.iter().map(|item| item.0.center()))
            .size()
            .max_position();
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| {
            a.0.center()[axis].total_cmp(&b.0.center()[axis])
        });
        let (low, high) = items.split_at_mut(middle);
        split(low, first, nodes).union(split(high, first + middle, nodes))
    };
    (nodes[index].bounds, nodes[index].skip) = (bounds, nodes.len() as u32);
    bounds
}
