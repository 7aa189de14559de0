/**
 * @param {HTMLElement} host Files can be dropped anywhere on it.
 * @param {HTMLElement} target Shows that they can.
 * @param {(files: File[]) => void} load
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
    load([...event.dataTransfer.files]);
  });
}
