import * as z from 'zod';
import { Failure } from '../failure.ts';
import { askService } from '../json-service.ts';
import { reveal, type Secret } from '../settings.ts';
import type { TranslationService } from './service.ts';

const reply = z.object({
  data: z.object({ translations: z.tuple([z.object({ translatedText: z.string().min(1) })]) }),
});

const statuses = {
  400: 'refused the key in KHICHDI_GOOGLE_KEY, or the language',
  403: 'refused the key in KHICHDI_GOOGLE_KEY, or its quota is used up',
  429: 'is getting too many requests',
};

/** Cloud Translation, basic edition (v2). */
export function createGoogle({ googleKey, googleUrl }: { googleKey?: Secret; googleUrl: string }): TranslationService {
  return {
    maxLength: 5000,
    async translate(text, language, signal) {
      const key = await reveal(googleKey);
      if (key === undefined) throw new Failure('google', 'needs a key: set KHICHDI_GOOGLE_KEY (the option googleKey)');
      const body = { q: [text], source: language === 'O' ? undefined : language, target: 'en', format: 'text' };
      const { data } = await askService('google', { url: googleUrl, query: { key }, body, reply, statuses, signal });
      return data.translations[0].translatedText;
    },
  };
}
