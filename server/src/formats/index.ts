import type { Analysis } from '../types';
import { BRAT_CONFIGURATION, writeBrat } from './brat-writer';
import { writeConll } from './conll-writer';
import { CSV_HEADER, writeCsv } from './csv';
import { writeFhir } from './fhir';
import type { Format, OutputFile, Source } from './format';
import { writeHtml } from './html';
import { writeI2b2 } from './i2b2-writer';
import { toResult } from './json';
import { writeReport } from './report';

export type { Format, OutputFile, Source } from './format';

export const FORMAT_NAMES = ['text', 'json', 'brat', 'i2b2', 'conll', 'csv', 'html', 'fhir'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

type Writer = (analysis: Analysis, source: Source) => string;

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  text: streamed('.report', writeReport),
  json: streamed('.json', (analysis, source) => `${JSON.stringify(toResult(analysis, source))}\n`),
  brat: besideText('.ann', writeBrat, BRAT_CONFIGURATION),
  i2b2: { extension: '.txt.chains', files: writeI2b2, folderFiles: [], stream: null },
  conll: streamed('.conll', writeConll),
  csv: streamed('.csv', writeCsv, CSV_HEADER),
  html: { ...besideText('.html', writeHtml), stream: { header: '', note: writeHtml, holdsOneNote: true } },
  fhir: streamed('.fhir.json', writeFhir),
};

function besideText(extension: string, write: Writer, folderFiles: readonly OutputFile[] = []): Format {
  return {
    extension,
    files: (analysis, source) => [
      { path: `${source.name}.txt`, content: analysis.note.text },
      { path: source.name + extension, content: write(analysis, source) },
    ],
    folderFiles,
    stream: null,
  };
}

function streamed(extension: string, note: Writer, header = ''): Format {
  return { ...besideText(extension, (analysis, source) => header + note(analysis, source)), stream: { header, note } };
}
