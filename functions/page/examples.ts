export interface Example {
  readonly language: string;
  /** The first letter of the language's own name for itself. */
  readonly letter: string;
  readonly text: string;
}

export const EXAMPLES: readonly Example[] = [
  { language: 'hi', letter: 'हि', text: 'yaar Rohit Sharma ka next match Mumbai me kab hai?' },
  { language: 'bn', letter: 'বা', text: 'Kolkata theke Darjeeling jete train e koto taka lage?' },
  { language: 'gu', letter: 'ગુ', text: 'Ahmedabad thi Surat ni train kyare aavshe?' },
  { language: 'kn', letter: 'ಕ', text: 'naale Mysuru ge first bus yavaga baratte?' },
  { language: 'ml', letter: 'മ', text: 'njan innale Mohanlal nte puthiya movie kandu, adipoli aanu' },
  { language: 'mr', letter: 'म', text: 'mi udya Pune la janar aahe, tu ticket book kela ka?' },
  { language: 'ta', letter: 'த', text: 'naan innum officela irukken, Chennai match eppo start aagum?' },
  { language: 'te', letter: 'తె', text: 'repu Hyderabad lo meeting ekkada jarugutundi?' },
  { language: 'en', letter: 'En', text: 'How far is Jaipur from New Delhi?' },
];
