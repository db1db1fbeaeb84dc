//! Carries out the portable half's draw lists on the GE.

mod billboards;
mod camera;
mod clip;
mod draw;
mod lights;
mod materials;
mod meshes;
mod near;
mod overlay;
mod screen;
mod shade;
mod step;
mod textures;

use alloc::vec::Vec;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use chrysalis_asset::{Library, Loading, Problems};
use chrysalis_core::mesh::Mesh;
use chrysalis_core::psp::SHADOW_SIDE;
use chrysalis_core::texture::Texture;
use chrysalis_material::Materials;
use chrysalis_render::{
    Background, Billboards, Draw, DrawList, Environment, Eye, Lights, Look, Objects, Overlay,
    Palette, RenderStats, RenderTexture, RendererSystems, ShadowPlan, View,
};

use crate::ge::{Device, List, vram};

/// Each of the two display lists. A frame of a thousand draws fits, and a larger one is sent in parts.
pub const LIST_BYTES: usize = 192 << 10;

/// Draws every [`View`] with `device`, in display lists of `list_bytes`.
pub fn install<D: Device>(app: &mut App, device: D, list_bytes: usize) {
    app.world_mut().get_resource_or_init::<Overlay>().slow = true;
    app.insert_resource(Renderer {
        list: List::new(device, list_bytes),
        meshes: default(),
        materials: default(),
        textures: default(),
        overlay: default(),
        scratch: default(),
        packed_lights: Vec::new(),
        order: Vec::new(),
        picture: 0,
        shadow: None,
    })
    .init_resource::<GeStats>()
    .add_systems(First, show_before_loading::<D>)
    .add_systems(
        PostUpdate,
        open_eyes.after(TransformSystems::Propagate).before(RendererSystems::Sight),
    )
    .add_systems(PostUpdate, render::<D>.in_set(GeSystems).after(RendererSystems::List));
}

/// The system in `PostUpdate` that hands the frame to the GE.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct GeSystems;

/// What the last frame took, beyond [`RenderStats`].
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GeStats {
    /// Draw commands for models.
    pub draws: u32,
    /// The vertices that the GE transforms. It has no cache of them, so one for each index.
    pub vertices: u32,
    /// The bytes that it reads for those.
    pub vertex_bytes: u32,
    /// Commands, and the vertices that the processor made.
    pub list_bytes: u32,
    /// Primitives that the processor had to cut.
    pub clipped: u32,
    /// Of textures that are in video memory.
    pub vram_bytes: u32,
    triangles: u32,
    particles: u32,
    state_changes: u32,
}

/// The renderer's state.
#[derive(Resource)]
pub struct Renderer<D: Device> {
    /// First, so that it has waited for the GE before the others are dropped.
    list: List<D>,
    meshes: meshes::Meshes,
    materials: materials::GeMaterials,
    textures: textures::Textures,
    overlay: overlay::GeOverlay,
    scratch: near::Scratch,
    packed_lights: Vec<Option<lights::Packed>>,
    order: Vec<(isize, Entity)>,
    /// Which of the two is drawn next.
    picture: usize,
    /// The layer of the projector whose casters are in the shadow texture.
    shadow: Option<u32>,
}

impl<D: Device> Renderer<D> {
    /// The machine that it draws with.
    pub fn device(&mut self) -> &mut D {
        self.list.device()
    }
}

/// Reading blocks, and the frame that asked for it may be a loading screen.
fn show_before_loading<D: Device>(mut renderer: ResMut<Renderer<D>>, loading: Res<Loading>) {
    if !loading.is_done() {
        renderer.list.finish();
    }
}

fn open_eyes(mut views: Query<(&View, &GlobalTransform, &mut DrawList, Has<RenderTexture>)>) {
    for (view, transform, mut list, offstage) in &mut views {
        let size = view.pixels(Look::PSP_SIZE).size().as_vec2();
        list.eye = view.is_on_screen(Look::PSP_SIZE, offstage).then(|| Eye {
            world_from_view: transform.to_matrix(),
            clip_from_view: view.clip_from_view(size.x / size.y),
            far: view.far,
            layers: 1,
            look: Look::Psp,
        });
    }
}

/// What the portable half has gathered.
#[derive(SystemParam)]
struct Scene<'w, 's> {
    objects: Res<'w, Objects>,
    lights: Res<'w, Lights>,
    palette: Res<'w, Palette>,
    environment: Res<'w, Environment>,
    shadows: Res<'w, ShadowPlan>,
    billboards: Query<'w, 's, &'static Billboards>,
}

fn slots_of<'a>(draw: &Draw, instances: &'a [u32]) -> &'a [u32] {
    &instances[draw.instances.start as usize..draw.instances.end as usize]
}

