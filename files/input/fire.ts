import { decodeXML } from 'entities/decode';
import { type Assembler, assemble, type Batches, type Emit } from './batches.ts';
import { unreadable } from './bytes.ts';
import { type Fault, isBlank, type Line, MAX_RECORD_SIZE, RECORD_TOO_LONG, type Row, type Rows } from './rows.ts';

// The shared task's files hold bare "&" and "<3", so no XML parser reads them. Only these are markup.
const MARKUP = /(<\/?(?:utterance|data)(?:\s[^<>]*)?\/?>|<!--|-->|<!\[CDATA\[|\]\]>)/i;

const UNCLOSED_UTTERANCE: Fault = {
  code: 'UNCLOSED_UTTERANCE',
  message: 'The utterance has no </utterance>. Add one.',
};

export function readFire(lines: Batches<Line>): Rows {
  return { layout: { format: 'fire', columns: ['id', 'text'] }, rows: assemble(lines, utteranceAssembler) };
}

function utteranceAssembler(emit: Emit<Row>): Assembler<Line> {
  let open: { line: number; id: string; text: string; fault?: Fault } | undefined;
  let inside: '-->' | ']]>' | undefined;
  let count = 0;
  let hasOtherContent = false;

  function add(text: string): void {
    if (open === undefined) hasOtherContent ||= !isBlank(text) && !text.trimStart().startsWith('<?');
    else if (open.text.length > MAX_RECORD_SIZE) open.fault = RECORD_TOO_LONG;
    else open.text += text;
  }

  function close(fault?: Fault): void {
    if (open === undefined) return;
    const text = open.text.trim().replaceAll(/\s+/g, ' ');
    emit({ line: open.line, text, cells: [open.id, text], fault: open.fault ?? fault });
    open = undefined;
  }

  function readTag(tag: string, line: number): void {
    close(/^<\/utterance/i.test(tag) ? undefined : UNCLOSED_UTTERANCE);
    if (!/^<utterance/i.test(tag)) return;
    count++;
    const id = /\sid\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/>]+))/i.exec(tag)?.slice(1).join('');
    open = { line, id: decodeXML(id ?? String(count)).trim(), text: '' };
    if (tag.endsWith('/>')) close();
  }

  function push({ line, text, fault }: Line): void {
    if (fault === RECORD_TOO_LONG && open === undefined) {
      throw unreadable(
        fault.code,
        `Line ${line} is over ${MAX_RECORD_SIZE / 1e6} MB.`,
        'Start each utterance on a new line.',
      );
    }
    const endsComment = text.includes('-->');
    `${text}\n`.split(MARKUP).forEach((part, index) => {
      const isTag = index % 2 === 1 && /^<[^!]/.test(part);
      if (part === inside) inside = undefined;
      // Within an utterance a tag always counts, so that a "<!--" typed in a message swallows no others.
      else if (isTag && (inside === undefined || open !== undefined)) {
        inside = undefined;
        readTag(part, line);
      } else if (inside === ']]>') add(part);
      else if (inside !== undefined) return;
      else if (part === '<![CDATA[') inside = ']]>';
      else if (part === '<!--' && (open === undefined || endsComment)) inside = '-->';
      else add(decodeXML(part));
      if (open !== undefined) open.fault ??= fault;
    });
  }

  function end(): void {
    close(UNCLOSED_UTTERANCE);
    if (count === 0 && hasOtherContent) {
      throw unreadable(
        'FILE_NOT_FIRE',
        'The file has no <utterance> elements.',
        "Give XML in the FIRE task's format, or a CSV file.",
      );
    }
  }

  return { push, end };
}
