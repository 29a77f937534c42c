// Describing elements, and bringing the document into line with the description.
// An element that is still described is kept, and with it its focus, caret and scroll.

import { limitLength } from "./length-limit.js";

/**
 * Attributes, with six exceptions: `key` tells siblings apart, `on…` takes a listener, `--…` sets
 * a custom property, `value` and `checked` set the control's live state, `maxlength` refuses a
 * longer text and never cuts it, and `ref` is called with the element each time that it is drawn.
 * @typedef {Record<string, unknown>} Props
 * @typedef {{ tag: string, classes: string, props: Props, children: Child[] }} Described
 * @typedef {Described | string | number | false | null | undefined | Children} Child
 * @typedef {ReadonlyArray<Child>} Children
 */

/**
 * A child with its identity among its siblings, which is its key or else its position.
 * @typedef {{ child: Described | string, tag: string, key: unknown }} Wanted
 *
 * A node with what was last drawn in it. Keeping this spares us from reading the document.
 * @typedef {object} Drawn
 * @property {ChildNode} node
 * @property {string} tag Empty for text.
 * @property {unknown} key
 * @property {Described | string | null} child
 * @property {Drawn[]} inside
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {Props} */
const NO_PROPS = {};

/** @type {WeakMap<EventTarget, Drawn>} */
const records = new WeakMap();
/** @type {Map<string, { tag: string, classes: string }>} */
const selectors = new Map();

/**
 * @param {string} selector A tag and its classes: `button.quiet`.
 * @param {Props} [props] Its `class` is a name or a list of names, and adds to the selector's.
 * @param {Child[]} children
 * @returns {Described}
 */
export function h(selector, props = NO_PROPS, ...children) {
  let { tag, classes } = selectors.get(selector) ?? parse(selector);
  for (const name of Array.isArray(props.class) ? props.class : [props.class]) {
    if (name) classes = classes ? `${classes} ${name}` : name;
  }
  return { tag, classes, props, children };
}

/** @param {string} selector */
function parse(selector) {
  const [tag = "", ...classes] = selector.split(".");
  const parsed = { tag, classes: classes.join(" ") };
  selectors.set(selector, parsed);
  return parsed;
}

/**
 * Makes a builder that reuses what it last made of a subject while the other arguments stay the
 * same. `render` skips a description that it has already drawn.
 * @template {[object, ...unknown[]]} Arguments
 * @template Made
 * @param {(...given: Arguments) => Made} build
 * @returns {(...given: Arguments) => Made}
 */
export function memo(build) {
  /** @type {WeakMap<object, { given: Arguments, made: Made }>} */
  const last = new WeakMap();
  return (...given) => {
    const kept = last.get(given[0]);
    if (kept?.given.every((value, index) => value === given[index])) return kept.made;
    const made = build(...given);
    last.set(given[0], { given, made });
    return made;
  };
}

/**
 * @param {Element} parent
 * @param {Child} children
 */
export function render(parent, children) {
  fill(records.get(parent) ?? record(parent, parent.localName, null), children);
}

/**
 * @param {Drawn} parent
 * @param {Child} children
 */
function fill(parent, children) {
  const wanted = flatten(children, "", []);
  const before = parent.inside;
  const alike = (/** @type {Wanted} */ { tag, key }, /** @type {number} */ index) =>
    before[index]?.key === key && before[index]?.tag === tag;
  // Nearly every element has the children that it had, and then there is nothing to look up.
  if (wanted.length !== before.length || !wanted.every(alike)) rearrange(parent, wanted);
  parent.inside.forEach((drawn, index) => {
    update(drawn, /** @type {Wanted} */ (wanted[index]).child);
  });
}

/**
 * A child with no key is known by its position, and one that is left out keeps its position.
 * @param {Child} child
 * @param {string} position
 * @param {Wanted[]} found
 */
function flatten(child, position, found) {
  if (child === false || child === null || child === undefined || child === "") return found;
  if (typeof child !== "object") found.push({ child: String(child), tag: "", key: position });
  else if ("tag" in child) found.push({ child, tag: child.tag, key: child.props.key ?? position });
  else {
    for (let index = 0; index < child.length; index++) {
      flatten(child[index], `${position}.${index}`, found);
    }
  }
  return found;
}

