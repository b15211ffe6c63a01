// The tables, each with the actions that concern its rows.

import {sparkline} from './chart.js';
import {$, action, bar, code, el, keyCode, show, spelt, tag} from './dom.js';
import {bytes, clock, count, percent, share, time} from './format.js';
import {table} from './table.js';
import {current, series} from './traffic.js';

const aside = (...text) => el('small', {}, ...text);
const metered = (ratio, text, tone) => el('span', {class: 'metered'}, bar(ratio, tone), el('span', {}, text));
const ruleAndKey = row => `${row.rule} ${row.key}`;
const ruleCell = row => [row.rule, row.shadow && tag('shadow')];
const lookUp = ({key}) => action('Look up', 'look-up', {key}, key);
const reset = ({key, rule}) => action('Reset', 'reset', {key, rule}, key);
const keyCell = ({key, address}, label) => [keyCode(key), label, address && !key.includes(address) && aside(`from ${address}`)];

/** A ban goes to the user or the address that was counted, or else to where the latest request came from. */
function subjectOf({key, address}) {
  const [, kind, value] = /^(ip|user)=([^+]*)/.exec(key) ?? [];
  return kind === 'user' ? `user=${value}` : value ?? address;
}

const offenders = table($('#offenders'), {
  key: ruleAndKey,
  empty: 'Nobody has been refused of late.',
  columns: [
    ['Key', row => keyCell(row, row.banned && tag('banned', 'bad')), 'main'],
    ['Rule', ruleCell],
    ['Refused', row => count(row.refused), 'number'],
    ['', row => [
      lookUp(row),
      row.byRule && reset(row),
      row.byRule && action('Ban', 'ban', {subject: subjectOf(row)}, row.key),
    ], 'actions'],
  ],
});

const bans = table($('#bans'), {
  key: row => `${row.kind} ${row.rule} ${row.subject}`,
  empty: 'Nobody is banned, and every route is open.',
  columns: [
    ['Who or what', row => keyCell({...row, key: row.subject}, row.kind === 'close' && tag('closed', 'bad')), 'main'],
    ['By', row => row.rule ? `rule ${row.rule}` : spelt(row.who)],
    ['Ends in', row => time(row.secondsLeft), 'number'],
    ['', ({kind, rule, subject}) => kind === 'close'
      ? action('Reopen', 'reopen', {route: subject}, subject)
      : action('Lift', 'lift', {subject, rule}, subject), 'actions'],
  ],
});

const rules = table($('#rules'), {
  key: rule => rule.name,
  short: 8,
  empty: 'The rules file has no rules.',
  tone: rule => rule.matched === 0 ? 'idle' : '',
  columns: [
    ['Rule', rule => [
      el('button', {class: 'link', 'data-chart': rule.name, title: 'Show in the chart'}, rule.name),
      rule.shadow && tag('shadow'),
      rule.matched === 0 && tag('never matched'),
      el('span', {class: 'routes'}, rule.routes.join(', ')),
    ], 'main'],
    ['Traffic', ({view}) => sparkline(view.points, view.from, view.to), 'plot'],
    ['Now', ({view}) => current(view.points), 'number'],
    ['Matched', rule => count(rule.recentMatched), 'number'],
    ['Refused', rule => count(rule.recentRefused), 'number'],
    ['Share', rule => {
      const refused = share(rule.recentRefused, rule.recentMatched);
      return metered(refused, percent(refused), refused > 0.05 && !rule.shadow ? 'bad' : '');
    }, 'number'],
    ['Keys refused', rule => count(rule.recentKeys), 'number'],
    ['Ever delayed', rule => count(rule.delayed), 'number minor'],
    ['Ever banned', rule => count(rule.banned), 'number minor'],
  ],
});

