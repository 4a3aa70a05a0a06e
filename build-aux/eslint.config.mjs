import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', 'build-*/', '!build-aux/', '.tools/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error', eqeqeq: 'error' },
  },
];
