//! A robot to walk round the courtyard, on the desktop and on the PSP.

#![no_std]

mod game;

bevy_chrysalis::main!(game::game);
