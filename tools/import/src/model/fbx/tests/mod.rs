mod animation;
mod damage;
mod geometry;
mod looks;
mod text;
