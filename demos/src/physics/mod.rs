//! Stacks of blocks on a floating table, to knock over by tapping them or throwing balls.

mod stacks;

use tickreel::collision::Ray;
use tickreel::physics::{Body, BodyId, Collider, World};
use tickreel::prelude::*;
use tickreel::scene::{Billboard, BlobShadow, Orbit, ParticleStyle, Particles, Sky, soft_disc};

use crate::synth::{self, Wave};

const HAZE: Color = Color::hex(0xfbd9c6);
const TABLE: Vec3 = vec3(22.0, 1.0, 14.0);
const BALL: f32 = 0.55;

/// The game.
#[derive(Debug)]
pub struct Physics {
    world: World,
    things: Vec<Thing>,
    /// How many blocks there were at the start.
    blocks: usize,
    orbit: Orbit,
    sky: Sky,
    shadow: BlobShadow,
    dust: Particles,
    block: Solid,
    ball: Solid,
    table: Solid,
    knock: Sound,
}

#[derive(Debug)]
struct Thing {
    body: BodyId,
    solid: Solid,
    size: Vec3,
    /// Where a block began. A ball has no such place.
    home: Option<Vec3>,
}

impl Physics {
    /// How many blocks are still where they began.
    pub fn standing(&self) -> usize {
        let stands = |thing: &&Thing| {
            thing
                .home
                .zip(self.world.transform(thing.body))
                .is_some_and(|(home, place)| home.distance(place.get().translation) < 0.4)
        };
        self.things.iter().filter(stands).count()
    }

    fn rebuild(&mut self) -> Result<()> {
        self.world = World::new();
        self.world.add(
            Body::fixed(Collider::cuboid(TABLE)).at(Transform::at(Vec3::NEG_Y * TABLE / 2.0)),
        )?;
        self.things.clear();
        for (home, size, color) in stacks::blocks() {
            let body = self.world.add(
                Body::dynamic(Collider::cuboid(size), size.element_product())
                    .at(Transform::at(home)),
            )?;
            self.things.push(Thing {
                body,
                solid: self.block.tint(color),
                size,
                home: Some(home),
            });
        }
        self.blocks = self.things.len();
        Ok(())
    }

    /// Strikes the block under `ray`, and jolts those around it.
    fn strike(&mut self, ray: Ray) {
        let Some(hit) = self.world.cast_ray(ray, 200.0, None) else {
            return;
        };
        self.world.push(hit.body, ray.direction() * 9.0, hit.point);
        for thing in &self.things {
            let center = self
                .world
                .transform(thing.body)
                .map_or(Vec3::MAX, |place| place.get().translation);
            let strength = 1.0 - center.distance(hit.point) / 2.5;
            if strength > 0.0 {
                self.world.push(
                    thing.body,
                    ((center - hit.point).normalize_or_zero() + Vec3::Y) * strength * 7.0,
                    center,
                );
            }
        }
        self.dust.emit(hit.point, hit.normal * 2.0, 7.0, 24);
    }

    fn throw(&mut self, ray: Ray) -> Result<()> {
        let ball = Body::dynamic(Collider::sphere(BALL), 8.0)
            .at(Transform::at(ray.at(2.0) - Vec3::Y))
            .bounce(0.5);
        let body = self
            .world
            .add(ball.velocity(ray.direction() * 34.0 + Vec3::Y * 4.0))?;
        self.things.push(Thing {
            body,
            solid: self.ball,
            size: Vec3::splat(BALL * 2.0),
            home: None,
        });
        Ok(())
    }
}

