/** A stretch of the untouched input: `input.slice(start, end) === text`, in UTF-16 units. */
export interface Span {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  /** A language code, `X`, `O`, `NE_P` and its kin, `NE_bn`, or `MIX_en-ta`: see docs/library.md. */
  readonly label: string;
  readonly confidence: number;
}

export const ENTITY_TYPES = ['person', 'location', 'organization', 'other'] as const;

export type EntityType = (typeof ENTITY_TYPES)[number];

export interface Link {
  readonly title: string;
  readonly url: string;
  readonly description: string;
  readonly wikidataId: string | null;
  readonly score: number;
}

export interface Entity extends Span {
  readonly type: EntityType;
  readonly confidence: number;
  /** The name without its ending ("Kolkata" for "Kolkatay"), where it has one. */
  readonly stem?: string;
  /** Set by a linker, where it found the name's article. */
  readonly link?: Link;
  /** Set by a linker, on every name. */
  readonly linkStatus?: 'linked' | 'no-article' | 'unavailable';
  /** Why the name could not be looked up, where `linkStatus` is `unavailable`. */
  readonly linkError?: string;
}

/** The name to count, show or look up: without its ending. */
export const bareName = ({ stem, text }: Entity): string => stem ?? text;

export interface Annotation {
  readonly text: string;
  /** The language that carries the grammar; `O` for one we don't know; null where there are only names and X. */
  readonly language: string | null;
  /** Shares of the words other than names and X. A MIX word counts for its ending. Largest first. */
  readonly languages: Readonly<Record<string, number>>;
  /** Das and Gambäck's code-mixing index: 100 × (1 − the largest share). */
  readonly mixingIndex: number;
  readonly tokens: readonly Token[];
  readonly entities: readonly Entity[];
}

export interface AnnotateOptions {
  /** The only languages that words may be given. English is always a candidate. */
  readonly languages?: readonly string[];
  /** Split on white space only. */
  readonly pretokenized?: boolean;
}

export type Annotate = (text: string, options?: AnnotateOptions) => Annotation;
