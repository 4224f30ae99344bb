//! The 3D demos, and the parts of their kit that need a running game.

use tickreel::asset::Embedded;
use tickreel::collision::{Aabb, Frustum, Ray};
use tickreel::level::{Level, LevelLoad};
use tickreel::model::{Animator, Models};
use tickreel::prelude::*;
use tickreel::scene::{Graph, Look};
use tickreel::testing::Harness;
use tickreel_demos::physics::Physics;
use tickreel_demos::village::Village;

const CAMERA: Camera = Camera::look_at(vec3(0.0, 3.0, 10.0), Vec3::ZERO).depth_range(0.1, 30.0);

/// Does what a test asks in its next tick, and draws a graph.
#[derive(Default)]
struct Stage {
    models: Models,
    graph: Graph,
    loading: Option<LevelLoad>,
    drawn: std::cell::Cell<usize>,
    task: Option<fn(&mut Self, &mut Context)>,
}

impl Game for Stage {
    fn config() -> Config {
        let files = Embedded::new().file(
            "villager.gltf",
            &include_bytes!("../../assets/village/villager.gltf")[..],
        );
        let files = files.file(
            "oak.mdl",
            &include_bytes!("../../assets/village/oak.mdl")[..],
        );
        Config::new().assets(files.file("broken.lvl", &b"object oak.mdl\nobject gone.mdl"[..]))
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(task) = self.task.take() {
            task(self, cx);
        }
        self.graph.tick(cx.tick());
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.drawn.set(self.graph.draw(&mut frame.scene(CAMERA)));
    }
}

fn run(game: &mut Harness<Stage>, task: fn(&mut Stage, &mut Context)) {
    game.state_mut().task = Some(task);
    assert!(game.step(1).state().task.is_none());
}

#[test]
fn the_cache_shares_a_model_and_frees_it_once_unused() {
    let mut game = Harness::<Stage>::new();
    let before = game.live_resources();
    run(&mut game, |stage, cx| {
        for name in ["oak.mdl", "./oak.mdl"] {
            stage
                .graph
                .add(stage.models.read(cx, name).unwrap(), Transform::IDENTITY);
        }
        stage.models.free_unused(cx);
    });
    assert_eq!(game.live_resources(), before + 1);
    run(&mut game, |stage, cx| {
        stage.graph = Graph::new();
        stage.models.free_unused(cx);
    });
    assert_eq!(game.live_resources(), before);
}

#[test]
fn a_failed_level_names_its_line_and_leaves_nothing() {
    let mut game = Harness::<Stage>::new();
    let before = game.live_resources();
    run(&mut game, |stage, cx| {
        assert_eq!(
            stage
                .loading
                .insert(Level::load(cx, "broken.lvl"))
                .progress(),
            0.0
        )
    });
    run(&mut game, |stage, cx| {
        let loading = stage.loading.as_mut().unwrap();
        assert!(loading.poll(cx, &mut stage.models).is_none());
        assert_eq!(loading.progress(), 1.0 / 3.0);
    });
    run(&mut game, |stage, cx| {
        let error = stage
            .loading
            .as_mut()
            .unwrap()
            .poll(cx, &mut stage.models)
            .unwrap()
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            "broken.lvl:2: gone.mdl: there is no such file"
        );
    });
    assert!(game.live_resources() == before && game.state().models.is_empty());
}

#[test]
fn skin_follows_its_joints_through_a_cross_fade() {
    run(&mut Harness::new(), |stage, cx| {
        let mut animator = Animator::new(stage.models.read(cx, "villager.gltf").unwrap());
        let arm = |animator: &Animator| {
            animator
                .node("left arm")
                .unwrap()
                .rotation
                .angle_between(Quat::IDENTITY)
        };
        let hand = |animator: &Animator| {
            animator.hit(
                Ray::new(vec3(0.33, 0.82, 5.0), Vec3::NEG_Z),
                Transform::IDENTITY,
            )
        };
        assert!(hand(&animator).is_some());
        animator.play("jump", 1.0).unwrap();
        animator.advance(0.5);
        assert!((arm(&animator) - 1.15).abs() < 0.01, "{}", arm(&animator));
        animator.advance(0.5);
        assert!((arm(&animator) - 2.3).abs() < 0.01 && hand(&animator).is_none());
        assert!(
            animator
                .play("swim", 0.0)
                .unwrap_err()
                .to_string()
                .contains("walk")
        );
    });
}

