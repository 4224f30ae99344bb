//! `tickreel bake`.

mod scenery;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use tickreel::bake::{Baker, BoxLevel, Lamp, Lighting, MAX_SIDE, unwrap};
use tickreel::collision::Aabb;
use tickreel::math::{Transform, UVec2, Vec2, Vec3};
use tickreel::model::{Mdl, Picture};
use tickreel::resource::Shape;
use tickreel::scene::HeightMap;

use self::scenery::Scenery;
use super::model::{Flattened, Format, finite, positive};
use crate::files::{keep_apart, probe, write_file};
use crate::kinds::Subject;

/// Bake light for a box level, a height map (.png) or a model, into NAME.mdl and NAME_lm.png
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Bake {
    #[command(flatten)]
    input: Subject,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A terrain's lightmap's side [default: 512], or the most for any other [default: 1024]
    #[arg(long, value_name = "TEXELS", value_parser = value_parser!(u32).range(8..=i64::from(MAX_SIDE)))]
    lightmap_size: Option<u32>,
    /// Lightmap texels for each unit of a box level or model
    #[arg(long, default_value_t = 3.0, value_parser = positive)]
    density: f32,
    /// The units after which the diffuse texture of a box level or terrain repeats
    #[arg(long, default_value_t = 2.0, value_parser = positive)]
    tile: f32,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    land: TerrainFlags,
    #[command(flatten)]
    lights: Lights,
    #[command(flatten)]
    casters: Casters,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Height maps")]
struct TerrainFlags {
    /// The terrain's width
    #[arg(long, default_value_t = 160.0, value_parser = positive)]
    size: f32,
    /// How far white is above black
    #[arg(long, default_value_t = 24.0, value_parser = finite)]
    height: f32,
    /// The height of black
    #[arg(long, default_value_t = 0.0, value_parser = finite)]
    base: f32,
    /// The most vertices along a side
    #[arg(long, default_value_t = 255, value_parser = value_parser!(u32).range(2..=255))]
    samples: u32,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Light")]
struct Lights {
    /// The direction towards the sun
    #[arg(long, num_args = 3, value_names = ["X", "Y", "Z"], value_parser = finite)]
    sun: Vec<f32>,
    /// The sun's colour
    #[arg(long, num_args = 3, value_names = ["R", "G", "B"], value_parser = finite)]
    sun_color: Vec<f32>,
    /// The sun's apparent radius, where 0 gives hard shadows [default: 1.7]
    #[arg(long, value_name = "DEGREES", value_parser = finite)]
    softness: Option<f32>,
    /// The sky's colour
    #[arg(long, num_args = 3, value_names = ["R", "G", "B"], value_parser = finite)]
    ambient: Vec<f32>,
    /// How near something must be to hide the sky [default: 12]
    #[arg(long, value_name = "UNITS", value_parser = positive)]
    occlusion_range: Option<f32>,
    /// A point light; may be repeated
    #[arg(long, num_args = 7, value_names = ["X", "Y", "Z", "R", "G", "B", "RADIUS"], value_parser = finite)]
    point: Vec<f32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Other things that cast shadows, each of which may be repeated")]
struct Casters {
    /// A model, level, box level or height map
    #[arg(long, value_name = "FILE", alias = "heightmap")]
    occluder: Vec<PathBuf>,
    /// A box, by its least and greatest corners
    #[arg(long = "box", num_args = 6, value_names = ["X", "Y", "Z", "X", "Y", "Z"], value_parser = finite)]
    boxes: Vec<f32>,
    /// A sphere
    #[arg(long, num_args = 4, value_names = ["X", "Y", "Z", "RADIUS"], value_parser = finite)]
    sphere: Vec<f32>,
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}

impl Bake {
    pub(crate) fn run(self) -> Result<()> {
        let file = &self.input.file;
        let (mut source, lighting, textures) = self.read(&self.input)?;
        let name = || file.display().to_string();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let lighting = self.lights.over(lighting)?;
        let mut casters = self.casters.shapes();
        casters.append(&source.mdl.shape);
        for occluder in &self.casters.occluder {
            casters.append(&self.read(&self.input.with_file(occluder))?.0.mdl.shape);
        }
        let mut side = self.lightmap_size.unwrap_or(512);
        if extension(file) != "png" {
            (source.mdl.shape, side) = unwrap(
                &source.mdl.shape,
                self.density,
                self.lightmap_size.unwrap_or(1_024),
            )
            .with_context(|| format!("{}: raise --lightmap-size", name()))?;
        }
        source.mdl.lightmap = format!("{stem}_lm.png");
        source
            .mdl
            .encode(tickreel::model::Encoding::Mdl1)
            .with_context(name)?;

        let outputs @ [model, lightmap] = &[format!("{stem}.mdl"), source.mdl.lightmap.clone()]
            .map(|name| self.output.join(name));
        std::fs::create_dir_all(&self.output).with_context(|| self.output.display().to_string())?;
        for output in outputs {
            for input in self.casters.occluder.iter().chain([file]) {
                keep_apart(input, output)?;
            }
            probe(output)?;
        }
        let bar = ProgressBar::new(side.into()).with_style(ProgressStyle::with_template(
            "{wide_bar} {pos}/{len} rows, {eta} left",
        )?);
        let image = Baker::new(lighting, &casters).bake(&source.mdl.shape, side, || bar.inc(1));
        bar.finish_and_clear();
        if !textures.is_empty() {
            match scenery::part(&mut source.mdl, textures) {
                parts if parts.len() > 1 => self.write_parts(parts, &stem)?,
                mut only => source = only.pop().unwrap_or(source),
            }
        }
        self.format.write(source, file, model)?;
        write_file(lightmap, |out| Ok(out.write_all(&image.to_png()?)?))
    }

    /// An MDL has one texture, so a level with several becomes a level of several models.
    fn write_parts(&self, parts: Vec<Flattened>, stem: &str) -> Result<()> {
        let mut level = String::new();
        let count = parts.len();
        for (number, part) in (1..).zip(parts) {
            let name = format!("{stem}_baked_{number}.mdl");
            self.format
                .write(part, &self.input.file, &self.output.join(&name))?;
            level += &format!("object \"{name}\"\n");
        }
        let path = self.output.join(format!("{stem}_baked.lvl"));
        write_file(&path, |out| Ok(out.write_all(level.as_bytes())?))?;
        eprintln!(
            "warning: an MDL has one texture, so {stem}.mdl has none of the level's; {} lists {count} models that keep them",
            path.display()
        );
        Ok(())
    }

    /// Also gives the textures of a level's objects.
    fn read(&self, input: &Subject) -> Result<(Flattened, Lighting, Vec<Option<Picture>>)> {
        let mut textures = Vec::new();
        let (shape, lighting) = match extension(&input.file).as_str() {
            "mdl" | "obj" | "gltf" | "glb" => {
                return Ok((Flattened::read(input)?, Lighting::default(), textures));
            }
            "png" => {
                let map: HeightMap = input.load()?;
                let TerrainFlags {
                    size,
                    height,
                    base,
                    samples,
                } = &self.land;
                let terrain = map.terrain(
                    map.samples().min(UVec2::splat(*samples)),
                    Vec2::splat(*size),
                    *base,
                    *height,
                );
                (terrain.shape(self.tile), Lighting::default())
            }
            "lvl" if input.load::<BoxLevel>().is_err() => {
                let scenery: Scenery = input.load()?;
                textures = scenery.textures;
                (scenery.shape, Lighting::default())
            }
            _ => input
                .load()
                .map(|level: BoxLevel| (level.shape(self.tile), level.lighting))?,
        };
        Ok((
            Flattened::textured(Mdl::new(shape), None),
            lighting,
            textures,
        ))
    }
}

impl Lights {
    fn over(&self, mut lighting: Lighting) -> Result<Lighting> {
        for (given, value) in [
            (&self.sun, &mut lighting.sun),
            (&self.sun_color, &mut lighting.sun_color),
            (&self.ambient, &mut lighting.ambient),
        ] {
            *value = given.last_chunk().map_or(*value, |&given| given.into());
        }
        lighting.softness = self.softness.map_or(lighting.softness, f32::to_radians);
        lighting.occlusion_range = self.occlusion_range.unwrap_or(lighting.occlusion_range);
        lighting.lamps.extend(self.point.chunks(7).map(|lamp| Lamp {
            position: Vec3::from_slice(lamp),
            color: Vec3::from_slice(&lamp[3..]),
            radius: lamp[6],
        }));
        ensure!(
            lighting.sun != Vec3::ZERO,
            "--sun needs a direction with some length"
        );
        ensure!(
            lighting.lamps.iter().all(|lamp| lamp.radius > 0.0),
            "--point needs a radius above 0"
        );
        Ok(lighting)
    }
}

impl Casters {
    fn shapes(&self) -> Shape {
        let boxes = self
            .boxes
            .chunks(6)
            .map(|corners| Aabb::around(corners.chunks(3).map(Vec3::from_slice)));
        let boxes = boxes.map(|bounds| (Shape::cuboid(bounds.size()), bounds.center()));
        let spheres = self
            .sphere
            .chunks(4)
            .map(|sphere| (Shape::sphere(sphere[3], 16), Vec3::from_slice(sphere)));
        let mut whole = Shape::default();
        for (shape, center) in boxes.chain(spheres) {
            whole.append(&shape.transformed(Transform::at(center)));
        }
        whole
    }
}
