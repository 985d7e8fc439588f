import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [
    {
      name: 'tables-as-text',
      transform: (text, file) => (file.endsWith('.tsv') ? `export default ${JSON.stringify(text)};` : null),
    },
  ],
  test: {
    include: ['test/{unit,cli,protocol}/**/*.test.ts'],
    env: { ORT_DISABLE_TELEMETRY: '1' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
