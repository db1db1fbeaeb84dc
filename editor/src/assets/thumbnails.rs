//! Small pictures of meshes and textures, made one at a time as they come into view.

use std::collections::HashMap;
use std::time::SystemTime;

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_egui::EguiUserTextures;
use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureId, TextureOptions};
use chrysalis_asset::{Key, Library, Loading, Status};
use chrysalis_core::material::fallback_files;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::texture::Texture;
use chrysalis_mesh::Model;
use chrysalis_render::{Background, Light, View};

use super::catalog::Stamp;
use super::{Catalog, Entry, Kind};
use crate::viewport::Canvas;
use crate::window::Activity;

const SIDE: u32 = 128;
/// Lights shine on all layers, so the studio is far from the level's.
const STUDIO: Vec3 = vec3(0.0, -3000.0, 0.0);
const LAYER: usize = 30;
/// The frames in a row in which nothing may be loading, since what has arrived may name more.
const QUIET_FRAMES: u8 = 3;

enum Picture {
    Drawn(Canvas),
    Decoded(TextureHandle),
    Unreadable,
}

enum Work {
    Texture(Key<Texture>),
    Mesh(Key<Mesh>),
    Posing { studio: Entity, camera: Entity, canvas: Canvas, quiet: u8 },
}

#[derive(Default)]
pub struct Thumbnails {
    done: HashMap<String, (Stamp, Picture)>,
    wanted: Option<Entry>,
    work: Option<(Entry, Work)>,
    /// When a material or a texture was last written.
    looks: Option<SystemTime>,
}

impl Thumbnails {
    /// With its width over its height. One that is not there yet is made soon.
    pub fn get(&mut self, entry: &Entry) -> Option<(TextureId, f32)> {
        let known = self.done.get(&entry.path);
        if matches!(entry.kind, Kind::Mesh | Kind::Texture)
            && known.is_none_or(|(stamp, _)| *stamp != entry.stamp)
        {
            self.wanted.get_or_insert_with(|| entry.clone());
        }
        match &known?.1 {
            Picture::Drawn(canvas) => Some((canvas.texture, 1.0)),
            Picture::Decoded(texture) => Some((texture.id(), texture.aspect_ratio())),
            Picture::Unreadable => None,
        }
    }

    /// Has the meshes drawn again if a material or a texture has changed.
    pub fn follow(&mut self, catalog: &Catalog) {
        let files = catalog
            .entries()
            .iter()
            .filter(|entry| matches!(entry.kind, Kind::Material | Kind::Texture));
        let looks = files.filter_map(|entry| entry.stamp.0).max();
        if std::mem::replace(&mut self.looks, looks) != looks {
            let drawn =
                self.done.values_mut().filter(|(_, picture)| matches!(picture, Picture::Drawn(_)));
            drawn.for_each(|(stamp, _)| *stamp = Stamp::default());
        }
    }

    /// Says whether it is at work. It starts on no picture while the scene is being drawn.
    pub fn advance(
        &mut self,
        ctx: &egui::Context,
        world: &mut World,
        catalog: &mut Catalog,
        activity: &Activity,
    ) -> bool {
        let wanted = self
            .wanted
            .take()
            .filter(|_| activity.is_quiet() && world.contains_resource::<EguiUserTextures>());
        let Some((entry, work)) = self.work.take().or_else(|| Some(begin(wanted?, world))) else {
            return false;
        };
        ctx.request_repaint();
        self.step(ctx, world, catalog, (entry, work), !activity.is_compiling());
        true
    }

