//! A robot in a courtyard, for the desktop and the PSP.

#![no_std]

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

bevy_chrysalis::main!(game);

fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (animate, pause)).add_systems(
        OnEnter(Flow::Paused),
        |mut commands: Commands| {
            let text = HudText::new("Paused").sized(28.0).shadowed();
            commands.spawn((text, HudPlace::CENTER, DespawnOnExit(Flow::Paused)));
        },
    );
}

fn spawn(mut commands: Commands) {
    commands.write_message(ChangeLevel::to("courtyard.level"));

    let mut animator = Animator::default();
    animator.blend("move", [("idle", 0.0), ("walk", 1.5), ("run", 4.0)]);
    animator.play("move");
    // The clips carry the robot along. This keeps it in place, for the character to move.
    let mut in_place = RootMotion::new("hips");
    in_place.moves_entity = false;
    animator.set_root_motion(in_place);
    let character = Character::default().facing(Dir3::Z);
    let robot = commands
        .spawn((Player::new(2.0, 4.0), character, Model::new("robot/robot.mesh"), animator))
        .id();
    commands.spawn(FollowCamera::new(robot));

    let help = "WASD or the stick to walk, Space or Cross to jump";
    commands.spawn((HudText::new(help).shadowed(), HudPlace::BOTTOM.offset(0.0, -8.0)));
}

fn animate(robot: Single<(&mut Animator, &Character)>) {
    let (mut animator, character) = robot.into_inner();
    animator.state_mut("move").parameter = character.velocity().xz().length();
}

fn pause(actions: Res<Actions>, flow: Res<State<Flow>>, mut next: ResMut<NextState<Flow>>) {
    if actions.pressed("pause") {
        next.set(if *flow == Flow::Paused { Flow::Playing } else { Flow::Paused });
    }
}
