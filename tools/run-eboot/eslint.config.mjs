import js from '@eslint/js';

const readonly = (...names) => ({ globals: Object.fromEntries(names.map((name) => [name, 'readonly'])) });

export default [
  js.configs.recommended,
  {
    ignores: ['page.mjs'],
    languageOptions: readonly('Buffer', 'URL', 'clearTimeout', 'console', 'process', 'setTimeout'),
  },
  {
    files: ['page.mjs'],
    languageOptions: readonly('Blob', 'EJS_Runtime', 'FileReader', 'Navigator', 'console', 'document', 'fetch', 'window'),
  },
];
