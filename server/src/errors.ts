/** A fault that the user can mend. Its message names the cause, and never quotes a note. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}
