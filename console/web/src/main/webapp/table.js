// A table that is refreshed while someone works in it.

import {el, show} from './dom.js';

const SHORT = 6;

/**
 * Adds a table to `section`, and returns the function that fills it. A column is [heading, cell, class].
 * Under the pointer or the keyboard's focus its rows keep their places, so that no click lands on another key.
 */
export function table(section, {key, columns, empty, short = SHORT, tone = () => ''}) {
  const body = el('tbody');
  const headings = columns.map(([heading, , kind]) => el('th', {scope: 'col', class: kind},
    heading || el('span', {class: 'unseen'}, 'Actions')));
  const grid = el('table', {}, el('thead', {}, el('tr', {}, headings)), body);
  const nothing = el('p', {class: 'empty'}, empty);
  const more = el('button', {class: 'more', 'aria-expanded': 'false'});
  const pointer = matchMedia('(hover: hover)');
  let rows = new Map();
  let latest = [];
  let expanded = false;
  section.append(grid, nothing, more);
  more.addEventListener('click', () => {
    expanded = !expanded;
    more.setAttribute('aria-expanded', expanded);
    update(latest, true);
  });

  function fill(row, item) {
    row.className = tone(item);
    show(row, columns.map(([heading, cell, kind]) => el('td', {class: kind, 'data-label': heading}, cell(item))));
    return row;
  }

  function update(items, rearrange = false) {
    latest = items;
    const held = (pointer.matches && body.matches(':hover')) || body.querySelector(':focus-visible');
    if (held && !rearrange) {
      const current = new Map(items.map(item => [key(item), item]));
      rows.forEach((row, id) => current.has(id) ? fill(row, current.get(id)) : row.classList.add('gone'));
    } else {
      const shown = expanded ? items : items.slice(0, short);
      const next = new Map(shown.map(item => [key(item), fill(rows.get(key(item)) ?? el('tr'), item)]));
      rows.forEach((row, id) => next.has(id) || row.remove());
      [...next.values()].forEach((row, index) => {
        if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
      });
      rows = next;
    }
    grid.hidden = rows.size === 0;
    nothing.hidden = rows.size > 0;
    more.hidden = items.length <= short && items.length <= rows.size;
    show(more, expanded ? 'Show fewer' : `Show all ${items.length}`);
  }

  return update;
}
