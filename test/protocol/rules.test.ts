import { expect, test } from 'vitest';
import { startServer, workspaceWith } from '../support/server-fixtures';

const NOTE = 'Has gout. The gout flared.';
const PART_PROBLEMS = 'format 1.\nveto apart "kept apart":\n  conceptCluster(i, "problem") => !coreference(i, j).\n';
const MISSPELT = PART_PROBLEMS.replace('conceptCluster', 'conceptClutter');

test('a rule file gets errors as it is typed, and is not read as a note', async () => {
  const rules = (await startServer()).open(MISSPELT, 'untitled:new', 'clinical-coref-rules');
  const [error, ...others] = await rules.pushed();
  expect([error.severity, rules.textOf(error.range), others]).toEqual([1, 'conceptClutter', []]);
  rules.replace('Clutter', 'Cluster');
  expect(await rules.pushed()).toEqual([]);
  expect(await rules.ask('clinicalCoref/decorations')).toBeNull();
});

test('predicates have completion and hover in a rule file, and not in a note', async () => {
  const capabilities = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };
  const client = await startServer({ capabilities });
  const rules = client.open(PART_PROBLEMS, 'file:///ward.rules', 'plaintext');
  expect(await rules.askAt('textDocument/completion', 'Cluster')).toContainEqual(
    expect.objectContaining({ label: 'coreference', insertText: 'coreference(${1:i}, ${2:j})' }),
  );
  expect(await rules.hover('Cluster')).toMatch(/^conceptCluster\(i, \w+\)\n\n./);
  expect(await rules.hover('veto')).toBeUndefined();
  expect(await client.open(NOTE).askAt('textDocument/completion', 'gout')).toBeNull();
});

test('saving re-analyses the open notes, and a bad save leaves the last good rules running', async () => {
  const { folder, uri, write } = workspaceWith({ 'ward.rules': 'format 1.\n' });
  const client = await startServer({ folder, settings: { ruleFiles: ['ward.rules'] } });
  const [note, rules] = [client.open(NOTE), client.open('format 1.\n', uri('ward.rules'))];
  expect(await note.chain('gout')).toHaveLength(2);

  write('ward.rules', PART_PROBLEMS);
  rules.save();
  expect(await note.chain('gout')).toHaveLength(1);

  write('ward.rules', MISSPELT);
  expect((await client.next('window/showMessage')).message).toMatch(/ward\.rules:3:3: .*last good rules/);
  rules.save();
  expect(await note.chain('gout')).toHaveLength(1);
  expect(client.messages()).toHaveLength(1);
});

test('a file that is bad from the start leaves the shipped rules running', async () => {
  const { folder } = workspaceWith({ 'ward.rules': MISSPELT });
  const client = await startServer({ folder, settings: { ruleFiles: ['ward.rules'] } });
  expect(await client.open(NOTE).chain('gout')).toHaveLength(2);
  expect(client.messages()).toEqual([expect.stringMatching(/ward\.rules:3:3: .*shipped rules/)]);
});
