// Turns `#at=N` into `?at=N` in the one-file export, since some programs drop the query of a link to a file.

function fragmentAsQuery() {
  const at = new URLSearchParams(location.hash.slice(1)).get("at");
  return at && `${location.pathname}?${new URLSearchParams({ at })}`;
}

if (fragmentAsQuery()) history.replaceState(null, "", fragmentAsQuery());
addEventListener("hashchange", () => fragmentAsQuery() && location.replace(fragmentAsQuery()));