const routes = table($('#routes'), {
  key: row => row.route,
  empty: 'No requests of late.',
  columns: [
    ['Route', row => [code(row.route), aside(row.rules.join(', ') || 'no rule of its own')], 'main'],
    ['Requests', row => count(row.requests), 'number'],
    ['Each', row => time(row.seconds / Math.max(1, row.requests)), 'number'],
    ['Server time', row => metered(row.share, time(row.seconds)), 'number'],
    ['', ({route}) => /^(?!OTHER)[A-Z]+ \//.test(route) && action('Close', 'close', {route}, spelt(route)), 'actions'],
  ],
});

const near = table($('#near'), {
  key: ruleAndKey,
  empty: 'No key is near its limit.',
  columns: [
    ['Key', keyCell, 'main'],
    ['Rule', ruleCell],
    ['Left', row => metered(1 - share(row.remaining, row.limit), `${count(row.remaining)} of ${count(row.limit)}`, 'warn'),
      'number'],
    ['', row => [lookUp(row), reset(row)], 'actions'],
  ],
});

const work = table($('#work'), {
  key: rule => rule.name,
  empty: 'No rule caps concurrency.',
  columns: [
    ['Rule', rule => rule.name, 'main'],
    ['In flight', rule => metered(share(rule.inFlight, rule.cap), count(rule.inFlight), rule.queued ? 'warn' : ''), 'number'],
    ['Cap', rule => count(rule.cap), 'number'],
    ['Queued', rule => count(rule.queued), 'number'],
  ],
});

const asked = rule => rule.cacheHits + rule.cacheMisses + rule.cacheBypasses;

const cache = table($('#cache'), {
  key: rule => rule.name,
  empty: 'No request has met a caching rule.',
  columns: [
    ['Rule', rule => rule.name, 'main'],
    ['Hit share', rule => metered(share(rule.cacheHits, asked(rule)), percent(share(rule.cacheHits, asked(rule)))), 'number'],
    ['Hits', rule => count(rule.cacheHits), 'number'],
    ['Misses', rule => count(rule.cacheMisses), 'number'],
    ['Bypasses', rule => count(rule.cacheBypasses), 'number'],
  ],
});

const nodes = table($('#nodes'), {
  key: node => node.id,
  short: 20,
  tone: node => node.source.error || !node.store.up ? 'alert' : node.differs ? 'warning' : '',
  columns: [
    ['Node', node => [code(node.node), aside(`up ${time((node.time - node.started) / 1000)}`)], 'main'],
    ['Rules', ({source, differs}) => [
      code(source.digest.slice(0, 8)), differs && tag('differ', 'warn'), source.error && tag('reload failed', 'bad'),
      aside(spelt(source.error || `${source.file}, loaded at ${clock(source.loaded)}`)),
    ], 'prose'],
    ['Store', ({store}) => [
      store.kind, tag(store.up ? 'up' : 'down', store.up ? 'good' : 'bad'),
      aside(spelt(store.cause) || `${bytes(store.bytes)} here, ${count(store.evictions)} evicted`),
    ], 'prose'],
    ['Calls', ({store}) => count(store.calls), 'number'],
    ['Errors', ({store}) => count(store.errors), 'number'],
    ['Fallbacks', ({store}) => count(store.fallbacks), 'number'],
    ['Requests', node => count(node.requests), 'number'],
    ['p50', node => time(node.recentP50Seconds), 'number'],
    ['p99', node => time(node.recentP99Seconds), 'number'],
  ],
});

/** Coarse, so that rules seldom change places: those that refuse, those in use, and the rest. */
const interest = rule => Math.sign(rule.recentRefused) + Math.sign(rule.matched);
const troubled = node => Boolean(node.source.error) || !node.store.up || node.differs;

/** With `rearrange`, rows move even under the pointer, as they should once the operator has changed them. */
export function showPanels(status, history, rearrange) {
  const {totals} = status;
  const seconds = totals.routes.reduce((all, route) => all + route.seconds, 0);
  const named = new Map(totals.rules.map(rule => [rule.name, rule]));
  const withMode = row => ({...row, shadow: named.get(row.rule)?.shadow});
  const banned = new Set([...totals.bans.map(ruleAndKey), ...status.orders.map(order => order.subject)]);
  offenders(totals.offenders.map(row => ({
    ...withMode(row),
    byRule: named.has(row.rule), // and not by `deny` or an order
    banned: [ruleAndKey(row), row.key, row.address].some(name => banned.has(name)),
  })), rearrange);
  bans([...status.orders, ...totals.bans.map(ban => ({...ban, kind: 'ban', subject: ban.key}))], rearrange);
  rules([...totals.rules].sort((a, b) => interest(b) - interest(a))
    .map(rule => ({...rule, get view() { return series(history, rule.name); }})), rearrange);
  routes(totals.routes.map(route => ({...route, share: share(route.seconds, seconds)})), rearrange);
  near(totals.nearLimit.map(withMode), rearrange);
  work(totals.rules.filter(rule => rule.cap > 0), rearrange);
  cache(totals.rules.filter(asked), rearrange);
  nodes([...status.nodes].sort((a, b) => troubled(b) - troubled(a) || a.started - b.started), rearrange);
  document.querySelectorAll('.recent').forEach(note => show(note, `last ${time(totals.recentSeconds)}`));
  show($('#cache-size'), `since the start; holds ${bytes(status.nodes.reduce((all, node) => all + node.cacheBytes, 0))}`);
  show($('#user'), `signed in as ${spelt(status.user)}`);
}
