import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '../errors';
import { causeOf } from './text-file';

export const STANDARD_INPUT = '-';

export interface StreamOptions {
  /** Used unless the text has a byte-order mark. */
  readonly encoding?: string;
}

/** The text of a file or of standard input, gzipped or not, a piece at a time. */
export async function* streamText(path: string, options: StreamOptions = {}): AsyncGenerator<string> {
  try {
    const stored = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const bytes of withWholeSignature(unzip(withWholeSignature(stored)))) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? options.encoding);
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    const isGzipError = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
    throw new InputError(`${path}: ${isGzipError ? 'the gzip data is damaged or cut short' : causeOf(error)}`);
  }
}

/** A pipe may deliver one byte at a time, and a byte-order mark takes three. */
async function* withWholeSignature(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head = Buffer.alloc(0);
  for await (const bytes of source) {
    if (head.length >= 3) yield bytes;
    else if ((head = Buffer.concat([head, bytes])).length >= 3) yield head;
  }
  if (head.length < 3) yield head;
}

async function* unzip(source: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  const first = (await source.next()).value as Buffer;
  const whole = prepend(first, source);
  // Reading the pipeline's last stream throws its error, so the callback has nothing to do.
  yield* first[0] === 0x1f && first[1] === 0x8b ? pipeline(whole, createGunzip(), () => {}) : whole;
}

/** Puts back what was read ahead. */
export async function* prepend<Piece>(first: Piece, rest: AsyncGenerator<Piece>): AsyncGenerator<Piece> {
  try {
    yield first;
    yield* rest;
  } finally {
    await rest.return(undefined);
  }
}
