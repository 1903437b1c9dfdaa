//! Scripts as statements, tokens and trees.

mod engine;

pub use engine::{Engine, Engines};
