import { PhraseMatcher } from '../entities/phrases.ts';
import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { tokenize } from '../text/tokenizer.ts';
import { isWord } from '../text/token-kinds.ts';
import { Tokens } from '../text/tokens.ts';
import { FOREIGN_HOST } from './columns.ts';
import { HostFinder } from './hosts.ts';
import type { NameList } from './marks.ts';
import { ENGLISH, HOST, MIXED } from './states.ts';
import type { WordModels } from './weights.ts';
import { OPEN_STATES, SCRIPT_HOSTS } from './facts.ts';
import { type OnNewRow, WordMemo } from './word-memo.ts';
import { WordModel } from './word-model.ts';

/** One text as the tagger sees it: its tokens, what is known of each, their host languages and listed names. Reused. */
export class Reading {
  text = '';
  readonly tokens = new Tokens();
  /** Each token's row in the memo. */
  readonly rows = new Int32Array(MAX_TEXT_LENGTH);
  readonly memo: WordMemo;
  readonly hosts: HostFinder;
  readonly phrases: PhraseMatcher;
  /** The bits of all hosts. */
  readonly anyHost: number;
  private candidates = 0;

  constructor(models: WordModels, onNewRow: OnNewRow, ownNames?: NameList) {
    const model = new WordModel(models, ownNames);
    this.memo = new WordMemo(model, onNewRow);
    this.hosts = new HostFinder(models.meta.hosts, {
      tokens: this.tokens,
      rows: this.rows,
      facts: this.memo.facts,
      width: this.memo.width,
    });
    this.phrases = new PhraseMatcher(model.lexicon, false);
    this.anyHost = (1 << models.meta.hosts.length) - 1;
  }

  /** `candidates` has a bit for each host that the text may be in; none means English alone. */
  read(text: string, pretokenized: boolean, candidates: number): void {
    const { tokens, rows, memo, hosts } = this;
    this.text = text;
    this.candidates = candidates;
    tokenize(text, tokens, pretokenized);
    memo.findRows(text, tokens, rows);
    hosts.solve(candidates || this.anyHost);
    for (let token = 0; memo.hasOtherScripts && token < tokens.count; token++) {
      const scriptHosts = this.fact(token, SCRIPT_HOSTS);
      if (scriptHosts !== 0) hosts.restrict(token, scriptHosts & candidates);
    }
    this.phrases.find(text, tokens, rows, memo);
  }

  /** One of the memo's fields. */
  fact(token: number, field: number): number {
    return this.memo.facts[this.rows[token] * this.memo.width + field];
  }

  /** The states that rules leave open to a token, a bit each. */
  openStates(token: number): number {
    const open = this.fact(token, OPEN_STATES);
    if (!isWord(this.tokens.kind[token])) return open;
    if (this.candidates === 0 && open & (1 << ENGLISH)) return open & ~((1 << HOST) | (1 << MIXED));
    if (this.hosts.host[token] !== FOREIGN_HOST) return open;
    return this.fact(token, SCRIPT_HOSTS) === 0 ? open & ~(1 << MIXED) : 1 << HOST;
  }
}
