import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    // Some of the tests' functions run in the page.
    files: ['test/browser/*.js'],
    languageOptions: {
      globals: Object.fromEntries(['ClipboardEvent', 'DataTransfer', 'document', 'getComputedStyle', 'innerHeight']
        .map(name => [name, 'readonly'])),
    },
  },
  {
    // The page's scripts share one scope, in which tsc checks the names.
    files: ['lib/export/page/*.js'],
    languageOptions: {sourceType: 'script'},
    rules: {
      'no-undef': 'off',
      'no-unused-vars': ['error', {vars: 'local'}],
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property => ({property}))],
    },
  },
];
