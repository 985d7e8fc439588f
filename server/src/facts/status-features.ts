import type { Passage } from './passage';
import { wordSet } from './phrases';
import type { StatusSetting, Verdict } from './status';
import type { Step } from './steps';

/** `first` and `end` are the words that a feature rests on; they are equal where it rests on none. */
export type FeatureSink = (name: string, value: string, first: number, end: number) => void;

const JOINERS = wordSet(', and or / nor');
const PRONOUNS = new Map([
  ['he', 'he'],
  ['his', 'he'],
  ['she', 'she'],
  ['her', 'she'],
]);
/** In steps. */
const [NEAR, FAR_BEFORE, FAR_AFTER, LONGEST_LIST] = [4, 18, 8, 16];

/** Describes the item at a step to the learned weights. Changing this needs a new `STATUS_WEIGHTS_VERSION`. */
export function statusFeatures(
  { words, items }: Passage,
  steps: readonly Step[],
  at: number,
  verdict: Verdict,
  setting: StatusSetting,
  emit: FeatureSink,
): void {
  const item = items[steps[at].item];
  const { status, cue } = verdict;
  const nameOf = (step: number): string => {
    if (step < 0 || step >= steps.length) return '<edge>';
    return steps[step].item < 0 ? words[steps[step].first] : `<${items[steps[step].item].type}>`;
  };
  const emitStep = (name: string, step: number): void => {
    const isWord = step >= 0 && step < steps.length && steps[step].item < 0;
    emit(name, nameOf(step), isWord ? steps[step].first : 0, isWord ? steps[step].end : 0);
  };
  const emitPair = (name: string, step: number): void => {
    const areWords = step >= 0 && step + 1 < steps.length && steps[step].item < 0 && steps[step + 1].item < 0;
    emit(
      name,
      `${nameOf(step)} ${nameOf(step + 1)}`,
      areWords ? steps[step].first : 0,
      areWords ? steps[step + 1].end : 0,
    );
  };

  emit('type', item.type, 0, 0);
  emit('section', setting.kind ?? 'none', 0, 0);
  emit('opens with', words[item.first], item.first, words[item.first] === 'any' ? item.first + 1 : item.first);
  emit('ends with', words[item.end - 1], 0, 0);
  emit('cued', status, 0, 0);
  if (cue !== null) {
    const distance = cue.first >= item.first ? 'after' : Math.min(4, Math.ceil(Math.log2(item.first - cue.end + 1)));
    emit('cue', `${status} ${cue.value}`, 0, 0);
    emit('cue distance', `${status} ${distance}`, 0, 0);
    emit('cued opening', `${status} ${words[item.first]}`, 0, 0);
    emit('cued after', `${status} ${nameOf(at - 1)}`, 0, 0);
    emit('cued before', `${status} ${nameOf(at + 1)}`, 0, 0);
  }

  // The members of a list share what stands before and after the whole of it.
  const inList = (step: number): boolean => {
    if (step < 0 || step >= steps.length || Math.abs(step - at) > LONGEST_LIST) return false;
    return steps[step].item < 0 ? JOINERS.has(nameOf(step)) : items[steps[step].item].type === item.type;
  };
  let [head, tail] = [at - 1, at + 1];
  while (inList(head)) head--;
  while (inList(tail)) tail++;
  emitStep('head', head);
  emitPair('head pair', head - 1);
  emitStep('tail', tail);
  emitPair('tail pair', tail);
  emit('between', `${nameOf(at - 1)} ${nameOf(at + 1)}`, 0, 0);
  if (head >= 1 && steps[head - 1].item >= 0) {
    const { first, end } = steps[head - 1];
    emit('follows', `${words[end - 1]} ${nameOf(head)}`, first, steps[head].end);
  }

  let sawPronoun = false;
  for (let step = at; step >= 0 && step >= head - FAR_BEFORE; step--) {
    const { first, item: index } = steps[step];
    if (index < 0 && step <= head) emitStep(head - step < NEAR ? 'near before' : 'far before', step);
    const pronoun = sawPronoun ? undefined : PRONOUNS.get(words[first]);
    if (pronoun === undefined) continue;
    sawPronoun = true;
    if (pronoun === setting.otherPronoun) emit('other pronoun', words[first], first, first + 1);
  }
  for (let step = tail; step < steps.length && step < tail + FAR_AFTER; step++) {
    if (steps[step].item < 0) emitStep(step - tail < NEAR ? 'near after' : 'far after', step);
  }
}
