//! `tickreel model`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tickreel::math::Vec2;
use tickreel::model::{Encoding, Mdl, ModelData, Picture, Surface};

use crate::files::{keep_apart, write_file};
use crate::kinds::Subject;

/// Convert an OBJ, glTF, GLB or MDL model to MDL2
#[derive(clap::Args)]
pub(crate) struct Model {
    #[command(flatten)]
    input: Subject,
    /// The MDL file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Multiply every position by this
    #[arg(long, default_value_t = 1.0, value_parser = positive)]
    scale: f32,
    /// The lightmap's name, which the second texture coordinates index
    #[arg(long, value_name = "NAME")]
    lightmap: Option<String>,
    #[command(flatten)]
    format: Format,
}

/// How an MDL is written.
#[derive(clap::Args)]
pub(super) struct Format {
    /// The diffuse texture's name [default: the input's own]
    #[arg(long, value_name = "NAME")]
    diffuse: Option<String>,
    /// Write MDL1, which is exact and large
    #[arg(long, conflicts_with = "precise")]
    mdl1: bool,
    /// Keep 32-bit numbers in MDL2
    #[arg(long)]
    precise: bool,
}

pub(super) fn finite(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value: &f32| value.abs() <= 1e9)
        .ok_or("it must be a number within ±1e9")
}

pub(super) fn positive(text: &str) -> Result<f32, &'static str> {
    finite(text).and_then(|value| (value > 0.0).then_some(value).ok_or("it must be above 0"))
}

impl Model {
    pub(crate) fn run(self) -> Result<()> {
        keep_apart(&self.input.file, &self.output)?;
        ensure!(
            !self
                .output
                .extension()
                .is_some_and(|extension| ["obj", "gltf", "glb"]
                    .iter()
                    .any(|other| extension.eq_ignore_ascii_case(other))),
            "{}: only MDL is written, so name it .mdl",
            self.output.display()
        );
        let mut source = Flattened::read(&self.input)?;
        for vertex in &mut source.mdl.shape.vertices {
            vertex.position *= self.scale;
        }
        if let Some(name) = self.lightmap {
            source.mdl.lightmap = name;
        }
        self.format.write(source, &self.input.file, &self.output)
    }
}

/// A model as one mesh.
pub(super) struct Flattened {
    pub(super) mdl: Mdl,
    /// The texture, if it was inside the model's file and so needs one of its own.
    pub(super) embedded: Option<Picture>,
}

impl Flattened {
    pub(super) fn read(input: &Subject) -> Result<Self> {
        if let Ok(mdl) = input.load() {
            return Ok(Self {
                mdl,
                embedded: None,
            });
        }
        let model: ModelData = input.load()?;
        let file = input.file.display();
        let surfaces: Vec<&Surface> = model.pieces().map(|(_, surface)| surface).collect();
        let textures: BTreeSet<_> = surfaces
            .iter()
            .map(|surface| surface.texture.as_ref().map(|picture| &picture.name))
            .collect();
        let texture = surfaces.iter().find_map(|surface| surface.texture.clone());
        if let (Some(kept), 2..) = (&texture, textures.len()) {
            eprintln!(
                "warning: {file}: an MDL has one texture, so {} covers every material",
                kept.name
            );
        }
        if model.animations().len() + model.joints() > 0 {
            eprintln!("warning: {file}: an MDL has no joints or animations, so they are left out");
        }
        let mut mdl = Mdl::new(model.merged());
        if mdl
            .shape
            .vertices
            .iter()
            .all(|vertex| vertex.lightmap_uv == vertex.uv)
        {
            for vertex in &mut mdl.shape.vertices {
                vertex.lightmap_uv = Vec2::ZERO;
            }
        }
        mdl.weld();
        Ok(Self::textured(mdl, texture))
    }

    pub(super) fn textured(mut mdl: Mdl, texture: Option<Picture>) -> Self {
        mdl.diffuse = texture
            .as_ref()
            .and_then(|picture| picture.name.rsplit(['/', '\\']).next())
            .unwrap_or_default()
            .into();
        Self {
            mdl,
            embedded: texture.filter(|picture| picture.embedded),
        }
    }
}

impl Format {
    fn encoding(&self) -> Encoding {
        match (self.mdl1, self.precise) {
            (true, _) => Encoding::Mdl1,
            (_, true) => Encoding::Mdl2Precise,
            _ => Encoding::Mdl2,
        }
    }

    pub(super) fn write(
        &self,
        Flattened { mut mdl, embedded }: Flattened,
        input: &Path,
        output: &Path,
    ) -> Result<()> {
        let image = embedded
            .and_then(|picture| picture.image)
            .filter(|_| self.diffuse.is_none());
        if let Some(name) = &self.diffuse {
            mdl.diffuse.clone_from(name);
        } else if image.is_some() {
            mdl.diffuse = format!(
                "{}_diffuse.png",
                output.file_stem().unwrap_or_default().to_string_lossy()
            );
        }
        // With no second set of coordinates, a lightmap uses the first.
        if !mdl.lightmap.is_empty()
            && mdl
                .shape
                .vertices
                .iter()
                .all(|vertex| vertex.lightmap_uv == Vec2::ZERO)
        {
            for vertex in &mut mdl.shape.vertices {
                vertex.lightmap_uv = vertex.uv;
            }
        }
        let bytes = mdl
            .encode(self.encoding())
            .with_context(|| input.display().to_string())?;
        if let Some(image) = image {
            write_file(&output.with_file_name(&mdl.diffuse), |out| {
                Ok(out.write_all(&image.to_png()?)?)
            })?;
        }
        write_file(output, |out| Ok(out.write_all(&bytes)?))
    }
}
