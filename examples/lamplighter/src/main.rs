//! Lamplighter, on the desktop and on the PSP.

#![no_std]

bevy_chrysalis::main!(lamplighter::game);
