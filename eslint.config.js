import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importRules } from './build/import-rules.js';

const EXACT = 'abs|ceil|floor|round|sign|min|max|imul|sqrt|[A-Z][A-Z0-9_]*';

/**
 * The language leaves the last bit of the rest of Math, and of **, to each engine.
 * @type {import('eslint').Rule.RuleModule}
 */
const portableArithmetic = {
  create: (context) => ({
    [`[operator=/^\\*\\*/], Identifier[name='Math']:not(MemberExpression[property.name=/^(${EXACT})$/] > *)`]:
      (/** @type {import('eslint').Rule.Node} */ node) =>
        context.report({
          node,
          message: 'This differs between JavaScript engines. Use stats/elementary.ts.',
        }),
  }),
};

export default defineConfig(
  globalIgnores(['out', 'release', 'test-results', 'playwright-report', 'demo-output']),
  js.configs.recommended,
  typescript.configs.strict,
  svelte.configs.recommended,
  svelte.configs.prettier,
  {
    rules: {
      eqeqeq: 'error',
      'no-warning-comments': 'error',
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Draw from a recorded seed: see stats/random.ts.' },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: typescript.parser } },
    // svelte-check knows the names of types, which this rule does not.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['**/*.{ts,svelte}'],
    ignores: ['test/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['{shared,src-main}/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['fetch', 'WebSocket'].map((name) => ({ name, message: 'Evenhand never uses the network.' })),
      ],
    },
  },
  importRules,
  {
    files: ['src-main/{editions,engines,stats}/**'],
    ignores: ['src-main/editions/edition-1/**'],
    plugins: { evenhand: { rules: { 'portable-arithmetic': portableArithmetic } } },
    rules: { 'evenhand/portable-arithmetic': 'error' },
  },
);
