// Keeps the page up to date with the chosen site, whose name is in the URL's fragment.

import {offerActions} from './actions.js';
import {status as fetchStatus} from './api.js';
import {$, el, show} from './dom.js';
import {clock} from './format.js';
import {showPanels} from './panels.js';
import {showFindings, showTraffic} from './traffic.js';

const EVERY_MILLIS = 2000;
const KEPT_MILLIS = 15 * 60_000;

let status = null;
let history = [];
let paused = false;
let timer;
let latestCall = 0;

const chosenSite = () => new URLSearchParams(location.hash.slice(1)).get('site') ?? '';

function render(rearrange) {
  if (!status) return;
  $('main').hidden = false;
  showTraffic(status, history);
  showFindings(status);
  showPanels(status, history, rearrange);
}

function showSites() {
  show($('#site'), status.sites.map(({name, store, file}) => el('option', {value: name, title: file}, `${name} · ${store}`)));
  if ($('#site').value !== status.site) $('#site').value = status.site;
}

function showState(trouble) {
  const state = trouble ? 'Offline' : paused ? 'Paused' : 'Live';
  show($('#live'), state);
  $('#live').className = state.toLowerCase();
  $('#live').ariaPressed = paused;
  $('#trouble').hidden = !trouble;
  $('main').classList.toggle('stale', Boolean(trouble));
  show($('#trouble'), trouble && `${trouble}${status ? ` (The figures are from ${clock(status.time)}.)` : ''}`);
}

async function refresh(rearrange = false) {
  const call = ++latestCall;
  const site = chosenSite() || (status?.site ?? '');
  const known = site === status?.site ? history : [];
  clearTimeout(timer);
  try {
    const next = await fetchStatus(site, known.at(-1)?.time ?? 0);
    if (call !== latestCall) return;
    status = next;
    history = [...known, ...next.history].filter(point => point.time > next.time - KEPT_MILLIS);
    showSites();
    render(rearrange);
    showState();
  } catch (error) {
    if (call !== latestCall) return;
    showState(error.message);
    if (error.status === 404 && site) $('#trouble').append(' ', el('a', {href: '.'}, 'Show the first site'));
  }
  if (!paused && !document.hidden) timer = setTimeout(refresh, EVERY_MILLIS);
}

$('#site').addEventListener('change', event => location.hash = new URLSearchParams({site: event.target.value}));
$('#charted').addEventListener('change', () => render());
$('#span').addEventListener('change', () => render());
$('#live').addEventListener('click', () => {
  paused = !paused;
  refresh();
});
document.addEventListener('click', event => {
  const rule = event.target.closest('[data-chart]')?.dataset.chart;
  if (rule) {
    $('#charted').value = rule;
    render();
    $('#charted').focus();
  }
});
addEventListener('hashchange', () => refresh(true));
document.addEventListener('visibilitychange', () => paused || document.hidden || refresh());
offerActions(() => status?.site ?? '', () => refresh(true));
refresh();
