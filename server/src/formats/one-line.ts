/** Note text on one line, without the control characters that would steer a terminal or reorder a display. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}
