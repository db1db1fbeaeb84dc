//! A floor of two triangles, and what a pack holds for it once it is baked.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use bevy_chrysalis::asset::PackFile;
use chrysalis_core::level::{Entity, LevelFile};
use chrysalis_core::mesh::{Mesh, Vertex};
use chrysalis_core::pack::Packed;

use crate::project::{Outcome, Project};

/// From -4 to 4 in x and z. Its mesh's x is the level's x / 4, and its y the level's -z / 4.
pub const FLOOR: &str =
    "node { orientation -1 0 0 1 scale 4 4 1 entity { mesh card.mesh receives_shadows true } }";

pub fn yard() -> Project {
    let project = Project::new();
    project.card("assets/card.mesh", "white");
    project.write("assets/materials.material", "material white { pass { lighting on } }");
    project
}

pub struct Cooked {
    pub outcome: Outcome,
    pack: PackFile,
}

impl Project {
    /// Cooks `assets`, with this as `a.level`.
    #[track_caller]
    pub fn bake(&self, level: &str, options: &str) -> Cooked {
        self.write("assets/a.level", level);
        let outcome = self.run(&format!("cook assets --target desktop --out a.pack {options}"));
        let outcome = outcome.expect(0, &[]);
        Cooked { outcome, pack: PackFile::open(&self.path("a.pack"), None).unwrap() }
    }
}

impl Cooked {
    pub fn read<T: Packed>(&self, path: &str) -> T {
        let bytes = self.pack.read(self.pack.index().find(path).unwrap()).unwrap();
        T::from_entry(bytes[..].into()).value.unwrap()
    }

    /// Those of the top nodes.
    pub fn entities(&self) -> Vec<Entity> {
        self.read::<LevelFile>("a.level").nodes.into_iter().flat_map(|node| node.entities).collect()
    }

    pub fn triangles(&self, entity: usize) -> Vec<[Vertex; 3]> {
        let part = &self.read::<Mesh>(&self.entities()[entity].mesh).submeshes[0];
        let vertices: Vec<_> = part.list_indices().map(|at| part.vertices[at as usize]).collect();
        vertices.as_chunks().0.into()
    }

    /// The first entity's colour, from 0 to 255, at an x and z of the level.
    pub fn floor(&self) -> impl Fn(Vec2) -> Vec3 + use<> {
        let triangles = self.triangles(0);
        move |at| {
            let mixed = |corners: &[Vertex; 3]| {
                let [a, b, c] =
                    corners.map(|it| Vec3::from(it.position).xy() * Vec2::new(4.0, -4.0) - at);
                let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let weights = areas / areas.element_sum();
                let [a, b, c] = corners.map(|it| Vec3::from_slice(&it.color.map(f32::from)));
                (weights.min_element() >= -1e-5)
                    .then(|| a * weights.x + b * weights.y + c * weights.z)
            };
            triangles.iter().find_map(mixed).unwrap()
        }
    }
}

/// Points all over the floor, off any grid that its triangles may have.
pub fn spread() -> impl Iterator<Item = Vec2> {
    (0..900).map(|at| Vec2::new((at % 30) as f32, (at / 30) as f32) * 0.263 - 3.83)
}
