//! Coverage-guided fuzzing of all the parsing of models that is ours. `npm run fuzz -- import` runs it.
#![cfg_attr(not(test), no_main)]

use pipeline_lab::base::message::Result;
use pipeline_lab::import::Import;
use pipeline_lab::import::files::{Folder, archive};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // An error is a right answer. A panic, a hang or a scene that would mislead the GPU is not.
    _ = if archive::is_archive(file) { list(file) } else { import(file) };
});

fn list(file: &[u8]) -> Result<()> {
    let entries = archive::entries(file)?;
    assert!(entries.iter().all(|entry| entry.span.0 <= entry.span.1 && entry.span.1 <= file.len() as u64));
    let folder = Folder::new(entries.iter().map(|entry| entry.name.clone()).collect(), str::to_lowercase)?;
    entries.iter().try_for_each(|entry| folder.find(&entry.name).map(|index| assert!(index < entries.len())))
}

fn import(file: &[u8]) -> Result<()> {
    let mut import = Import::open(file.to_vec())?;
    let uris: Vec<String> = import.requests().iter().map(|request| request.uri.into()).collect();
    // The file itself, backward, stands in for every file that it names.
    uris.into_iter().for_each(|uri| import.provide(uri, file.iter().rev().copied().collect()));
    import.compressed()?;
    let scene = import.finish()?.scene;
    assert!(scene.indices.iter().all(|&index| (index as usize) < scene.positions.len()));
    assert!(scene.instances.iter().all(|instance| instance.world_from_object().is_finite()));
    assert!(scene.instances.iter().all(|instance| (instance.material as usize) < scene.factors.len()));
    assert!(scene.batches.iter().all(|batch| batch.indices.end as usize <= scene.indices.len()));
    Ok(())
}
