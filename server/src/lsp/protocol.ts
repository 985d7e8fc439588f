/**
 * What the server offers beyond standard LSP. It holds types and names only, so that the client can import it.
 * Requests about a note wait for the analysis of its newest text, even if it is edited meanwhile. They answer null for
 * a note that is not open, was refused, or has no model.
 */
import type { MedicationChange } from '../ide/medications';
import type { ConceptType, MentionType, ResolverName, Status } from '../types';

export type { ConceptType, MedicationChange, MentionType, ResolverName, Status };

/** Documents of this language, or named `*.rules`, are rule files. Any other document is a note. */
export const RULE_LANGUAGE = 'clinical-coref-rules';
export const SETTINGS_SECTION = 'clinicalCoref';

/** Read by `workspace/configuration`, and again on `workspace/didChangeConfiguration`. */
export interface Settings {
  /** Default `ensemble`. */
  readonly resolver: ResolverName;
  /** A model folder; the default, '', is the shipped model. Relative paths start at the workspace folder. */
  readonly model: string;
  /** Rule files, read after the shipped rules. Default none. */
  readonly ruleFiles: readonly string[];
  /** Term tables, CSV or TSV. Default none. */
  readonly termFiles: readonly string[];
  /** Diagnose every filtered pair, not only those for dose, side and site. Default false. */
  readonly diagnoseAllReasons: boolean;
  /** Show what each pronoun stands for as an inlay hint. Default false. */
  readonly pronounHints: boolean;
}

export interface InitializationOptions {
  /** A client command of `(uri: string, range: Range)` for the hover's links. Without it they are `URI#L12,5`. */
  readonly revealCommand?: string;
  /** For clients that cannot answer `workspace/configuration`. */
  readonly settings?: Partial<Settings>;
}

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface NoteParams {
  readonly textDocument: { readonly uri: string };
}

/** The document version that a result describes. A client drops a result of any other version. */
export interface Versioned {
  readonly version: number;
}

export interface ServerStatus {
  readonly state: 'loading' | 'ready' | 'failed';
  /** Why it failed, with the remedy. The server has already shown it once by `window/showMessage`. */
  readonly message?: string;
}

export type Counts = Readonly<Record<MentionType | 'chains' | 'diagnostics', number>>;

/** Has `counts` if the note was analysed, and otherwise `failure`, after which the client clears what it shows. */
export interface NoteStatus extends Versioned {
  readonly uri: string;
  readonly counts?: Counts;
  readonly failure?: string;
}

export interface Decoration {
  readonly range: Range;
  readonly type: MentionType;
  readonly status: Status | null;
  /** Equal for the mentions of one chain; null for a singleton. */
  readonly chain: number | null;
}

export interface StepParams extends NoteParams {
  readonly position: Position;
  /** `mention` steps along the chain, `instance` through the concept's instances. Both wrap round. */
  readonly unit: 'mention' | 'instance';
  readonly direction: 'next' | 'previous';
}

export interface Step extends Versioned {
  /** Null where there is nowhere to go. */
  readonly range: Range | null;
  /** Where in `range` to put the cursor, so that the next step from "her Lasix" does not follow "her". */
  readonly cursor: Position | null;
  /** For the status bar and screen readers: "gout, mention 1 of 2, line 1", or why there is nowhere to go. */
  readonly announcement: string;
}

export interface MentionNode {
  readonly text: string;
  readonly range: Range;
  readonly type: MentionType;
  readonly status: Status | null;
  readonly section: string | null;
}

/** A chain or a singleton. */
export interface InstanceNode {
  readonly label: string;
  /** What sets it apart, its status included: "50 mg, oral, daily", "left, absent". May be empty. */
  readonly detail: string;
  readonly mentions: readonly MentionNode[];
}

export interface ConceptNode {
  /** Unique in the note, and stable across edits. */
  readonly id: string;
  readonly name: string;
  readonly type: MentionType;
  readonly instances: readonly InstanceNode[];
}

/** Words of the note that a view shows and jumps to. */
export interface Cell {
  readonly text: string;
  readonly range: Range;
}

