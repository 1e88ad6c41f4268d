import { lazy } from '../../models/lazy.ts';
import { Failure, Nonsense } from '../failure.ts';
import type { TranslationService } from './service.ts';

const MAX_BYTES = 10_000;
const MOST_BYTES_A_UNIT = 3;

function explain(error: Error & { $metadata?: { httpStatusCode?: number } }): unknown {
  const status = error.$metadata?.httpStatusCode;
  if (error.name === 'CredentialsProviderError')
    return new Failure('amazon', 'needs AWS credentials, and none were found');
  if (error.message === 'Region is missing') {
    return new Failure('amazon', 'needs a region: set KHICHDI_AMAZON_REGION (the option amazonRegion)');
  }
  if (status === undefined || status === 200) return error;
  return new Failure('amazon', `failed (${/^[A-Za-z]+Exception$/.test(error.name) ? error.name : `HTTP ${status}`})`);
}

export function createAmazon({
  amazonRegion,
  amazonUrl,
}: {
  amazonRegion?: string;
  amazonUrl?: string;
}): TranslationService {
  const connect = lazy(async () => {
    const { TranslateClient, TranslateTextCommand } = await import('@aws-sdk/client-translate');
    return { client: new TranslateClient({ region: amazonRegion, endpoint: amazonUrl }), TranslateTextCommand };
  });
  return {
    maxLength: Math.floor(MAX_BYTES / MOST_BYTES_A_UNIT),
    async translate(text, language, abortSignal) {
      // `auto` would pass the text on to Amazon Comprehend, which nobody asked for.
      if (language === 'O') throw new Failure('amazon', 'must be told the language, and this one is not known');
      const { client, TranslateTextCommand } = await connect();
      const command = new TranslateTextCommand({ Text: text, SourceLanguageCode: language, TargetLanguageCode: 'en' });
      const { TranslatedText: english } = await client.send(command, { abortSignal }).catch((error) => {
        throw explain(error);
      });
      if (typeof english !== 'string' || english === '') throw new Nonsense('amazon');
      return english;
    },
  };
}
