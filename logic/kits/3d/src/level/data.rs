//! What a `.lvl` file says.

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::{Camera, Light};
use tickreel_logic::math::{Quat, Transform, Vec3, vec3};

use crate::collision::Aabb;
use crate::lines::{Line, lines};

/// What a `.lvl` file says. Loading it reads none of the models that it names.
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelData {
    /// The ambient and directional light.
    pub light: Light,
    /// A suggested view, from the positive z side of its target.
    pub camera: Option<Camera>,
    /// The models and their places.
    pub objects: Vec<Object>,
    /// The boxes for physics.
    pub blocks: Vec<Block>,
    /// Where players may start.
    pub spawns: Vec<Vec3>,
}

tickreel_logic::brief_debug!(LevelData, |it|
    objects: it.objects.len(),
    blocks: it.blocks.len(),
    spawns: it.spawns,
);

/// A model's place in a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The model's file.
    pub model: AssetPath,
    /// Where it stands.
    pub transform: Transform,
    pub(super) line: usize,
}

/// A box for physics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// Where it is.
    pub bounds: Aabb,
    /// Its mass, which is 0 if it never moves.
    pub mass: f32,
}

impl Asset for LevelData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let text = files.load::<String>(path)?;
        let mut level = Self::default();
        for mut line in lines(path, &text) {
            match line.command().as_str() {
                "ambient" => level.light.ambient = line.vec3("the colour")?,
                "light" => {
                    level.light.direction = line.direction()?;
                    level.light.color = line.vec3("the colour")?;
                }
                "camera" => {
                    let target = line.vec3("the target")?;
                    let radius = line.float("the radius")?;
                    let height = line.float("the height")?;
                    level.camera = Some(Camera::look_at(
                        vec3(target.x, height, target.z + radius),
                        target,
                    ));
                }
                "object" => level.objects.push(object(path, &mut line)?),
                "box" => {
                    let center = line.vec3("the centre")?;
                    let half = line.vec3("the half size")?;
                    let mass = line.float_or("the mass", 0.0)?;
                    if half.min_element() <= 0.0 || mass < 0.0 {
                        return Err(
                            line.error("a box needs half sizes above 0, and a mass of at least 0")
                        );
                    }
                    level.blocks.push(Block {
                        bounds: Aabb::centered(center, half * 2.0),
                        mass,
                    });
                }
                "spawn" => level.spawns.push(line.vec3("the position")?),
                other => {
                    return Err(line.error(format_args!(
                        "`{other:.40}` is not one of ambient, light, camera, object, box and spawn"
                    )));
                }
            }
            line.end()?;
        }
        Ok(level)
    }
}

fn object(path: &AssetPath, line: &mut Line<'_>) -> Result<Object, AssetError> {
    let ends_name = |word: &str| {
        [".mdl", ".obj", ".gltf", ".glb"]
            .iter()
            .any(|end| word.to_ascii_lowercase().ends_with(end))
    };
    let model = path
        .sibling(line.file_name("the model", ends_name)?)
        .map_err(|error| line.error(error.cause()))?;
    let translation = line.vec3_or("the position", Vec3::ZERO)?;
    let turn = line
        .vec3_or("the rotation", Vec3::ZERO)?
        .map(f32::to_radians);
    let rotation = Quat::from_rotation_y(turn.y)
        * Quat::from_rotation_x(turn.x)
        * Quat::from_rotation_z(turn.z);
    Ok(Object {
        model,
        transform: Transform {
            translation,
            rotation,
            scale: line.vec3_or("the scale", Vec3::ONE)?,
        },
        line: line.number,
    })
}
