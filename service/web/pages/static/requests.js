// Asking the service for a page, or part of one.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Throws with a message for the reader, which a refusal's page has in the reader's language. */
export async function reply(address, options = {}) {
  const headers = { "X-Requested-With": "fetch", Accept: "text/html" };
  const answer = await fetch(address, { ...options, headers }).catch(() => null);
  if (answer?.ok) return answer;
  const problem = answer && parsed(await answer.text()).querySelector(".problem:not(:empty)");
  throw new Error(problem?.textContent ?? document.body.dataset.offline);
}

export const request = async (address, options) => (await reply(address, options)).text();

/** Markup that the service rendered and escaped, ready to be put in the page. */
export async function fragment(address, options) {
  const holder = document.createElement("template");
  holder.innerHTML = await request(address, options);
  showLocalTimes(holder.content);
  return holder.content;
}

export function parsed(markup) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  showLocalTimes(page);
  return page;
}

export function showLocalTimes(within) {
  const local = (at, timeStyle) =>
    new Date(at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle });
  for (const time of all("time", within)) time.textContent = local(time.dateTime, "short");
  // An option can hold no element.
  for (const option of all("option[data-time]", within)) {
    option.textContent = `${option.dataset.name} · ${local(option.dataset.time, "medium")}`;
  }
}

/** Gives the element that shows the message. */
export function complain(within, message) {
  const problem = within.querySelector(".problem");
  if (problem) problem.textContent = message;
  return problem;
}
