//! A tree of placed things that draws only what is in view.
//!
//! Nodes that stand still are kept in a tree of boxes. The rest are *loose*, and are tested one by
//! one until enough of them have come to rest to make rebuilding that tree worth while.

mod animated;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use tickreel_logic::draw::Scene;
use tickreel_logic::math::{Transform, Vec3};
use tickreel_logic::{Smooth, Tick};

use super::Look;
use crate::collision::{Aabb, Bvh, Frustum, Ray};

/// How many ticks a node that has moved must stand still to count as at rest.
const SETTLING: u64 = 600;

/// A node of a [`Graph`]. Once the node is removed, calls that name it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    index: u32,
    generation: u32,
}

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The node.
    pub node: NodeId,
    /// How far along the ray.
    pub distance: f32,
    /// Where.
    pub point: Vec3,
}

/// A tree of placed things. Change it in `tick`, and end with [`tick`](Self::tick).
///
/// ```
/// # use tickreel_kit3d::{model::*, scene::*};
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut graph = Graph::new();
/// let hill = graph.add(Look::Nothing, Transform::at(Vec3::Y * 2.0));
/// graph.add_child(hill, Models::new().read(cx, "oak.mdl")?, Transform::at(Vec3::X));
///
/// graph.tick(cx.tick()); // In each tick, after any changes
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// graph.draw(&mut frame.scene(Camera::look_at(vec3(0.0, 4.0, 12.0), Vec3::ZERO)));
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
pub struct Graph {
    nodes: Vec<Node>,
    free: Vec<u32>,
    changed: Vec<u32>,
    loose: Vec<u32>,
    animated: BTreeSet<u32>,
    resting: Bvh<u32>,
    stack: Vec<u32>,
}

tickreel_logic::brief_debug!(Graph, |it| nodes: it.nodes);

struct Node {
    look: Look,
    local: Transform,
    world: Smooth<Transform>,
    /// Holds it in the world, where it is and where it last came from.
    bounds: Aabb,
    parent: Option<u32>,
    /// The node of its parent's model that it hangs from.
    bone: Option<usize>,
    /// Whether its bounds allow for poses that its model's file does not have.
    is_free: bool,
    /// Its position among its parent's children.
    slot: usize,
    children: Vec<u32>,
    generation: u32,
    /// The tick from which it counts as at rest.
    settles: u64,
    visible: bool,
    /// Whether it and all its ancestors are visible.
    shown: bool,
    changed: bool,
    /// Whether its next place is reached with nothing shown in between.
    jumps: bool,
    loose: bool,
}

tickreel_logic::brief_debug!(Node, |it|
    local: it.local,
    parent: it.parent,
    visible: it.visible,
    look: it.look,
);

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

impl Graph {
    /// An empty graph.
    pub fn new() -> Self {
        Self {
            nodes: Vec::new(),
            free: Vec::new(),
            changed: Vec::new(),
            loose: Vec::new(),
            animated: BTreeSet::new(),
            resting: Bvh::new(Vec::new()),
            stack: Vec::new(),
        }
    }

    /// Adds a node with no parent.
    pub fn add(&mut self, look: impl Into<Look>, place: Transform) -> NodeId {
        let index = self.free.pop().unwrap_or(self.nodes.len() as u32);
        let (generation, loose) = self
            .nodes
            .get(index as usize)
            .map_or((0, false), |old| (old.generation, old.loose));
        let node = Node {
            look: look.into(),
            local: place,
            world: Smooth::new(place),
            bounds: Aabb::EMPTY,
            parent: None,
            bone: None,
            is_free: false,
            slot: 0,
            children: Vec::new(),
            generation,
            settles: 0,
            visible: true,
            shown: false,
            changed: true,
            jumps: true,
            loose,
        };
        match self.nodes.get_mut(index as usize) {
            Some(old) => *old = node,
            None => self.nodes.push(node),
        }
        self.changed.push(index);
        self.note_look(index);
        NodeId { index, generation }
    }

