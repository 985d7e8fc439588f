import { oneLine } from '../formats/one-line';

/** File names and ids come from outside, so a message is kept from steering the terminal. */
export function tell(message: string): void {
  process.stderr.write(`clinical-coref: ${message.split('\n').map(oneLine).join('\n')}\n`);
}

export function warn(message: string): void {
  tell(`warning: ${message}`);
}
