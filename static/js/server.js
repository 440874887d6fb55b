// Requests to this server. Every failure becomes an Error whose message a reader can act on.

const FAULTS = {
  403: "This page has expired; reload it and try again.",
  404: "This search has been deleted, or its link revoked.",
};

async function send(address, options) {
  let response;
  try {
    response = await fetch(address, {
      ...options,
      headers: { Accept: "application/json", ...options.headers },
    });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    const message =
      "SemMed’s server is not answering. Check that it is running, and your connection.";
    throw Object.assign(new Error(message), { passing: true });
  }
  // Only the sign-in page redirects these requests.
  if (response.redirected) throw new Error("You have been signed out; reload the page to sign in.");
  const json = response.headers.get("Content-Type")?.includes("json");
  const body = await (json ? response.json() : response.text());
  if (response.ok) return body;
  const fault =
    FAULTS[response.status] ?? "Something went wrong in SemMed; the server’s log has the cause.";
  const message = json ? body.detail[0].toUpperCase() + body.detail.slice(1) : fault;
  throw Object.assign(new Error(message), {
    suggestions: body.suggestions,
    refused: response.status === 400,
    passing: response.status >= 500,
  });
}

/** A getter whose later request cancels its earlier one, which then gives null. */
export function latest() {
  let controller;
  return async (path, parameters = "") => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    try {
      const body = await send(`${path}?${new URLSearchParams(parameters)}`, { signal });
      return signal.aborted ? null : body;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  };
}

export function post(path, fields = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  return send(path, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": token },
  });
}
