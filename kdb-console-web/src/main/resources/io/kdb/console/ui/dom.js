// Every element is made here, and a string only ever becomes a text node, so no value or name can turn into markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} [attributes] a string is the class; a function listens for the event of that name
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {string | Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * Sets lengths in pixels. The content security policy allows no `style` attribute.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, number>} lengths
 */
export function place(element, lengths) {
  for (const [name, pixels] of Object.entries(lengths)) {
    element.style.setProperty(name, `${pixels}px`);
  }
  return element;
}

/**
 * Like {@link fill} for what is drawn again and again: it leaves equal children alone, with their focus and selection.
 * @param {Element} element
 * @param {...Element} children
 */
export function refill(element, ...children) {
  const old = [...element.children];
  if (old.length !== children.length) {
    fill(element, ...children);
    return;
  }
  children.forEach((child, i) => child.isEqualNode(old[i]) || old[i].replaceWith(child));
}
