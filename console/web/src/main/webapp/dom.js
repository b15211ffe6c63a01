// Builds and updates elements. Strings only ever become text nodes and attribute values, never markup.

export const $ = (selector, within = document) => within.querySelector(selector);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...children.flat().filter(child => child || child === 0));
  return element;
}

export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Makes `parent` hold `wanted`, changing as little as it can, so that focus, selection and open menus survive. */
export function show(parent, ...wanted) {
  const nodes = wanted.flat().filter(Boolean).map(node => node instanceof Node ? node : new Text(node));
  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Element && old.cloneNode().isEqualNode(node.cloneNode())) show(old, [...node.childNodes]);
    else old.replaceWith(node);
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

/** A button for one of the actions, with the values that it starts from. */
export const action = (label, name, values, about) =>
  el('button', {'data-action': name, 'data-values': JSON.stringify(values), 'aria-label': `${label} ${about}`}, label);

export const tag = (text, tone = '') => el('span', {class: `tag ${tone}`}, text);

/** Clients' text, with control and direction characters spelt out so that they can't disguise it. */
export const spelt = text =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, hidden => `\\u{${hidden.codePointAt(0).toString(16)}}`);

export const code = text => el('code', {}, spelt(text));

/** A key with its digests cut short. The whole is in its tooltip. */
export const keyCode = key => el('code', {title: spelt(key)}, spelt(key).replace(/(=#[0-9a-f]{8})[0-9a-f]{24}/g, '$1…'));

export const bar = (share, tone = '') =>
  svg('svg', {class: `bar ${tone}`, 'aria-hidden': 'true'},
    svg('rect', {width: `${(Math.min(1, share) * 100).toFixed(1)}%`, height: '100%'}));
