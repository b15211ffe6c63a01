// The chart, the figures above it, and what the server reads from them.

import {chart} from './chart.js';
import {$, el, show, spelt} from './dom.js';
import {count, percent, rate, share, time} from './format.js';

const IDLE = {requests: 0, refused: 0};
const LEVELS = {ALERT: 'Alert', WARNING: 'Warning', NOTE: 'Note'};
const draw = chart($('#chart'), $('#reading'));

/** The traffic of one rule, or of all requests, over the chosen span. */
export function series(history, rule) {
  const to = history.at(-1)?.time ?? Date.now();
  // A console that has just started has less to show than was asked for.
  const from = Math.max(to - $('#span').value * 60_000, Math.min(to - 60_000, history[0]?.time ?? to));
  const of = point => !rule ? point.all : Object.hasOwn(point.rules, rule) ? point.rules[rule] : IDLE;
  return {from, to, points: history.filter(point => point.time >= from).map(point => ({time: point.time, ...of(point)}))};
}

const sum = (points, part) => points.reduce((all, point) => all + point[part], 0);

/** Requests a second, over enough points to stand still for reading. */
export function current(points) {
  const latest = points.slice(-5);
  return `${rate(sum(latest, 'requests') / Math.max(1, latest.length))}/s`;
}

const figure = (name, value, tone) => el('div', {class: tone}, el('dt', {}, name), el('dd', {}, value));

export function showTraffic({totals, nodes}, history) {
  const choice = $('#charted');
  const chosen = totals.rules.find(rule => rule.name === choice.value);
  show(choice, el('option', {value: ''}, 'All requests'), totals.rules.map(({name}) => el('option', {value: name}, name)));
  choice.value = chosen?.name ?? '';
  const view = series(history, choice.value);
  draw({...view, shadow: chosen?.shadow});

  const refused = share(sum(view.points, 'refused'), sum(view.points, 'requests'));
  const down = nodes.some(node => !node.store.up);
  show($('#figures'),
    figure('Requests now', current(view.points)),
    figure(`Refused in ${$('#span').value} min`, percent(refused), refused > 0.05 && 'bad'),
    figure('Decision, p99', time(Math.max(...nodes.map(node => node.recentP99Seconds)))),
    figure(`${nodes[0].store.kind} store`, down ? 'Down' : `${count(nodes.length)} ${nodes.length > 1 ? 'nodes' : 'node'}`,
      down && 'bad'));
}

export function showFindings({site, findings}) {
  const item = (level, label, title, detail, rule) => el('li', {class: level},
    el('span', {class: 'level'}, label),
    el('strong', {}, spelt(title)),
    rule && el('button', {class: 'link', 'data-chart': rule, 'aria-label': `Chart ${rule}`}, 'Chart'),
    el('span', {class: 'detail'}, spelt(detail)));
  show($('#findings'), findings.length === 0
    ? item('calm', 'Calm', 'Nothing stands out', 'No sign of an attack, a tight limit or trouble with the store.')
    : findings.map(({level, title, detail, rule}) => item(level.toLowerCase(), LEVELS[level], title, detail, rule)));
  show($('#found'), findings.length > 1 && `${findings.length} findings`);
  const alerts = findings.filter(finding => finding.level === 'ALERT').length;
  document.title = `${alerts ? `(${alerts}) ` : ''}Weir · ${site}`;
}
