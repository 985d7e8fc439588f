import {
  DecorationRangeBehavior,
  type DecorationRenderOptions,
  OverviewRulerLane,
  type ThemableDecorationAttachmentRenderOptions,
  ThemeColor,
} from 'vscode';
import type { MentionType, Status } from '../../../server/src/lsp/protocol';
import { colorId } from '../names';

/** Each mention has the style of its type, one of its status unless it is present, and `chain` under the cursor. */
export type StyleName = MentionType | Exclude<Status, 'present'> | 'chain';

const rangeBehavior = DecorationRangeBehavior.ClosedClosed;
const markColor = new ThemeColor('clinicalCoref.statusMark');

function typeStyle(type: MentionType, borderStyle: string, width: number): DecorationRenderOptions {
  const color = new ThemeColor(colorId(type));
  const borderColor = new ThemeColor(`${colorId(type)}Underline`);
  return { color, borderColor, borderStyle, borderWidth: `0 0 ${width}px 0`, rangeBehavior };
}

function sign(contentText: string): DecorationRenderOptions {
  const before = { contentText, color: markColor, fontStyle: 'normal', fontWeight: 'bold', margin: '0 0.15em 0 0' };
  return { fontStyle: 'italic', before, rangeBehavior };
}

/** Small and boxed, so that it is not read as a word of the note. */
function tag(contentText: string): DecorationRenderOptions {
  const after: ThemableDecorationAttachmentRenderOptions = {
    contentText,
    color: markColor,
    border: '1px solid',
    borderColor: markColor,
    fontStyle: 'normal',
    margin: '0 0 0 0.4em',
    // The API has no options for these, and passes this value on as CSS.
    textDecoration: 'none; font-size: 0.75em; padding: 0 0.3em; border-radius: 3px',
  };
  return { fontStyle: 'italic', after, rangeBehavior };
}

export const STYLES: Readonly<Record<StyleName, DecorationRenderOptions>> = {
  problem: typeStyle('problem', 'solid', 1),
  test: typeStyle('test', 'dashed', 1),
  treatment: typeStyle('treatment', 'double', 3),
  person: typeStyle('person', 'dotted', 2),
  pronoun: typeStyle('pronoun', 'dotted', 1),
  absent: { ...sign('∅'), opacity: '0.8' },
  possible: sign('?'),
  hypothetical: sign('◇'),
  other_person: tag('other person'),
  allergen: tag('allergen'),
  chain: {
    backgroundColor: new ThemeColor('clinicalCoref.chainBackground'),
    outline: '1px solid',
    outlineColor: new ThemeColor('clinicalCoref.chainBorder'),
    borderRadius: '2px',
    overviewRulerColor: new ThemeColor('clinicalCoref.chainOverviewRuler'),
    overviewRulerLane: OverviewRulerLane.Center,
    rangeBehavior,
  },
};
