//! Looking at a level, and finding what is under the pointer.

use tickreel::collision::{Aabb, Ray};
use tickreel::draw::{Topology, Vertex};
use tickreel::model::Model;
use tickreel::prelude::*;

use super::LevelTools;
use crate::commands::edit::gesture::Gesture;
use crate::commands::edit::toolset::{CHOSEN, Overlay, PLAIN, Toolset};

#[derive(Default)]
pub(super) struct Viewpoint {
    target: Vec3,
    /// Yaw and pitch.
    angles: Vec2,
    pub(super) distance: f32,
    pub(super) size: Vec2,
}

impl Viewpoint {
    pub(super) fn camera(&self) -> Camera {
        let distance = self.distance.max(0.1);
        let back =
            Quat::from_rotation_y(self.angles.x) * Quat::from_rotation_x(-self.angles.y) * Vec3::Z;
        Camera::look_at(self.target + back * distance, self.target)
            .depth_range(distance / 100.0, distance * 50.0)
    }

    /// A line for each metre of the ground near the origin.
    pub(super) fn draw_grid(&self, scene: &mut Scene<'_>) {
        let ends = (-20..=20)
            .map(|it| it as f32)
            .flat_map(|it| [(it, -20.0), (it, 20.0), (-20.0, it), (20.0, it)]);
        let vertex = |(x, z)| Vertex {
            color: Color::hex(0x545c6e),
            ..Vertex::new(vec3(x, -0.01, z), Vec3::Y, Vec2::ZERO)
        };
        let vertices = Vec::from_iter(ends.map(vertex));
        let indices = Vec::from_iter(0..vertices.len() as u16);
        scene.geometry(
            Material::new().unlit(),
            Topology::Lines,
            &vertices,
            &indices,
            Transform::IDENTITY,
        );
    }
}

/// A line's place among the others, its box, and its model if it has one.
type Thing<'a> = (usize, Aabb, Option<(&'a Model, Transform)>);

impl LevelTools {
    fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        let mut objects = self.level.iter().flat_map(|it| it.objects());
        self.lines
            .iter()
            .enumerate()
            .filter_map(move |(index, line)| match line.command {
                "object" => objects
                    .next()
                    .map(|it| (index, it.0.bounds().transformed(it.1.to_matrix()), Some(it))),
                "box" => Some((
                    index,
                    Aabb::centered(line.group(0), line.group(1) * 2.0),
                    None,
                )),
                "spawn" => Some((
                    index,
                    Aabb::centered(line.group(0) + Vec3::Y * 0.9, vec3(0.5, 1.8, 0.5)),
                    None,
                )),
                _ => None,
            })
    }

    pub(super) fn steer(&mut self, gesture: &Gesture) {
        if self.viewpoint.distance == 0.0 {
            let whole = self.things().fold(
                Aabb::centered(Vec3::ZERO, vec3(14.0, 0.0, 14.0)),
                |all, it| all.union(it.1),
            );
            self.viewpoint = Viewpoint {
                target: whole.center(),
                angles: vec2(0.4, 0.7),
                distance: whole.size().length(),
                size: gesture.size,
            };
        }
        let [right, up, _] = self.viewpoint.camera().axes();
        let viewpoint = &mut self.viewpoint;
        let (turn, pan) = if gesture.shift {
            (Vec2::ZERO, gesture.right + gesture.middle)
        } else {
            (gesture.right, gesture.middle)
        };
        viewpoint.size = gesture.size;
        viewpoint.angles = vec2(
            viewpoint.angles.x - turn.x * 0.008,
            (viewpoint.angles.y + turn.y * 0.008).clamp(-1.55, 1.55),
        );
        viewpoint.target +=
            (up * pan.y - right * pan.x) * viewpoint.distance * 1.15 / gesture.size.y.max(1.0);
        viewpoint.distance = (viewpoint.distance * math::pow(0.87, gesture.wheel)).clamp(0.1, 1e5);
    }

    /// The nearest line's thing under a point of the view, and where it is met.
    pub(super) fn hit(&self, at: Vec2, ignored: &[usize]) -> Option<(usize, Vec3)> {
        let ray = Ray::through(self.viewpoint.camera(), at, self.viewpoint.size);
        let met = self
            .things()
            .filter(|it| !ignored.contains(&it.0))
            .filter_map(|(index, bounds, model)| {
                let distance = ray.hit_aabb(bounds)?;
                Some((
                    index,
                    model.map_or(Some(distance), |(model, place)| model.hit(ray, place))?,
                ))
            });
        met.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, distance)| (index, ray.at(distance)))
    }

    /// What is under a point of the view, or else the ground.
    pub(super) fn surface(&self, at: Vec2, ignored: &[usize]) -> Option<Vec3> {
        let ray = Ray::through(self.viewpoint.camera(), at, self.viewpoint.size);
        let ground = || {
            ray.hit_plane(Vec3::ZERO, Vec3::Y)
                .map(|it| ray.at(it).with_y(0.0))
        };
        self.hit(at, ignored).map(|it| it.1).or_else(ground)
    }

    /// Outlines boxes, spawn points and whatever is chosen.
    pub(super) fn mark(&self, overlay: &Overlay) {
        for (index, bounds, model) in self.things() {
            let color = match self.lines[index].command {
                _ if self.chosen.contains(&index) => CHOSEN,
                "spawn" => egui::Color32::LIGHT_GREEN,
                _ if model.is_none() => PLAIN,
                _ => continue,
            };
            for axis in 0..3 {
                let [along, first, second] =
                    [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * bounds.size());
                for start in [Vec3::ZERO, first, second, first + second].map(|it| bounds.min + it) {
                    overlay.line(
                        [start, start + along]
                            .into_iter()
                            .filter_map(|it| self.project(it)),
                        1.0,
                        color,
                    );
                }
            }
        }
    }
}
