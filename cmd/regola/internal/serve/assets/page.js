// The page's behaviour. All HTML comes from the server, escaped there; what is built here is set as text.

const $ = (id) => document.getElementById(id);
const pollInterval = 600;
const typingPause = 350;

let version = null; // of the files whose rules are shown
let forms = [];
let shownForm = ""; // as JSON, to tell whether new rules changed it
let mode = "odds"; // what Enter does
let last = null; // the latest question, which is asked again when the rules change
let asking = null;
let loading = null;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function post(path, body, controller) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, scratch: $("scratch").value }),
    signal: controller.signal,
  });
  if (!response.ok) throw new RangeError(await response.text());
  return response.json();
}

function failure(error) {
  const text = error instanceof RangeError ? error.message : "regola serve does not answer. Is it still running?";
  return element("div", { className: "problem" }, element("p", { textContent: text }));
}

function setStatus(text, trouble) {
  if ($("status").textContent !== text) $("status").textContent = text;
  $("status").classList.toggle("trouble", trouble);
}

function showView(view) {
  document.body.dataset.view = view;
  for (const button of $("views").children) button.ariaPressed = button.dataset.view === view;
}

// The rulebook

async function loadRules() {
  loading?.abort();
  const controller = (loading = new AbortController());
  try {
    const rules = await post("/book", {}, controller);
    if (rules.html) throw new RangeError("The rules could not be loaded in time.");
    showRules(rules);
    if (last) ask(last);
  } catch (error) {
    if (controller.signal.aborted) return;
    $("scratch-problems").replaceChildren(failure(error));
    $("scratch-state").textContent = error instanceof RangeError ? "not applied" : "";
    if (!(error instanceof RangeError)) version = null;
  }
}

function showRules(rules) {
  version = rules.version;
  forms = rules.forms;
  document.title = `${rules.title} · Regola`;
  $("book").innerHTML = rules.book;
  $("broken-problems").innerHTML = rules.broken;
  $("broken").hidden = !rules.broken;
  $("warning-problems").innerHTML = rules.warnings;
  $("warnings").hidden = !rules.warnings;
  $("scratch-problems").innerHTML = rules.scratch;
  $("scratch-state").textContent = rules.scratch ? "has an error" : $("scratch").value.trim() && "applied";
  const names = new Set(forms.map((form) => form.name));
  for (const article of $("book").querySelectorAll("article")) {
    const name = article.dataset.name;
    if (!names.has(name)) continue;
    const button = element("button", { type: "button", className: "quiet", textContent: "Try", ariaLabel: `Try ${name}` });
    button.onclick = () => tryOut(name);
    article.querySelector("h3").prepend(button);
  }
  fillPicker();
  search();
  showHealth();
}

function showHealth() {
  if ($("broken").hidden) setStatus("Follows your files", false);
  else setStatus("Error in a file", true);
}

function search() {
  const words = $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const article of $("book").querySelectorAll("article")) {
    const text = article.textContent.toLowerCase();
    article.hidden = !words.every((word) => text.includes(word));
  }
  for (const section of $("book").querySelectorAll("section")) {
    section.hidden = words.length > 0 && !section.querySelector("article:not([hidden])");
  }
  $("book").classList.toggle("searching", words.length > 0);
  $("no-match").hidden = words.length === 0 || $("book").querySelector("section:not([hidden])") !== null;
}

