//! Casting rays from each texel to the sun, the sky and the lamps.

use std::ops::ControlFlow;

use rayon::prelude::*;
use tickreel_logic::draw::Color;
use tickreel_logic::math::{TAU, UVec2, Vec2, Vec3};
use tickreel_logic::resource::{Image, Shape};

use super::texels::{Texel, locate};
use super::{Lighting, MAX_SIDE};
use crate::collision::{Aabb, Bvh, Ray};

/// Rays to the rim of the sun. If they agree, the texel is wholly in or out of shadow.
const RIM_RAYS: usize = 4;
const SUN_RAYS: usize = 24;
/// Each of a block of 3x3 texels sends its own share of the sky's rays, and they are then averaged.
const SKY_RAYS: usize = 7;
/// The share of the ambient light that reaches a texel with no sky, as if by bouncing.
const BOUNCE: f32 = 0.3;

/// Lights and the triangles that cast shadows. The result does not depend on the number of cores.
pub struct Baker {
    lighting: Lighting,
    casters: Bvh<[Vec3; 3]>,
    /// How far rays start from their surface.
    bias: f32,
    /// Directions to the sun's rim, and then to all of it.
    sun: Vec<Vec3>,
    /// Directions about positive z, denser towards it as their light counts for more.
    sky: Vec<Vec3>,
}

tickreel_logic::brief_debug!(Baker, |it| lighting: it.lighting);

/// Points spread evenly over the unit disc.
fn spiral(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| {
        Vec2::from_angle(index as f32 * 2.399_963) * ((index as f32 + 0.5) / count as f32).sqrt()
    })
}

impl Baker {
    /// `casters` is all that casts shadows, which usually includes what is baked.
    pub fn new(lighting: Lighting, casters: &Shape) -> Self {
        let triangles = casters
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| casters.vertices[index as usize].position));
        let bounds = Aabb::around(triangles.clone().flatten().chain([Vec3::ZERO]));
        let towards = lighting.sun.normalize_or(Vec3::Y);
        let (across, up) = towards.any_orthonormal_pair();
        let rim = (0..RIM_RAYS).map(|index| Vec2::from_angle(index as f32 * TAU / RIM_RAYS as f32));
        Self {
            casters: Bvh::new(
                triangles
                    .map(|triangle| (Aabb::around(triangle), triangle))
                    .collect(),
            ),
            bias: bounds.size().max_element() * 5e-5,
            sun: rim
                .chain(spiral(SUN_RAYS))
                .map(|point| towards + (across * point.x + up * point.y) * lighting.softness)
                .collect(),
            sky: spiral(SKY_RAYS * 9)
                .map(|point| point.extend((1.0 - point.length_squared()).sqrt()))
                .collect(),
            lighting,
        }
    }

    /// A square lightmap for `shape`'s lightmap coordinates. `row_done` is called once for each row.
    pub fn bake(&self, shape: &Shape, side: u32, row_done: impl Fn() + Sync) -> Image {
        let side = side.clamp(1, MAX_SIDE);
        let texels = locate(shape, side);
        let width = side as usize;
        let mut light = vec![(Vec3::ZERO, 0.0); texels.len()];
        light
            .par_chunks_mut(width)
            .zip(texels.par_chunks(width))
            .enumerate()
            .for_each(|(y, (row, texels))| {
                for (x, texel) in texels.iter().enumerate() {
                    if let Some(texel) = texel {
                        let origin = texel.position + texel.face * self.bias;
                        row[x] = (
                            self.direct(origin, texel.normal),
                            self.open_sky(origin, texel, y % 3 * 3 + x % 3),
                        );
                    }
                }
                row_done();
            });
        Image::from_fn(UVec2::splat(side), |at| {
            let index = (at.y * side + at.x) as usize;
            let Some(own) = texels[index] else {
                return Color::from_vec4(self.lighting.ambient.extend(1.0));
            };
            let near = |at: u32| at.saturating_sub(1)..=(at + 1).min(side - 1);
            let block = near(at.y).flat_map(|y| near(at.x).map(move |x| (y * side + x) as usize));
            let alike = block.filter(|&other| {
                texels[other].is_some_and(|other| other.normal.dot(own.normal) > 0.7)
            });
            let (sum, count) = alike.fold((0.0, 0.0), |(sum, count), other| {
                (sum + light[other].1, count + 1.0)
            });
            Color::from_vec4(
                (light[index].0 + self.lighting.ambient * (BOUNCE + (1.0 - BOUNCE) * sum / count))
                    .extend(1.0),
            )
        })
    }

    fn direct(&self, origin: Vec3, normal: Vec3) -> Vec3 {
        let lamps = self.lighting.lamps.iter().filter_map(|lamp| {
            let ray = Ray::new(origin, lamp.position - origin);
            let distance = lamp.position.distance(origin);
            let facing = normal.dot(ray.direction());
            let left = 1.0 - distance / lamp.radius;
            (facing > 0.0 && left > 0.0 && self.is_clear(ray, distance))
                .then(|| lamp.color * facing * left * left)
        });
        let facing = normal.dot(self.lighting.sun.normalize_or(Vec3::Y));
        lamps.sum::<Vec3>()
            + self.lighting.sun_color
                * if facing > 0.0 {
                    facing * self.sunshine(origin)
                } else {
                    0.0
                }
    }

    /// The share of the sun that is in view.
    fn sunshine(&self, origin: Vec3) -> f32 {
        let clear = |directions: &[Vec3]| {
            directions
                .iter()
                .filter(|&&direction| self.is_clear(Ray::new(origin, direction), f32::MAX))
                .count()
        };
        match clear(&self.sun[..RIM_RAYS]) {
            0 => 0.0,
            RIM_RAYS => 1.0,
            _ => clear(&self.sun[RIM_RAYS..]) as f32 / SUN_RAYS as f32,
        }
    }

    fn open_sky(&self, origin: Vec3, texel: &Texel, share: usize) -> f32 {
        let (across, up) = texel.normal.any_orthonormal_pair();
        let directions = self.sky[share..]
            .iter()
            .step_by(9)
            .map(|local| across * local.x + up * local.y + texel.normal * local.z);
        // A smoothed normal leans some rays into the triangle itself, which hides no sky.
        let clear = directions.filter(|&direction| {
            direction.dot(texel.face) <= 0.0
                || self.is_clear(Ray::new(origin, direction), self.lighting.occlusion_range)
        });
        clear.count() as f32 / SKY_RAYS as f32
    }

    fn is_clear(&self, ray: Ray, range: f32) -> bool {
        let within = |distance: Option<f32>| distance.is_some_and(|distance| distance < range);
        let blocks = |triangle: &[Vec3; 3]| {
            if within(ray.hit_triangle(*triangle)) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        self.casters
            .walk(|bounds| within(ray.hit_aabb(bounds)), blocks)
            .is_continue()
    }
}
