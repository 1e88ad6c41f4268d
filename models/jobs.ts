export const JOBS = ['annotate', 'transliterate', 'translate', 'classify'] as const;

/** The four things that an analyzer does, which every door offers. */
export type JobName = (typeof JOBS)[number];
