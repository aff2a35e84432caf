/** Whether the main pointer is a finger, so that hints should name no keys. */
export const BY_TOUCH = matchMedia('(pointer: coarse)').matches;

/** An element of index.html. */
export function part(id: string): HTMLElement;
export function part<Type extends HTMLElement>(id: string, type: new () => Type): Type;
export function part(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

/** A string among the children becomes text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className !== '') element.className = className;
  element.append(...children);
  return element;
}

// These two are called for every frame, and leave the page alone unless something has changed.
export function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function show(element: HTMLElement, shown: boolean): boolean {
  if (element.hidden === shown) element.hidden = !shown;
  return shown;
}

/** Shows an element with a text, or hides it if there is none. */
export function tell(element: HTMLElement, text: string): void {
  write(element, text);
  show(element, text !== '');
}

/** Fills the bar of a `.meter` to a share from 0 to 1. */
export function fillMeter(bar: HTMLElement, share: number): void {
  bar.style.transform = `scaleX(${Math.min(Math.max(share, 0), 1).toFixed(3)})`;
}
