//! A level made of boxes, with its lights.

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::math::{Transform, Vec3, vec2};
use tickreel_logic::resource::Shape;

use super::{Lamp, Lighting};
use crate::collision::Aabb;
use crate::lines::lines;

/// Boxes and lights, from a text file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BoxLevel {
    /// The boxes.
    pub boxes: Vec<Aabb>,
    /// The lights.
    pub lighting: Lighting,
}

impl BoxLevel {
    /// The boxes' faces, less the bottoms of those that stand on y = 0. A texture repeats every `tile` units.
    pub fn shape(&self, tile: f32) -> Shape {
        let mut whole = Shape::default();
        for bounds in &self.boxes {
            let mut shape =
                Shape::cuboid(bounds.size()).transformed(Transform::at(bounds.center()));
            for vertex in &mut shape.vertices {
                let at = vertex.position;
                let normal = vertex.normal;
                vertex.uv = if normal.y == 0.0 {
                    vec2(at.dot(Vec3::Y.cross(normal)), -at.y)
                } else {
                    vec2(at.x, at.z)
                } / tile;
            }
            shape.indices.retain(|&index| {
                bounds.min.y != 0.0 || shape.vertices[index as usize].normal.y >= 0.0
            });
            whole.append(&shape);
        }
        whole
    }
}

impl Asset for BoxLevel {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let text = files.load::<String>(path)?;
        let mut level = Self::default();
        let lighting = &mut level.lighting;
        for mut line in lines(path, &text) {
            match line.command().as_str() {
                "box" => {
                    let min = line.vec3("the least corner")?;
                    let max = line.vec3("the greatest corner")?;
                    let _name = line.next_word();
                    if !min.cmplt(max).all() {
                        return Err(line
                            .error("a box's first corner must be below its second on every axis"));
                    }
                    level.boxes.push(Aabb { min, max });
                }
                "sun" => {
                    lighting.sun = line.direction()?;
                    lighting.sun_color = line.vec3("the colour")?;
                }
                "ambient" => lighting.ambient = line.vec3("the colour")?,
                "point" => match (
                    line.vec3("the position")?,
                    line.vec3("the colour")?,
                    line.float("the radius")?,
                ) {
                    (position, color, radius) if radius > 0.0 => lighting.lamps.push(Lamp {
                        position,
                        color,
                        radius,
                    }),
                    _ => return Err(line.error("the radius must be above 0")),
                },
                other => {
                    return Err(line.error(format_args!(
                        "`{other:.40}` is not one of box, sun, ambient and point"
                    )));
                }
            }
            line.end()?;
        }
        if level.boxes.is_empty() {
            Err(path.error("it has no boxes"))
        } else {
            Ok(level)
        }
    }
}
