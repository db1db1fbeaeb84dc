//! What becomes of meshes and passes on the PSP.

mod meshes;
mod passes;
