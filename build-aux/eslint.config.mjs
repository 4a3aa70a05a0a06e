import js from '@eslint/js';
import globals from 'globals';

export default [
  // The Temporal worker has linters of its own, which its test runs on an export.
  { ignores: ['build/', 'build-*/', '!build-aux/', '.tools/', 'data/export/temporal/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error', eqeqeq: 'error' },
  },
];