impl Game for Physics {
    fn config() -> Config {
        Config::new().title("Physics")
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let cube = cx.mesh(Shape::cube(1.0))?;
        let smooth = Sampling::LINEAR.mipmapped();
        let bevel = cx.texture(&stacks::bevel(), smooth)?;
        let checks = cx.texture(&stacks::checks(), smooth)?;
        let disc = cx.texture(&soft_disc(32), smooth)?;
        let dust = ParticleStyle::new(Billboard::new(cx, disc, Blend::Alpha)?)
            .life(0.4..0.8)
            .size(0.4, 1.2)
            .drag(5.0);
        let mut game = Self {
            world: World::new(),
            things: Vec::with_capacity(256),
            blocks: 0,
            orbit: Orbit::new(
                Camera::look_at(vec3(3.0, 9.0, 20.0), vec3(0.0, 3.0, 0.0))
                    .perspective(0.85)
                    .depth_range(0.5, 200.0),
            ),
            sky: Sky::new(cx, Color::hex(0x3f7fe0), HAZE, Color::hex(0x7a68c8))?,
            shadow: BlobShadow::new(cx)?,
            dust: Particles::new(dust, 256, Random::new(1)),
            block: Solid::new(cube, Material::new().texture(bevel)),
            ball: Solid::from(cx.mesh(Shape::sphere(0.5, 24))?).tint(Color::hex(0x454a66)),
            table: Solid::new(cube, Material::new().texture(checks)),
            knock: synth::tune(cx, "knock", Wave::Bell, &[-17.0], 0.12, 0.0)?,
        };
        game.rebuild().map(|()| game)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.orbit.tick(cx);
        let input = cx.input();
        let camera = self.orbit.camera().get();
        let size = cx.size();
        if input.key(Key::KeyR).pressed() {
            self.rebuild()?;
        }
        for tap in input.taps() {
            self.strike(Ray::through(camera, tap, size));
        }
        if input.key(Key::Space).pressed() {
            self.throw(Ray::through(
                camera,
                input.mouse().unwrap_or(size / 2.0),
                size,
            ))?;
        }
        if input.key(Key::Escape).pressed() {
            cx.quit();
        }
        self.world.advance(cx.tick(), cx.dt());
        let knocks = self
            .world
            .contacts()
            .iter()
            .filter(|contact| contact.began && contact.speed > 2.5);
        if let Some(point) = knocks.filter_map(|contact| contact.point).next() {
            self.dust.emit(point, Vec3::Y, 2.0, 2);
            let pitch = cx.random().float(0.8..1.5);
            cx.audio().play(Play::new(self.knock).pitch(pitch))?;
        }
        self.things.retain(|thing| {
            let kept = self
                .world
                .transform(thing.body)
                .is_some_and(|place| place.get().translation.y > -60.0);
            if !kept {
                self.world.remove(thing.body);
            }
            kept
        });
        self.dust.tick(cx);
        cx.watch("things", self.things.len());
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let mut scene = frame.scene(self.orbit.camera());
        scene.light(Light {
            ambient: vec3(0.55, 0.52, 0.64),
            direction: vec3(0.5, -0.8, -0.55),
            color: vec3(0.62, 0.58, 0.45),
        });
        self.sky.draw(&mut scene);
        scene.mesh(
            self.table,
            Transform::at(Vec3::NEG_Y * TABLE / 2.0).scaled(TABLE),
        );
        for thing in &self.things {
            let Some(place) = self.world.transform(thing.body) else {
                continue;
            };
            scene.mesh(thing.solid, place.map(|place| place.scaled(thing.size)));
            let at = place.get().translation;
            if at.y > 0.0
                && at.y < 3.0
                && at
                    .abs()
                    .with_y(0.0)
                    .cmplt(TABLE / 2.0 - Vec3::new(0.5, 0.0, 0.5))
                    .all()
            {
                self.shadow.draw(
                    &mut scene,
                    place.map(|place| place.translation),
                    1.2,
                    |_| 0.0,
                );
            }
        }
        self.dust.draw(&mut scene);

        let size = frame.size();
        let mut canvas = frame.canvas();
        canvas.rounded_rect(
            Rect::new(16.0, 16.0, 272.0, 44.0),
            10.0,
            Color::hex(0x14102b).faded(0.6),
        );
        canvas.debug_text(
            format_args!(
                "TOPPLED {:>3}/{}",
                self.blocks - self.standing(),
                self.blocks
            ),
            DebugText::new(16.0),
            vec2(32.0, 30.0),
        );
        canvas.debug_text(
            "Tap strike  Space throw  Drag turn  R reset",
            DebugText::new(16.0).centered().shadow(),
            vec2(size.x / 2.0, size.y - 28.0).round(),
        );
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
