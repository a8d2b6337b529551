// What every page does better with a script. Each form and link also works without it.

import { all, complain, fragment, request, showLocalTimes } from "./requests.js";

const POLL_MS = 400;
const RETRY_MS = 3000;
const MEGABYTE = 1024 * 1024;

/** The reviewer keeps their place and, if the service refuses, what they typed. */
async function sendInPlace(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  body.set("next", form.dataset.refresh);
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  form.inert = true;
  try {
    const saved = (await fragment(address, { method: "POST", body })).querySelector("form");
    form.replaceWith(saved);
    saved.querySelector(".rows").focus();
    for (const name of all("[name=reviewer]")) name.value ||= body.get("reviewer");
  } catch (error) {
    form.inert = false;
    complain(form, error.message);
    button?.focus();
  }
}

async function follow(progress) {
  let pause = POLL_MS;
  try {
    const nodes = await fragment(progress.dataset.follow);
    if (nodes.querySelector("[data-finished]")) return location.reload();
    if (nodes.textContent.trim() !== progress.textContent.trim()) progress.replaceChildren(nodes);
    complain(progress.parentElement, "");
  } catch (error) {
    complain(progress.parentElement, error.message);
    pause = RETRY_MS;
  }
  setTimeout(follow, pause, progress);
}

function listFiles(input) {
  const names = [...input.files].map((file) => file.name);
  input.parentElement.querySelector("output").textContent = names.join("\n");
}

function isTooLarge(form) {
  const files = all("[type=file]", form).flatMap((input) => [...input.files]);
  return files.reduce((sum, file) => sum + file.size, 0) > form.dataset.limitMb * MEGABYTE;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if (form.dataset.limitMb && isTooLarge(form)) {
    event.preventDefault();
    complain(form, form.dataset.tooLarge);
  } else if (form.dataset.refresh) {
    event.preventDefault();
    sendInPlace(form, event.submitter);
  } else {
    event.submitter?.classList.add("busy");
  }
});

document.addEventListener("click", (event) => {
  for (const menu of all(".menu[open]")) {
    if (!menu.firstElementChild.contains(event.target)) menu.open = false;
  }
});

// Also after the Back button, which restores a page as it was left.
addEventListener("pageshow", () => {
  for (const button of all(".busy")) button.classList.remove("busy");
  all(".drop input").forEach(listFiles);
});

// The input covers its zone, so the browser itself takes what is dropped there.
for (const input of all(".drop input")) {
  input.addEventListener("change", () => listFiles(input));
  for (const name of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(name, () => input.classList.toggle("over", name === "dragenter"));
  }
}

for (const step of all("[data-output]")) {
  step.addEventListener("toggle", async () => {
    if (!step.open) return;
    step.querySelector("pre").textContent = await request(step.dataset.output).then(
      (trace) => JSON.stringify(JSON.parse(trace).output, null, 2),
      (error) => error.message,
    );
  });
}

showLocalTimes(document);
all("[data-follow]").forEach(follow);
