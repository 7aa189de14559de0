import { zipSync } from 'fflate';
import { expect, mountIn, test } from '../support/fixtures.js';
import { CUBE, HEAD_ON, SQUARE, matte, single, solid } from '../support/models.js';
import { expectColor, expectSame } from '../support/picture.js';

const UNLIT = { ...HEAD_ON, view: 'baseColor' };
const ORANGE = [200, 60, 20];
const middle = async (lab) => (await lab.capture()).at(64, 64);

/** A .gltf whose buffer and image are files beside it. */
function looseFiles() {
  const model = single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(solid(...ORANGE)) } }));
  model.json.images[0] = { uri: 'maps/my%20paint.png' };
  const { json, buffer } = model.parts('model.bin');
  return { 'model.gltf': json, 'model.bin': buffer, 'my paint.png': solid(...ORANGE) };
}

const zipped = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, new Uint8Array(Buffer.from(data))])));

test('a .gltf loads from src with its files, and removing src brings the scene back', async ({ mount, site }) => {
  const own = await (await mount({ state: UNLIT })).capture();
  const files = looseFiles();
  site.put('a/model.bin', files['model.bin']);
  site.put('a/maps/my paint.png', files['my paint.png']);
  const lab = await mount({ state: UNLIT, src: site.put('a/model.gltf', files['model.gltf']) });
  expectColor(await middle(lab), ORANGE);
  await lab.run((element) => (element.src = null));
  expectSame(await lab.capture(), own);
});

test('a model loads from the file picker, and from a drop', async ({ mount }) => {
  const lab = await mount({ controls: 'full', panels: '', size: [200], state: UNLIT });
  const centre = async () => {
    const picture = await lab.capture();
    return picture.at(picture.width / 2, picture.height / 2);
  };
  const chooser = lab.page.waitForEvent('filechooser');
  await lab.find('button:has-text("Open")').click();
  await (
    await chooser
  ).setFiles(Object.entries(looseFiles()).map(([name, data]) => ({ name, mimeType: '', buffer: Buffer.from(data) })));
  await expect.poll(centre).toEqual(ORANGE);

  await lab.run(
    (element, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'blue.glb'));
      element.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    [...single(SQUARE, matte([0, 0, 1])).glb()],
  );
  await expect.poll(centre).toEqual([0, 0, 255]);
});

test('a model is framed whole and large, unless the state names the camera', async ({ mount }) => {
  const model = single(CUBE, undefined, { translation: [50, 0, 0], scale: [9, 2, 3] });
  const lab = await mount({ state: { ground: false, view: 'baseColor', background: '#000000' }, model });
  expect((await lab.get())['camera.target']).toEqual([50, 0, 0]);
  const picture = await lab.capture();
  const columns = [...picture.pixels()].filter((at) => picture.at(...at)[0]).map(([x]) => x);
  expect([Math.min(...columns) > 0, Math.max(...columns) < 127, new Set(columns).size > 90]).toEqual([
    true,
    true,
    true,
  ]);

  const fixed = await mount({ state: HEAD_ON, model });
  expect(await fixed.get()).toMatchObject(HEAD_ON);
});

test('a missing or damaged image gives a notice and a plain material', async ({ mount }) => {
  const lab = await mount({ state: UNLIT });
  const { 'my paint.png': image, ...rest } = looseFiles();
  expect(await lab.load(rest)).toEqual({ notices: [expect.stringMatching(/"maps\/my paint.png" is missing/)] });
  expect(await lab.load({ ...rest, 'my paint.png': image.subarray(0, 40) })).toEqual({
    notices: [expect.stringContaining('not a readable')],
  });
  expectColor(await middle(lab), [255, 255, 255]);
});

