import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { FAKE_AWS_ENV } from './aws-env.ts';
import { COMMON_FAULTS, listenOnLoopback, sendJson } from './loopback.ts';

const FAULTS = {
  ...COMMON_FAULTS,
  refused: (response: ServerResponse) =>
    sendJson(response, { __type: 'AccessDeniedException', error: { message: `Refused: ${response.req.url}` } }, 403),
};

export type TranslationFault = keyof typeof FAULTS;

/**
 * Google Translate and Amazon Translate on loopback, with their limits of size. Both answer `english(text)`. It puts
 * `FAKE_AWS_ENV` in this process; `env` is for a child process.
 */
export async function startFakeTranslation(english = (text: string) => `English of ${text}`) {
  Object.assign(process.env, FAKE_AWS_ENV);
  const state = {
    fault: undefined as TranslationFault | undefined,
    requests: [] as { via: 'google' | 'amazon'; text: string; source?: string; target: string }[],
  };
  const settings = { googleKey: 'google-test-key', amazonRegion: FAKE_AWS_ENV.AWS_REGION };

  function asGoogle(response: ServerResponse, { q: [text], source, target, format }) {
    state.requests.push({ via: 'google', text, source, target });
    if (state.fault) return FAULTS[state.fault](response);
    const accepted =
      response.req.url!.endsWith(`?key=${settings.googleKey}`) && format === 'text' && text.length <= 5000;
    if (!accepted) return sendJson(response, { error: { code: 400 } }, 400);
    sendJson(response, { data: { translations: [{ translatedText: english(text) }] } });
  }

  function asAmazon(response: ServerResponse, { Text: text, SourceLanguageCode: source, TargetLanguageCode: target }) {
    state.requests.push({ via: 'amazon', text, source, target });
    if (state.fault) return FAULTS[state.fault](response);
    if (Buffer.byteLength(text) > 10_000) return sendJson(response, { __type: 'TextSizeLimitExceededException' }, 400);
    sendJson(response, { TranslatedText: english(text), SourceLanguageCode: source, TargetLanguageCode: target });
  }

  const { origin, close } = await listenOnLoopback((request, response) => {
    void json(request).then((body) =>
      (request.url!.startsWith('/google') ? asGoogle : asAmazon)(response, body as never),
    );
  });
  const env = {
    ...FAKE_AWS_ENV,
    KHICHDI_GOOGLE_KEY: settings.googleKey,
    KHICHDI_GOOGLE_URL: `${origin}/google`,
    KHICHDI_AMAZON_REGION: settings.amazonRegion,
    KHICHDI_AMAZON_URL: origin,
  };
  return Object.assign(state, {
    settings: { ...settings, googleUrl: env.KHICHDI_GOOGLE_URL, amazonUrl: origin },
    env,
    close,
  });
}
