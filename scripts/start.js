// `npm start`
import './build.js';
import { inRoot } from './lib/run.js';

const { serve } = await import('./lib/serve.js');
const { url } = await serve({ '/': inRoot('dist') }, { port: Number(process.env.PORT ?? 8080) });
console.log(`\nPipeline Lab is at ${url}/`);
