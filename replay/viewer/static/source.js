// Where the pages get their data. No other module makes a request.

const API = "/api/v1/games";

/** The replay document of the game that this page shows. */
export function loadReplay() {
  const id = location.pathname.split("/").filter(Boolean).at(-1);
  return get(`${API}/${id}/replay`, takeToken(id));
}

/** One page of the server's listed games. */
export function loadGames(cursor) {
  return get(cursor === null ? API : `${API}?${new URLSearchParams({ cursor })}`);
}

// The token leaves the address at once, so that a copied link to a position never gives a seat away.
function takeToken(id) {
  const key = `token:${id}`;
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.setItem(key, given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return sessionStorage.getItem(key);
}

async function get(url, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(url, { headers }).catch(() => {
    throw new Error("The server did not answer. Check that it is running, then reload this page.");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status} ${response.statusText}.`);
}
