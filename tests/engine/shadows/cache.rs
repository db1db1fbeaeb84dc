//! What the cache saves, and that it is never out of date.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::OffscreenApp;

use super::SHADE;
use crate::animation::puppet;
use crate::stage::*;

/// Three lamps in a row over 60 casters of 2 triangles, and one caster of 12 under the first lamp.
fn gallery() -> (Stage, Entity, Entity) {
    let (mut stage, _) = Stage::with_wall(SIDE);
    let lamps = [-0.7, 0.0, 0.7].map(|x| {
        stage.spawn((
            Light::point(Color::WHITE).with_range(0.6),
            Transform::from_xyz(x, 0.0, 0.5),
            CastShadows,
        ))
    });
    for index in 0..60 {
        stage.caster("solid", 0.02, vec3(index as f32 / 30.0 - 1.0, 0.1, 0.1));
    }
    let walker = stage
        .shape(shapes::cuboid("solid", Vec3::splat(0.02)), Transform::from_xyz(-0.7, -0.1, 0.1));
    stage.set(walker, CastShadows);
    (stage, walker, lamps[0])
}

impl Stage {
    /// The maps and the triangles that a small move takes.
    fn nudge(&mut self, entity: Entity) -> (u64, u64) {
        self.world().get_mut::<Transform>(entity).unwrap().translation.x += 1e-4;
        let stats = self.shot().picture.stats;
        (stats.shadow_maps, stats.shadow_triangles)
    }

    fn is_idle(&mut self) -> bool {
        let stats = self.shot().picture.stats;
        (stats.shadow_maps, stats.shadow_draws) == (0, 0)
    }
}

#[test]
fn a_still_scene_issues_no_shadow_draw_after_its_first_frame() {
    let (mut stage, walker, lamp) = gallery();
    stage.shot();
    stage.sun(vec3(0.2, 0.1, -1.0));
    assert_eq!(stage.shot().picture.stats.shadow_triangles, 60 * 2 + 12);
    assert!(stage.is_idle());
    // Nor once what has moved comes to rest, nor when a lamp only flickers, nor for
    // parameters that cannot change a shape.
    stage.nudge(walker);
    stage.nudge(lamp);
    for frame in 0..130 {
        stage.world().get_mut::<Light>(lamp).unwrap().diffuse =
            color(Vec3::splat(0.5 + frame as f32 / 300.0));
        stage.world().get_mut::<Transform>(walker).unwrap().set_changed();
        stage.set(walker, ProgramParameters::default());
        assert!(stage.is_idle(), "frame {frame}");
    }
    stage.shadows(|it| it.cached = false);
    assert!(!stage.is_idle() && !stage.is_idle());
}

#[test]
fn only_what_moves_is_drawn_and_only_in_the_face_that_it_touches() {
    let (mut stage, walker, _) = gallery();
    stage.shot();
    stage.nudge(walker);
    assert_eq!(stage.nudge(walker), (1, 12));
    assert_eq!(stage.nudge(walker), (1, 12));
}

#[test]
fn marks_and_behaviour_decide_what_is_kept() {
    let (mut stage, walker, lamp) = gallery();
    // Right behind it, so that it is drawn again whenever the static casters there are.
    let neighbour = stage.caster("solid", 0.02, vec3(-0.7, -0.11, 0.05));
    stage.set(walker, Mobility::Static);
    stage.shot();
    stage.nudge(walker);
    assert_eq!(stage.nudge(walker), (1, 14), "a static model is drawn with its neighbours");
    stage.world().entity_mut(walker).remove::<Mobility>();
    stage.nudge(walker);
    assert_eq!(stage.nudge(walker), (1, 12), "an unmarked one that moves is not");

    stage.nudge(neighbour);
    assert_eq!(stage.nudge(walker), (1, 14), "both move");
    (0..125).for_each(|_| _ = stage.nudge(walker));
    assert_eq!(stage.nudge(walker), (1, 12), "one has come to rest");
    stage.set(lamp, Mobility::Dynamic);
    assert_eq!(stage.nudge(walker), (1, 14), "a dynamic light keeps nothing");
}

#[test]
fn a_map_out_of_view_is_not_drawn_until_it_is_seen_again() {
    let (mut stage, _) = Stage::with_wall(SIDE);
    stage.spawn((
        Light::point(Color::WHITE).with_range(3.0),
        Transform::from_xyz(0.0, 0.0, 2.0),
        CastShadows,
    ));
    let caster = stage.caster("solid", 0.2, vec3(0.3, 0.0, 1.0));
    stage.shot().expect(Vec3::ONE);
    stage.set(stage.view, Transform::from_xyz(50.0, 0.0, 5.0));
    stage.world().get_mut::<Transform>(caster).unwrap().translation.x = 0.0;
    assert!(stage.is_idle());
    stage.set(stage.view, Transform::from_xyz(0.0, 0.0, 5.0));
    stage.shot().expect(SHADE);
}

