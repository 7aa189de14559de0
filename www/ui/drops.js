/**
 * @param {HTMLElement} host Files can be dropped anywhere on it.
 * @param {HTMLElement} target Shows that they can.
 * @param {(files: File[]) => void} load
 * @param {(entries: FileSystemEntry[]) => void} openFolder
 */
export function acceptDrops(host, target, load, openFolder) {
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
    if (entries.some((entry) => entry.isDirectory)) openFolder(entries);
    else load([...event.dataTransfer.files]);
  });
}