async function followFiles() {
  try {
    if (!document.hidden || version === null) {
      const latest = await (await fetch("/version")).json();
      showHealth();
      if (latest !== version) {
        const first = !$("book").firstChild;
        version = latest;
        await loadRules();
        if (first) $(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
      }
    }
  } catch {
    setStatus("Server stopped", true);
  }
  setTimeout(followFiles, pollInterval);
}

// The form

const pickedForm = () => forms.find((form) => form.name === $("pick").value);

function fillPicker() {
  const picked = $("pick").value;
  const group = (label, kind) =>
    element("optgroup", { label }, ...forms.filter((form) => form.kind === kind).map((form) => new Option(form.name, form.name)));
  $("pick").replaceChildren(new Option("Pick an action or a rule…", ""), ...[group("Actions", "action"), group("Rules", "rule")].filter((g) => g.firstChild));
  $("pick").value = forms.some((form) => form.name === picked) ? picked : "";
  $("pick").hidden = forms.length === 0;
  if (JSON.stringify(pickedForm()) === shownForm) return;
  const before = [...$("inputs").querySelectorAll("[name]")];
  buildInputs();
  for (const old of before) {
    const control = $("inputs").querySelector(`[name="${CSS.escape(old.name)}"]`);
    if (!control) continue;
    if (control.tagName === "INPUT" || [...control.options].some((option) => option.value === old.value)) control.value = old.value;
    setVaried(control, old.disabled);
  }
}

function buildInputs() {
  const form = pickedForm();
  shownForm = JSON.stringify(form);
  for (const id of ["required", "optional"]) $(id).replaceChildren();
  form?.inputs.forEach((input, index) => $(input.default ? "optional" : "required").append(inputFor(input, index)));
  if (form?.measures.length) {
    const options = form.measures.map((measure) => new Option(measure.replace(/^[. ]/, ""), measure));
    const select = element("select", { id: "measure", name: "look at" }, new Option("the outcome", ""), ...options);
    $("required").append(element("div", {}, element("label", {}, "look at", select)));
  }
}

function inputFor(input, index) {
  const options = (input.choices ?? []).map((choice) => new Option(choice, choice));
  const box = element("div");
  let control;
  if (input.closed) {
    control = element("select", {}, ...(input.default ? [new Option(`(${input.default})`, "")] : []), ...options);
  } else {
    // A box that held its starting value would offer only the choices that begin like it.
    control = element("input", { placeholder: input.default || input.start });
    control.setAttribute("list", `choices-${index}`);
    box.append(element("datalist", { id: `choices-${index}` }, ...options));
  }
  Object.assign(control, { id: `input-${index}`, name: `for ${input.name}` });
  box.append(element("label", { title: input.type }, input.name, control));
  if (input.over) {
    const vary = element("button", { type: "button", className: "quiet", textContent: "sweep", ariaLabel: `Sweep ${input.name}`, ariaPressed: false });
    vary.onclick = () => toggleSweep(control, input);
    box.append(vary);
  }
  return box;
}

function setVaried(control, varied) {
  control.disabled = varied;
  const button = control.closest("div").querySelector("button");
  if (button) button.ariaPressed = varied;
}

function toggleSweep(control, input) {
  const varied = !control.disabled;
  for (const other of $("inputs").querySelectorAll("[name]")) setVaried(other, varied && other === control);
  $("sweep").value = varied ? `${input.varied}=${input.over}` : "";
  writeQuestion();
  submitAndShow("odds");
}

// Arguments go by position up to the first that has a default, and by name from there on.
function callText(sweeping) {
  const form = pickedForm();
  let named = false;
  const args = form.inputs.flatMap((input, index) => {
    const control = $(`input-${index}`);
    const value = sweeping && control.disabled ? input.varied : control.value.trim() || (input.default ? "" : input.start);
    named ||= input.default !== "" || value === "";
    return value === "" ? [] : [named ? `${input.name}: ${value}` : value];
  });
  return form.name + (form.inputs.length ? `(${args.join(", ")})` : "") + ($("measure")?.value ?? "");
}

function writeQuestion() {
  if (pickedForm()) $("question").value = callText(true);
}

function pick() {
  $("sweep").value = "";
  buildInputs();
  writeQuestion();
}

function tryOut(name) {
  $("pick").value = name;
  pick();
  showView("try");
  $("try").scrollTop = 0;
  $("pick").focus();
}

// Asking

function submit(newMode) {
  mode = newMode;
  for (const id of ["odds", "roll"]) $(id).classList.toggle("chosen", id === mode);
  let question = $("question").value.trim() || $("question").placeholder;
  if (mode === "roll" && pickedForm() && question === callText(true)) question = callText(false);
  return ask({ mode, question, sweep: $("sweep").value, dice: $("dice").value, seed: $("seed").value });
}

// Giving up a request also stops its work on the server.
async function ask(request) {
  asking?.abort();
  const controller = (asking = new AbortController());
  last = request;
  $("result").ariaBusy = true;
  const slow = setTimeout(() => ($("working").hidden = false), 400);
  try {
    const answer = await post(`/${request.mode}`, { ...request, width: $("result").clientWidth }, controller);
    $("result").innerHTML = answer.html;
    request.seed = answer.seed ?? request.seed; // the same dice, when the rules change
  } catch (error) {
    if (!controller.signal.aborted) $("result").replaceChildren(failure(error));
  }
  clearTimeout(slow);
  if (asking !== controller) return;
  $("result").ariaBusy = false;
  $("working").hidden = true;
}

async function submitAndShow(newMode) {
  await submit(newMode);
  const top = $("result").getBoundingClientRect().top;
  if (top > innerHeight * 0.75) $("result").scrollIntoView({ block: "nearest" });
}

function unfold(button) {
  const open = button.textContent === "Unfold all";
  for (const details of $("result").querySelectorAll("details")) details.open = open;
  button.textContent = open ? "Fold all" : "Unfold all";
}

// Wiring

$("ask").onsubmit = (event) => {
  event.preventDefault();
  submitAndShow(event.submitter.value);
};
$("ask").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("input, textarea")) return;
  event.preventDefault();
  submitAndShow({ sweep: "odds", dice: "roll", seed: "roll" }[event.target.id] ?? mode);
};
$("stop").onclick = () => {
  asking.abort();
  last = null;
  $("result").replaceChildren(element("p", { className: "empty", textContent: "Stopped." }));
  $(mode).focus();
};
$("pick").onchange = pick;
$("inputs").oninput = (event) => event.target.name && writeQuestion();
$("result").onclick = (event) => event.target.id === "unfold" && unfold(event.target);
$("views").onclick = (event) => event.target.dataset.view && showView(event.target.dataset.view);
$("skip").onclick = () => {
  showView("try");
  $("question").focus();
};
$("search").oninput = () => {
  showView("rules");
  search();
  $("rules").scrollTop = 0;
};
$("book").onclick = (event) => {
  if (!event.target.closest("a") || !$("search").value) return;
  $("search").value = ""; // the link may lead to a rule that the search hides
  search();
};
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  $("search").focus();
};

let typing;
$("scratch").oninput = () => {
  sessionStorage.scratch = $("scratch").value;
  clearTimeout(typing);
  typing = setTimeout(loadRules, typingPause);
};
$("scratch").value = sessionStorage.scratch ?? "";
$("scratching").open = $("scratch").value !== "";
$("odds").classList.add("chosen");
followFiles();
