// Files and folders that are dropped on a figure.

/**
 * @param {HTMLElement} host Files can be dropped anywhere on it.
 * @param {HTMLElement} target Shows that they can.
 * @param {(files: File[]) => unknown} load
 */
export function acceptDrops(host, target, load) {
  host.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    target.classList.add('is-drop-target');
  });
  host.addEventListener('dragleave', () => target.classList.remove('is-drop-target'));
  host.addEventListener('drop', (event) => {
    target.classList.remove('is-drop-target');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some((entry) => entry.isDirectory)) filesIn(entries).then(load);
    else load([...event.dataTransfer.files]);
  });
}

/**
 * Every file in some dropped files and folders, each named by its path.
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<File[]>}
 */
async function filesIn(entries) {
  const lists = entries.map(async (entry) => {
    if (entry.isFile) {
      /** @type {File} */
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      return [new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified })];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    const children = [];
    // Each call gives only a hundred or so.
    for (let more; (more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;)
      children.push(...more);
    return filesIn(children);
  });
  return (await Promise.all(lists)).flat();
}