/**
 * Removes, adds and moves nodes until there is one for each that is wanted, in order.
 * @param {Drawn} parent
 * @param {Wanted[]} wanted
 */
function rearrange(parent, wanted) {
  const element = /** @type {Element} */ (parent.node);
  const before = parent.inside;
  if (before.length === 0) {
    parent.inside = wanted.map((one) => create(element, one));
    for (const { node } of parent.inside) element.appendChild(node);
    return;
  }
  const spare = new Map(before.map((drawn) => [identity(drawn), drawn]));
  parent.inside = wanted.map((one) => {
    const kept = spare.get(identity(one));
    spare.delete(identity(one));
    return kept ?? create(element, one);
  });
  const staying = new Set(parent.inside);
  for (const drawn of before) if (!staying.has(drawn)) drawn.node.remove();
  let next = element.firstChild;
  for (const { node } of parent.inside) {
    // Moving an element would blur it, so its siblings step around the one with the focus.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else element.insertBefore(node, next);
  }
}

/** @param {Wanted | Drawn} one */
function identity({ tag, key }) {
  return `${tag} ${key}`;
}

/**
 * @param {Element} parent
 * @param {Wanted} wanted
 * @returns {Drawn}
 */
function create(parent, { child, tag, key }) {
  if (typeof child === "string") {
    return { node: document.createTextNode(child), tag, key, child, inside: [] };
  }
  const drawing = tag === "svg" || parent instanceof SVGElement;
  return record(
    drawing ? document.createElementNS(SVG, tag) : document.createElement(tag),
    tag,
    key,
  );
}

/**
 * @param {Element} node
 * @param {string} tag
 * @param {unknown} key
 */
function record(node, tag, key) {
  /** @type {Drawn} */
  const drawn = { node, tag, key, child: null, inside: [] };
  records.set(node, drawn);
  return drawn;
}

/**
 * @param {Drawn} drawn
 * @param {Described | string} child
 */
function update(drawn, child) {
  if (drawn.child === child) return;
  const before = /** @type {Described | null} */ (drawn.child);
  drawn.child = child;
  if (typeof child === "string") {
    drawn.node.nodeValue = child;
    return;
  }
  const element = /** @type {HTMLElement | SVGElement} */ (drawn.node);
  const { classes, props } = child;
  const had = before?.props ?? NO_PROPS;
  // Children come first, because a `select` can only take the value of an option that it has.
  fill(drawn, child.children);
  if (classes !== (before?.classes ?? "")) set(element, "class", classes || null);
  for (const name in had) if (!(name in props) && isAttribute(name)) set(element, name, null);
  for (const name in props) {
    const value = props[name];
    if (name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (name.startsWith("on")) {
      // `dispatch` finds the latest listener, so one that is only new needs no work.
      if (!(name in had)) element.addEventListener(name.slice(2), dispatch);
    } else if (value !== had[name] && isAttribute(name)) set(element, name, value);
  }
  if (typeof props.ref === "function") props.ref(element);
  if (typeof props.maxlength === "number") {
    limitLength(/** @type {HTMLInputElement} */ (element), props.maxlength);
  }
}

/** @param {string} name */
function isAttribute(name) {
  return name !== "key" && name !== "ref" && name !== "class" && name !== "maxlength";
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  const spelt = name.startsWith("aria-") && typeof value === "boolean" ? String(value) : value;
  if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (spelt === false || spelt === null || spelt === undefined) element.removeAttribute(name);
  else element.setAttribute(name, spelt === true ? "" : String(spelt));
}

/** @param {Event} event */
function dispatch(event) {
  const described = records.get(/** @type {Node} */ (event.currentTarget))?.child;
  const listener = typeof described === "object" && described?.props[`on${event.type}`];
  if (typeof listener === "function") listener(event);
}

/**
 * A listener that is given the text of the control that it listens to.
 * @param {(text: string) => void} use
 */
export function withText(use) {
  return (/** @type {Event} */ event) => use(/** @type {HTMLInputElement} */ (event.target).value);
}
