//! MDL, OBJ and glTF models.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tickreel::collision::Aabb;
use tickreel::model::{Animator, ModelData, Models};
use tickreel::prelude::*;

use super::View;
use super::viewer3d::{self, Viewable3d};
use super::{Description, FileKind, Subject, mentions};

pub(super) const KIND: FileKind = FileKind {
    name: "model",
    recognises: |ends| {
        [&b"MDL1"[..], b"MDL2", b"glTF", b"Kaydara FBX", b"; FBX"]
            .iter()
            .any(|magic| ends.starts_with(magic))
            || mentions(ends, &["\"asset\":", "\"accessors\":"])
    },
    describe,
    view,
};

fn describe(subject: &Subject) -> Result<Description> {
    let model: ModelData = subject.load()?;
    let bounds = Some(model.bounds()).filter(|bounds| !bounds.is_empty());
    let [min, max] = bounds.map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]);
    let triangles = model.triangles();
    let joints = model.joints();
    let animations: Vec<_> = model.animations().map(|(name, _)| name).collect();
    let nodes: Vec<_> = model
        .nodes()
        .map(|it| it.name)
        .filter(|it| !it.is_empty())
        .collect();
    Ok(Description {
        text: format!(
            "a model of {triangles} triangles from {min} to {max}, with {joints} joints and the animations {animations:?}"
        ),
        json: json!({ "triangles": triangles, "bbox_min": min.to_array(), "bbox_max": max.to_array(), "animations": animations.len(), "animation_names": animations, "joints": joints, "nodes": nodes, "left_out": model.left_out() }),
    })
}

/// A model that plays its animations, with Space moving to the next.
struct AnimatedModel {
    animator: Animator,
    animations: Vec<String>,
    direction: Option<Vec3>,
}

fn view(view: View) -> Result<ExitCode> {
    let data: ModelData = view.subject.load()?;
    let name = view.subject.locate(false)?.1;
    let animations = data.animations().map(|(name, _)| name.to_owned()).collect();
    let direction = front(&data.merged());
    viewer3d::launch(view, Config::new(), move |cx| {
        let animator = Animator::new(Models::new().insert(cx, name.as_str(), data)?);
        Ok(AnimatedModel {
            animator,
            animations,
            direction,
        })
    })
}

/// A sheet can be seen only from its front, so a model whose faces mostly agree is looked at from there.
fn front(shape: &Shape) -> Option<Vec3> {
    let faces = shape.indices.as_chunks::<3>().0.iter().map(|corners| {
        let [a, b, c] = corners.map(|index| shape.vertices[index as usize].position);
        (b - a).cross(c - a)
    });
    let (sum, area) = faces.fold((Vec3::ZERO, 0.0), |(sum, area), face| {
        (sum + face, area + face.length())
    });
    let facing = sum.normalize_or_zero();
    (sum.length() > area * 0.15 && facing.y < 0.8).then(|| vec3(-0.1, -0.1, -0.1) - facing)
}

impl Viewable3d for AnimatedModel {
    fn bounds(&self) -> Aabb {
        self.animator.model().bounds()
    }

    fn direction(&self) -> Option<Vec3> {
        self.direction
    }

    fn tick(&mut self, cx: &mut Context) -> tickreel::Result<()> {
        if !self.animations.is_empty() {
            let next = cx.input().key(Key::Space).pressed();
            self.animations.rotate_left(next.into());
            self.animator
                .play(&self.animations[0], if next { 0.3 } else { 0.0 })?;
            self.animator.advance(cx.dt());
        }
        Ok(())
    }

    fn draw(&self, scene: &mut Scene<'_>) {
        self.animator.draw(scene, Transform::IDENTITY);
    }

    fn caption(&self) -> &str {
        self.animator.playing().unwrap_or_default()
    }
}
