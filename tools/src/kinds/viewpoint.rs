//! Where something three-dimensional is looked at from.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use tickreel::prelude::*;

#[derive(clap::Args, Clone)]
pub(super) struct Viewpoint {
    /// Look at a model or level from here
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    eye: Option<Vec3>,
    /// Look at this point
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    target: Option<Vec3>,
    /// The field of view, from top to bottom
    #[arg(long, value_name = "DEGREES", value_parser = angle)]
    fov: Option<f32>,
    /// A panorama to show behind it
    #[arg(long, value_name = "IMAGE")]
    sky: Option<PathBuf>,
}

impl Viewpoint {
    /// Changes a camera as far as was asked.
    pub(super) fn aim(&self, mut camera: Camera) -> Camera {
        camera.target = self.target.unwrap_or(camera.target);
        if let Some(eye) = self.eye {
            camera.far += eye.distance(camera.eye);
            camera.near =
                (eye.distance(camera.target) / 50.0).clamp(camera.near / 20.0, camera.near);
            camera.eye = eye;
        }
        self.fov.map_or(camera, |fov| camera.perspective(fov))
    }

    pub(super) fn sky(&self) -> Result<Option<Image>> {
        let read = |path: &PathBuf| {
            let image = || Ok::<_, anyhow::Error>(Image::decode(&std::fs::read(path)?)?);
            image().with_context(|| path.display().to_string())
        };
        self.sky.as_ref().map(read).transpose()
    }
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let point = numbers
        .and_then(|it| <[f32; 3]>::try_from(it).ok())
        .map(Vec3::from);
    point
        .filter(|it| it.is_finite())
        .ok_or("give three numbers, as in 0,1.5,-4")
}

fn angle(text: &str) -> Result<f32, &'static str> {
    let degrees = text
        .parse::<f32>()
        .ok()
        .filter(|it| (1.0..=179.0).contains(it));
    degrees
        .map(f32::to_radians)
        .ok_or("give from 1 to 179 degrees")
}