test('an unreadable model names the cause, and the last scene stays', async ({ mount, site }) => {
  const lab = await mount({ state: UNLIT, model: looseFiles() });
  const needy = single(SQUARE);
  needy.json.extensionsRequired = ['<img src=x>'];
  // The directory at the end says that both are compressed with bzip2. Only the one that is needed matters.
  const bzipped = Buffer.from(zipped({ 'a.txt': 'Hello', 'b.glb': single(SQUARE).glb() }));
  for (const name of ['a.txt', 'b.glb']) bzipped[bzipped.lastIndexOf(name) - 36] = 12;
  for (const [source, words] of [
    [{ 'a.zip': bzipped }, /"b.glb" has a password or an unusual compression/],
    ['/files/nothing.glb', /answered 404 for .*nothing.glb/],
    [site.put('page.glb', '<!doctype html>'), /HTML/],
    [{ 'a.glb': single(SQUARE).glb().subarray(0, 200) }, /truncated/],
    [{ 'a.obj': 'v 0 0 0' }, /"a.obj": .*another format \(OBJ\)/],
    [{ 'a.fbx': 'Kaydara FBX Binary  ', 'readme.txt': 'Hello' }, /another format \(FBX\)/],
    [{ 'a.glb': 'version https://git-lfs.github.com/spec/v1' }, /Git LFS/],
    [{ 'a.gltf': '{"asset": {"version": "1.0"}}' }, /needs glTF 1.0/],
    [{ 'a.zip': zipped(looseFiles()).subarray(0, 300) }, /zip file is damaged/],
    [
      { 'a.zip': zipped({ 'a.glb': single(SQUARE).glb() }).map((byte, at) => (at === 90 ? ~byte : byte)) },
      /zip file is damaged/,
    ],
    [{ 'model.gltf': looseFiles()['model.gltf'] }, /needs the file "model.bin"/],
    [{}, /None of these files/],
    [single({ ...SQUARE, indices: [0, 1, 9] }), /accessors\[3\] has the index 9/],
    [needy, /requires the extension <img src=x>/],
  ]) {
    await expect(lab.load(source)).rejects.toThrow(words);
    await expect(lab.find('.error')).toHaveText(words);
  }
  await expect(lab.run((element) => element.load(7))).rejects.toThrow('URL or as an array');
  expectColor(await middle(lab), ORANGE);
});

test('a figure whose src fails shows the cause over the built-in scene, and can still load', async ({ mount }) => {
  const own = await (await mount({ state: UNLIT })).capture();
  const lab = await mount({ state: UNLIT, src: '/files/nothing.glb', wait: false });
  await expect(lab.ready()).rejects.toThrow('404');
  expectSame(await lab.capture(), own);
  await lab.load(looseFiles());
  await expect(lab.find('.error')).toHaveCount(0);
});

test('the latest load wins, and each runs in a worker that is then ended', async ({ mount, site }) => {
  const lab = await mount({ state: UNLIT });
  const urls = [
    [1, 0, 0],
    [0, 1, 0],
  ].map((color, i) => site.put(`${i}.glb`, single(SQUARE, matte(color)).glb()));
  // Those that decode images and check shaders stay, for all figures of the page.
  await lab.load(urls[0]);
  const earlier = lab.page.workers();
  const worker = lab.page.waitForEvent('worker');
  const outcomes = await lab.run(
    (element, all) => Promise.all(all.map((url) => element.load(url).catch((error) => error.name))),
    urls,
  );
  expect(outcomes).toEqual(['AbortError', { notices: [] }]);
  expectColor(await middle(lab), [0, 255, 0]);
  expect((await worker).url()).toContain('/worker-');
  await expect.poll(() => lab.page.workers().filter((it) => !earlier.includes(it))).toEqual([]);
});

/** As a Mac keeps a model that was made on Windows: decomposed names, in another case, and a stray twin of each. */
function awkwardFolder() {
  const model = single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(solid(...ORANGE)) } }));
  model.json.images[0] = { uri: 'Maps\\CAF%C3%89 1.png' };
  const { json, buffer } = model.parts('모델.bin');
  const files = {
    'kit/모델.gltf': `\ufeff${json}`,
    'kit/모델.bin': buffer,
    'kit/maps/café 1.png': solid(...ORANGE),
    'kit/old/café 1.png': solid(0, 0, 255),
    'kit/._모델.gltf': 'junk',
  };
  return Object.fromEntries(Object.entries(files).map(([name, data]) => [name.normalize('NFD'), data]));
}

