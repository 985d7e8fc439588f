import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Command,
} from 'vscode-languageserver/node';
import type { Decision } from '../corrections/correction';
import { InputError } from '../errors';
import { correctionOffers } from '../ide/correction-offers';
import { undoTitle, withCorrection, withoutCorrection } from '../ide/corrections';
import { MENTION_TYPES, type Span, STATUSES } from '../types';
import type { Client } from './client';
import { lostRange, noteDiagnostics } from './diagnostics';
import type { OpenNote } from './open-note';
import type { Commands, CorrectionRequest } from './protocol';
import type { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

const APPLY = 'clinicalCoref.applyCorrection';
const REVERT = 'clinicalCoref.revertCorrection';
export const COMMANDS: (keyof Commands)[] = [APPLY, REVERT];

/** Corrections are offered as code actions and carried out by the server, so that every editor has them. */
export function serveCorrections(client: Client, workspace: Workspace): void {
  const takesActions = client.capabilities.textDocument?.codeAction?.codeActionLiteralSupport;

  client.connection.onCodeAction(
    client.guard(async (params) => {
      const commands = await workspace.ask(params, (snapshot) => offers(snapshot, params));
      if (!takesActions) return commands;
      return commands?.map((command): CodeAction => ({ title: command.title, kind: CodeActionKind.QuickFix, command }));
    }),
  );
  client.connection.onExecuteCommand(
    client.guard(async ({ command, arguments: given }) => {
      const argument = given?.[0];
      try {
        const note = workspace.notes.get(argument?.uri);
        if (note === undefined) throw new InputError('Open a clinical note to correct it.');
        if (command === APPLY) await apply(note, argument);
        else if (command === REVERT) await revert(note, argument);
        else throw new InputError(`The server's commands are ${COMMANDS.join(' and ')}.`);
      } catch (error) {
        client.show('Warning', client.explain(error));
      }
      return null;
    }),
  );
}

function offers(snapshot: Snapshot, { range, context }: CodeActionParams): Command[] {
  const { uri, version, analysis, settings, corrections } = snapshot;
  if (context.only?.every((kind) => !CodeActionKind.QuickFix.startsWith(kind))) return [];
  const onTheseLines = ({ start, end }: CodeActionParams['range']): boolean =>
    start.line <= range.end.line && end.line >= range.start.line;
  // Nearly every word can be corrected, and a light bulb should not follow the cursor through the note.
  const unasked = context.triggerKind === CodeActionTriggerKind.Automatic;
  if (unasked && !noteDiagnostics(snapshot).some((diagnostic) => onTheseLines(diagnostic.range))) return [];

  const call = <Name extends keyof Commands>(title: string, command: Name, argument: Commands[Name]): Command => ({
    title,
    command,
    arguments: [argument],
  });
  const undo = corrections && undoTitle(corrections);
  return [
    ...analysis.lostCorrections
      .filter((lost) => onTheseLines(lostRange(snapshot, lost)))
      .map(({ index }) => call('Discard the correction that lost its mention', REVERT, { uri, lost: index })),
    ...correctionOffers(analysis, snapshot.spanOf(range), settings.diagnoseAllReasons).map(({ title, decision }) =>
      call(title, APPLY, { uri, version, correction: toRequest(snapshot, decision) }),
    ),
    ...(undo ? [call(undo, REVERT, { uri })] : []),
  ];
}

async function apply(note: OpenNote, { version, correction }: Commands[typeof APPLY]): Promise<void> {
  const snapshot = await note.snapshot();
  if (snapshot === null) throw new InputError('This note has no analysis to correct.');
  if (snapshot.version !== version) throw new InputError('The note has changed. Choose the correction again.');
  const decision = toDecision(snapshot, correction);
  await note.corrections.update((saved) => withCorrection(snapshot.analysis, saved, decision));
}

async function revert(note: OpenNote, { lost }: Commands[typeof REVERT]): Promise<void> {
  const snapshot = await note.snapshot();
  await note.corrections.update((saved) => {
    const isStillLost =
      snapshot?.analysis.lostCorrections.some(({ index }) => index === lost) &&
      JSON.stringify(snapshot.corrections) === JSON.stringify(saved);
    if (lost !== undefined && !isStillLost) throw new InputError('The corrections have changed. Choose again.');
    return withoutCorrection(saved, lost);
  });
}

function toRequest(snapshot: Snapshot, decision: Decision<Span>): CorrectionRequest {
  const { at, ...rest } = decision;
  const range = snapshot.rangeOf(at);
  return 'other' in rest ? { kind: rest.kind, range, other: snapshot.rangeOf(rest.other) } : { ...rest, range };
}

/** Checks each field, since one that the sidecar's reader does not know would make the whole file unreadable. */
function toDecision(snapshot: Snapshot, request: CorrectionRequest): Decision<Span> {
  const at = snapshot.spanOf(request.range);
  switch (request.kind) {
    case 'link':
    case 'dismiss':
      return { kind: request.kind, at, other: snapshot.spanOf(request.other) };
    case 'unlink':
    case 'remove':
      return { kind: request.kind, at };
    case 'add':
    case 'retype':
      if (MENTION_TYPES.includes(request.type)) return { kind: request.kind, at, type: request.type };
      break;
    case 'status':
      if (STATUSES.includes(request.status)) return { kind: request.kind, at, status: request.status };
  }
  throw new InputError('The correction has an unknown kind, type or status.');
}
