import type { Linker } from '../coref/resolve';

export async function loadLinker(model: string, ruleFiles: readonly string[]): Promise<Linker> {
  return { model, ruleFiles };
}
