// A classic script, because browsers run no modules on a page that was opened from a file, or in a sandbox without CORS.
addEventListener('load', () => {
  if (!customElements.get('pipeline-lab') && !document.body.classList.contains('has-started'))
    document.getElementById(location.protocol === 'file:' ? 'file' : 'scripts')?.removeAttribute('hidden');
});
