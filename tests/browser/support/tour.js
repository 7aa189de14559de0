// Runs in any browser, with no driver: opens each figure of /files/tour.json, and posts what is on its canvas.
const complaints = [];
addEventListener('error', (event) => complaints.push(event.message));
addEventListener('unhandledrejection', (event) => complaints.push(`${event.reason}`));

const report = (what) => fetch('/report', { method: 'POST', body: JSON.stringify(what) });

async function visit({ size: [width, height], ...attributes }) {
  const lab = Object.assign(document.createElement('pipeline-lab'), { controls: 'compact', ...attributes });
  lab.addEventListener('error', ({ detail }) => complaints.push(`${attributes.lesson}: ${detail.message}`));
  document.body.replaceChildren(lab);
  const stage = lab.shadowRoot.querySelector('.stage');
  Object.assign(stage.style, { width: `${width}px`, height: `${height}px` });
  await lab.ready;
  if ('playing' in lab.get()) await lab.set({ playing: false, time: 0 });
  const captured = await lab.capture();

  lab.draw();
  const copy = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  copy.drawImage(stage.querySelector('canvas'), 0, 0);
  const [onCanvas, inCapture] = [copy.getImageData(0, 0, width, height), captured].map(({ data }) =>
    new Uint8Array(data.buffer).toBase64(),
  );
  return { backend: lab.backend, problems: lab.problems(), onCanvas, inCapture };
}

const figures = [];
for (const attributes of await (await fetch('/files/tour.json')).json()) {
  await report({ isAt: attributes.lesson ?? 'the model' });
  figures.push(await visit(attributes).catch((error) => void complaints.push(`${attributes.lesson}: ${error}`)));
}
await report({ figures, complaints });
