// embed.html: the element's attributes come from the URL's parameters, and its state from the fragment.
const NAMES = ['lesson', 'backend', 'src', 'controls', 'panels', 'hints', 'lang', 'theme'];

const figure = document.createElement('pipeline-lab');
for (const [name, value] of new URLSearchParams(location.search)) {
  if (NAMES.includes(name)) figure.setAttribute(name, value);
}
const showState = () => figure.setAttribute('link', location.hash);
showState();
addEventListener('hashchange', showState);
document.body.append(figure);
