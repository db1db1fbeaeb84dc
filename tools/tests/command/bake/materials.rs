use bevy::math::{Vec3, vec3};
use chrysalis_core::level::LevelFile;
use chrysalis_core::material::{Material, MaterialFile};
use chrysalis_core::mesh::{Chunk, Mesh, MeshFile, StoredSkin, Vertex};

use super::yard::*;
use crate::project::Project;

const SUN: &str = "light { type directional direction 0 0 -1 diffuse 0.5 0.5 0.5 }";

/// The yard, with `NAME.mesh` of two submeshes: `white` and `water`.
fn ponds(names: &[&str]) -> Project {
    let project = yard();
    let parts = ["white", "water"].map(|material| {
        let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y].map(Vertex::new).into();
        Chunk::Submesh { material: material.into(), vertices, skin: StoredSkin::None }
    });
    let bytes = MeshFile::new(parts).write().unwrap();
    names.iter().for_each(|name| project.write(&format!("assets/{name}.mesh"), &bytes));
    project
}

impl Cooked {
    fn copies(&self) -> Vec<Material> {
        self.read::<MaterialFile>("a.level.baked/materials.material").materials
    }

    /// Those that an entity's mesh holds.
    fn names(&self, entity: usize) -> Vec<String> {
        let mesh = self.read::<Mesh>(&self.entities()[entity].mesh);
        mesh.submeshes.iter().map(|submesh| submesh.material.clone()).collect()
    }
}

#[test]
fn a_copy_casts_as_its_original_does() {
    let project = yard();
    project.write(
        "assets/materials.material",
        "material white { shadow_caster_material lace pass { lighting on } }
        material lace { pass { alpha_test greater 0.5 texture_unit { texture art/two.tex } } }",
    );
    let level = format!("{SUN} node {{ entity {{ mesh card.mesh cast_shadows true }} }}");
    let cooked = project.bake(&level, "--bake");
    assert!(cooked.entities()[0].cast_shadows);
    let copies = cooked.copies();
    let named = |name: &str| copies.iter().find(|it| it.name == name).unwrap();
    let caster = named(named("white (baked)").shadow_caster.as_ref().unwrap());
    let originals = cooked.read::<MaterialFile>("materials.material").materials;
    assert_eq!(caster.passes, originals[1].passes);
}

#[test]
fn a_material_beside_the_mesh_that_is_left_as_it_is_keeps_its_name_and_its_links() {
    let project = ponds(&["pond", "lake"]);
    let water = "material water { alternative psp flat pass { gpu_program waves } }
        material flat { pass { diffuse 0 0 1 } }";
    project.write("assets/pond.material", water);
    project.write("assets/lake.material", water.replace("0 0 1", "0 1 0"));
    let level = |other| {
        format!("{SUN} node {{ entity {{ mesh pond.mesh }} entity {{ mesh {other}.mesh }} }}")
    };

    let cooked = project.bake(&level("card"), "--bake");
    assert_eq!(cooked.names(0), ["white (baked)", "water"]);
    assert_eq!(cooked.read::<LevelFile>("a.level").materials[1..], ["pond.material"]);

    // The meshes come out the same, but each has its own `water`.
    let cooked = project.bake(&level("lake"), "--bake");
    assert_eq!(cooked.read::<LevelFile>("a.level").materials.len(), 1);
    for (entity, source) in cooked.entities().iter().zip(["pond.material", "lake.material"]) {
        let beside = cooked.read::<MaterialFile>(&entity.mesh.replace(".mesh", ".material"));
        assert_eq!(beside, cooked.read(source));
    }
}

#[test]
fn the_new_mesh_names_the_materials_so_that_the_game_can_set_another() {
    let project = ponds(&["pond"]);
    let long = "é".repeat(300);
    project.write(
        "assets/materials.material",
        format!(
            "material \"{long}\" {{ pass {{ lighting on }} }} material white {{ pass {{ lighting on }} }}
            material sign {{ pass {{}} }} material \"{long}s\" {{ pass {{}} }}"
        ),
    );
    let level = format!(
        "{SUN} node {{ entity {{ mesh pond.mesh material sign submesh 0 {{ material \"{long}\" }} }}
            entity {{ mesh pond.mesh submesh 1 {{ material \"{long}s\" visible false }} }} }}"
    );
    let cooked = project.bake(&level, "--bake");
    let entities = cooked.entities();
    assert!(entities[0].material.is_none() && entities[0].submeshes.is_empty());
    assert_eq!(cooked.names(0), [&cooked.copies()[0].name, "sign"]);
    // A mesh has no room for this name.
    let [kept] = &entities[1].submeshes[..] else { panic!("{:?}", entities[1]) };
    assert_eq!((kept.index, kept.visible, &kept.material), (1, false, &Some(long + "s")));
}

#[test]
fn a_copy_blooms_as_much_as_its_original_in_even_light() {
    let project = yard();
    project.write(
        "assets/materials.material",
        "material white { pass { lighting on emissive 0.3 0.1 0
            texture_unit { texture art/two.tex emissive_texture on } } }",
    );
    let cooked = project.bake(&format!("{SUN} node {{ entity {{ mesh card.mesh }} }}"), "--bake");
    let color = Vec3::from_slice(&cooked.triangles(0)[0][0].color.map(f32::from)) / 255.0;
    let pass = &cooked.copies()[0].passes[0];
    assert!((color * pass.emissive.truncate()).abs_diff_eq(vec3(0.3, 0.1, 0.0), 1e-3));
    assert!(color.max_element() < 0.9 && !pass.texture_units[0].emissive);
}
