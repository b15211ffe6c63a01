// Draws requests a second, with the refused part on top of the admitted one. A point is {time, requests, refused}.

import {el, show, svg} from './dom.js';
import {clock, rate} from './format.js';

function areas(points, x, y) {
  const line = value => points.map(point => `${x(point.time).toFixed(1)},${y(value(point)).toFixed(1)}`);
  const admitted = line(point => Math.max(0, point.requests - point.refused));
  const between = (upper, lower) => [...upper, ...[...lower].reverse()].join(' ');
  return [
    svg('polygon', {class: 'admitted', points: between(admitted, line(() => 0))}),
    svg('polygon', {class: 'refused', points: between(line(total), admitted)}),
    svg('polyline', {class: 'edge', points: admitted.join(' ')}),
  ];
}

const total = point => Math.max(point.requests, point.refused);

/** The least of 1, 2, 4, 6, 8, 10, 20 … that holds every point. */
function ceiling(points) {
  const most = Math.max(1, ...points.map(total));
  const power = 10 ** Math.floor(Math.log10(most));
  return [1, 2, 4, 6, 8, 10].find(step => step * power >= most) * power;
}

export function sparkline(points, from, to) {
  const top = ceiling(points);
  return svg('svg', {class: 'spark', viewBox: '0 0 160 24', preserveAspectRatio: 'none', 'aria-hidden': 'true'},
    areas(points, time => (time - from) / (to - from) * 160, value => 23.5 - value / top * 23));
}

/** Returns the function that draws in `frame`. `reading` tells the values at the pointer, or else the latest. */
export function chart(frame, reading) {
  const margin = {left: 44, top: 8, bottom: 22};
  let view = {points: [], from: 0, to: 1};
  let picked = null;

  const x = time => margin.left + (time - view.from) / (view.to - view.from) * (frame.clientWidth - margin.left);
  const nearest = distance => view.points.reduce((a, b) => distance(b) < distance(a) ? b : a, view.points[0]);

  function draw() {
    const {points, from, to, shadow} = view;
    const width = frame.clientWidth;
    const floor = frame.clientHeight - margin.bottom;
    const top = ceiling(points);
    const y = value => floor - value / top * (floor - margin.top);
    const at = points.find(point => point.time === picked);
    show(frame, svg('svg', {},
      [0, top / 2, top].map(value => svg('g', {},
        svg('line', {x1: margin.left, x2: width, y1: y(value), y2: y(value)}),
        svg('text', {x: margin.left - 8, y: y(value) + 4, 'text-anchor': 'end'}, rate(value)))),
      ['start', 'middle', 'end'].map((anchor, index) => {
        const time = from + (to - from) * index / 2;
        return svg('text', {x: x(time), y: floor + 17, 'text-anchor': anchor}, clock(time));
      }),
      areas(points, x, y),
      at && svg('line', {class: 'cursor', x1: x(at.time), x2: x(at.time), y1: margin.top, y2: floor})));
    const told = at ?? points.at(-1);
    show(reading, told && [
      el('span', {class: 'key admitted'}, `${rate(Math.max(0, told.requests - told.refused))}/s not refused`),
      el('span', {class: 'key refused'}, `${rate(told.refused)}/s ${shadow ? 'would be refused' : 'refused'}`),
      el('span', {}, `at ${clock(told.time)}`),
    ]);
  }

  function pick(point) {
    picked = point?.time;
    draw();
  }

  frame.addEventListener('pointermove', event => {
    const left = event.clientX - frame.getBoundingClientRect().left;
    pick(nearest(point => Math.abs(x(point.time) - left)));
  });
  frame.addEventListener('pointerleave', () => pick());
  frame.addEventListener('blur', () => pick());
  frame.addEventListener('keydown', event => {
    const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    const index = view.points.findIndex(point => point.time === picked);
    if (step) pick(view.points[(index < 0 ? view.points.length : index) + step]);
  });
  new ResizeObserver(() => frame.clientWidth > 0 && draw()).observe(frame);

  return next => {
    view = next;
    draw();
  };
}
