// embed.html: the element's attributes come from the URL's parameters, and its `link` from the fragment.
import { aspectFrom } from '../ui/aspect.js';

const NAMES = ['lesson', 'backend', 'src', 'state', 'task', 'controls', 'panels', 'hints', 'lang', 'theme', 'aspect'];

const figure = document.createElement('pipeline-lab');
// A learning system's editor may have escaped the ampersands twice.
for (const [name, value] of new URLSearchParams(location.search.replaceAll('&amp;', '&'))) {
  if (NAMES.includes(name)) figure.setAttribute(name, value);
}
const showLink = () => figure.setAttribute('link', location.hash);
showLink();
addEventListener('hashchange', showLink);

const page = document.documentElement;
const isBare =
  figure.getAttribute('controls') === 'none' && !figure.getAttribute('panels') && !/\btask=/.test(location.href);
page.classList.toggle('bare', isBare);
page.lang = figure.lang || navigator.language;
page.dataset.theme = figure.getAttribute('theme') ?? '';
document.querySelector('main')?.append(figure);

// A bare picture fills any frame, and asks for its own shape.
const aspect = aspectFrom(figure.getAttribute('aspect')) ?? 16 / 9;
new ResizeObserver(() => {
  const height = Math.ceil(isBare ? innerWidth / aspect : figure.getBoundingClientRect().height);
  if (parent !== window && height) parent.postMessage({ subject: 'lti.frameResize', height }, '*');
}).observe(figure);
