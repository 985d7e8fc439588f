import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { RESOLVERS } from '../types';
import { type Settings, SETTINGS_SECTION } from './protocol';

const DEFAULTS: Settings = {
  resolver: 'ensemble',
  model: '',
  ruleFiles: [],
  termFiles: [],
  diagnoseAllReasons: false,
  pronounHints: false,
};

type Check = readonly [accepts: (value: unknown) => boolean, expected: string];

const PATHS: Check = [
  (value) => Array.isArray(value) && value.every((path) => typeof path === 'string'),
  'a list of paths',
];
const SWITCH: Check = [(value) => typeof value === 'boolean', 'true or false'];
const CHECKS: Readonly<Record<keyof Settings, Check>> = {
  resolver: [(value) => RESOLVERS.some((name) => name === value), `one of ${RESOLVERS.join(', ')}`],
  model: [(value) => typeof value === 'string', 'the path of a folder'],
  ruleFiles: PATHS,
  termFiles: PATHS,
  diagnoseAllReasons: SWITCH,
  pronounHints: SWITCH,
};

/** Makes paths absolute, and puts the default in place of what is missing or wrong. */
export function readSettings(
  given: Record<string, unknown>,
  folder: string,
): { settings: Settings; problems: string[] } {
  const problems: string[] = [];
  const accepted = Object.entries(CHECKS).flatMap(([name, [accepts, expected]]) => {
    const value = given[name];
    if (accepts(value)) return [[name, value]];
    if (value !== undefined && value !== null) {
      problems.push(`The setting ${SETTINGS_SECTION}.${name} must be ${expected}. Its default is in use.`);
    }
    return [];
  });
  const settings: Settings = { ...DEFAULTS, ...Object.fromEntries(accepted) };
  const absolute = (path: string): string =>
    /^~[\\/]/.test(path) ? join(homedir(), path.slice(2)) : resolve(folder, path);
  const files = (paths: readonly string[]): string[] => [...new Set(paths.filter(Boolean).map(absolute))];
  return {
    settings: {
      ...settings,
      model: settings.model && absolute(settings.model),
      ruleFiles: files(settings.ruleFiles),
      termFiles: files(settings.termFiles),
    },
    problems,
  };
}
