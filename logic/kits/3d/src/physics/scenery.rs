//! Where bodies meet what is drawn: levels to collide with, and nodes that follow bodies.

use tickreel_logic::math::{Transform, Vec3};
use tickreel_logic::resource::Shape;

use super::{Body, BodyError, BodyId, Collider, World};
use crate::level::Level;
use crate::scene::{Graph, NodeId};

impl World {
    /// Makes a level solid. Gives a body for each of its boxes, and then one fixed body for the
    /// triangles of all its objects, if it has any.
    pub fn add_level(&mut self, level: &Level) -> Result<Vec<BodyId>, BodyError> {
        let mut whole = Shape::default();
        for (model, place) in level.objects() {
            whole.append(&model.data().merged().transformed(place));
        }
        let objects = (!whole.indices.is_empty()).then(|| Body::fixed(Collider::mesh(&whole)));
        let blocks = level.data().blocks.iter().map(|&block| Body::from(block));
        blocks.chain(objects).map(|body| self.add(body)).collect()
    }

    /// Has [`place_nodes`](Self::place_nodes) keep a node that has no parent where a body is. The node
    /// keeps its scale. For a character it goes to the feet, and keeps its rotation too.
    pub fn link_node(&mut self, body: BodyId, node: NodeId) {
        self.driven.retain(|it| it.1 != node);
        self.driven.push((body, node));
    }

    /// Moves each node that is linked to a body. Call it between [`advance`](Self::advance) and [`Graph::tick`].
    pub fn place_nodes(&self, graph: &mut Graph) {
        for &(body, node) in &self.driven {
            let Some((place, old)) = self.transform(body).zip(graph.transform(node)) else {
                continue;
            };
            let Transform {
                translation,
                rotation,
                ..
            } = place.get();
            let new = match self.riders.iter().find(|it| it.body == body) {
                Some(rider) => Transform {
                    translation: translation - Vec3::Y * rider.capsule.lift,
                    ..old
                },
                None => Transform {
                    translation,
                    rotation,
                    ..old
                },
            };
            // A node that stands still is cheaper to draw.
            if new != old {
                graph.set_transform(node, new);
            }
        }
    }
}
