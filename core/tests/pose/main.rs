//! Skeletal and morph animation, through the public interface.

mod blending;
mod bounds;
mod clips;
mod compare;
mod corpus;
mod deforming;
mod hostile;
mod ik;
mod random;
mod reference;
mod rigs;
mod skeletons;