#[test]
fn a_mesh_that_is_saved_again_casts_its_new_shadow() {
    let mut stage = Stage::with(UVec2::splat(SIDE), default(), true);
    stage.shadows(|it| (it.color, it.directional_map_size) = (color(SHADE), 64));
    stage.material("wall", &["lighting on"]);
    let wall = stage.card("wall", 0.0);
    stage.set(wall, ReceiveShadows);
    stage.sun(Vec3::NEG_Z);
    stage.mesh_file("a.mesh", &[half_card("wall", false)]);
    stage.spawn((
        Model::new("a.mesh"),
        Transform::from_xyz(0.0, 0.0, 9.0),
        CastShadows,
        Mobility::Static,
    ));
    stage.shot().expect_at(-0.5, 0.0, SHADE);
    stage.mesh_file("a.mesh", &[half_card("wall", true)]);
    stage.wait_until(|stage| stage.shot().shows(0.5, 0.0, SHADE));
    stage.shot().expect_at(-0.5, 0.0, Vec3::ONE);
}

#[test]
fn a_material_that_comes_back_into_use_casts_once_its_texture_has_loaded_again() {
    let (mut stage, _) = Stage::with_wall(SIDE);
    stage.sun(Vec3::NEG_Z);
    stage.texture("t.tex", 1, &[[255; 4]]);
    stage.material("painted", &["texture_unit { texture t.tex }"]);
    let mesh = stage.world().resource_mut::<Library<ModelMesh>>().add(card("solid"));
    stage.spawn((Model::new(mesh.clone()), Transform::from_xyz(0.0, 0.0, 9.0), CastShadows));
    for material in ["painted", "solid", "painted"] {
        let mut meshes = stage.world().resource_mut::<Library<ModelMesh>>();
        *meshes.get_mut(&mesh).unwrap() = card(material).into();
        stage.app.settle().settle().settle();
        stage.shot().about(material).expect(SHADE);
    }
}

#[test]
fn a_caster_that_is_moved_by_a_render_texture_follows_it() {
    let (mut stage, _) = Stage::with_wall(SIDE);
    stage.sun(Vec3::NEG_Z);
    stage.program(
        "p",
        "fn vertex(stored: Vertex) -> Varyings {
            var in = stored;
            in.position.y += textureLoad(chrysalis::unit0_texture, vec2(0), 0).r / 2.0;
            return chrysalis::project(in);
        }",
    );
    stage.material("moved", &["gpu_program p texture_unit { render_texture t }"]);
    stage.caster("moved", 0.4, Vec3::Z);
    let source =
        stage.spawn((RenderTexture::new("t", UVec2::ONE), Transform::from_xyz(50.0, 0.0, 0.0)));
    for height in [0.0, 1.0] {
        stage.world().get_mut::<View>(source).unwrap().background =
            Background::Color(color(RED * height));
        stage.shot();
        stage.shot().expect_at(0.0, height / 2.0, SHADE);
    }
}

/// The same numbers from the same seed.
#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn below(&mut self, count: usize) -> usize {
        (self.roll() * count as f32) as usize
    }

    fn place(&mut self, height: f32) -> Transform {
        let at = vec3(self.roll() * 2.0 - 1.0, self.roll() * 2.0 - 1.0, height + self.roll() * 0.5);
        Transform::from_translation(at)
            .looking_at(vec3(self.roll() - 0.5, self.roll() - 0.5, -1.0), Vec3::Y)
    }
}

/// A scene that is edited at random.
struct Sandbox {
    stage: Stage,
    dice: Dice,
    mesh: AssetKey<ModelMesh>,
    models: Vec<Entity>,
    lights: Vec<Entity>,
}

impl Sandbox {
    fn new(seed: u64, cached: bool) -> Self {
        let (mut stage, _) = Stage::with_wall(48);
        stage.shadows(|it| {
            (it.cached, it.map_size, it.directional_map_size, it.max_lights) = (cached, 64, 64, 3)
        });
        stage.material("leaf", &["lighting on alpha_test greater 0.5 texture_unit { texture t.tex scroll_anim 0.3 0 }"]);
        let mesh = stage
            .world()
            .resource_mut::<Library<ModelMesh>>()
            .add(shapes::cuboid("wall", Vec3::splat(0.2)));
        let mut sandbox =
            Self { stage, dice: Dice(seed), mesh, models: Vec::new(), lights: Vec::new() };
        sandbox.repaint();
        (0..12).for_each(|_| sandbox.add_model());
        (0..3).for_each(|_| sandbox.add_light());
        // The first edit may run a frame, for which the app has to have started.
        sandbox.stage.app.settle();
        sandbox
    }

