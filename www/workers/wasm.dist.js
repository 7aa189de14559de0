// The worker's wasm in dist/. Each is fetched by the first job that needs it. The glue is bundled, since a host's
// bundler may be unable to split a worker.
import * as importer from '../../build/import/pipeline_lab.js';
import * as shaderTools from '../../build/shaders/pipeline_lab.js';
import { start } from '../start-wasm.js';

/** @type {Record<string, ReturnType<typeof start>>} */
const loading = {};

export const loadImporter = () => (loading.import ??= start(importer, new URL('./import.wasm', import.meta.url)));
export const loadShaderTools = () => (loading.shaders ??= start(shaderTools, new URL('./shaders.wasm', import.meta.url)));
