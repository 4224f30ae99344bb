//! A skeleton that plays and draws.

use std::sync::Arc;

use tickreel_logic::Smooth;
use tickreel_logic::draw::{Canvas, Color, Vertex2d};
use tickreel_logic::math::{Affine2, Rect, Vec2};
use tickreel_logic::resource::{ResourceError, Resources, Sampling, Texture};

use super::SkeletonData;
use super::data::Armature;
use super::pose::Pose;

/// Something that a skeleton does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the skeleton has no {what} named `{name}`; it has: {known}")]
pub struct SkeletonError {
    what: &'static str,
    name: String,
    known: String,
}

/// A skeleton in some pose. Its clones share its texture and move on their own.
///
/// ```
/// # use tickreel_kit2d::skeleton::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/menus"));
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let data = cx.read("owl_ske.json")?;
/// let mut owl = Skeleton::new(cx, &data)?;
/// owl.fade_to("hover", 0.2)?;
///
/// owl.advance(cx.dt()); // In each tick
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// owl.draw(&mut frame.canvas(), vec2(200.0, 150.0));
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
pub struct Skeleton {
    pub(super) armatures: Arc<[Armature]>,
    texture: Texture,
    pub(super) pose: Pose,
    events: Vec<Arc<str>>,
}

tickreel_logic::brief_debug!(Skeleton, |it|
    playing: it.playing(),
    frame: it.pose.frame,
    finished: it.is_finished(),
);

impl Skeleton {
    /// Makes its texture, and starts its default animation.
    pub fn new(resources: &mut Resources, data: &SkeletonData) -> Result<Self, ResourceError> {
        let texture = resources.texture(&data.image, Sampling::LINEAR.mipmapped())?;
        Ok(Self {
            armatures: data.armatures.clone(),
            texture,
            pose: Pose::new(&data.armatures, 0),
            events: Vec::with_capacity(8),
        })
    }

    /// Starts an animation from its beginning. It repeats as often as its file says.
    pub fn play(&mut self, name: &str) -> Result<(), SkeletonError> {
        self.fade_to(name, 0.0)
    }

    /// The same, with the bones moving over from where they are in the course of `seconds`.
    pub fn fade_to(&mut self, name: &str, seconds: f32) -> Result<(), SkeletonError> {
        let clips = self.armatures[0].clips.iter();
        self.pose.start(
            find("animation", name, clips.map(|clip| clip.name.as_str()))?,
            seconds,
        );
        self.pose.advance(&self.armatures, 0.0, &mut self.events);
        Ok(())
    }

    /// Holds a bone at a point about the origin, or with `None` lets it go. Pinning the target of an
    /// IK constraint makes a limb reach there.
    pub fn pin(&mut self, bone: &str, point: Option<Vec2>) -> Result<(), SkeletonError> {
        let bone = find(
            "bone",
            bone,
            self.armatures[0].bones.iter().map(|it| it.name.as_str()),
        )?;
        self.pose.pinned.retain(|it| it.0 != bone);
        self.pose.pinned.extend(point.map(|point| (bone, point)));
        self.pose.advance(&self.armatures, 0.0, &mut self.events);
        Ok(())
    }

    /// Wears another skin. Slots that it leaves bare keep the default one.
    pub fn set_skin(&mut self, name: &str) -> Result<(), SkeletonError> {
        self.pose.skin = find(
            "skin",
            name,
            self.armatures[0]
                .skins
                .iter()
                .map(|skin| skin.name.as_str()),
        )?;
        self.pose.advance(&self.armatures, 0.0, &mut self.events);
        Ok(())
    }

    /// Moves on by `dt` seconds.
    pub fn advance(&mut self, dt: f32) {
        self.events.clear();
        self.pose.advance(&self.armatures, dt, &mut self.events);
    }

    /// The events that the last [`advance`](Self::advance) passed, in order.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.events.iter().map(|name| &**name)
    }

    /// The animation that is playing or has finished.
    pub fn playing(&self) -> Option<&str> {
        Some(&self.armatures[0].clips[self.pose.clip?].name)
    }

    /// Whether that has played as often as it should.
    pub fn is_finished(&self) -> bool {
        self.pose.finished
    }

    /// Where a bone is and how it is turned, about the origin.
    pub fn bone(&self, name: &str) -> Result<Affine2, SkeletonError> {
        Ok(self.pose.bones[find(
            "bone",
            name,
            self.armatures[0]
                .bones
                .iter()
                .map(|bone| bone.name.as_str()),
        )?]
        .0)
    }

    /// What it covers at rest, about its origin.
    pub fn bounds(&self) -> Rect {
        self.armatures[0].bounds
    }

    /// Its texture, to destroy once no clone is left.
    pub fn texture(&self) -> Texture {
        self.texture
    }

    /// Draws it with its origin at `position`.
    pub fn draw(&self, canvas: &mut Canvas<'_>, position: impl Into<Smooth<Vec2>>) {
        self.draw_with(canvas, position, Affine2::IDENTITY, Color::WHITE);
    }

    /// Draws it turned, scaled or mirrored about its origin, and tinted.
    pub fn draw_with(
        &self,
        canvas: &mut Canvas<'_>,
        position: impl Into<Smooth<Vec2>>,
        transform: Affine2,
        tint: Color,
    ) {
        #[derive(Default)]
        struct Scratch(Vec<Vertex2d>);

        let position = position.into();
        canvas.with_cache(|Scratch(vertices), canvas| {
            self.pose
                .pieces(&self.armatures, transform, tint.to_vec4(), &mut |piece| {
                    vertices.clear();
                    vertices.extend(piece.vertices);
                    canvas.triangles(
                        piece.textured.then_some(self.texture),
                        piece.blend,
                        vertices,
                        piece.indices,
                        position,
                    );
                });
        });
    }
}

fn find<'a>(
    what: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, SkeletonError> {
    known
        .clone()
        .position(|it| it == name)
        .ok_or_else(|| SkeletonError {
            what,
            name: name.into(),
            known: known.collect::<Vec<_>>().join(", "),
        })
}
