//! The list of a mesh's clips, in the corner of the viewer.

use std::convert::Infallible;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_chrysalis::formats::material::Filter;
use bevy_chrysalis::prelude::*;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_9X18 as FONT;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Dimensions, DrawTarget, Drawable, Pixel, Point, RgbColor, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text as Line};

use super::Subject;

/// No file of a project has this path, and no material this name.
const PANEL: &str = "(viewer)/clip list";
const LAYER: RenderLayers = RenderLayers::layer(1);
const LONGEST_NAME: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_panel).add_systems(Update, run_list);
}

#[derive(Component)]
pub(super) struct Panel;

fn spawn_panel(
    mut commands: Commands,
    mut meshes: ResMut<Library<ModelMesh>>,
    mut textures: ResMut<Library<Texture>>,
    mut materials: ResMut<Materials>,
) {
    textures.insert(PANEL, Sheet::of(&[" ".into()], 0).into_texture());
    let mut unit = TextureUnit::new(PANEL);
    (unit.min_filter, unit.mag_filter) = (Filter::Point, Filter::Point);
    materials.insert(ModelMaterial::new(PANEL, [Pass::unlit().with_unit(unit)]));
    commands.spawn((Panel, Model::new(meshes.add(shapes::rectangle(PANEL, Vec2::ONE))), LAYER));
    let mut view = View::orthographic(1.0).with_samples(1);
    view.active = false;
    commands.spawn((Panel, view, Transform::from_xyz(0.0, 0.0, 1.0), LAYER));
}

/// Row 0 is the rest pose.
#[derive(Default)]
struct List {
    selected: Option<usize>,
    paused: bool,
    drawn: (Vec<String>, usize),
}

fn run_list(
    character: Single<(Entity, &mut Animator)>,
    (bones, subject, window): (Bones, Res<Subject>, Single<&Window>),
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (mut view, mut card): (
        Single<&mut View, With<Panel>>,
        Single<&mut Transform, (With<Panel>, With<Model>)>,
    ),
    mut textures: ResMut<Library<Texture>>,
    mut list: Local<List>,
) {
    let (entity, mut animator) = character.into_inner();
    let clips: Vec<_> = bones.clips(entity).collect();
    if clips.is_empty() {
        view.active = false;
        return;
    }
    let rows = clips.len() + 1;
    let asked_for = clips.iter().position(|&(name, _)| Some(name) == subject.clip.as_deref());
    let before = list.selected.unwrap_or(1 + asked_for.unwrap_or(0)).min(rows - 1);

    // As many rows as fit, around the selected one.
    let zoom = window.scale_factor().round().max(1.0);
    let row_height = FONT.character_size.height as f32 * zoom;
    let shown = ((window.physical_height() as f32 / row_height) as usize).clamp(1, rows);
    let top = before.saturating_sub(shown / 2).min(rows - shown);
    let label = |row: usize| match row.checked_sub(1).map(|clip| clips[clip]) {
        Some((name, length)) => {
            format!(" {name:.LONGEST_NAME$}  {length:.2} s ").replace(char::is_control, " ")
        }
        None => " (rest pose) ".into(),
    };
    let wanted = ((top..top + shown).map(label).collect::<Vec<_>>(), before - top);
    let size = Sheet::size_of(&wanted.0).as_vec2() * zoom;
    if list.drawn != wanted {
        textures.insert(PANEL, Sheet::of(&wanted.0, wanted.1).into_texture());
        list.drawn = wanted;
    }
    let corner = size / window.physical_size().max(UVec2::ONE).as_vec2();
    (view.active, view.order, view.viewport) =
        (corner.x <= 1.0, 1, Rect::from_corners(Vec2::ZERO, corner));
    card.scale.x = size.x / size.y;

    let pointed = window.physical_cursor_position().filter(|at| at.cmplt(size).all());
    let selected = match pointed.filter(|_| buttons.just_pressed(MouseButton::Left)) {
        Some(at) => top + (at.y / row_height) as usize,
        None if !keys.just_pressed(KeyCode::Tab) => before,
        None if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) => {
            (before + rows - 1) % rows
        }
        None => (before + 1) % rows,
    };
    if list.selected.replace(selected) != Some(selected) {
        // A clip with no weight is how to ask for the rest pose: with none, the last pose stays.
        *animator = Animator::looping(clips[selected.saturating_sub(1)].0);
        animator.states_mut()[0].weight = f32::from(selected > 0);
    }
    list.paused ^= keys.just_pressed(KeyCode::Space);
    animator.states_mut()[0].speed = f32::from(!list.paused && selected > 0);
}

/// Lines of text as pixels, with the bottom row first.
struct Sheet {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

impl Sheet {
    fn size_of(lines: &[String]) -> UVec2 {
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        uvec2(
            longest as u32 * FONT.character_size.width,
            lines.len() as u32 * FONT.character_size.height,
        )
    }

    fn of(lines: &[String], marked: usize) -> Self {
        let size = Self::size_of(lines);
        let mut sheet =
            Self { size, pixels: vec![[24, 28, 36, 255]; size.element_product() as usize] };
        for (row, line) in lines.iter().enumerate() {
            let corner = Point::new(0, (row as u32 * FONT.character_size.height) as i32);
            if row == marked {
                let bar = Rectangle::new(corner, Size::new(size.x, FONT.character_size.height));
                let Ok(()) = sheet.fill_solid(&bar, Rgb888::new(40, 100, 170));
            }
            let Ok(_) = Line::with_baseline(
                line,
                corner,
                MonoTextStyle::new(&FONT, Rgb888::WHITE),
                Baseline::Top,
            )
            .draw(&mut sheet);
        }
        sheet
    }

    fn into_texture(self) -> Texture {
        Texture::from_rgba8(self.size.x, self.size.y, self.pixels.concat())
            .expect("it is no larger than a window")
    }
}

impl Dimensions for Sheet {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::zero(), Size::new(self.size.x, self.size.y))
    }
}

impl DrawTarget for Sheet {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let area = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| area.contains(pixel.0)) {
            let index = (self.size.y - 1 - at.y as u32) * self.size.x + at.x as u32;
            self.pixels[index as usize] = [color.r(), color.g(), color.b(), 255];
        }
        Ok(())
    }
}
