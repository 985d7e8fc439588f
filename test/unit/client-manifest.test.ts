import { expect, test } from 'vitest';
import { capabilities, contributes } from '../../package.json';
import { readSettings } from '../../server/src/lsp/settings';

const settings = Object.entries(contributes.configuration.properties);

test("the manifest's defaults are the server's", () => {
  const declared = Object.fromEntries(settings.map(([name, setting]) => [name.split('.')[1], setting.default]));
  expect(declared).toMatchObject(readSettings({}, '/').settings);
});

test('every setting that takes free text, and so can name a file, is restricted in an untrusted workspace', () => {
  const free = settings.filter(([, setting]) => setting.type !== 'boolean' && !('enum' in setting));
  expect(capabilities.untrustedWorkspaces.restrictedConfigurations.toSorted()).toEqual(
    free.map(([name]) => name).sort(),
  );
});

function luminance(color: string) {
  const [red, green, blue] = Buffer.from(color.slice(1), 'hex')
    .toJSON()
    .data.map((byte) => (byte / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(Object.entries({ light: '#ffffff', dark: '#1f1f1f', highContrast: '#000000', highContrastLight: '#ffffff' }))(
  'mentions have a contrast of at least 5 to 1 in the %s theme',
  (theme, background) => {
    const textColors = contributes.colors.filter(({ id }) => !/Underline|chain/.test(id));
    expect(textColors).toHaveLength(6);
    for (const { id, defaults } of textColors) {
      const [darker, lighter] = [defaults[theme], background].map(luminance).sort((a, b) => a - b);
      expect((lighter + 0.05) / (darker + 0.05), id).toBeGreaterThan(5);
    }
  },
);
