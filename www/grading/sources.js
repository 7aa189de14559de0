// The teacher's own tasks, from whatever Share gave them, or from the course's articles.
import { download } from '../base/download.js';
import { asMessage, ignore, message } from '../base/message.js';
import CHAPTERS from '../course/contents.json' with { type: 'json' };
import { figureFor } from '../element/figures.js';
import { Scripts } from '../element/scripts.js';
import { taskIn } from '../ui/task-markup.js';

/** @typedef {Record<string, string | null | undefined>} Attributes */

const NAMES = ['lesson', 'src', 'state', 'link', 'task'];

/** @type {{ id: string, tasks: string[] }[]} */
const LESSONS = CHAPTERS.flatMap(({ lessons }) => lessons);
export const LESSONS_WITH_TASKS = LESSONS.filter(({ tasks }) => tasks.length).map(({ id }) => id);

/** Such a document is inert: it runs nothing and fetches nothing. */
const parse = (/** @type {string} */ html) => new DOMParser().parseFromString(html, 'text/html');

/** @type {(address: string) => Attributes} */
function fromLink(address) {
  const url = URL.parse(address.replaceAll('&amp;', '&'), location.href);
  const [lesson, src, state, task] = ['lesson', 'src', 'state', 'task'].map((name) => url?.searchParams.get(name));
  return { lesson, state, task, src: src && URL.parse(src, url?.href)?.href, link: url?.hash };
}

/** @type {(element: Element) => Attributes} */
function fromTag(element) {
  const attributes = Object.fromEntries(NAMES.map((name) => [name, element.getAttribute(name)]));
  return { ...attributes, state: new Scripts(element, ignore).addedTo(attributes.state) };
}

/** @type {(element: Element) => Attributes} A `<lab-task>` has its own start, so its figure gives only the scene. */
function fromTask(element) {
  const figure = figureFor(element);
  try {
    if (!figure) throw message('grade.noFigure');
    return { lesson: figure.getAttribute('lesson'), src: figure.getAttribute('src'), task: taskIn(element) };
  } catch (cause) {
    throw message('grade.badTask', { id: element.id, why: asMessage(cause) });
  }
}

/** @type {(word: string) => string[]} Without a scheme, a link is known by its parameters. */
const linksIn = (word) => word.match(/https?:\/\/.+/) ?? (/[?#&;](lesson|task)=/.test(word) ? [word] : []);

/** @type {(text: string) => Attributes[]} Of its links, `<iframe>`s and tags, in the order in which they stand. */
export function figuresIn(text) {
  const { body } = parse(text);
  const withTasksInText = [...body.querySelectorAll('lab-task')].map(figureFor);
  /** @type {(node: Node) => Attributes[]} */
  const within = (node) => {
    if (!(node instanceof Element)) return `${node.textContent}`.split(/\s+/).flatMap(linksIn).map(fromLink);
    if (node.matches('lab-task')) return [fromTask(node)];
    if (node.matches('pipeline-lab')) {
      const own = fromTag(node);
      const isOnlyForOthers = withTasksInText.includes(node) && !own.task && !own.link?.includes('task=');
      return [...(isOnlyForOthers ? [] : [own]), ...[...node.querySelectorAll('lab-task')].map(fromTask)];
    }
    if (node.matches('iframe')) return [fromLink(node.getAttribute('src') ?? '')];
    return node.matches('script, style') ? [] : [...node.childNodes].flatMap(within);
  };
  return within(body);
}

/** @type {(attributes: Attributes) => boolean} A plain link to a lesson stands for the tasks at its end. */
export const isOfCourse = ({ lesson, task, link }) => !task && !link && LESSONS_WITH_TASKS.includes(`${lesson}`);

/** @type {(lesson: string, article: URL) => Promise<Attributes[]>} */
export async function tasksOfLesson(lesson, article) {
  const html = await download(article, (response) => response.text());
  return [...parse(html).querySelectorAll('lab-task')].map((element) => ({ lesson, task: taskIn(element) }));
}