#[test]
fn culling_and_picking_agree_with_looking_at_every_node() {
    fn spots() -> impl Iterator<Item = Vec3> {
        (0..2_500).map(|index| vec3((index % 50 - 25) as f32, 0.0, (index / 50 - 25) as f32) * 2.0)
    }
    let mut game = Harness::<Stage>::new();
    run(&mut game, |stage, cx| {
        let graph = &mut stage.graph;
        let cube = Look::Solid(
            cx.mesh(Shape::cube(1.0)).unwrap().into(),
            Aabb::centered(Vec3::ZERO, Vec3::ONE),
        );
        let root = graph.add(Look::Nothing, Transform::at(Vec3::Y * 500.0));
        let nodes: Vec<_> = spots()
            .map(|spot| {
                graph
                    .add_child(root, cube.clone(), Transform::at(spot))
                    .unwrap()
            })
            .collect();
        graph.tick(cx.tick());
        graph.teleport(root, Transform::IDENTITY);
        graph.tick(cx.tick());
        let nearest = nodes[26 * 50 + 25];
        let ray = Ray::through(CAMERA, cx.size() / 2.0, cx.size());
        let pick = graph.pick(ray).unwrap();
        assert!(pick.node == nearest && pick.point.abs_diff_eq(vec3(0.0, 0.5, 5.0 / 3.0), 1e-4));
        graph.remove(nearest);
        let again = graph.add(cube, Transform::at(Vec3::Z * 2.0));
        graph.set_visible(nearest, false);
        graph.tick(cx.tick());
        assert_eq!(graph.pick(ray).unwrap().node, again);
    });
    let view = Frustum::new(CAMERA, vec2(800.0, 600.0));
    let seen = spots()
        .filter(|&spot| view.sees_aabb(Aabb::centered(spot, Vec3::ONE)))
        .count();
    assert!((100..300).contains(&seen), "{seen}");
    assert_eq!(game.state().drawn.get(), seen);
}

#[test]
fn the_villager_walks_to_a_wisp() {
    let mut game = Harness::<Village>::new();
    game.script(include_str!("../../input/village.txt"))
        .step(200);
    assert_eq!(game.state().gathered(), 1);
    assert!(game.state().position().unwrap().z < 7.0);
}

#[test]
fn the_stacks_stand_until_they_are_struck() {
    let mut game = Harness::<Physics>::new();
    assert_eq!(game.step(300).state().standing(), 62);
    assert!(game.tap(vec2(400.0, 330.0)).step(120).state().standing() < 55);
}

#[test]
fn an_animation_played_once_holds_its_last_pose_and_can_start_again() {
    run(&mut Harness::new(), |stage, cx| {
        let model = stage.models.read(cx, "villager.gltf").unwrap();
        let (_, seconds) = model.data().animations().find(|it| it.0 == "walk").unwrap();
        let mut animator = Animator::new(model);
        animator.play_once("walk", 0.0).unwrap();
        let start = animator.node("left shin").unwrap();
        animator.advance(seconds * 0.3);
        assert!(!animator.is_finished() && animator.node("left shin") != Some(start));
        animator.advance(seconds);
        let end = animator.node("left shin");
        animator.advance(seconds * 0.3);
        assert!(animator.is_finished() && animator.node("left shin") == end);

        animator.play_once("walk", 0.0).unwrap();
        assert!(!animator.is_finished() && animator.node("left shin") == Some(start));
        assert!(animator.play_once("fly", 0.0).is_err());
    });
}

#[test]
fn a_childs_place_in_the_world_follows_its_parent() {
    let mut graph = Graph::new();
    let turned = Transform {
        rotation: Quat::from_rotation_y(math::PI / 2.0),
        ..Transform::at(Vec3::Y)
    };
    let parent = graph.add(Look::Nothing, turned);
    let child = graph
        .add_child(parent, Look::Nothing, Transform::at(Vec3::X))
        .unwrap();
    graph.tick(Tick(1));
    let place = graph.world_transform(child).unwrap().get().translation;
    assert!(place.abs_diff_eq(vec3(0.0, 1.0, -1.0), 1e-5), "{place}");
    graph.remove(parent);
    assert!(graph.world_transform(child).is_none());
}
