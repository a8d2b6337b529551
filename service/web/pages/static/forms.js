// Forms are sent from here, so that a refusal leaves each one as it was, files included.

import { all, complain, fragment, parsed, reply } from "./requests.js";

const POLL_MS = 400;
const RETRY_MS = 3000;
const MEGABYTE = 1024 * 1024;

// The page that started the check being followed. No script can refill a file field, so it is kept.
let left = null;
let shownPath = location.pathname;

function show({ title, children }) {
  document.title = title;
  document.body.replaceChildren(...children);
  shownPath = location.pathname;
  const arrival = document.querySelector("[data-arrive]");
  if (arrival) arrival.focus();
  else scrollTo(0, 0);
  all("[data-follow]").forEach(follow);
}

const contentOf = (page) => ({ title: page.title, children: [...page.body.children] });

async function send(form, button) {
  const fields = new FormData(form, button);
  if (form.dataset.refresh) fields.set("next", form.dataset.refresh);
  const hasFiles = form.enctype === "multipart/form-data";
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const options = { method: "POST", body: hasFiles ? fields : new URLSearchParams(fields) };
  complain(form, "");
  button?.classList.add("busy");
  form.inert = true;
  try {
    if (form.dataset.refresh) showAnswers(form, button, await fragment(address, options), fields);
    else await arrive(await reply(address, options), hasFiles);
    form.inert = false;
  } catch (error) {
    form.inert = false;
    button?.focus();
    complain(form, error.message)?.scrollIntoView({ block: "nearest" });
  }
  button?.classList.remove("busy");
}

async function arrive(answer, hasFiles) {
  const page = parsed(await answer.text());
  if (answer.redirected) {
    if (!((hasFiles || left) && page.querySelector(".progress"))) return location.assign(answer.url);
    if (hasFiles) {
      left = { address: location.href, ...contentOf(document) };
      history.pushState(null, "", answer.url);
    }
  }
  show(contentOf(page));
}

/** Deciding on an earlier answer leaves the one being typed alone. */
function showAnswers(form, button, sent, fields) {
  const given = form.querySelector(".given");
  given.replaceChildren(...sent.querySelector(".given").children);
  if (!button?.hasAttribute("formaction")) {
    form.reset();
    given.querySelector("[role=status]").textContent = form.dataset.saved;
  }
  for (const name of all("[name=reviewer]")) {
    if (form.contains(name) || !name.value) name.value = fields.get("reviewer");
  }
  form.inert = false;
  given.focus();
}

async function follow(progress) {
  if (!progress.isConnected) return;
  let pause = POLL_MS;
  try {
    const nodes = await fragment(progress.dataset.follow);
    if (!progress.isConnected) return;
    const end = nodes.querySelector("[data-finished]");
    if (end && (!left || end.dataset.finished === "succeeded")) return location.reload();
    if (end) return await arrive(await reply(location.href));
    if (nodes.textContent.trim() !== progress.textContent.trim()) progress.replaceChildren(nodes);
    complain(progress.parentElement, "");
  } catch (error) {
    complain(progress.parentElement, error.message);
    pause = RETRY_MS;
  }
  setTimeout(follow, pause, progress);
}

function isTooLarge(form) {
  const files = all("[type=file]", form).flatMap((input) => [...input.files]);
  return files.reduce((sum, file) => sum + file.size, 0) > form.dataset.limitMb * MEGABYTE;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  if (form.dataset.limitMb && isTooLarge(form)) complain(form, form.dataset.tooLarge);
  else if (!form.dataset.confirm || confirm(form.dataset.confirm)) send(form, event.submitter);
});

document.addEventListener("click", (event) => {
  if (!left || !event.target.closest("[data-retry]")) return;
  event.preventDefault();
  history.pushState(null, "", left.address);
  show(left);
});

addEventListener("popstate", () => {
  if (location.pathname === shownPath) return;
  if (location.href === left?.address) show(left);
  else location.reload();
});

// What a trial showed is no longer what would be saved.
document.addEventListener("input", (event) => {
  const trial = event.target.form?.querySelector("[data-stale]");
  if (trial && event.target.name !== "reviewer") trial.textContent = trial.dataset.stale;
});

all("[data-follow]").forEach(follow);
