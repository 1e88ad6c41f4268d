const ASCII = /^[ -~]*$/;
// Accents, and the invisible characters that keyboards and filter-dodgers leave in words. Indian vowel signs stay.
const DECORATION = /[\u0300-\u036f\u1dc0-\u1dff\u20d0-\u20ff\p{Default_Ignorable_Code_Point}]/gu;
// Styles that Unicode does not decompose.
const SMALL_CAPITALS = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ';
const UNDECOMPOSED = /[ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ\u{1f150}-\u{1f169}\u{1f170}-\u{1f189}]/gu;

function plainLetter(styled: string): string {
  const point = styled.codePointAt(0) as number;
  return String.fromCharCode(97 + (point > 0xffff ? (point - 0x1f150) % 32 : SMALL_CAPITALS.indexOf(styled)));
}

/** A word as the models see it: lower case and NFC, with styled and accented letters made plain. */
export function foldWord(word: string): string {
  if (ASCII.test(word)) return word.toLowerCase();
  return word
    .normalize('NFKD')
    .replace(UNDECOMPOSED, plainLetter)
    .toLowerCase()
    .replace(DECORATION, '')
    .replaceAll('’', "'")
    .normalize('NFC');
}
