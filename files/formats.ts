export const FORMATS = ['text', 'csv', 'tsv', 'jsonl', 'conll', 'fire'] as const;

export type Format = (typeof FORMATS)[number];

export const FILE_TYPES: Readonly<Record<Format, { readonly extension: string; readonly contentType: string }>> = {
  text: { extension: '.txt', contentType: 'text/plain; charset=utf-8' },
  csv: { extension: '.csv', contentType: 'text/csv; charset=utf-8' },
  tsv: { extension: '.tsv', contentType: 'text/tab-separated-values; charset=utf-8' },
  jsonl: { extension: '.jsonl', contentType: 'application/x-ndjson' },
  conll: { extension: '.conll', contentType: 'text/plain; charset=utf-8' },
  fire: { extension: '.xml', contentType: 'application/xml' },
};

const BY_EXTENSION = new Map<string, Format>([
  ...FORMATS.map((format) => [FILE_TYPES[format].extension, format] as const),
  ['.tab', 'tsv'],
  ['.ndjson', 'jsonl'],
  ['.json', 'jsonl'],
  ['.conllu', 'conll'],
]);

/** What a file's name says that it holds: `csv` for `Comments.CSV.gz`. */
export function formatOfName(name: string): Format | undefined {
  return BY_EXTENSION.get(/(\.\w+?)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '');
}
