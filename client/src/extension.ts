import { commands, type ExtensionContext, Uri, window } from 'vscode';
import { treatFile, treatFolder } from './commands/choosing';
import { exportNote } from './commands/export';
import { linkMentions, whyNotLinked } from './commands/mention-pairs';
import { showMenu } from './commands/menu';
import { reveal, step } from './commands/navigation';
import { openSample } from './commands/sample';
import { exportSearch, findConcept } from './commands/search';
import { PRODUCT } from './names';
import { requireNote } from './notes/active-note';
import { Recognizer } from './notes/recognizer';
import { Painter } from './paint/painter';
import { Server } from './server/server';
import { StatusBar } from './status-bar';
import { ConceptView } from './views/concept-view';
import { MedicationView } from './views/medication-view';
import { SearchView } from './views/search-view';

/** For the editor tests, since VS Code cannot be asked what an extension shows. This is not an API. */
export interface Parts {
  readonly server: Server;
  readonly painter: Painter;
  readonly statusBar: StatusBar;
  readonly concepts: ConceptView;
  readonly medications: MedicationView;
  readonly search: SearchView;
}

let server: Server;

export function activate(context: ExtensionContext): Parts {
  const log = window.createOutputChannel(PRODUCT, { log: true });
  server = new Server(context.asAbsolutePath('dist/cli.js'), log);
  const recognizer = new Recognizer(context.globalState);
  const parts: Parts = {
    server,
    painter: new Painter(server),
    statusBar: new StatusBar(server),
    concepts: new ConceptView(server),
    medications: new MedicationView(server),
    search: new SearchView(),
  };
  // The editor shows the message of an error that a command throws.
  const handlers = {
    reveal,
    nextMention: () => step(server, 'mention', 'next'),
    previousMention: () => step(server, 'mention', 'previous'),
    nextInstance: () => step(server, 'instance', 'next'),
    previousInstance: () => step(server, 'instance', 'previous'),
    whyNotLinked: () => whyNotLinked(server),
    linkMentions: () => linkMentions(server),
    undoCorrection: () =>
      server.execute('clinicalCoref.revertCorrection', { uri: requireNote().document.uri.toString() }),
    filterConcepts: (filter?: unknown) =>
      typeof filter === 'string' ? parts.concepts.setFilter(filter) : parts.concepts.askForFilter(),
    clearConceptFilter: () => parts.concepts.setFilter(''),
    findConcept: (folder?: unknown, query?: unknown) => findConcept(server, parts.search, asUri(folder), asText(query)),
    exportSearch: (target?: unknown) => exportSearch(parts.search, asUri(target)),
    exportNote: (format?: unknown, target?: unknown) => exportNote(server, asText(format), asUri(target)),
    treatFileAsNote: () => treatFile(recognizer, true),
    treatFileAsText: () => treatFile(recognizer, false),
    treatFolderAsNotes: (folder?: unknown) => treatFolder(recognizer, true, asUri(folder)),
    treatFolderAsText: (folder?: unknown) => treatFolder(recognizer, false, asUri(folder)),
    openSample: () => openSample(context, recognizer),
    showMenu: () => showMenu(server),
    showLog: () => log.show(),
    restartServer: () => server.restart(),
  };
  context.subscriptions.push(
    log,
    recognizer,
    ...Object.values(parts),
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`clinicalCoref.${name}`, handler)),
  );
  return parts;
}

export function deactivate(): Promise<void> {
  return server.stop();
}

/** Menus pass arguments of their own, such as the selected row. */
function asUri(argument: unknown): Uri | undefined {
  return argument instanceof Uri ? argument : undefined;
}

function asText(argument: unknown): string | undefined {
  return typeof argument === 'string' ? argument : undefined;
}
