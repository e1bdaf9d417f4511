// The position in the page's address: `?at=N`.

const SETTLE_MS = 120;
let pending;

export function addressedPosition() {
  const given = new URLSearchParams(location.search).get("at") ?? "";
  return /^\d+$/.test(given) ? Number(given) : null;
}

// Browsers refuse a flood of history changes, so a held key writes only the position at which it stops.
export function address(position) {
  clearTimeout(pending);
  pending = setTimeout(() => {
    const url = new URL(location.href);
    url.searchParams.set("at", position);
    history.replaceState(null, "", url);
  }, SETTLE_MS);
}
