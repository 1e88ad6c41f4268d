import { type Annotation, bareName, type Entity, type Token } from '../../models/annotation.ts';
import { isNameLabel, retypeLabel } from '../../models/labels.ts';
import { rounded } from '../../models/probability.ts';
import { Failure } from '../failure.ts';
import type { Choice, Mention } from './ranking.ts';
import type { Resolution } from './resolver.ts';
import { nameWords } from './titles.ts';

const SURE_TYPE = 0.8;
// The names on each side that count as a name's context, which keeps the work linear in a long text.
const CONTEXT_REACH = 8;

/** The tokens of each entity. Both lists are in the order of the text. */
function tokensByEntity({ tokens, entities }: Annotation): Token[][] {
  let next = 0;
  return entities.map(({ start, end }) => {
    while (next < tokens.length && tokens[next].start < start) next++;
    const first = next;
    while (next < tokens.length && tokens[next].end <= end) next++;
    return tokens.slice(first, next);
  });
}

export function mentionsOf(annotation: Annotation): Mention[] {
  const tokens = tokensByEntity(annotation);
  const names = annotation.entities.map((entity) => ({
    name: bareName(entity),
    type: entity.type,
    key: nameWords(bareName(entity)).join(''),
  }));
  return annotation.entities.map(({ type, confidence }, at) => ({
    name: names[at].name,
    type,
    doubtful: confidence < SURE_TYPE || tokens[at].some(({ label }) => label === 'NE'),
    context: names
      .slice(Math.max(0, at - CONTEXT_REACH), at + CONTEXT_REACH + 1)
      .filter(({ key }) => key !== names[at].key),
  }));
}

function linked(entity: Entity, { subject, score }: Choice, retype: boolean): Entity {
  const { page, description, type, confident } = subject;
  const { title, url, wikidataId } = page;
  return {
    ...entity,
    type: retype && confident ? type : entity.type,
    link: { title, url, description, wikidataId, score: rounded(score) },
    linkStatus: 'linked',
  };
}

/** The entity with what was found for it; two entities, where it proved to be two names. */
export function resolvedEntities(tagged: Entity, { doubtful }: Mention, resolution: Resolution): Entity[] {
  // An annotation may have been through a linker before.
  const { link: _link, linkError: _linkError, ...entity } = tagged;
  if (resolution === undefined) return [{ ...entity, linkStatus: 'no-article' }];
  if (resolution instanceof Failure) return [{ ...entity, linkStatus: 'unavailable', linkError: resolution.message }];
  if (!Array.isArray(resolution)) return [linked(entity, resolution, doubtful)];
  const { stem, ...whole } = entity;
  return resolution.map((part, at) => {
    const isLast = at === resolution.length - 1;
    const text = entity.text.slice(part.start, isLast ? undefined : part.end);
    const start = entity.start + part.start;
    const ending = isLast && stem !== undefined ? { stem: part.text } : {};
    return linked({ ...whole, text, start, end: start + text.length, ...ending }, part, true);
  });
}

export function resolvedAnnotation(
  annotation: Annotation,
  mentions: readonly Mention[],
  resolutions: readonly Resolution[],
): Annotation {
  const tokens = tokensByEntity(annotation);
  const relabelled = new Map<Token, Token>();
  const entities = annotation.entities.flatMap((before, at) => {
    const resolution = resolutions[at];
    const resolved = resolvedEntities(before, mentions[at], resolution);
    const settled = resolution !== undefined && 'subject' in resolution && resolution.subject.confident;
    for (const token of tokens[at]) {
      const { type } = resolved.findLast(({ start }) => start <= token.start) ?? before;
      const stale = type !== before.type || (settled && token.label === 'NE');
      if (stale && isNameLabel(token.label)) relabelled.set(token, { ...token, label: retypeLabel(token.label, type) });
    }
    return resolved;
  });
  return { ...annotation, tokens: annotation.tokens.map((token) => relabelled.get(token) ?? token), entities };
}
