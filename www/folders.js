/**
 * Every file in some dropped files and folders, each named by its path.
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<File[]>}
 */
export async function filesIn(entries) {
  const lists = entries.map(async (entry) => {
    if (entry.isFile) {
      /** @type {File} */
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      return [new File([file], entry.fullPath.slice(1))];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    const children = [];
    // Each call gives only a hundred or so.
    for (let more; (more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) children.push(...more);
    return filesIn(children);
  });
  return (await Promise.all(lists)).flat();
}
