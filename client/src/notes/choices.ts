import type { Memento, Uri } from 'vscode';

const KEY = 'noteChoices.v1';

/**
 * The files and folders that the user has called clinical notes, or not. They are kept in the editor's local storage,
 * not in settings, since settings are synced and committed, and a note's file name may name a patient.
 */
export class Choices {
  constructor(private readonly storage: Memento) {}

  /** The choice made for this file, or else for the nearest folder above it. */
  nearest(uri: Uri): { isNote: boolean; inherited: boolean } | undefined {
    const choices = this.all();
    const own = keyOf(uri);
    for (let key = own; key.includes('/'); key = key.slice(0, key.lastIndexOf('/'))) {
      if (key in choices) return { isNote: choices[key], inherited: key !== own };
    }
    return undefined;
  }

  /** A choice for a folder replaces those made inside it. */
  async set(uri: Uri, isNote: boolean): Promise<void> {
    const own = keyOf(uri);
    const others = Object.entries(this.all()).filter(([key]) => !key.startsWith(`${own}/`));
    await this.storage.update(KEY, { ...Object.fromEntries(others), [own]: isNote });
  }

  private all(): Record<string, boolean> {
    return this.storage.get(KEY, {});
  }
}

function keyOf(uri: Uri): string {
  return uri.toString().replace(/\/$/, '');
}
