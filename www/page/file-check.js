// A classic script, because browsers run no modules on a page that was opened from a file.
if (location.protocol === 'file:') document.getElementById('file-warning')?.removeAttribute('hidden');