    fn step(
        &mut self,
        ctx: &egui::Context,
        world: &mut World,
        catalog: &mut Catalog,
        (entry, work): (Entry, Work),
        is_ready: bool,
    ) {
        let picture = match work {
            Work::Texture(key)
                if world.resource::<Library<Texture>>().status(&key) == Status::Loading =>
            {
                return self.work = Some((entry, Work::Texture(key)));
            }
            Work::Texture(key) => match world.resource::<Library<Texture>>().get(&key) {
                Some(texture) => Picture::Decoded(ctx.load_texture(
                    &entry.path,
                    shrunk(texture),
                    TextureOptions::LINEAR,
                )),
                None => Picture::Unreadable,
            },
            Work::Mesh(key) => match world.resource::<Library<Mesh>>().status(&key) {
                Status::Loading => return self.work = Some((entry, Work::Mesh(key))),
                Status::Ready => {
                    return self.work =
                        pose(world, &entry.path, &key, catalog).map(|work| (entry, work));
                }
                Status::Missing | Status::Broken => Picture::Unreadable,
            },
            Work::Posing { studio, camera, canvas, quiet } => {
                let quiet =
                    if is_ready && world.resource::<Loading>().is_done() { quiet + 1 } else { 0 };
                world
                    .get_mut::<View>(camera)
                    .into_iter()
                    .for_each(|mut view| view.active = quiet + 1 >= QUIET_FRAMES);
                if quiet <= QUIET_FRAMES {
                    return self.work =
                        Some((entry, Work::Posing { studio, camera, canvas, quiet }));
                }
                world.despawn(studio);
                Picture::Drawn(canvas)
            }
        };
        if let Some((_, Picture::Drawn(old))) = self.done.insert(entry.path, (entry.stamp, picture))
        {
            old.release(world);
        }
    }
}

fn begin(entry: Entry, world: &mut World) -> (Entry, Work) {
    let work = match entry.kind {
        Kind::Texture => Work::Texture(world.resource_mut::<Library<Texture>>().load(&entry.path)),
        _ => Work::Mesh(world.resource_mut::<Library<Mesh>>().load(&entry.path)),
    };
    (entry, work)
}

fn shrunk(texture: &Texture) -> ColorImage {
    let is_small = |&level: &u32| UVec2::from(texture.level_size(level)).max_element() <= SIDE;
    let level = (0..texture.levels()).find(is_small).unwrap_or(texture.levels() - 1);
    let (whole, rgba) = (UVec2::from(texture.level_size(level)), texture.decode(level));
    let step = whole.max_element().div_ceil(SIDE);
    let size = (whole / step).max(UVec2::ONE);
    let rows = (0..size.y)
        .rev()
        .flat_map(|y| (0..size.x).map(move |x| ((y * whole.x + x) * step) as usize));
    let pixels = rows.flat_map(|at| rgba.as_chunks::<4>().0.get(at).copied().unwrap_or_default());
    ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &Vec::from_iter(pixels))
}

fn pose(world: &mut World, path: &str, key: &Key<Mesh>, catalog: &mut Catalog) -> Option<Work> {
    let mesh = world.resource::<Library<Mesh>>().get(key)?;
    let mut files =
        Vec::from_iter(fallback_files(Some(path)).filter(|file| catalog.get(file).is_some()));
    files.extend(
        mesh.submeshes.iter().flat_map(|submesh| catalog.files_with_material(&submesh.material)),
    );
    let bounds = mesh.bounds();
    let scale = bounds.radius.max(1e-6).recip();
    let studio = world.spawn((Transform::from_translation(STUDIO), Visibility::default())).id();
    let inside = (ChildOf(studio), RenderLayers::layer(LAYER));
    let model =
        Model::new(path).with_material_files(chrysalis_mesh::MaterialFiles::from_iter(files));
    world.spawn((
        model,
        Transform::from_translation(-bounds.center * scale).with_scale(Vec3::splat(scale)),
        inside.clone(),
    ));
    let lamp = Light::point(Color::srgb(0.8, 0.8, 0.8)).with_range(30.0);
    world.spawn((lamp, Transform::from_xyz(2.0, 6.0, 6.0), ChildOf(studio)));
    let mut view = View::perspective(30_f32.to_radians()).with_range(1.0, 10.0);
    (view.background, view.active, view.order) =
        (Background::Color(Color::srgb(0.17, 0.18, 0.2)), false, -2);
    let eye = Transform::from_translation(vec3(0.55, 0.45, 0.8).normalize() * 3.8)
        .looking_at(Vec3::ZERO, Vec3::Y);
    let canvas = Canvas::new(world, UVec2::splat(SIDE))?;
    let camera = world.spawn((view, eye, RenderTarget::from(canvas.image.clone()), inside)).id();
    Some(Work::Posing { studio, camera, canvas, quiet: 0 })
}