    fn repaint(&mut self) {
        let texels = (0..4).flat_map(|_| [255, 255, 255, self.dice.below(256) as u8]).collect();
        self.stage
            .world()
            .resource_mut::<Library<Texture>>()
            .insert("t.tex", Texture::from_rgba8(2, 2, texels).unwrap());
    }

    fn add_model(&mut self) {
        let (place, kind) = (self.dice.place(0.15), self.dice.below(5));
        let model = match kind {
            0 => puppet::model(self.stage.world(), "wall"),
            _ => {
                Model::new(self.mesh.clone()).with_material(if kind == 1 { "leaf" } else { "wall" })
            }
        };
        let mut animator = Animator::default();
        animator.play("slide").looped();
        let mut entity = self.stage.world().spawn((model, place, CastShadows, ReceiveShadows));
        if kind == 0 {
            entity.insert(animator);
        }
        self.models.push(entity.id());
    }

    fn light(&mut self) -> Light {
        let dim = Color::srgb(0.4, 0.4, 0.4);
        [Light::point(dim), Light::point(dim), Light::spot(dim, 1.5), Light::directional(dim)]
            [self.dice.below(4)]
        .with_range(1.5 + self.dice.roll())
    }

    fn add_light(&mut self) {
        let light = (self.light(), self.dice.place(0.7), CastShadows);
        self.lights.push(self.stage.spawn(light));
    }

    fn edit(&mut self) -> usize {
        let (action, of_light) = (self.dice.below(20), self.dice.below(4) == 0);
        let (light, place) = (self.light(), self.dice.place(if of_light { 0.7 } else { 0.15 }));
        let list = if of_light { &mut self.lights } else { &mut self.models };
        let (index, coin) = (self.dice.below(list.len()), self.dice.roll() < 0.5);
        let mut entity = self.stage.app.world_mut().entity_mut(list[index]);
        match action {
            0..4 => _ = entity.insert(place),
            4 if entity.take::<Hidden>().is_none() && coin => _ = entity.insert(Hidden),
            5 if entity.take::<CastShadows>().is_none() || coin => _ = entity.insert(CastShadows),
            6 if entity.take::<Disabled>().is_none() && coin => _ = entity.insert(Disabled),
            7 if entity.take::<Mobility>().is_none() => _ = entity.insert(if coin { Mobility::Static } else { Mobility::Dynamic }),
            8 if list.len() > 2 => {
                entity.despawn();
                list.remove(index);
            }
            9 if of_light => self.add_light(),
            9 => self.add_model(),
            10 if of_light => _ = entity.insert(light),
            10 => entity.get_mut::<Model>().unwrap().set_material(Some(if coin { "leaf" } else { "wall" })),
            11 if !of_light => entity.get_mut::<Model>().unwrap().set_submesh_visible(0, coin),
            12 => {
                let mut meshes = self.stage.world().resource_mut::<Library<ModelMesh>>();
                *meshes.get_mut(&self.mesh).unwrap() = shapes::cuboid("wall", place.translation.abs() * 0.3 + 0.05).into();
            }
            13 => self.repaint(),
            14 => self.stage.material("leaf", &[&format!("lighting on alpha_test greater {} texture_unit {{ texture t.tex scroll_anim 0.3 0 }}", self.dice.roll())]),
            15 | 16 => _ = self.stage.pass_time(0.13),
            // Looks away, or back.
            17 => self.stage.set(self.stage.view, Transform::from_xyz(if coin && of_light { 9.0 } else { place.translation.x }, 0.0, 5.0)),
            18 => self.stage.change_view(|view| view.look = if coin && of_light { Look::Psp } else { Look::Native }),
            19 if coin && of_light => self.stage.shadows(|it| it.map_size ^= 64 | 128),
            _ => {}
        }
        action
    }
}

#[test]
fn the_cached_picture_equals_the_uncached_after_random_edits() {
    let seeds = std::env::var("SHADOW_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 1..=seeds {
        let [mut cached, mut plain] = [true, false].map(|cached| Sandbox::new(seed, cached));
        let (mut triangles, mut shadowed) = ([0, 0], 0);
        for step in 0..160 {
            let actions = [&mut cached, &mut plain]
                .map(|it| (0..=step % 3).map(|_| it.edit()).collect::<Vec<_>>());
            let [ours, theirs] = [&mut cached, &mut plain].map(|it| it.stage.shot());
            assert!(
                ours.picture.pixels == theirs.picture.pixels,
                "seed {seed}, step {step}, actions {:?}",
                actions[0]
            );
            triangles = [
                triangles[0] + ours.picture.stats.shadow_triangles,
                triangles[1] + theirs.picture.stats.shadow_triangles,
            ];
            shadowed +=
                usize::from(ours.count(|pixel| pixel.y > pixel.x + 0.02 && pixel.x > pixel.z) > 10);
        }
        assert!(
            shadowed > 40 && triangles[0] < triangles[1],
            "seed {seed}: {shadowed} {triangles:?}"
        );
    }
}
