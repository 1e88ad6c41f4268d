type Child = Node | string | false | undefined;

/** Makes an element. Children that are strings stay text, whatever is in them. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (found === null) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const note = (text: string): HTMLElement => element('p', { className: 'note' }, text);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Sets the `--share` that the style sheet draws a bar from. */
export function withShare(bar: HTMLElement, share: number): HTMLElement {
  bar.style.setProperty('--share', String(share));
  return bar;
}

/** Makes a button copy the text of `source`. Browsers allow that only on https and localhost; elsewhere it selects it. */
export function copyOnClick(button: HTMLButtonElement, source: HTMLElement): HTMLButtonElement {
  const label = button.textContent;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(source);
      button.textContent = 'Selected';
    }
    setTimeout(() => (button.textContent = label), 1500);
  };
  button.ariaLive = 'polite';
  button.addEventListener('click', () => void copy());
  return button;
}
