export const capitalized = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());
