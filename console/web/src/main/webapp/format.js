// Numbers and times in few characters.

const whole = new Intl.NumberFormat('en');
const short = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});

export const count = n => (n < 100_000 ? whole : short).format(n);

export const rate = n => n < 10 ? String(Number(n.toFixed(1))) : count(Math.round(n));

export const share = (part, all) => all > 0 ? Math.min(1, part / all) : 0;

export function percent(ratio) {
  if (ratio > 0 && ratio < 0.001) return '<0.1%';
  return `${Number((ratio * 100).toFixed(ratio < 0.1 ? 1 : 0))}%`;
}

function scaled(value, units) {
  const [size, name] = units.findLast(([least], index) => index === 0 || value >= least);
  return `${rate(value / size)}\u00a0${name}`;
}

export const time = seconds => seconds === 0 ? '0\u00a0s'
  : scaled(seconds, [[1e-6, 'µs'], [1e-3, 'ms'], [1, 's'], [60, 'min'], [3600, 'h'], [86_400, 'd']]);

export const bytes = n => scaled(n, [[1, 'B'], [2 ** 10, 'KB'], [2 ** 20, 'MB'], [2 ** 30, 'GB']]);

export const clock = millis => new Date(millis).toLocaleTimeString('en-GB');
