// Runs first in the one-file export. Some programs drop the query of a link to a file, so `#at=N` stands for `?at=N`.

function fragmentAsQuery() {
  const at = new URLSearchParams(location.hash.slice(1)).get("at");
  return at && `${location.pathname}?${new URLSearchParams({ at })}`;
}

if (fragmentAsQuery()) history.replaceState(null, "", fragmentAsQuery());
addEventListener("hashchange", () => fragmentAsQuery() && location.replace(fragmentAsQuery()));
