//! A mesh and materials with no files, seen by two views: one of them as on a PSP.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, wave);
}

#[derive(Resource)]
struct Wave(AssetKey<ModelMesh>);

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Library<ModelMesh>>,
    mut materials: ResMut<Materials>,
) {
    let mut shiny = Pass::lit().with_diffuse([0.9, 0.3, 0.2, 1.0]);
    (shiny.specular, shiny.shininess) = (Vec4::ONE, 40.0);
    materials.insert(ModelMaterial::new("shiny", [shiny]));
    materials.insert(ModelMaterial::new("ink", [Pass::unlit()]));

    let line = meshes.add(Submesh::new("ink", Topology::LineStrip, vec![Vertex::default(); 100]));
    commands.spawn(Model::new(line.clone()));
    commands.insert_resource(Wave(line));
    commands.spawn(Model::new(meshes.add(shapes::sphere("shiny", 1.0, 16))));
    commands.spawn((
        Light::point(Color::WHITE).with_specular(Color::WHITE),
        Transform::from_xyz(3.0, 3.0, 4.0),
    ));
    commands.insert_resource(Environment::new(
        Color::srgb(0.1, 0.1, 0.1),
        Color::srgb(0.1, 0.15, 0.25),
    ));

    let eye = Transform::from_xyz(0.0, 0.0, 6.0);
    commands.spawn((View::default().with_viewport(Rect::new(0.0, 0.0, 0.5, 1.0), 0), eye));
    commands.spawn((
        View::default().with_viewport(Rect::new(0.5, 0.0, 1.0, 1.0), 1).with_look(Look::Psp),
        eye,
    ));
}

fn wave(wave: Res<Wave>, mut meshes: ResMut<Library<ModelMesh>>, time: Res<Time>) {
    let Some(mesh) = meshes.get_mut(&wave.0) else { return };
    for (index, vertex) in mesh.submeshes[0].vertices.iter_mut().enumerate() {
        let x = index as f32 / 25.0 - 2.0;
        vertex.position = [x, 0.3 * (x * 5.0 + time.elapsed_secs() * 3.0).sin() - 1.6, 0.0];
    }
}
