// The dialogs. A refresh never touches them, so what is typed stays, also when the server turns it down.

import {post} from './api.js';
import {$, action, code, el, keyCode, show, spelt, tag} from './dom.js';
import {time} from './format.js';
import {table} from './table.js';

const input = (label, name, attributes) =>
  el('label', {}, label, el('input', {name, required: true, autocomplete: 'off', spellcheck: 'false', ...attributes}));
const duration = value => input('For', 'for', {value, list: 'times'});

const ORDERS = {
  ban: ({subject}) => ({
    verb: 'Ban',
    title: 'Ban a client',
    about: 'Refuses it on every route, on all nodes.',
    fields: [input('Address, network or user=NAME', 'subject', {value: subject, placeholder: '203.0.113.0/24'}), duration('1h')],
    done: values => `Banned ${values.subject} for ${values.for}.`,
  }),
  close: ({route}) => ({
    verb: 'Close',
    title: 'Close a route',
    about: 'Answers it with 503 for everyone, on all nodes.',
    fields: [input('Route', 'route', {value: route, placeholder: 'GET /reports/**'}), duration('10min')],
    done: values => `Closed ${values.route} for ${values.for}.`,
  }),
  purge: () => ({
    verb: 'Purge',
    title: 'Purge the cache',
    about: 'Drops cached responses on all nodes.',
    fields: [
      el('label', {}, 'What', el('select', {name: 'kind'},
        el('option', {value: 'url'}, 'One URL'), el('option', {value: 'tag'}, 'A tag'), el('option', {value: 'all'}, 'Everything'))),
      input('URL or tag', 'value', {required: false, placeholder: '/reports/sales?year=2026'}),
    ],
    done: () => 'Purged.',
  }),
  lift: ({subject, rule}) => ({
    verb: 'Lift',
    title: 'Lift a ban',
    about: ['Lets ', code(subject), rule ? ` through ${rule} again, with a fresh allowance.` : ' in again.'],
    done: () => `Lifted the ban on ${subject}.`,
  }),
  reopen: ({route}) => ({
    verb: 'Reopen',
    title: 'Reopen a route',
    about: ['Serves ', code(route), ' again.'],
    done: () => `Reopened ${route}.`,
  }),
  reset: ({key, rule}) => ({
    verb: 'Reset',
    title: 'Reset a key',
    about: ['Forgets what ', code(key), ` has used, and its bans, under ${rule ?? 'every rule'}.`],
    done: (values, {usage}) => usage.length > 0 ? `Reset ${key}.` : `${key} had nothing in use.`,
  }),
};

const usages = table($('#usages'), {
  key: usage => `${usage.rule} ${usage.key} ${usage.limit}`,
  short: 50,
  empty: 'This key has nothing in use.',
  columns: [
    ['Rule', usage => [usage.rule, el('small', {}, keyCode(usage.key))], 'main'],
    ['Limit', usage => usage.limit],
    ['Used', usage => [usage.used, usage.retrySeconds > 0 && tag(`refused for ${time(usage.retrySeconds)}`, 'bad')]],
    ['Clear in', usage => time(usage.resetSeconds), 'number'],
    ['', ({key, rule}) => action('Reset', 'reset', {key, rule}, `${key} under ${rule}`), 'actions'],
  ],
});

let fading;

function announce(text) {
  show($('#done'), spelt(text));
  clearTimeout(fading);
  fading = setTimeout(() => show($('#done')), 8000);
}

/** Sends a form once at a time, and shows a failure in it. */
function onSubmit(form, send) {
  show($('.error', form));
  form.onsubmit = async event => {
    event.preventDefault();
    if (form.ariaBusy === 'true') return;
    form.ariaBusy = 'true';
    try {
      await send(Object.fromEntries(new FormData(form)));
      show($('.error', form));
    } catch (error) {
      show($('.error', form), spelt(error.message));
    } finally {
      form.ariaBusy = 'false';
    }
  };
}

function openOrder(name, site, given, changed) {
  const dialog = $('#order');
  const {verb, title, about, fields = [], done} = ORDERS[name](given);
  show($('h2', dialog), title);
  show($('.about', dialog), about);
  show($('.primary', dialog), verb);
  $('.fields', dialog).replaceChildren(...fields);
  onSubmit($('form', dialog), async typed => {
    const values = {...given, ...typed};
    const answer = await post(name, {site, ...values});
    dialog.close();
    announce(done(values, answer)
      + (answer.everywhere === false ? ' The store is away, so other servers learn of it once that is back.' : ''));
    if ($('#usage').open) $('#usage form').requestSubmit();
    changed();
  });
  dialog.showModal();
  ($('input, select', dialog) ?? $('.primary', dialog)).focus();
}

function openUsage(site, key) {
  const form = $('#usage form');
  form.elements.key.value = key;
  form.elements.with.value = '';
  onSubmit(form, async values => {
    $('#usages').hidden = $('#reset-all').hidden = true;
    show($('#ordered'));
    const {usage, orders} = await post('look-up', {site, ...values});
    show($('#ordered'), orders.map(({subject, who, secondsLeft}) => el('p', {},
      el('span', {}, `${spelt(who)} has banned `, code(subject), ` for another ${time(secondsLeft)}.`),
      action('Lift', 'lift', {subject}, subject))));
    usages(usage, true);
    $('#reset-all').dataset.values = JSON.stringify(values);
    $('#reset-all').hidden = usage.length === 0;
    $('#usages').hidden = false;
  });
  $('#usage').showModal();
  form.requestSubmit();
}

/** `site` tells which site is shown, and `changed` is called after each order. */
export function offerActions(site, changed) {
  document.addEventListener('click', event => {
    event.target.closest('[data-dismiss]')?.closest('dialog').close();
    const {action: name, values = '{}'} = event.target.closest('[data-action]')?.dataset ?? {};
    if (name === 'look-up') openUsage(site(), JSON.parse(values).key);
    else if (name) openOrder(name, site(), JSON.parse(values), changed);
  });
  $('#look-up').addEventListener('submit', event => {
    event.preventDefault();
    openUsage(site(), event.target.elements.key.value.trim());
  });
  document.addEventListener('keydown', event => {
    if (event.key === '/' && !event.target.closest('input, dialog')) {
      event.preventDefault();
      $('#look-up input').select();
    }
  });
}
