//! A renderer whose pipelines a student can open, change and measure.
//!
//! Data flows one way: [`settings`] feed one of the [`lessons`], which writes a [`plan`] out of [`passes`], each with
//! its [`pipeline`] descriptions. All of that is plain data, and is tested without a GPU. Only `gpu` touches a device,
//! and `web` is what JavaScript calls.

pub mod capabilities;
#[cfg(feature = "course")]
pub mod compare;
pub mod figure;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "course")]
pub mod inspector;
pub mod lessons;
pub mod message;
pub mod passes;
pub mod pipeline;
pub mod plan;
pub mod scene;
pub mod settings;
#[cfg(feature = "course")]
pub mod timing;
#[cfg(feature = "models")]
pub mod visibility;
#[cfg(any(feature = "course", feature = "shaders"))]
pub mod wgsl;

#[cfg(all(target_arch = "wasm32", feature = "renderer"))]
mod gpu;
#[cfg(target_arch = "wasm32")]
mod web;
