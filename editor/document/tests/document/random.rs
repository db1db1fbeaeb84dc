//! Long runs of edits.

use chrysalis_core::collision::Volume;
use chrysalis_core::level::{Camera, Component, Entity, LevelFile, Light, Sound, Value};
use glam::{Affine3A, Quat, Vec3};

use super::*;

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn point(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.below(3) as f32 / 2.0))
    }
}

fn edit_value(thing: &mut Thing, dice: &mut Dice) {
    match (thing, dice.below(8)) {
        (Thing::Node(node), 0) => {
            node.entities.insert(0, Entity::new(format!("m{}.mesh", dice.below(9))))
        }
        (Thing::Node(node), 1) => _ = node.entities.pop(),
        (Thing::Node(node), 2) => node.entities.iter_mut().for_each(|it| it.cast_shadows ^= true),
        (Thing::Node(node), 3) => {
            node.trigger = [
                None,
                Some(Volume::Sphere { radius: 2.0 }),
                Some(Volume::Box { half_size: Vec3::ONE }),
            ][dice.below(3)]
        }
        (Thing::Node(node), 4) => node.collider = vec!["c.mesh".into(); dice.below(3)],
        (Thing::Node(node), 5) => {
            let words = (0..dice.below(4)).map(|word| Value::Bare(format!("w{word}")).into());
            node.components = vec![Component::new("Ember", words)];
        }
        (Thing::Sound(sound), 0..4) => sound.spatial ^= true,
        (Thing::Light(light), 0..4) => light.diffuse = dice.point(),
        (Thing::Level(settings), 0..4) => {
            (settings.world.ambient, settings.world.background) = (dice.point(), Vec3::ZERO)
        }
        (Thing::Level(settings), _) => {
            settings.materials = vec!["a.material".into(); dice.below(3)]
        }
        (thing, _) => thing
            .name_mut()
            .into_iter()
            .for_each(|name| *name = (dice.below(3) > 0).then(|| "x \"y\"".into())),
    }
}

fn edit(document: &mut Document, dice: &mut Dice) {
    let all: Vec<_> = document.descendants(document.root()).collect();
    let [id, other] = [(); 2].map(|()| all[dice.below(all.len())]);
    // Some of these are refused, as they would be to a user.
    match dice.below(12) {
        0 => {
            let things = [
                Thing::Node(Node::default()),
                Thing::Light(Light::default()),
                Thing::Camera(Camera::default()),
                Thing::Sound(Sound::new("a.wav")),
                Thing::Collision("b.mesh".into()),
            ];
            document.add(id, things[dice.below(5)].clone()).unwrap();
        }
        1 => document.remove(&[id]),
        2 => _ = document.duplicate(&[id]).unwrap(),
        3 => _ = document.paste(other, &document.copy(&[id])).unwrap(),
        4 => _ = document.reparent(id, other, None),
        5 => _ = document.reparent(id, document.parent(other).unwrap_or(other), Some(other)),
        6 | 7 => {
            let turn = Quat::from_rotation_y(dice.below(2) as f32);
            document.place(id, Affine3A::from_rotation_translation(turn, dice.point())).unwrap();
        }
        8 => _ = document.undo(),
        _ => change(document, id, |thing| edit_value(thing, dice)),
    }
    document.commit();
}

#[test]
fn after_random_edits_undo_gives_the_first_bytes_and_redo_the_last() {
    let one_line =
        "/* A town. */ weather{rain 3}node a{node b{}node c{position 1 2 3}}light{}game{}";
    for seed in 0..60 {
        let text = [
            TOWN.into(),
            TOWN.replace('\n', "\r\n"),
            one_line.into(),
            "// A town.\nweather { rain 3 }".to_string(),
        ];
        let text = &text[seed % text.len()];
        let (mut document, mut dice) =
            (Document::read(text.as_bytes()).unwrap(), Dice(seed as u64));
        for _ in 0..40 {
            let before = document.write();
            edit(&mut document, &mut dice);
            let written = document.write();
            assert_eq!(LevelFile::read(written.as_bytes()).value, Some(document.level()));
            assert!(
                written.contains("A town.") && written.contains("rain 3"),
                "seed {seed}:\n{before}\n----\n{written}"
            );
        }
        let last = document.to_bytes();
        let steps = std::iter::from_fn(|| document.undo()).count();
        assert_eq!(document.write(), *text, "seed {seed}");
        (0..steps).for_each(|_| assert!(document.redo().is_some()));
        assert_eq!(document.to_bytes(), last, "seed {seed}");
    }
}
