import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/**
 * Serves folders to this machine alone.
 * @param {Record<string, string>} folders By URL prefix. The first that matches is used.
 * @param {{ port?: number, headers?: Record<string, string> }} [options] A port that is taken is swapped for a free one.
 */
export async function serve(folders, { port = 0, headers = {} } = {}) {
  const mounts = Object.entries(folders).map(([prefix, folder]) => ({ prefix, send: sirv(folder, { dev: true }) }));
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const mount = mounts.find(({ prefix }) => request.url?.startsWith(prefix));
    if (!mount) return void response.writeHead(404).end();
    request.url = request.url?.slice(mount.prefix.length - 1);
    mount.send(request, response);
  });
  const listen = (/** @type {number} */ on) => once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(port).catch(() => listen(0));
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://localhost:${address.port}`, close };
}