export interface Medication {
  /** The drug, at its first mention. */
  readonly drug: Cell;
  /** Null where the note does not say. */
  readonly change: MedicationChange | null;
  /** The words that justify `change`. */
  readonly evidence: Cell | null;
  /** Each cell is one statement: "50 mg PO daily", "held". */
  readonly admission: readonly Cell[];
  readonly course: readonly Cell[];
  readonly discharge: readonly Cell[];
}

export interface WhyNotLinkedParams extends NoteParams {
  /** The ranges of two mentions, or empty ranges inside them. */
  readonly mentions: readonly [Range, Range];
}

export interface SearchParams {
  /** Any name of a concept. */
  readonly query: string;
  /** A `file:` URI; by default, every workspace folder. */
  readonly folder?: string;
  /** If given, `$/progress` reports under it. `$/cancelRequest` stops the search. */
  readonly workDoneToken?: string | number;
}

export interface SearchHit {
  readonly uri: string;
  readonly range: Range;
  readonly text: string;
  readonly quotation: string;
  /** The words match but the tagger found no mention, so there is no status. */
  readonly literal: boolean;
  readonly status: Status | null;
  readonly section: string | null;
  /** The note's own date. */
  readonly date: string | null;
}

export interface SearchResult {
  readonly hits: readonly SearchHit[];
  /** How many files were read. */
  readonly read: number;
  /** One message for each skipped file, which names it and the cause. */
  readonly skipped: readonly string[];
  /** The hits, ready to save. */
  readonly csv: string;
}

export interface ExportParams extends NoteParams {
  /** A name that `clinicalCoref/exportFormats` gave. */
  readonly format: string;
}

export interface ExportedFile {
  /** The note's name with the format's extension, and no folder. The main file comes first. */
  readonly name: string;
  readonly content: string;
}

/** Client to server, by method name. */
export interface Requests {
  /** Every mention in text order, the longer first at equal starts. Mentions may nest and span lines. */
  'clinicalCoref/decorations': { params: NoteParams; result: (Versioned & { mentions: Decoration[] }) | null };
  /** The next or previous coreferent mention, or instance of the same concept. */
  'clinicalCoref/step': { params: StepParams; result: Step | null };
  /** The side bar's tree, in the order of first mentions. */
  'clinicalCoref/concepts': { params: NoteParams; result: (Versioned & { concepts: ConceptNode[] }) | null };
  /** The medication view. */
  'clinicalCoref/medications': { params: NoteParams; result: (Versioned & { medications: Medication[] }) | null };
  /** Plain sentences: the veto, or the rules that fell short. */
  'clinicalCoref/whyNotLinked': { params: WhyNotLinkedParams; result: (Versioned & { reasons: string[] }) | null };
  /** A concept in every note of a folder, opened or not. */
  'clinicalCoref/search': { params: SearchParams; result: SearchResult };
  /** The formats in which a note can be exported. */
  'clinicalCoref/exportFormats': { params: Record<string, never>; result: string[] };
  /** The note's files in one format, for the client to save. */
  'clinicalCoref/export': { params: ExportParams; result: (Versioned & { files: ExportedFile[] }) | null };
}

/** Server to client, by method name. */
export interface Notifications {
  /** The model is loading, ready or unusable. */
  'clinicalCoref/serverStatus': ServerStatus;
  /** A note has a new result, after an edit, a correction or a change of settings: ask again for what is shown. */
  'clinicalCoref/noteStatus': NoteStatus;
}

/** Each range is a mention's own, or an empty range inside it; for `add`, it is the words to mark. */
export type CorrectionRequest =
  | { readonly kind: 'link' | 'dismiss'; readonly range: Range; readonly other: Range }
  | { readonly kind: 'add' | 'retype'; readonly range: Range; readonly type: MentionType }
  | { readonly kind: 'status'; readonly range: Range; readonly status: Status }
  | { readonly kind: 'unlink' | 'remove'; readonly range: Range };

/**
 * The one argument of each `workspace/executeCommand` command. The language client registers these names itself.
 * Code actions use them, and the server shows a message when one cannot be done.
 */
export interface Commands {
  /** Applies and saves a correction, unless the note has moved on from `version`. */
  'clinicalCoref.applyCorrection': Versioned & { readonly uri: string; readonly correction: CorrectionRequest };
  /** Takes back the note's latest correction, or the one at the index `lost`, which has lost its mention. */
  'clinicalCoref.revertCorrection': { readonly uri: string; readonly lost?: number };
}
