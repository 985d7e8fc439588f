import { expect, test } from 'vitest';
import { describeFault } from '../../server/src/lsp/faults';

test('a fault is told by its name and frames, never its message', () => {
  const text = describeFault(new RangeError('Zzyxquill\n    at home with Zzyxquill (son)'));
  expect(text).toMatch(/^Unexpected RangeError\n {4}at .*lsp-faults\.test/);
  expect(text).not.toContain('Zzyxquill');
});

test('nor is a message told that was changed after the stack was taken', () => {
  const error = new Error('x\n    at home with Zzyxquill');
  expect(error.stack).toContain('Zzyxquill');
  error.message = 'reworded since';
  expect(describeFault(error)).toBe('Unexpected Error');
});

test('nor a thrown string', () => {
  expect(describeFault('Zzyxquill')).toBe('Unexpected error');
});