    /// Adds a node that moves, turns, scales and hides with `parent`, unless that is gone.
    pub fn add_child(
        &mut self,
        parent: NodeId,
        look: impl Into<Look>,
        place: Transform,
    ) -> Option<NodeId> {
        let slot = self.node(parent)?.children.len();
        let child = self.add(look, place);
        self.nodes[parent.index as usize].children.push(child.index);
        let node = &mut self.nodes[child.index as usize];
        node.parent = Some(parent.index);
        node.slot = slot;
        Some(child)
    }

    /// Removes a node and all under it.
    pub fn remove(&mut self, id: NodeId) {
        let Some(&Node { parent, slot, .. }) = self.node(id) else {
            return;
        };
        if let Some(parent) = parent {
            let siblings = &mut self.nodes[parent as usize].children;
            siblings.swap_remove(slot);
            if let Some(&moved) = siblings.get(slot) {
                self.nodes[moved as usize].slot = slot;
            }
        }
        self.stack.push(id.index);
        while let Some(index) = self.stack.pop() {
            let node = &mut self.nodes[index as usize];
            node.look = Look::Nothing;
            node.shown = false;
            node.changed = false;
            node.bounds = Aabb::EMPTY;
            node.generation = node.generation.wrapping_add(1);
            self.stack.append(&mut node.children);
            self.free.push(index);
            self.animated.remove(&index);
        }
    }

    /// How many nodes there are.
    pub fn len(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A node's place within its parent.
    pub fn transform(&self, id: NodeId) -> Option<Transform> {
        self.node(id).map(|node| node.local)
    }

    /// A node's transform in the world, as of the last [`tick`](Self::tick).
    pub fn world_transform(&self, id: NodeId) -> Option<Smooth<Transform>> {
        self.node(id).map(|node| node.world)
    }

    /// Moves a node within its parent. It glides there between frames.
    pub fn set_transform(&mut self, id: NodeId, place: Transform) {
        self.change(id, |node| node.local = place);
    }

    /// Moves a node with nothing shown in between.
    pub fn teleport(&mut self, id: NodeId, place: Transform) {
        self.change(id, |node| (node.local, node.jumps) = (place, true));
    }

    /// Shows or hides a node and all under it.
    pub fn set_visible(&mut self, id: NodeId, visible: bool) {
        self.change(id, |node| node.visible = visible);
    }

    /// Changes what a node shows.
    pub fn set_look(&mut self, id: NodeId, look: impl Into<Look>) {
        if self.node(id).is_some() {
            self.change(id, |node| node.look = look.into());
            self.note_look(id.index);
        }
    }

    /// The box round all that is shown.
    pub fn bounds(&self) -> Aabb {
        self.nodes
            .iter()
            .filter(|node| node.shown)
            .fold(Aabb::EMPTY, |all, node| all.union(node.bounds))
    }

    /// Makes the changes so far take effect. Its cost follows what changed, not the size of the graph.
    pub fn tick(&mut self, tick: Tick) {
        self.follow_bones();
        for next in 0..self.changed.len() {
            let mut top = self.changed[next];
            if self.nodes[top as usize].changed {
                // Starting from the highest changed ancestor places each node once.
                let ancestors =
                    std::iter::successors(Some(top), |&index| self.nodes[index as usize].parent);
                top = ancestors
                    .filter(|&index| self.nodes[index as usize].changed)
                    .last()
                    .unwrap_or(top);
                self.place_from(top, tick);
            }
        }
        self.changed.clear();
        let settled = self
            .loose
            .iter()
            .filter(|&&index| self.nodes[index as usize].settles <= tick.0)
            .count();
        if settled > 64 + self.resting.len() / 256 {
            self.loose.retain(|&index| {
                let node = &mut self.nodes[index as usize];
                node.loose = node.settles > tick.0;
                node.loose
            });
            let resting = self
                .nodes
                .iter()
                .zip(0..)
                .filter(|(node, _)| !node.loose && !node.bounds.is_empty());
            self.resting = Bvh::new(resting.map(|(node, index)| (node.bounds, index)).collect());
        }
    }

    /// Draws what the scene's camera sees and what may cast a shadow there, and says how many nodes that was.
    pub fn draw(&self, scene: &mut Scene<'_>) -> usize {
        // Frames between two ticks look from somewhere between the two cameras.
        let views = scene
            .camera()
            .motion(scene.tick())
            .map(|camera| Frustum::new(camera, scene.size()));
        let moved = views.before != views.now;
        let shadowed = tickreel_logic::kit::shadowed(scene);
        let may_cast = |bounds: Aabb| {
            shadowed.is_some_and(|(center, radius, sun)| {
                let offset = bounds.center() - center;
                let reach = radius + bounds.size().length() / 2.0;
                offset.dot(sun) < reach && offset.cross(sun).length() < reach
            })
        };
        let mut drawn = 0;
        self.search(
            |bounds| {
                views.now.sees_aabb(bounds)
                    || moved && views.before.sees_aabb(bounds)
                    || may_cast(bounds)
            },
            |_, node| {
                node.look.draw(scene, node.world);
                drawn += 1;
            },
        );
        drawn
    }

    /// The nearest shown node along `ray`.
    pub fn pick(&self, ray: Ray) -> Option<Pick> {
        let mut nearest: Option<Pick> = None;
        self.search(
            |bounds| ray.hit_aabb(bounds).is_some(),
            |index, node| {
                if let Some(distance) = node
                    .look
                    .hit(ray, node.world.get())
                    .filter(|&distance| nearest.is_none_or(|pick| distance < pick.distance))
                {
                    nearest = Some(Pick {
                        node: NodeId {
                            index,
                            generation: node.generation,
                        },
                        distance,
                        point: ray.at(distance),
                    });
                }
            },
        );
        nearest
    }

    fn search(&self, wanted: impl Fn(Aabb) -> bool, mut visit: impl FnMut(u32, &Node)) {
        let mut offer = |index: u32, loose: bool| {
            let node = &self.nodes[index as usize];
            if node.shown && node.loose == loose && wanted(node.bounds) {
                visit(index, node);
            }
        };
        _ = self.resting.walk(&wanted, |&index| {
            offer(index, false);
            ControlFlow::Continue(())
        });
        for &index in &self.loose {
            offer(index, true);
        }
    }

    fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes
            .get(id.index as usize)
            .filter(|node| node.generation == id.generation)
    }

