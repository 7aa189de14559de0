//! What the jobs in `www/workers/` call. In `dist/`, each feature is a wasm of its own.

#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
mod grading;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "shaders")]
mod shader_tools;
#[cfg(feature = "simplify")]
mod simplify;

// Naming the crate is enough to link its bindings.
#[cfg(feature = "transcoder")]
use pipeline_lab_transcoder as _;