fn render<D: Device>(
    mut renderer: ResMut<Renderer<D>>,
    views: Query<(Entity, &View, &GlobalTransform, &DrawList)>,
    scene: Scene,
    assets: (Res<Library<Mesh>>, Res<Library<Texture>>, Res<Materials>, Res<Overlay>),
    (mut stats, mut counters, mut problems): (
        ResMut<RenderStats>,
        ResMut<GeStats>,
        ResMut<Problems>,
    ),
) {
    let Renderer {
        list,
        meshes,
        materials,
        textures,
        overlay,
        scratch,
        packed_lights,
        order,
        picture,
        shadow,
    } = &mut *renderer;
    meshes.follow(&assets.0, list, &mut problems);
    materials.follow(&assets.2, &assets.1, textures, list);

    let target = vram::PICTURES[*picture];
    *picture ^= 1;
    (*stats, *counters) = default();
    screen::begin_frame(list, target);
    stats.uploaded_bytes = textures.fill_vram(list, scene.shadows.active) as u64;

    order.clear();
    let drawn = views.iter().filter(|(.., draws)| draws.eye.is_some());
    order.extend(drawn.map(|(entity, view, ..)| (view.order, entity)));
    order.sort_unstable();
    let mut in_order = views.iter_many(order.iter().map(|&(_, entity)| entity)).peekable();
    let covers = |view: &View| {
        view.pixels(Look::PSP_SIZE) == screen::WHOLE && view.background != Background::Keep
    };
    if !in_order.peek().is_some_and(|(_, view, ..)| covers(view)) {
        screen::clear(list, screen::WHOLE, Some(Vec3::ZERO));
    }
    for (_, view, transform, draws) in in_order {
        let (plan, projector) = (&*scene.shadows, draws.shadows.projector.as_ref());
        if let Some(projector) = projector
            && (shadow.replace(projector.layer) != Some(projector.layer) || projector.changed)
        {
            let spheres = plan.instances[projector.casters.clone()]
                .iter()
                .map(|&slot| scene.objects.sphere(slot));
            let camera = camera::Camera::new(
                &projector.view,
                &projector.transform,
                Vec2::splat(SHADOW_SIDE as f32),
                spheres,
            );
            screen::begin_shadow(list, &camera.projection);
            let mut cast = GeStats::default();
            let mut painter = draw::Painter::new(
                list,
                &camera,
                &scene,
                textures,
                (scratch, packed_lights),
                &mut cast,
            );
            for draw in &plan.draws[projector.draws.clone()] {
                if let (Some(mesh), Some(step)) =
                    (meshes.get(draw.mesh), materials.caster(draw.material))
                {
                    painter.draw(
                        draw,
                        slots_of(draw, &plan.instances),
                        mesh,
                        core::slice::from_ref(step),
                    );
                }
            }
            screen::draw_into(list, target);
            textures.unbind();
            stats.shadow_maps += 1;
            stats.shadow_draws += u64::from(cast.draws);
            stats.shadow_triangles += u64::from(cast.triangles);
        }
        let background = view.background.color(&scene.environment);
        let area = view.pixels(Look::PSP_SIZE);
        screen::clear(list, area, background.map(|color| color.to_srgba().to_vec3()));
        let spheres = draws.instances.iter().map(|&slot| scene.objects.sphere(slot));
        let camera = camera::Camera::new(view, &transform.affine(), area.size().as_vec2(), spheres);
        screen::begin_view(list, area, &camera.projection);
        let mut painter = draw::Painter::new(
            list,
            &camera,
            &scene,
            textures,
            (scratch, packed_lights),
            &mut counters,
        );
        projector.into_iter().for_each(|projector| painter.project(projector.texture_from_world()));
        for draw in draws.opaque.iter().chain(&draws.blended) {
            let (Some(mesh), slots) = (meshes.get(draw.mesh), slots_of(draw, &draws.instances))
            else {
                continue;
            };
            match draw.silhouette {
                true => painter.draw(
                    draw,
                    slots,
                    mesh,
                    materials.receiver(draw.material, plan.color).as_slice(),
                ),
                false => painter.draw(draw, slots, mesh, materials.steps(draw.material, draw.pass)),
            }
        }
        stats.visible += draws.visible().len() as u64;
        stats.culled += draws.culled as u64;
    }
    overlay.follow(&assets.3, &assets.1, list);
    overlay.draw(list);
    counters.list_bytes = list.end_frame(target) as u32;
    counters.vram_bytes = textures.vram_bytes() as u32;
    stats.draws = counters.draws.into();
    stats.particles = counters.particles.into();
    stats.triangles = counters.triangles.into();
    stats.state_changes = counters.state_changes.into();
    stats.uploaded_bytes += u64::from(counters.list_bytes);
}
