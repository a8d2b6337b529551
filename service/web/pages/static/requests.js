// Asking the service for part of a page.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Gives the reply's text, or throws with a message for the reader. */
export async function request(address, options = {}) {
  const headers = { "X-Requested-With": "fetch" };
  const reply = await fetch(address, { ...options, headers }).catch(() => {
    throw new Error(document.body.dataset.offline);
  });
  if (reply.ok) return reply.text();
  const failure = await reply.json().catch(() => ({ message: document.body.dataset.offline }));
  throw new Error(failure.message);
}

/** Markup that the service rendered and escaped, ready to be put in the page. */
export async function fragment(address, options) {
  const holder = document.createElement("template");
  holder.innerHTML = await request(address, options);
  showLocalTimes(holder.content);
  return holder.content;
}

export function showLocalTimes(within) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const format = new Intl.DateTimeFormat(document.documentElement.lang, style);
  for (const time of all("time", within)) time.textContent = format.format(new Date(time.dateTime));
}

export function complain(within, message) {
  within.querySelector(".problem").textContent = message;
}
