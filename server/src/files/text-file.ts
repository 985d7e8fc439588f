import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { readFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../errors';

/** Honours a byte-order mark, and otherwise uses `encoding`. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}

export async function readTextFile(path: string, encoding?: string): Promise<string> {
  return decodeText(await readBytes(path), encoding);
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}`);
  }
}

/** The system's words for a failed file operation: "no such file or directory". */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