    fn change(&mut self, id: NodeId, change: impl FnOnce(&mut Node)) {
        if self.node(id).is_some() {
            let node = &mut self.nodes[id.index as usize];
            change(node);
            if !std::mem::replace(&mut node.changed, true) {
                self.changed.push(id.index);
            }
        }
    }

    fn place_from(&mut self, top: u32, tick: Tick) {
        self.stack.push(top);
        while let Some(index) = self.stack.pop() {
            let parent = self.nodes[index as usize]
                .parent
                .map(|parent| &self.nodes[parent as usize]);
            let (outer, shown) = parent.map_or((Transform::IDENTITY, true), |parent| {
                let outer = match (&parent.look, self.nodes[index as usize].bone) {
                    (Look::Animated(animator), Some(bone)) => {
                        parent.world.get() * animator.place_of(bone)
                    }
                    _ => parent.world.get(),
                };
                (outer, parent.shown)
            });
            let node = &mut self.nodes[index as usize];
            let world = outer * node.local;
            let jumps = std::mem::take(&mut node.jumps);
            if jumps {
                node.world.teleport(world);
            } else {
                node.world.set(tick, world);
                node.settles = tick.0 + SETTLING;
            }
            let swept = node
                .world
                .motion(tick)
                .map(|place| node.look.bounds().transformed(place.to_matrix()));
            node.bounds = swept.before.union(swept.now);
            node.shown = shown && node.visible;
            node.changed = false;
            if !std::mem::replace(&mut node.loose, true) {
                self.loose.push(index);
            }
            let first = self.stack.len();
            self.stack.extend(&node.children);
            for &child in self.stack[first..].iter() {
                self.nodes[child as usize].jumps |= jumps;
            }
        }
    }
}
