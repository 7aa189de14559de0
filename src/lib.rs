//! A renderer whose pipelines a student can open, change and measure.
//!
//! Settings feed one of the [`lessons`], which writes a [`plan`] out of [`passes`]. The [`rules`] check that plan, and
//! [`gpu`] turns it into wgpu calls. Each module below imports only those before it; `docs/architecture.md` says why.

pub mod base;
pub mod figure;
pub mod gpu;
pub mod grading;
pub mod import;
pub mod inspector;
pub mod lessons;
pub mod measure;
pub mod passes;
pub mod plan;
pub mod rules;
pub mod sandbox;
pub mod scene;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod wgsl;
