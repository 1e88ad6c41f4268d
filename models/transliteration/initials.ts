import type { IndianLanguage } from '../languages.ts';
import { romanLetterAt } from './graphones.ts';

/** The English names of the letters A to Z, as each language writes them. */
const LETTER_NAMES: Readonly<Record<IndianLanguage, string>> = {
  hi: 'ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई जेड',
  mr: 'ए बी सी डी ई एफ जी एच आय जे के एल एम एन ओ पी क्यू आर एस टी यू व्ही डब्ल्यू एक्स वाय झेड',
  bn: 'এ বি সি ডি ই এফ জি এইচ আই জে কে এল এম এন ও পি কিউ আর এস টি ইউ ভি ডব্লিউ এক্স ওয়াই জেড',
  gu: 'એ બી સી ડી ઈ એફ જી એચ આઈ જે કે એલ એમ એન ઓ પી ક્યુ આર એસ ટી યુ વી ડબલ્યુ એક્સ વાય ઝેડ',
  kn: 'ಎ ಬಿ ಸಿ ಡಿ ಇ ಎಫ್ ಜಿ ಎಚ್ ಐ ಜೆ ಕೆ ಎಲ್ ಎಂ ಎನ್ ಒ ಪಿ ಕ್ಯೂ ಆರ್ ಎಸ್ ಟಿ ಯು ವಿ ಡಬ್ಲ್ಯೂ ಎಕ್ಸ್ ವೈ ಝಡ್',
  te: 'ఏ బీ సీ డీ ఈ ఎఫ్ జీ హెచ్ ఐ జే కే ఎల్ ఎం ఎన్ ఓ పీ క్యూ ఆర్ ఎస్ టీ యూ వీ డబ్ల్యూ ఎక్స్ వై జెడ్',
  ml: 'എ ബി സി ഡി ഇ എഫ് ജി എച്ച് ഐ ജെ കെ എൽ എം എൻ ഒ പി ക്യു ആർ എസ് ടി യു വി ഡബ്ല്യു എക്സ് വൈ സെഡ്',
  ta: 'ஏ பி சி டி இ எஃப் ஜி எச் ஐ ஜே கே எல் எம் என் ஓ பி க்யூ ஆர் எஸ் டி யு வி டபிள்யூ எக்ஸ் ஒய் இசட்',
};

/** Longer abbreviations are read as words if they can be: NASA and ISRO, but not UPSC or BCCI. */
const READ_BY_LETTER = /^.{1,3}$|[^aeiou]{3}|[^aeiou]{2}$/;
/** In these scripts, a bare consonant would merge with the next letter's name. */
const WOULD_MERGE = /[\u0c4d\u0ccd\u0d4d](?= )/g;

/** An abbreviation of a to z written letter by letter (बीजेपी), or '' if it is read as a word. */
export function spellInitials(word: string, language: IndianLanguage): string {
  if (!READ_BY_LETTER.test(word)) return '';
  const names = LETTER_NAMES[language].split(' ');
  return Array.from(word, (_, at) => names[romanLetterAt(word, at)])
    .join(' ')
    .replace(WOULD_MERGE, '$&\u200c')
    .replaceAll(' ', '')
    .normalize('NFC');
}
