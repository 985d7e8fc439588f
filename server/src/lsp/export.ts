import { parse } from 'node:path';
import { InputError } from '../errors';
import { FORMAT_NAMES, FORMATS } from '../formats';
import type { Client } from './client';
import { nameOf } from './uris';
import type { Workspace } from './workspace';

/** The client saves the files, since only it can ask where. */
export function serveExport(client: Client, workspace: Workspace): void {
  client.onRequest('clinicalCoref/exportFormats', () => [...FORMAT_NAMES]);
  client.onRequest('clinicalCoref/export', (params) => {
    const name = FORMAT_NAMES.find((name) => name === params.format);
    if (name === undefined) throw new InputError(`The export format must be one of ${FORMAT_NAMES.join(', ')}.`);
    const format = FORMATS[name];
    return workspace.ask(params, ({ uri, version, analysis }) => {
      const file = nameOf(uri);
      const all = format.files(analysis, { file, name: parse(file).name || 'note' }).reverse();
      // Only a format that needs a folder points into a copy of the text.
      const files = format.stream === null ? all : all.slice(0, 1);
      return { version, files: files.map(({ path, content }) => ({ name: path, content })) };
    });
  });
}
