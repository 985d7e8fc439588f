/** An unexpected error's message may quote a note, so only its name and stack frames are ever reported. */
export function describeFault(error: unknown): string {
  if (!(error instanceof Error)) return 'Unexpected error';
  const { name, message, stack = '' } = error;
  // The stack opens with the message, whose own lines could pass for frames.
  const opening = stack.indexOf(message);
  const frames = opening < 0 ? [] : stack.slice(opening + message.length).match(/^ {4}at .*$/gm);
  return [`Unexpected ${name}`, ...(frames ?? [])].join('\n');
}

export const FAULT_MESSAGE = 'Clinical Coref met an unexpected error. Its log says where.';
