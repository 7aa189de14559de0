// index.html: the lesson and the language are those of the URL, so that each has an address and Back works.
const one = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [figure, heading, menu] = [one('pipeline-lab'), one('h2'), /** @type {HTMLSelectElement} */ (one('select'))];
const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('nav a'))];
for (const link of links) link.dataset.text = link.search.split('=')[1];
const worded = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-text]'))];
const english = Object.fromEntries(worded.map((element) => [element.dataset.text, element.textContent]));

async function show() {
  const parameters = new URLSearchParams(location.search);
  const [lesson, named] = [parameters.get('lesson') ?? 'overview', parameters.get('lang')];
  menu.value = (named ?? navigator.language).slice(0, 2);
  const language = (menu.value ||= 'en');
  document.documentElement.lang = figure.lang = language;
  figure.setAttribute('lesson', lesson);
  figure.setAttribute('link', location.hash);

  const file = language === 'en' ? undefined : fetch(new URL(`../locales/page/${language}.json`, import.meta.url));
  const words = { ...english, ...(await file?.then((response) => response.json()).catch(() => {})) };
  if (language !== menu.value || lesson !== figure.getAttribute('lesson')) return;
  for (const element of worded) element.textContent = words[`${element.dataset.text}`];

  const index = links.findIndex((link) => link.dataset.text === lesson);
  for (const [i, link] of links.entries()) {
    link.ariaCurrent = i === index ? 'page' : null;
    link.href = `?lesson=${link.dataset.text}${named ? `&lang=${language}` : ''}`;
  }
  for (const [step, to] of /** @type {const} */ ([[one('[rel=prev]'), links[index - 1]], [one('[rel=next]'), links[index + 1]]])) {
    step.hidden = !to;
    step.setAttribute('href', to?.href);
    step.children[1].textContent = to?.textContent;
  }
  heading.textContent = links[index]?.textContent ?? lesson;
  document.title = `${heading.textContent} · Pipeline Lab`;
  // Only the map scrolls, and only on a phone.
  if (links[index]) one('nav').scrollLeft = links[index].offsetLeft - innerWidth / 3;
}

/** @param {string | URL} url */
function go(url) {
  history.pushState(null, '', url);
  show();
}

for (const link of document.querySelectorAll('a')) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href);
    if (!link.rel) return;
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  };
}
menu.onchange = () => {
  const url = new URL(location.href);
  url.searchParams.set('lang', menu.value);
  go(url);
};
one('#skip').onclick = () => heading.focus();
addEventListener('popstate', show);
show();
