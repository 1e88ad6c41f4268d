// The package ships no types. Only what we call is declared.
declare module 'wink-pos-tagger' {
  export default function posTagger(): { tagRawTokens(words: readonly string[]): { readonly pos: string }[] };
}
