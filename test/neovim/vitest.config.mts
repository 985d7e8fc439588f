import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/neovim/*.test.ts'], testTimeout: 120_000 } });
