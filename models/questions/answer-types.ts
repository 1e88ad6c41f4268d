/** What each answer type asks for, in words. */
export const ANSWER_TYPES: Readonly<Record<string, string>> = {
  PER: 'a person',
  LOC: 'a place',
  ORG: 'a team or organisation',
  TEMP: 'a date or time',
  NUM: 'a number',
  DIST: 'a distance or length',
  MNY: 'an amount of money',
  OBJ: 'a thing',
  MISC: 'a yes or no, or an explanation',
};
