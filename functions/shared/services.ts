import type { ServiceOverrides, Services } from '../../lookup/services.ts';
import { bundledAnalyzer, bundledWeights } from './analyzer.ts';
import { readSecret } from './secrets.ts';

function secretIfSet(setting: string): (() => Promise<string>) | undefined {
  return process.env[setting] ? () => readSecret(setting) : undefined;
}

/** The store, linker and translators of a deployed function. Their code loads now, and each key when it is needed. */
export async function openDeployedServices(overrides: ServiceOverrides = {}): Promise<Services> {
  const { openServices } = await import('../../lookup/services.ts');
  return openServices(process.env, {
    analyzer: bundledAnalyzer(),
    weights: bundledWeights(),
    serpapiKey: secretIfSet('KHICHDI_SERPAPI_KEY_SECRET'),
    googleKey: secretIfSet('KHICHDI_GOOGLE_KEY_SECRET'),
    ...overrides,
  });
}
