//! The fire blooms, and a screen shows it in grey from a second camera.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn);
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Library<ModelMesh>>,
    mut materials: ResMut<Materials>,
) {
    commands.spawn(Level::new("campfire.level").without_cameras());
    let aimed = |from| Transform::from_translation(from).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((View::default(), EmissiveBloom::new(1.5, 0.15), aimed(vec3(3.4, 2.6, 6.8))));

    let watch = RenderTexture::new("watch", uvec2(256, 160));
    commands.spawn((watch, PostProcess::new(["programs/greyscale"]), aimed(vec3(1.5, 1.5, 3.0))));
    materials.insert(ModelMaterial::new(
        "screen",
        [Pass::unlit().with_unit(TextureUnit::rendered("watch"))],
    ));
    let screen = meshes.add(shapes::rectangle("screen", vec2(2.4, 1.5)));
    commands.spawn((Model::new(screen), Transform::from_xyz(3.6, 1.9, 0.5)));
}
