import { ThemeColor, ThemeIcon } from 'vscode';
import type { ConceptNode, InstanceNode, MentionNode, MentionType, Status } from '../../../server/src/lsp/protocol';
import { colorId, count, STATUS_NAMES } from '../names';
import type { Row } from './tree';

const GROUPS: readonly { type: MentionType; label: string }[] = [
  { type: 'problem', label: 'Problems' },
  { type: 'test', label: 'Tests' },
  { type: 'treatment', label: 'Treatments' },
  { type: 'person', label: 'Persons' },
];

const STATUS_ICONS: Readonly<Record<Status, string>> = {
  present: 'circle-filled',
  absent: 'circle-slash',
  possible: 'question',
  hypothetical: 'circle-outline',
  other_person: 'organization',
  allergen: 'warning',
};

/** Type, concept, chain, mention. A level that would hold one row is left out. */
export function conceptRows(uri: string, concepts: readonly ConceptNode[], filter: string): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const kept = concepts.flatMap((concept) => {
    const instances = concept.instances.filter((instance) => matches(concept, instance, words));
    return instances.length > 0 ? [{ ...concept, instances }] : [];
  });
  return GROUPS.flatMap(({ type, label }) => {
    const children = kept.filter((concept) => concept.type === type).map((concept) => conceptRow(uri, concept));
    return children.length > 0
      ? [{ id: type, label, description: `${children.length}`, children, expanded: true }]
      : [];
  });
}

function matches({ name, type }: ConceptNode, { detail, mentions }: InstanceNode, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const said = mentions.flatMap(({ text, status }) => [text, status ? STATUS_NAMES[status] : '']);
  const all = [name, type, detail, ...said].join(' ').toLowerCase();
  return words.every((word) => all.includes(word));
}

function conceptRow(uri: string, { id, name, type, instances }: ConceptNode): Row {
  const children = instances.map((instance, index) => instanceRow(uri, `${id}/${index}`, type, instance));
  if (children.length === 1) return { ...children[0], id, label: name };
  const details = [...new Set(instances.map(({ detail }) => detail).filter(Boolean))];
  const description = details.length === instances.length ? details.join(' | ') : count(instances.length, 'instance');
  const mentions = instances.flatMap((instance) => instance.mentions);
  return { id, label: name, description, icon: iconOf(type, mentions), children };
}

function instanceRow(uri: string, id: string, type: MentionType, { label, detail, mentions }: InstanceNode): Row {
  const children = mentions.map((mention, index) => mentionRow(uri, `${id}/m${index}`, type, mention));
  if (children.length === 1) return { ...children[0], id, description: detail, tooltip: describe(mentions[0]) };
  const description = [detail, count(mentions.length, 'mention')].filter(Boolean).join(' · ');
  return { id, label, description, icon: iconOf(type, mentions), children };
}

function mentionRow(uri: string, id: string, type: MentionType, mention: MentionNode): Row {
  const target = { uri, range: mention.range };
  return { id, label: mention.text, description: describe(mention), icon: iconOf(type, [mention]), target };
}

function describe({ status, range, section }: MentionNode): string {
  const notPresent = status !== null && status !== 'present' && STATUS_NAMES[status];
  return [notPresent, `line ${range.start.line + 1}`, section].filter(Boolean).join(' · ');
}

/** Where the mentions differ in status, the icon claims none of them. */
function iconOf(type: MentionType, mentions: readonly MentionNode[]): ThemeIcon {
  const statuses = [...new Set(mentions.flatMap(({ status }) => status ?? []))];
  const mixed = statuses.includes('present') ? 'color-mode' : statuses.length > 0 ? 'dash' : 'blank';
  const id = type === 'person' ? 'person' : statuses.length === 1 ? STATUS_ICONS[statuses[0]] : mixed;
  return new ThemeIcon(id, new ThemeColor(colorId(type)));
}
