import { whyNotLinked } from '../coref/why-not';
import { mentionOf } from '../ide/lookup';
import type { Client } from './client';
import type { Workspace } from './workspace';

export function serveWhyNotLinked(client: Client, workspace: Workspace): void {
  client.onRequest('clinicalCoref/whyNotLinked', (params) =>
    workspace.ask(params, async (snapshot) => {
      const { version, analysis, engine } = snapshot;
      const [one, other] = params.mentions.map((range) => mentionOf(analysis, snapshot.spanOf(range)));
      if (!one || !other) return { version, reasons: ['One of the two places holds no mention.'] };
      return { version, reasons: await whyNotLinked(analysis, engine.linker, one.index, other.index) };
    }),
  );
}
