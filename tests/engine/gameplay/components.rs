use std::time::Duration;

use bevy::prelude::*;
use bevy_chrysalis::formats::level::LevelFile;
use bevy_chrysalis::prelude::*;

use super::yard::*;

#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
struct Guard {
    alert: bool,
    rank: u8,
    says: String,
    tint: Color,
    rest: Duration,
    gear: Gear,
    route: Vec<Stop>,
    order: Order,
    boss: Option<String>,
    range: [f32; 2],
}

#[derive(Reflect, Clone, Debug, PartialEq)]
struct Gear {
    weight: f32,
    slots: Vec<i32>,
}

impl Default for Gear {
    fn default() -> Self {
        Self { weight: 7.0, slots: vec![1, 2, 3] }
    }
}

#[derive(Reflect, Clone, Debug, PartialEq)]
struct Stop {
    at: Vec3,
    turn: Quat,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
enum Order {
    #[default]
    Stand,
    Chase(f32, bool),
    Watch {
        angle: f32,
    },
}

#[derive(Component, Reflect, Debug, Default, PartialEq)]
struct Worth(u32);

#[derive(Component, Reflect, Default)]
struct Marker;

fn with(components: &str) -> (Yard, Entity) {
    let mut yard = Yard::new();
    yard.app
        .register_level_component::<Guard>()
        .register_level_component::<Worth>()
        .register_level_component::<Marker>();
    yard.load(&format!("node \"it\" {{\n{components}\n}}"));
    let node = yard.named("it");
    (yard, node)
}

#[test]
fn every_kind_of_field_is_read_and_the_rest_keep_their_defaults() {
    let (mut yard, node) = with(
        r##"component Marker { } component Worth { 12 }
        component Guard {
            alert on  Rank 3  says "Halt, \"friend\"!"  tint "#ff0000"  rest 1.5
            gear { slots { -9 } }
            route { { at 1 2 3 turn 0 2 0 0 } }
            order chase 2.5 true  boss Maud  range 1, 2
        }"##,
    );
    assert_eq!(yard.problems(), [""; 0]);
    let expected = Guard {
        alert: true,
        rank: 3,
        says: "Halt, \"friend\"!".into(),
        tint: Color::srgb(1.0, 0.0, 0.0),
        rest: Duration::from_millis(1500),
        gear: Gear { weight: 7.0, slots: vec![-9] },
        route: vec![Stop { at: vec3(1.0, 2.0, 3.0), turn: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0) }],
        order: Order::Chase(2.5, true),
        boss: Some("Maud".into()),
        range: [1.0, 2.0],
    };
    let node = yard.world().entity(node);
    assert!(node.contains::<Marker>());
    assert_eq!((node.get::<Guard>(), node.get::<Worth>()), (Some(&expected), Some(&Worth(12))));

    let (mut yard, node) = with("component Guard { order Watch { angle 2 } boss none }");
    assert_eq!(
        yard.world().get(node),
        Some(&Guard { order: Order::Watch { angle: 2.0 }, ..default() })
    );
}

#[test]
fn a_slip_is_named_at_its_place_and_leaves_that_component_out() {
    for (words, expected) in [
        (
            "rnak 3",
            "2:19: error[bad-component]: expected a field of `Guard`, and found `rnak` (did you mean `rank`?)",
        ),
        (
            "rank 256",
            "2:24: error[bad-component]: expected a whole number that fits `u8`, and found `256`",
        ),
        ("rank", "2:19: error[bad-component]: expected a whole number that fits `u8` after this"),
        ("rest 1,5", "found `5`"),
        ("rest -1", "seconds, 0 or more"),
        ("range 1 inf", "expected a number"),
        ("gear 3", "a `{ }` block"),
        ("order Flee", "the choices are `Stand`, `Chase`, `Watch`"),
        ("route { { at 1 2 3 } }", "this block lacks `turn`"),
    ] {
        let (mut yard, node) =
            with(&format!("component Guard {{ {words} }} component Marker {{ }}"));
        let problems = yard.problems();
        assert!(problems.len() == 1 && problems[0].contains(expected), "{words}: {problems:?}");
        let node = yard.world().entity(node);
        assert!(node.contains::<Marker>() && !node.contains::<Guard>());
    }
}

#[test]
fn one_that_is_not_registered_warns_once_and_is_kept_on_saving() {
    let text = "component Gaurd { mood { very \"bad\" } 1e3 } node { component Gaurd { } }";
    let problems = with(text).0.problems();
    assert!(
        problems.len() == 1 && problems[0].starts_with("a.level:2:11: warning[unknown-component]")
    );
    assert!(problems[0].ends_with("(did you mean `Guard`?)"));
    let saved = LevelFile::read(format!("node {{ {text} }}").as_bytes()).value.unwrap().write();
    let words: Vec<_> = saved.split_whitespace().collect();
    assert!(
        words.join(" ").contains("component \"Gaurd\" { mood { very \"bad\" } 1e3 }"),
        "{saved}"
    );
}
