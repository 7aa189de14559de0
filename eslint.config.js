import js from '@eslint/js';
import globals from 'globals';

/** The other folders of www/ that each may import. docs/architecture.md says why. */
const LAYERS = {
  base: ['locales'],
  workers: ['base'],
  runtime: ['base'],
  ui: ['base'],
  panels: ['base', 'ui'],
  element: ['base', 'runtime', 'ui'],
  course: ['base', 'ui'],
  grading: ['base', 'runtime', 'ui', 'panels', 'element', 'course'],
};

const layers = Object.entries(LAYERS).map(([folder, allowed]) => {
  const others = Object.keys(LAYERS).filter((other) => other !== folder && !allowed.includes(other));
  const regex = `^(\\.\\./)+(${others.join('|')})/`;
  const message = `www/${folder}/ may import only from: ${allowed.join(', ')}.`;
  return {
    files: [`www/${folder}/**`],
    // They say where the other parts are, to be loaded later.
    ignores: ['www/runtime/parts*.js'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
      'no-restricted-syntax': ['error', { selector: `ImportExpression[source.value=/^\\./]`, message }],
    },
  };
});

export default [
  { ignores: ['build/', 'dist/', '**/pkg/', '**/target/', 'test-results/', '.*/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  { files: ['www/**', 'bench/**', 'examples/**', 'tests/**'], languageOptions: { globals: globals.browser } },
  { files: ['*.js', 'scripts/**', 'bench/*.js', 'tests/**'], languageOptions: { globals: globals.node } },
  {
    // Pieces of the take-home file's script, which declares and calls the rest.
    files: ['src/**'],
    rules: { 'no-undef': 'off', 'no-unused-vars': 'off' },
  },
  ...layers,
];
