//! The level's own settings, its spawn point, its lights and its cameras.

use chrysalis_core::level::{Camera, Game, Light, LightKind, ShadowTechnique};
use chrysalis_document::Settings;

use super::form::Form;
use super::widgets::{ANY, POSITIVE, numbers};
use crate::assets::Kind;
use crate::viewport::Orbit;

pub fn level(form: &mut Form, Settings { world, materials }: &mut Settings) {
    form.section("World", |form| {
        form.color("Ambient", &mut world.ambient);
        form.color("Background", &mut world.background);
        form.choice(
            "Shadows",
            &mut world.shadow_technique,
            &[("None", ShadowTechnique::None), ("Texture", ShadowTechnique::Texture)],
        );
        form.color_with_alpha("Shadow colour", &mut world.shadow_color);
    });
    form.assets("Material File", materials, Kind::Material);
}

pub fn spawn(form: &mut Form, game: &mut Game) {
    form.section("Game", |form| {
        form.vector("Position", &mut game.spawn_point);
        form.vector("Velocity", &mut game.spawn_velocity);
    });
}

pub fn light(form: &mut Form, light: &mut Light) {
    form.section("Light", |form| {
        let kinds = [
            ("Point", LightKind::Point),
            ("Directional", LightKind::Directional),
            ("Spot", LightKind::Spot),
        ];
        let before = light.kind;
        form.choice("Type", &mut light.kind, &kinds);
        if before == LightKind::Spot && light.kind != before {
            // On any other light a cone is worth a warning.
            (light.cone, light.falloff) = (Light::default().cone, Light::default().falloff);
        }
        form.vector("Position", &mut light.position);
        if light.kind != LightKind::Point {
            form.direction("Direction", &mut light.direction);
        }
        form.color("Diffuse", &mut light.diffuse);
        form.color("Specular", &mut light.specular);
        if light.kind != LightKind::Directional {
            form.number("Range", &mut light.range, POSITIVE);
            form.row("Attenuation", |ui| numbers(ui, light.attenuation.as_mut(), POSITIVE, false));
        }
        if light.kind == LightKind::Spot {
            form.number("Cone", &mut light.cone, 0.1..=180.0);
            form.number("Falloff", &mut light.falloff, POSITIVE);
        }
        form.switch("Casts shadows", &mut light.cast_shadows);
        form.mobility(&mut light.is_static);
    });
}

pub fn camera(form: &mut Form, camera: &mut Camera) {
    form.section("Camera", |form| {
        form.vector("Position", &mut camera.position);
        form.rotation("Rotation", &mut camera.orientation);
        let mut is_flat = camera.orthographic.is_some();
        form.choice("Lens", &mut is_flat, &[("Perspective", false), ("Orthographic", true)]);
        camera.orthographic = is_flat.then(|| camera.orthographic.unwrap_or(10.0));
        match &mut camera.orthographic {
            Some(height) => form.number("Height", height, 0.001..=1e9),
            None => form.number("Field of view", &mut camera.fov, 0.1..=179.9),
        }
        form.number("Near", &mut camera.near, if is_flat { ANY } else { 0.001..=1e9 });
        form.number("Far", &mut camera.far, camera.near + 0.001..=1e9);
        if form.button("Look Through It") {
            form.editor.viewport.camera = Orbit::through(camera);
        }
        if form.button("Move to the View") {
            let eye = form.editor.viewport.camera.transform();
            (camera.position, camera.orientation) = (eye.translation, eye.rotation);
        }
    });
}
