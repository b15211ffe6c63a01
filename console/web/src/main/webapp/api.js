// Calls the console's JSON API.

// Not document.baseURI: fetch refuses a URL that has credentials in it.
const base = new URL('api/', location.origin + location.pathname);

async function call(path, options) {
  let response;
  try {
    response = await fetch(new URL(path, base), {...options, signal: AbortSignal.timeout(15_000)});
  } catch {
    throw new Error('The server doesn\'t answer.');
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  const reason = response.status === 429
    ? 'a rule is limiting the console itself; give that rule an "except" for this path'
    : body?.error ?? `the server answered ${response.status}`;
  throw Object.assign(new Error(reason.replace(/^\w/, first => first.toUpperCase())), {status: response.status});
}

export const status = (site, since) => call(`status?${new URLSearchParams({site, since})}`);

export const post = (action, values) =>
  call(action, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(values)});
