//! The player's character and the cameras that go with it.

use tickreel::input::PadButton;
use tickreel::math::{PI, atan2};
use tickreel::model::{Animator, Models};
use tickreel::physics::{BodyId, Character, World};
use tickreel::prelude::*;
use tickreel::scene::{BlobShadow, FirstPerson, Follow, Terrain};

const SPEED: f32 = 4.2;
const EYES: Vec3 = vec3(0.0, 1.5, 0.0);
/// How far from the well the villager may wander.
const RANGE: f32 = 55.0;

#[derive(Debug)]
pub(super) struct Villager {
    character: Character,
    animator: Animator,
    facing: Smooth<Quat>,
    /// How much of a full walk it is doing, from 0 to 1.
    pace: f32,
    shadow: BlobShadow,
    behind: Follow,
    eyes: Option<FirstPerson>,
}

impl Villager {
    pub(super) fn new(
        cx: &mut Context,
        models: &mut Models,
        world: &mut World,
        feet: Vec3,
    ) -> Result<Self> {
        Ok(Self {
            character: Character::new(world, feet, 0.35, 1.8)?,
            animator: Animator::new(models.read(cx, "villager.gltf")?),
            facing: Smooth::new(Quat::from_rotation_y(PI)),
            pace: 0.0,
            shadow: BlobShadow::new(cx)?,
            behind: Follow::new(
                Camera::look_at(feet + vec3(0.0, 3.1, 5.5), feet + EYES),
                0.15,
            ),
            eyes: None,
        })
    }

    pub(super) fn body(&self) -> BodyId {
        self.character.body()
    }

    pub(super) fn feet(&self, world: &World) -> Smooth<Vec3> {
        self.character.feet(world)
    }

    pub(super) fn camera(&self) -> Smooth<Camera> {
        self.eyes.map_or(self.behind.camera(), |eyes| eyes.camera())
    }

    pub(super) fn walk(&mut self, cx: &Context, world: &mut World, steered: bool) -> Result<()> {
        let held = |keys: [Key; 2]| {
            f32::from(steered && keys.iter().any(|&key| cx.input().key(key).held()))
        };
        let pads = cx.input().pads().iter().filter(|_| steered);
        let sticks = pads
            .clone()
            .map(|pad| pad.left_stick())
            .filter(|tilt| tilt.length() > 0.15);
        let steering = sticks.sum::<Vec2>() * vec2(1.0, -1.0)
            + vec2(
                held([Key::KeyD, Key::ArrowRight]) - held([Key::KeyA, Key::ArrowLeft]),
                held([Key::KeyW, Key::ArrowUp]) - held([Key::KeyS, Key::ArrowDown]),
            );
        let heading = self
            .eyes
            .map_or(self.behind.heading(steering), |eyes| eyes.heading(steering));
        let mut buttons = pads.map(|pad| pad.button(PadButton::South));
        if steered && cx.input().key(Key::Space).pressed() || buttons.any(|it| it.pressed()) {
            self.character.jump(7.0);
        }
        let feet = self.feet(world).get().with_y(0.0);
        let homeward = feet.clamp_length_max(RANGE) - feet;
        self.character
            .walk(world, heading * SPEED + homeward * 10.0, cx.dt());
        let moving = steering != Vec2::ZERO;
        if moving {
            self.facing.set(
                cx.tick(),
                self.facing
                    .get()
                    .slerp(Quat::from_rotation_y(atan2(heading.x, heading.z)), 0.2),
            );
        }
        self.pace += (heading.length() - self.pace) * 0.15;
        if self.character.is_grounded() {
            self.animator.blend(
                &[("idle", (1.0 - self.pace) * 0.3), ("walk", self.pace)],
                0.2,
            )?;
        } else {
            self.animator.play("jump", 0.2)?;
        }
        self.animator.advance(cx.dt());
        Ok(())
    }

    pub(super) fn look(&mut self, cx: &mut Context, world: &World) {
        let head = self.feet(world).get() + EYES;
        let body = self.body();
        if cx.input().key(Key::KeyV).pressed() {
            match self.eyes.take() {
                Some(mut eyes) => eyes.capture(cx, false),
                None => self
                    .eyes
                    .insert(FirstPerson::new(
                        Camera::look_at(head, head + self.facing.get() * Vec3::Z),
                        0.002,
                    ))
                    .capture(cx, true),
            }
        }
        if let Some(eyes) = &mut self.eyes {
            eyes.tick(cx, head);
        }
        self.behind.tick(cx, head, |ray| {
            world
                .cast_ray(ray, 50.0, Some(body))
                .map(|hit| hit.distance)
        });
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene<'_>,
        world: &World,
        terrain: &Terrain,
        from_afar: bool,
    ) {
        self.shadow
            .draw(scene, self.feet(world), 0.7, |point| terrain.height(point));
        if from_afar || self.eyes.is_none() {
            self.animator.draw(
                scene,
                self.feet(world)
                    .zip(self.facing)
                    .map(|(feet, facing)| Transform::at(feet).rotated(facing)),
            );
        }
    }
}
