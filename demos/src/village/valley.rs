//! The land, its buildings and all that drifts above them.

use tickreel::level::Level;
use tickreel::math::{PI, pow, sin};
use tickreel::model::Models;
use tickreel::physics::{Body, BodyId, Collider, World};
use tickreel::prelude::*;
use tickreel::scene::{
    Billboard, Graph, HeightMap, NodeId, ParticleStyle, Particles, Sky, Terrain, soft_disc,
};

use crate::synth::{self, Wave};

pub(super) const HAZE: Color = Color::hex(0xf7dcbc);
pub(super) const WISPS: [Vec2; 6] = [
    vec2(1.0, 7.0),
    vec2(-3.0, -2.0),
    vec2(-8.0, -14.5),
    vec2(14.0, 14.0),
    vec2(-22.0, 2.0),
    vec2(24.0, -1.0),
];
const GLOW: Color = Color::hex(0x6fe4ff);
const HUB: Vec3 = vec3(-8.0, 8.0, -17.2);
const CHIMNEYS: [Vec3; 3] = [
    vec3(-7.6, 6.0, -8.4),
    vec3(10.4, 7.4, -8.4),
    vec3(10.1, 6.0, 9.6),
];

#[derive(Debug)]
pub(super) struct Valley {
    graph: Graph,
    light: Light,
    terrain: Terrain,
    sky: Sky,
    sails: NodeId,
    water: Solid,
    glow: Billboard,
    cloud: Billboard,
    smoke: Particles,
    sparks: Particles,
    wisps: Vec<(BodyId, Vec3)>,
    chime: Sound,
}

impl Valley {
    pub(super) fn new(
        cx: &mut Context,
        models: &mut Models,
        level: &Level,
        world: &mut World,
    ) -> Result<Self> {
        let heights = cx.read::<HeightMap>("land.png")?;
        let mut graph = Graph::new();
        let light = level.data().light;
        let terrain = heights.terrain(heights.samples(), Vec2::splat(128.0), -4.0, 32.0);
        level.add_to(&mut graph);
        world.add(Body::fixed(Collider::terrain(&terrain)))?;
        world.add(Body::fixed(Collider::mesh(
            &models.read(cx, "buildings.mdl")?.data().merged(),
        )))?;
        for &block in &level.data().blocks {
            world.add(block)?;
        }
        let mut wisps = Vec::new();
        for spot in WISPS {
            let position = vec3(spot.x, terrain.height(spot) + 1.1, spot.y);
            wisps.push((
                world.add(Body::trigger(Collider::sphere(0.7)).at(Transform::at(position)))?,
                position,
            ));
        }
        let disc = cx.texture(&soft_disc(64), Sampling::LINEAR)?;
        let glow = Billboard::new(cx, disc, Blend::Add)?;
        let cloud = Billboard::new(cx, disc, Blend::Alpha)?;
        let smoke = ParticleStyle::new(cloud)
            .life(3.0..4.5)
            .size(0.6, 2.8)
            .gravity(vec3(-0.25, 0.1, 0.0))
            .color(Color::WHITE.faded(0.6), Color::WHITE.faded(0.0));
        let sparks = ParticleStyle::new(glow)
            .life(0.5..1.1)
            .size(0.3, 0.05)
            .drag(2.0)
            .color(GLOW, GLOW);
        let sky = Sky::from_fn(cx, |direction| {
            let glare = pow(direction.dot(-light.direction).max(0.0), 12.0);
            Color::hex(0x4f8fe0)
                .lerp(HAZE, pow(1.0 - direction.y.max(0.0), 3.5))
                .lerp(Color::hex(0xfff6dc), glare)
        })?;
        Ok(Self {
            sails: graph.add(models.read(cx, "sails.mdl")?, Transform::at(HUB)),
            water: Solid::new(
                cx.mesh(Shape::plane(Vec2::splat(16.0), 1.0))?,
                Material::new().blend(Blend::Alpha).unlit(),
            )
            .tint(Color::hex(0x4aa3d8).faded(0.75)),
            smoke: Particles::new(smoke, 128, Random::new(1)),
            sparks: Particles::new(sparks, 256, Random::new(2)),
            chime: synth::tune(cx, "wisp", Wave::Bell, &[7.0, 12.0, 19.0], 0.6, 0.0)?,
            graph,
            light,
            terrain,
            sky,
            glow,
            cloud,
            wisps,
        })
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub(super) fn gathered(&self) -> usize {
        WISPS.len() - self.wisps.len()
    }

    pub(super) fn tick(
        &mut self,
        cx: &mut Context,
        world: &mut World,
        villager: BodyId,
    ) -> Result<()> {
        let tick = cx.tick().0;
        let turn = Quat::from_rotation_z((tick % 600) as f32 * PI / 300.0)
            * Quat::from_rotation_x(PI / 2.0);
        self.graph
            .set_transform(self.sails, Transform::at(HUB).rotated(turn));
        self.graph.tick(cx.tick());
        let touched = |wisp| {
            world
                .contacts()
                .iter()
                .any(|contact| contact.other(villager) == Some(wisp))
        };
        if let Some(index) = self.wisps.iter().position(|wisp| touched(wisp.0)) {
            let (body, position) = self.wisps.swap_remove(index);
            world.remove(body);
            self.sparks.emit(position, Vec3::Y, 6.0, 60);
            cx.audio().play(Play::new(self.chime))?;
        }
        if tick.is_multiple_of(10) {
            for top in CHIMNEYS {
                self.smoke.emit(top, Vec3::Y * 0.8, 0.2, 1);
            }
            for wisp in &self.wisps {
                self.sparks.emit(wisp.1, Vec3::Y, 1.2, 1);
            }
        }
        self.smoke.tick(cx);
        self.sparks.tick(cx);
        Ok(())
    }

    pub(super) fn draw(&self, scene: &mut Scene<'_>) {
        scene.light(self.light);
        scene.fog(Fog {
            color: HAZE,
            start: 25.0,
            end: 150.0,
        });
        self.sky.draw(scene);
        self.graph.draw(scene);
        scene.mesh(self.water, Transform::at(vec3(19.0, -0.35, 17.0)));
        for index in 0..28 {
            let spot =
                Vec2::from_angle((index / 4) as f32 * 0.9 + (index % 4) as f32 * 0.07) * 66.0;
            self.cloud.draw(
                scene,
                vec3(
                    spot.x,
                    29.0 + (index * 7 % 5 + index / 4 % 3 * 3) as f32,
                    spot.y,
                ),
                vec2(20.0, 7.0),
                Color::WHITE.faded(0.8),
            );
        }
        for corner in [
            vec2(-4.0, -4.0),
            vec2(4.0, -4.0),
            vec2(-4.0, 4.0),
            vec2(4.0, 4.0),
        ] {
            self.light_at(scene, vec3(corner.x, 2.2, corner.y), Color::hex(0xff9a30));
        }
        for (_, position) in &self.wisps {
            self.light_at(
                scene,
                position + Vec3::Y * 0.15 * sin(scene.tick().0 as f32 * 0.05 + position.x),
                GLOW,
            );
        }
        self.smoke.draw(scene);
        self.sparks.draw(scene);
    }

    fn light_at(&self, scene: &mut Scene<'_>, position: Vec3, color: Color) {
        self.glow
            .draw(scene, position, Vec2::splat(1.1), color.faded(0.7));
        self.glow
            .draw(scene, position, Vec2::splat(0.45), Color::WHITE);
    }
}
