//! Reads the top level of a `.level` file, and its blocks of plain settings.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Game, LevelFile, MAX_OBJECTS, WorldSettings};
use super::{color, read_camera, read_light, read_node, read_sound, words};
use crate::text::{Reader, ReferenceKind};

/// Counts towards [`MAX_OBJECTS`].
#[derive(Default)]
pub struct Objects(usize);

impl Objects {
    pub fn count(&mut self, reader: &mut Reader) {
        self.0 += 1;
        reader.within_limit(self.0, MAX_OBJECTS, "nodes, entities, lights and cameras");
    }
}

pub fn file(reader: &mut Reader) -> LevelFile {
    let (mut level, mut objects) = (LevelFile::default(), Objects::default());
    while let Some(keyword) = reader.next_keyword(&words::FILE) {
        match keyword {
            "world_settings" => reader.settings(&words::WORLD, &mut level.world, world_setting),
            "materials" => paths(reader, ReferenceKind::MaterialFile, &mut level.materials),
            "node" => level.nodes.push(read_node::node(reader, &mut objects)),
            "light" => {
                objects.count(reader);
                level.lights.push(read_light::light(reader));
            }
            "camera" => {
                objects.count(reader);
                level.cameras.push(read_camera::camera(reader));
            }
            "sound" => level.sounds.push(read_sound::sound(reader, false).0),
            "collision" => paths(reader, ReferenceKind::CollisionMesh, &mut level.collision),
            "game" => reader.settings(&words::GAME, &mut level.game, game_setting),
            _ => {}
        }
    }
    level
}

pub fn paths(reader: &mut Reader, kind: ReferenceKind, list: &mut Vec<String>) {
    reader.block(|reader| {
        while reader.next_in_list() {
            if let Some(path) = reader.path() {
                reader.refer(kind, &path, reader.last(), None);
                list.push(path);
            }
        }
    });
}

fn world_setting(reader: &mut Reader, keyword: &str, world: &mut WorldSettings) -> Option<()> {
    match keyword {
        "shadow_technique" => {
            let current = world.shadow_technique;
            world.shadow_technique = reader.choice(words::SHADOW_TECHNIQUES, current)?;
        }
        "shadow_colour" => world.shadow_color = color::read(reader)?,
        "ambient" => world.ambient = color::read(reader)?.truncate(),
        "background" => world.background = color::read(reader)?.truncate(),
        _ => {}
    }
    Some(())
}

fn game_setting(reader: &mut Reader, keyword: &str, game: &mut Game) -> Option<()> {
    match keyword {
        "spawn_point" => game.spawn_point = reader.vector()?,
        "spawn_velocity" => game.spawn_velocity = reader.vector()?,
        _ => {}
    }
    Some(())
}
