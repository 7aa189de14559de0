import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', 'dist/', 'pkg/', 'target/', 'test-results/', '.*/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  { files: ['www/**', 'bench/**', 'tests/**'], languageOptions: { globals: globals.browser } },
  { files: ['*.js', 'scripts/**', 'bench/*.js', 'tests/**'], languageOptions: { globals: globals.node } },
];
