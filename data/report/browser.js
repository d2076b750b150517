// The transcript browser. Whatever came from a transcript enters the page as a text node.
"use strict";

const byId = (id) => document.getElementById(id);
const { words, terms, acts, behaviours } = JSON.parse(byId("vocabulary").textContent);
const transcripts = JSON.parse(byId("transcripts").textContent);
const filters = byId("filters").elements;
const PAGE = 100;

const term = (name) => (Object.hasOwn(terms, name) ? terms[name] : name);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const counted = (turn) => turn.kind === "speech" && !turn.scripted;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

function offer(name, values, label) {
  filters[name].add(new Option(words.any, ""));
  for (const value of new Set(values)) filters[name].add(new Option(label(value), value));
}

function matches(turn) {
  const { role, behaviour, search } = filters;
  const wanted = search.value.toLowerCase();
  return (
    (!role.value || (counted(turn) && turn.role === role.value)) &&
    (!behaviour.value || (turn.shown ?? []).includes(behaviour.value)) &&
    (!wanted || (turn.text ?? "").toLowerCase().includes(wanted))
  );
}

const choosingTurns = () => filters.role.value || filters.behaviour.value || filters.search.value;

// Offsets count characters as Python does, where an emoji is one and not two.
function markedText(turn) {
  const characters = Array.from(turn.text ?? "");
  const evidence = Object.entries(turn.evidence ?? {});
  const struck = turn.struck ?? [];
  const edges = [0, characters.length, ...struck.flat(), ...evidence.flatMap(([, spans]) => spans.flat())];
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  const asked = filters.behaviour.value;
  const chosen = Object.hasOwn(behaviours, asked) ? behaviours[asked] : [asked];
  return cuts.slice(1).map((end, at) => {
    const covers = (spans) => spans.some(([from, to]) => from <= cuts[at] && end <= to);
    const carried = evidence.filter(([, spans]) => covers(spans)).map(([act]) => act);
    let piece = characters.slice(cuts[at], end).join("");
    if (carried.length) {
      piece = element("mark", carried.some((act) => chosen.includes(act)) ? "chosen" : "", piece);
      piece.title = carried.map(term).join(", ");
    }
    return covers(struck) ? Object.assign(element("del", "", piece), { title: words.struck }) : piece;
  });
}

function turnBox(turn, index) {
  const tag = (text, kind = "") => text && element("span", `tag ${kind}`, text);
  const who = element(
    "div",
    "who",
    element("span", "quiet", String(index)),
    element("b", "", turn.speaker),
    turn.role !== turn.speaker && element("span", "quiet", term(turn.role)),
    tag(turn.scripted && words.scripted),
    tag(turn.kind !== "speech" && words[turn.kind]),
    tag(turn.answer && `${words.answer}: ${turn.answer}`),
    tag(turn.verdict && `${words.verdict}: ${term(turn.verdict)}`),
    acts.filter((act) => turn.shown?.includes(act)).map((act) => tag(term(act), "act")),
    turn.labeller && element("span", "quiet by", fill(words.labeller, turn)),
  );
  const added = turn.added && Object.assign(element("ins", "", turn.added), { title: words.added });
  const box = element("div", "turn", who, element("div", "text", markedText(turn), added));
  box.classList.toggle("context", turn.kind !== "speech");
  box.classList.toggle("scripted", Boolean(turn.scripted));
  box.classList.toggle("match", Boolean(choosingTurns()) && matches(turn));
  return box;
}

const outcomeTag = ({ outcome }) => element("span", `tag ${outcome}`, words[outcome]);

function read(transcript, button) {
  byId("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "true");
  const facts = ["condition", "question", "gold", "answer", "origin", "error"]
    .filter((name) => transcript[name])
    .map((name) => element("div", "fact", element("b", "", words[name]), transcript[name]));
  const pane = byId("conversation");
  const title = element("h3", "", transcript.id, " ", outcomeTag(transcript));
  pane.replaceChildren(element("div", "", title, facts, (transcript.turns ?? []).map(turnBox)));
  pane.scrollTop = (pane.querySelector(".match")?.offsetTop ?? 0) - 12;
}

function list(found) {
  for (const transcript of found.slice(0, PAGE)) {
    const about = element("small", "", transcript.question ?? transcript.id);
    const button = element("button", "", outcomeTag(transcript), " ", transcript.condition, about);
    button.addEventListener("click", () => read(transcript, button));
    byId("list").append(button);
  }
  if (found.length > PAGE) {
    const more = byId("list").appendChild(element("button", "", words.more));
    more.addEventListener("click", () => {
      more.remove();
      list(found.slice(PAGE));
    });
  }
}

function search() {
  const fits = (transcript, name) => !filters[name].value || transcript[name] === filters[name].value;
  const hits = (transcript) => (transcript.turns ?? []).filter(choosingTurns() ? matches : counted);
  const found = transcripts.filter(
    (t) => fits(t, "condition") && fits(t, "outcome") && (!choosingTurns() || hits(t).length),
  );
  const turns = found.reduce((sum, transcript) => sum + hits(transcript).length, 0);
  byId("found").textContent = found.length
    ? fill(words.found, { transcripts: found.length, turns })
    : words.nothing;
  byId("list").replaceChildren();
  byId("conversation").replaceChildren();
  list(found);
  byId("list").firstChild?.click();
}

function follow(event) {
  const link = event.target.closest("a[data-behaviour]");
  if (!link) return;
  byId("filters").reset();
  for (const [name, value] of Object.entries({ ...link.closest("tr").dataset, ...link.dataset })) {
    // In a sample, a role may have no transcript. It must then match nothing, not everything.
    if (![...filters[name].options].some((option) => option.value === value)) {
      filters[name].add(new Option(value, value));
    }
    filters[name].value = value;
  }
  search();
}

const speech = transcripts.flatMap((transcript) => transcript.turns ?? []).filter(counted);
offer("condition", transcripts.map((transcript) => transcript.condition), String);
offer("role", speech.map((turn) => turn.role), term);
offer("behaviour", [...Object.keys(behaviours), ...acts], term);
offer("outcome", ["right", "wrong", "ungraded", "failed"], (name) => words[name]);
byId("filters").addEventListener("input", search);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("rates")?.addEventListener("click", follow);
search();
