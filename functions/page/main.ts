import { VIA_NAMES } from '../../lookup/vias.ts';
import type { Annotation } from '../../models/annotation.ts';
import { JOBS, type JobName } from '../../models/jobs.ts';
import { languageName } from '../../models/languages.ts';
import { ApiError, call, curlCommand, health, type Results, useKey } from './client.ts';
import { copyOnClick, element, find, note } from './dom.ts';
import { EXAMPLES } from './examples.ts';
import { englishView, namesView, questionView, scriptView } from './panels.ts';
import { summary, tint, wordsView } from './words.ts';

const TYPING_PAUSE_MS = 150;

const message = find<HTMLTextAreaElement>('#message');
const keyForm = find<HTMLFormElement>('#key-form');
const keyInput = find<HTMLInputElement>('#key');
const lookUp = find<HTMLButtonElement>('#look-up');

let keyRequired = false;
let shownJob: JobName = 'annotate';
/** What the buttons have added to each job's request for the present text. */
let options: Partial<Record<JobName, object>> = {};
/** Aborted when the text changes, so that a late reply never covers a newer one. */
let round = new AbortController();
let typingTimer = 0;

const show = (panel: string, ...content: HTMLElement[]): void => find(`${panel} .content`).replaceChildren(...content);

const fieldsOf = (job: JobName): object => ({ text: message.value, ...options[job] });

function showCommand(): void {
  find('#curl').textContent = curlCommand(shownJob, fieldsOf(shownJob), keyRequired);
}

function showProblem(problem: string): void {
  Object.assign(find('#problem'), { textContent: problem, hidden: problem === '' });
}

function askForKey(reason: string): void {
  keyRequired = true;
  find('#key-note').textContent = reason;
  find('#results').hidden = true;
  keyForm.hidden = false;
  keyInput.focus();
}

/** Runs a job on the present text. A failure goes to `fail`, unless it is the key's. */
async function run<Job extends JobName>(
  job: Job,
  render: (result: Results[Job]) => void,
  fail: (problem: string) => void,
): Promise<void> {
  const { signal } = round;
  try {
    const result = await call(job, fieldsOf(job), signal);
    if (!signal.aborted) render(result);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof ApiError && error.status === 401) askForKey('The server did not accept that key.');
    else fail((error as Error).message);
  }
}

function fill<Job extends JobName>(panel: string, job: Job, view: (result: Results[Job]) => HTMLElement[]): void {
  void run(
    job,
    (result) => show(panel, ...view(result)),
    (problem) => show(panel, note(problem)),
  );
}

function showAnnotation(annotation: Annotation): void {
  showProblem('');
  find('#results').hidden = false;
  find('#summary').textContent = summary(annotation);
  show('#words', ...wordsView(annotation));
  show('#names', ...namesView(annotation));
  lookUp.hidden = annotation.entities.length === 0;
}

function showNothing(problem = ''): void {
  showProblem(problem);
  find('#results').hidden = true;
}

function analyse(delayMs = 0): void {
  clearTimeout(typingTimer);
  round.abort();
  round = new AbortController();
  options = {};
  const text = message.value;
  for (const [index, button] of exampleButtons.entries()) button.ariaPressed = String(EXAMPLES[index].text === text);
  showCommand();
  if (text.trim() === '' || !keyForm.hidden) return showNothing();
  typingTimer = window.setTimeout(() => {
    void run('annotate', showAnnotation, showNothing);
    fill('#script', 'transliterate', (result) => scriptView(result, text));
    fill('#english', 'translate', englishView);
    fill('#question', 'classify', questionView);
  }, delayMs);
}

/** Asks an outside service, for the present text only. */
function askOutside<Job extends JobName>(
  panel: string,
  job: Job,
  option: object,
  view: (result: Results[Job]) => HTMLElement[],
): void {
  options[job] = option;
  showCommand();
  show(panel, note('Asking…'));
  fill(panel, job, view);
}

const exampleButtons = EXAMPLES.map(({ language, letter, text }) => {
  const initial = element('span', { lang: language, ariaHidden: 'true' }, letter);
  const button = element('button', { type: 'button', className: tint(language) }, initial, languageName(language));
  button.addEventListener('click', () => {
    message.value = text;
    analyse();
  });
  return button;
});
find('#examples').append(...exampleButtons);

for (const job of JOBS) {
  const radio = element('input', { type: 'radio', name: 'job', checked: job === shownJob });
  radio.addEventListener('change', () => {
    shownJob = job;
    showCommand();
  });
  find('#jobs').append(element('label', {}, radio, job));
}

message.addEventListener('input', () => analyse(TYPING_PAUSE_MS));
lookUp.addEventListener('click', () => askOutside('#names', 'annotate', { link: true }, namesView));
copyOnClick(find('#copy-curl'), find('#curl'));

keyForm.addEventListener('submit', (event) => {
  event.preventDefault();
  if (/[^ -~]/.test(keyInput.value.trim())) return askForKey('A key has only ASCII letters, digits and signs.');
  useKey(keyInput.value);
  keyForm.reset();
  keyForm.hidden = true;
  message.focus();
  analyse();
});

message.value ||= EXAMPLES[0].text;
try {
  const server = await health();
  for (const via of server.via) {
    const button = element('button', { type: 'button', title: 'Sends this text to that service' }, VIA_NAMES[via]);
    button.addEventListener('click', () => askOutside('#english', 'translate', { via }, englishView));
    find('#vias').append(button);
  }
  if (server.keyRequired) askForKey('It goes to this server alone, and is forgotten when you leave the page.');
  analyse();
} catch (error) {
  showProblem((error as Error).message);
}
