// index.html: the lesson on show is the one in the URL, so that each has an address and Back works.
const figure = /** @type {Element} */ (document.querySelector('pipeline-lab'));
const links = document.querySelectorAll('nav a');

function showLesson() {
  const lesson = new URLSearchParams(location.search).get('lesson') ?? 'overview';
  figure.setAttribute('lesson', lesson);
  figure.setAttribute('link', location.hash);
  for (const link of links) link.ariaCurrent = link.getAttribute('href') === `?lesson=${lesson}` ? 'page' : null;
}

for (const link of links) {
  link.addEventListener('click', (event) => {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    history.pushState(null, '', link.getAttribute('href'));
    showLesson();
  });
}
addEventListener('popstate', showLesson);
showLesson();
