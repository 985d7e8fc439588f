import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** A layer imports only from its own row and the rows above it. */
const LAYERS = [
  ['text'],
  ['logic', 'facts'],
  ['coref', 'ner', 'corrections'],
  ['analyze'],
  ['ide', 'formats', 'eval'],
  ['files'],
  ['lsp', 'cli'],
];
const FIRST_LAYER_WITH_FILES = LAYERS.findIndex((layer) => layer.includes('files'));

const restrict = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const layers = LAYERS.slice(0, -1).map((layer, level) => {
  const higher = LAYERS.slice(level + 1).flat();
  return restrict(
    layer.flatMap((name) => [`server/src/${name}/**`, `server/src/${name}.ts`]),
    [
      { regex: `^(\\./(?=analyze$)|(\\.\\./)+)(${higher.join('|')})(/|$)`, message: 'Imports run one way.' },
      ...(level < FIRST_LAYER_WITH_FILES ? [{ regex: '^(node:)?fs', message: 'Only the rim touches files.' }] : []),
    ],
  );
});

export default defineConfig(
  { ignores: ['dist/', '.vscode-test/', '.ci/tools/', 'training/work/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { 'no-undef': 'off' } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['client/src/**/*.ts', 'server/src/**/*.ts', 'scripts/**/*.ts', 'training/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  layers,
  restrict(
    ['client/src/**'],
    [{ regex: '/server/src/(?!lsp/protocol$)', message: 'The client knows the protocol alone.' }],
  ),
);
