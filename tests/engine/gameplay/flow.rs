use bevy::prelude::*;
use bevy_chrysalis::formats::level::LevelFile;
use bevy_chrysalis::prelude::*;

use super::yard::*;

/// Gives the states that it went through.
fn change(yard: &mut Yard, path: &str, mut each: impl FnMut(&mut Yard)) -> Vec<Flow> {
    yard.world().write_message(ChangeLevel::to(path));
    let mut flows = vec![yard.run(2).flow()];
    while yard.flow() != Flow::Playing {
        each(yard);
        flows.push(yard.run(1).flow());
    }
    flows.dedup();
    flows
}

fn cover(yard: &mut Yard) -> Option<f32> {
    let world = yard.world();
    world.query::<&HudImage>().iter(world).next().map(|image| image.color.alpha())
}

#[test]
fn the_old_level_is_freed_behind_the_screen_before_the_new_one_loads() {
    let mut yard = Yard::new();
    std::fs::copy(yard.root.path().join("cube.mesh"), yard.root.path().join("other.mesh")).unwrap();
    yard.write("a.level", format!("{FLOOR} node {{ entity {{ mesh cube.mesh }} }}"));
    yard.write(
        "b.level",
        format!("{} game {{ spawn_point 3 0 0 }}", FLOOR.replace("cube", "other")),
    );
    let (player, built_in) = (yard.spawn(Player::default()), yard.meshes());
    assert_eq!(change(&mut yard, "a.level", |_| ()), [Flow::Loading, Flow::Playing]);
    assert_eq!(cover(yard.run(30)), None);

    let flows = change(&mut yard, "b.level", |yard| {
        assert!(yard.flow() == Flow::Leaving || cover(yard) == Some(1.0));
        assert!(yard.meshes() <= built_in + 1);
    });
    assert_eq!(flows, [Flow::Leaving, Flow::Loading, Flow::Playing]);
    near(yard.run(30).place(player), Vec3::X * 3.0, 0.02);
    assert_eq!(yard.problems(), [""; 0]);
}

#[test]
fn fifty_changes_leave_no_entity_and_no_asset_behind() {
    let mut yard = Yard::new();
    yard.world().resource_mut::<LoadingScreen>().fade = 0.0;
    yard.write(
        "a.level",
        format!(
            "{FLOOR} light {{ }} node {{ entity {{ mesh cube.mesh }} trigger {{ sphere 1 }} }}"
        ),
    );
    yard.write("b.level", "");
    let counts = Vec::from_iter((0..50).map(|turn| {
        change(&mut yard, ["a.level", "b.level"][turn % 2], |_| ());
        let world = yard.run(3).world();
        [
            world.query::<Entity>().iter(world).count(),
            world.resource::<Library<ModelMesh>>().count(),
            world.resource::<Library<LevelFile>>().count(),
        ]
    }));
    assert!(
        counts[0] != counts[1] && counts[2..].chunks(2).all(|pair| pair == &counts[2..4]),
        "{counts:?}"
    );
}

#[test]
fn a_pause_stops_time_and_a_change_from_it_or_to_a_missing_level_still_ends() {
    let mut yard = Yard::with_level(&format!("{FLOOR} game {{ spawn_point 0 50 0 }}"));
    let player = yard.spawn(Player::default());
    let before = yard.run(10).set_flow(Flow::Paused).run(2).place(player);
    assert_eq!(yard.run(30).place(player), before);
    assert!(yard.set_flow(Flow::Playing).run(10).place(player).y < before.y);

    yard.set_flow(Flow::Paused).run(2);
    change(&mut yard, "nowhere.level", |_| ());
    assert!(yard.problems()[0].starts_with("nowhere.level: error[missing-file]"));
    assert!(!yard.world().resource::<Time<Virtual>>().is_paused());
}
