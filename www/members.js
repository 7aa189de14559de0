// Those of the element's members that are more than a call to the figure, and that only the course needs.
import { message } from './failure.js';

/** @import { Driver } from './driver.js' */
/** @import { Facts, Message, PassReport, Probed } from './types.js' */

export { measure } from './panels/measurements.js';

/** @type {(driver: Driver, facts: Facts<Message>) => Facts} */
const worded = ({ view: { text } }, { columns, rows, notes }) => ({
  columns: columns.map((key) => text.of(key)),
  rows: rows.map((row) => ({ ...row, name: text.tell(row.name) })),
  notes: notes.map((note) => text.tell(note)),
});

/** @param {Driver} driver */
export const facts = async (driver) => worded(driver, await driver.use((figure) => figure.facts()));

/** @type {(driver: Driver, x?: number, y?: number) => Promise<Probed>} */
export async function probe(driver, x, y) {
  /** @type {Probed<Message>} */
  const probed = await driver.use((figure) => figure.probe(x, y));
  return { ...probed, reading: worded(driver, probed.reading) };
}

/** @type {(driver: Driver, pass: string, aspect: string) => Promise<ImageData>} */
export const attachment = (driver, pass, aspect) =>
  driver.use((figure) => {
    /** @type {PassReport[]} */
    const passes = figure.inspect();
    const exists = passes.find(({ name }) => name === pass)?.attachments.some(({ depth }) => aspect === (depth ? 'depth' : 'color'));
    return (exists && figure.attachment(pass, aspect === 'depth')) || Promise.reject(message('attachment.none', { pass, aspect }));
  });
