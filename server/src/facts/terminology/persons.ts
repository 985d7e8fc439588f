import roleTable from '../../../data/roles.tsv';
import { readTable, splitList } from '../../text/table';
import { Names, searchWords } from './phrases';

export type Gender = 'm' | 'f';

/** What the words of a person mention say of the person. */
export interface PersonName {
  /** For a personal pronoun, its subject form: `he` for `his`. */
  readonly pronoun: string | undefined;
  readonly gender: Gender | undefined;
  readonly role: string | undefined;
  /** patient, description, named, doctor, or a kind of `roles.tsv`; for a pronoun, its subject form. */
  readonly kind: string;
  readonly names: readonly string[];
}

/** Subject, object, possessives and reflexive. */
export const PRONOUN_FORMS: readonly (readonly string[])[] = [
  ['he', 'him', 'his', 'his', 'himself'],
  ['she', 'her', 'her', 'hers', 'herself'],
  ['i', 'me', 'my', 'mine', 'myself'],
  ['we', 'us', 'our', 'ours', 'ourselves'],
  ['you', 'you', 'your', 'yours', 'yourself'],
  ['they', 'them', 'their', 'theirs', 'themselves'],
  ['who', 'whom', 'whose', 'whose', 'who'],
];
const SUBJECTS = new Map(PRONOUN_FORMS.flatMap((forms) => forms.map((form) => [form, forms[0]])));
const MALE = /^(?:he|mr|sir|man|male|gentleman|boy|m|widower|master)$/;
const FEMALE = /^(?:she|mrs|ms|miss|woman|female|lady|girl|f|widow|madam|primigravida)$/;
const DOCTOR = /^(?:dr|drs|doctor|md|do|prof|professor|np|pa|rn|phd|mbbs|pharmd|crna|facs|frcs|dpm|aprn)$/;
const LAY_TITLE = /^(?:mr|mrs|ms|miss|sir|master)$/;
const DETERMINER = /^(?:the|an?|this|his|her|your|my|our|their|one|both|another)$/;

const roles = new Names(() =>
  readTable<'kind' | 'role' | 'names' | 'gender'>(roleTable).flatMap((row) =>
    [row.role, ...splitList(row.names)].map((name) => [name, row] as const),
  ),
);

/** `text` is in lower case, without a leading possessive. `isOwned` says that it had one: "his son". */
export function personName(text: string, isOwned: boolean): PersonName {
  const pronoun = SUBJECTS.get(text);
  if (pronoun !== undefined) return { pronoun, gender: genderOf([pronoun]), role: undefined, kind: pronoun, names: [] };

  const plain = text.replace(/\b([a-z])\.(?=[a-z]\b)/g, '$1');
  const words = searchWords(plain);
  const isPatient = words.some((word) => word === 'patient' || word === 'pt');
  const titled =
    LAY_TITLE.test(words[0]) ||
    (words.length > 1 && words.some((word) => DOCTOR.test(word)) && !DETERMINER.test(words[0]) && !isOwned);
  const found = isPatient || titled ? [] : roles.allIn(words);
  const role = found.find(({ kind }) => kind === 'service') ?? found.at(-1);
  const described =
    /\b(?:old|yo|y\/o|year|yr)s?\b|\d ?[mf]\b/.test(plain) || (genderOf(words) !== undefined && !titled);
  const named = titled || (role === undefined && !isPatient && !described && !isOwned && !DETERMINER.test(words[0]));
  const lay = LAY_TITLE.test(words[0]) ? 'titled' : 'named';
  const other = described && !isOwned ? 'description' : (role?.kind ?? 'someone');
  return {
    pronoun,
    gender: (role?.gender as Gender | '' | undefined) || genderOf(named ? words.slice(0, 1) : words),
    role: role?.role,
    kind: isPatient ? 'patient' : !named ? other : titled && lay === 'named' ? 'doctor' : lay,
    names: named ? words.filter((word) => !DOCTOR.test(word) && !LAY_TITLE.test(word) && word !== '<blank>') : [],
  };
}

function genderOf(words: readonly string[]): Gender | undefined {
  return words.some((word) => MALE.test(word)) ? 'm' : words.some((word) => FEMALE.test(word)) ? 'f' : undefined;
}
