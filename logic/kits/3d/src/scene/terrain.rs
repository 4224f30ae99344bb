//! Land whose height is a function of its position.

use std::io::Cursor;

use image::ImageReader;
use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::Vertex;
use tickreel_logic::math::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use tickreel_logic::resource::Shape;

/// The most samples along a side of a height map or terrain.
const MAX_SIDE: u32 = 4_097;

/// A grey PNG of 8 or 16 bits, as heights from 0 for black to 1 for white.
#[derive(Clone, Debug)]
pub struct HeightMap(Terrain);

/// A grid of heights, centred on the origin. The top row of its height map lies towards negative z.
#[derive(Clone, PartialEq)]
pub struct Terrain {
    samples: UVec2,
    size: Vec2,
    heights: Vec<f32>,
}

tickreel_logic::brief_debug!(Terrain, |it| samples: it.samples, size: it.size);

impl HeightMap {
    /// Its width and height in pixels.
    pub fn samples(&self) -> UVec2 {
        self.0.samples
    }

    /// Land of `size`, resampled to `samples`, with white `height` above black at `base`.
    pub fn terrain(&self, samples: UVec2, size: Vec2, base: f32, height: f32) -> Terrain {
        Terrain::from_fn(samples, size, |point| {
            base + height * self.0.height(point / size)
        })
    }
}

impl Asset for HeightMap {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let bytes = files.bytes(path)?;
        let open = || {
            ImageReader::new(Cursor::new(&bytes[..]))
                .with_guessed_format()
                .map_err(|error| path.error(error))
        };
        let samples = UVec2::from(
            open()?
                .into_dimensions()
                .map_err(|error| path.error(error))?,
        );
        if samples.min_element() < 2 || samples.max_element() > MAX_SIDE {
            return Err(path.error(format_args!(
                "a height map has 2 to {MAX_SIDE} pixels a side, not {}x{}",
                samples.x, samples.y
            )));
        }
        let grey = open()?
            .decode()
            .map_err(|error| path.error(error))?
            .into_luma16();
        Ok(Self(Terrain {
            samples,
            size: Vec2::ONE,
            heights: grey
                .iter()
                .map(|&level| f32::from(level) / 65_535.0)
                .collect(),
        }))
    }
}

impl Terrain {
    /// Land of `size`, with `height` called for each sample's x and z. A side has 2 to 4,097 samples.
    pub fn from_fn(samples: UVec2, size: Vec2, height: impl FnMut(Vec2) -> f32) -> Self {
        let mut terrain = Self {
            samples: samples.clamp(UVec2::splat(2), UVec2::splat(MAX_SIDE)),
            size,
            heights: Vec::new(),
        };
        terrain.heights = terrain.points().map(height).collect();
        terrain
    }

    /// Its extent along x and z.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many samples it has along x and z.
    pub fn samples(&self) -> UVec2 {
        self.samples
    }

    /// The height of its triangles at an x and z. Past the edge it is the edge's.
    pub fn height(&self, point: Vec2) -> f32 {
        let last = self.samples - 1;
        let grid = ((point / self.size + 0.5) * last.as_vec2())
            .max(Vec2::ZERO)
            .min(last.as_vec2());
        let cell = grid.as_uvec2().min(last - 1);
        let within = grid - cell.as_vec2();
        let corner = |x, z| self.sample(cell + uvec2(x, z));
        let (own, share) = if within.x + within.y <= 1.0 {
            (corner(0, 0), within)
        } else {
            (corner(1, 1), 1.0 - vec2(within.y, within.x))
        };
        own + (corner(1, 0) - own) * share.x + (corner(0, 1) - own) * share.y
    }

    /// The way that the land faces at an x and z, smoothed over a cell.
    pub fn normal(&self, point: Vec2) -> Vec3 {
        let step = self.size / (self.samples - 1).as_vec2();
        let slope = |along: Vec2| {
            (self.height(point - along) - self.height(point + along)) / (2.0 * along.length())
        };
        vec3(slope(step * Vec2::X), 1.0, slope(step * Vec2::Y)).normalize_or(Vec3::Y)
    }

    /// Its triangles. A texture repeats every `tile` units, and a lightmap covers it once.
    pub fn shape(&self, tile: f32) -> Shape {
        let vertex = |(point, &height): (Vec2, &f32)| Vertex {
            lightmap_uv: point / self.size + 0.5,
            ..Vertex::new(
                vec3(point.x, height, point.y),
                self.normal(point),
                (point + self.size / 2.0) / tile,
            )
        };
        let UVec2 {
            x: columns,
            y: rows,
        } = self.samples;
        let cells = (0..columns * (rows - 1)).filter(|index| (index + 1) % columns != 0);
        let indices = cells.flat_map(|top| {
            [
                top,
                top + columns,
                top + 1,
                top + 1,
                top + columns,
                top + columns + 1,
            ]
        });
        Shape::triangles(
            self.points().zip(&self.heights).map(vertex).collect(),
            indices.collect(),
        )
    }

    pub(crate) fn sample(&self, at: UVec2) -> f32 {
        self.heights[(at.y * self.samples.x + at.x) as usize]
    }

    fn points(&self) -> impl Iterator<Item = Vec2> + use<> {
        let samples = self.samples;
        let size = self.size;
        (0..samples.element_product()).map(move |index| {
            (uvec2(index % samples.x, index / samples.x).as_vec2() / (samples - 1).as_vec2() - 0.5)
                * size
        })
    }
}