test('a .zip loads from the disk or a server, whatever it is called, and so does a dropped folder', async ({
  openPage,
  site,
}) => {
  const page = await openPage();
  const lab = await mountIn(page, { state: UNLIT });
  const files = awkwardFolder();
  const centre = { x: 64, y: 64 };
  const drop = async () => {
    for (const [name, data] of Object.entries(files)) site.put(name, data);
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [`${site.folder}/kit`], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, ...centre, data });
  };
  for (const open of [
    () => lab.load({ 'kit.zip': zipped(files) }),
    () => lab.load(site.put('download', zipped(files))),
    drop,
  ]) {
    await lab.load(single(SQUARE));
    await open();
    await expect.poll(() => middle(lab)).toEqual(ORANGE);
    await expect(lab.find('.notice')).toHaveCount(0);
  }
});

test('a file from the disk asks no server for what it refers to', async ({ openPage, site }) => {
  const page = await openPage();
  const lab = await mountIn(page, { state: UNLIT });
  const asked = [];
  page.context().on('request', (request) => asked.push(request.url()));
  const model = single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(solid(0, 0, 0)) } }));
  model.json.images[0] = { uri: site.url + site.put('spy.png', solid(...ORANGE)) };
  expect((await lab.load(model)).notices).toEqual([expect.stringContaining('spy.png" is missing')]);
  expect(asked.filter((url) => /spy|draco|meshopt/.test(url))).toEqual([]);
});

test('a .zip that would grow past the limit is refused before it is inflated', async ({ mount }) => {
  const archive = Buffer.from(zipped({ 'a.glb': single(SQUARE).glb() }));
  archive.writeUInt32LE(600 << 20, archive.indexOf('PK\x01\x02') + 24);
  await expect((await mount()).load({ 'a.zip': archive })).rejects.toThrow('limit of 512 MiB');
});

for (const part of ['webgpu.wasm', 'webgpu.js', 'import.wasm', 'worker.js', 'red.glb']) {
  test(`a failed download of ${part} says so, and can be tried again`, async ({ openPage, site }) => {
    let isDown = true;
    const before = (page) =>
      page
        .context()
        .route(new RegExp(`/${part.replace('.', '(-\\w+)?\\.')}`), (route) =>
          isDown ? route.abort() : route.continue(),
        );
    const page = await openPage({ before });
    const src = site.put('red.glb', single(SQUARE, matte([1, 0, 0])).glb());
    const lab = await mountIn(page, { size: [400, 400], state: UNLIT, wait: false, src });
    await expect(lab.find('.error')).toContainText(part.split('.')[0]);
    isDown = false;
    await lab.find('button:text("Try again")').click();
    const picture = await lab.capture();
    expect(picture.at(200, 200)).toEqual([255, 0, 0]);
    await expect(lab.find('.error')).toHaveCount(0);
  });
}

test("a photograph's Exif orientation does not turn its texture", async ({ mount }) => {
  const lab = await mount({ state: UNLIT });
  const plain = await lab.run(async () => {
    const context = new OffscreenCanvas(32, 16).getContext('2d');
    context.fillStyle = 'red';
    context.fillRect(0, 0, 16, 16);
    return [...(await (await context.canvas.convertToBlob({ type: 'image/jpeg', quality: 1 })).bytes())];
  });
  // An APP1 segment with one tag, Orientation, which is 6: a quarter turn.
  const exif = Buffer.from(
    'ffe1 0022 457869660000 4d4d002a00000008 0001 0112000300000001 00060000 00000000'.replaceAll(' ', ''),
    'hex',
  );
  const turned = Buffer.concat([Buffer.from(plain.slice(0, 2)), exif, Buffer.from(plain.slice(2))]);
  await lab.load(single(SQUARE, (it) => matte([1, 1, 1], { pbr: { baseColorTexture: it.texture(turned) } })));
  const picture = await lab.capture(UNLIT);
  const isRed = (at) => picture.at(...at)[0] > 200;
  expect(
    [
      [44, 44],
      [84, 44],
      [44, 84],
      [84, 84],
    ].map(isRed),
  ).toEqual([true, false, true, false]);
});

test('a thousand missing images make one notice', async ({ mount }) => {
  const model = single(SQUARE);
  const shape = model.shape(SQUARE);
  for (let index = 0; index < 1000; index++) {
    const source = model.add('images', { uri: `${index}.png` });
    model.object({ ...shape }, { emissiveTexture: { index: model.add('textures', { source }) } });
  }
  const { notices } = await (await mount({ size: [8, 8] })).load(model);
  expect(notices).toEqual([expect.stringMatching(/^The image "0.png" is missing.* 999 more\.$/)]);
});
