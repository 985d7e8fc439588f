/** Each type has its own underline as well as its own colour. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --paper: #fff; --ink: #1c2127; --quiet: #566170; --rule: #d8dde4;
  --problem: #b8321f; --test: #1560bd; --treatment: #17753a; --person: #7a43c4; --pronoun: #5d6672; --lit: #ffe58a; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15181d; --paper: #1e232a; --ink: #e6e9ee; --quiet: #a3adba; --rule: #39414c;
    --problem: #ff9585; --test: #82b8ff; --treatment: #74d694; --person: #c7a4ff; --pronoun: #aab3bf; --lit: #66520a; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem; max-width: 80rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; display: grid; grid-template-columns: minmax(0, 1fr) 21rem; gap: 1rem 1.5rem; }
header, footer { grid-column: 1 / -1; }
h1 { margin: 0; font-size: 1.3rem; overflow-wrap: anywhere; }
h2 { margin: 0 0 .4rem; font-size: .8rem; letter-spacing: .05em; text-transform: uppercase; color: var(--quiet); }
p { margin: .25rem 0; }
header p, footer, small { color: var(--quiet); }
footer { font-size: .85rem; }
main, section { background: var(--paper); border: 1px solid var(--rule); border-radius: .5rem; padding: 1rem; }
main { padding: 1.5rem; line-height: 1.85; white-space: pre-wrap; overflow-wrap: anywhere; align-self: start; }
aside { position: sticky; top: 1rem; align-self: start; max-height: calc(100vh - 2rem); display: flex;
  flex-direction: column; gap: 1rem; font-size: .9rem; overflow-wrap: anywhere; }
section { overflow: auto; }
#selection { flex: none; height: 13rem; }
#details { white-space: pre-line; }
#details::first-line { font-weight: 600; }
ul { margin: 0; padding: 0; list-style: none; }
li { margin: .2rem 0; }
a { color: inherit; }
.problem { --colour: var(--problem); --underline: solid; }
.test { --colour: var(--test); --underline: dashed; }
.treatment { --colour: var(--treatment); --underline: double; }
.person { --colour: var(--person); --underline: dotted; }
.pronoun { --colour: var(--pronoun); --underline: wavy; }
.problem, .test, .treatment, .person, .pronoun { color: var(--colour); border-radius: .2rem; scroll-margin: 30vh;
  text-decoration: underline var(--underline) var(--colour) 1px; text-underline-offset: .25em; }
main .person, main .pronoun { color: inherit; }
.qualified { font-style: italic; }
.apart::after { content: "≠" / ""; font-size: .75em; line-height: 0; vertical-align: super; }
.lit.lit { background: var(--lit); color: var(--ink); box-shadow: 0 0 0 2px var(--lit); }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; }
.skip:not(:focus) { position: absolute; clip-path: inset(50%); }
@media (forced-colors: active) { .lit.lit { outline: 2px solid Highlight; } }
@media (max-width: 52rem) {
  body { display: flex; flex-direction: column; padding: .75rem .75rem 9rem; }
  main, aside { align-self: stretch; }
  aside { position: static; max-height: none; }
  #selection { position: fixed; inset: auto 0 0; height: 8rem; border-radius: 0; }
}
@media print { body { display: block; background: none; } aside { display: none; } main { border: 0; padding: 1rem 0; } }
`;

/** Reads the note only through `dataset` and writes only `textContent`, so nothing in a note can become markup. */
export const SCRIPT = `
const details = document.getElementById('details');
const hint = details.textContent;
const chains = new Map();
for (const element of document.querySelectorAll('[data-chain]')) {
  if (!chains.has(element.dataset.chain)) chains.set(element.dataset.chain, []);
  chains.get(element.dataset.chain).push(element);
}

let lit = [];
function light(target) {
  const element = target?.closest('[data-details]');
  for (const other of lit) other.classList.remove('lit');
  lit = element ? (chains.get(element.dataset.chain) ?? [element]) : [];
  for (const other of lit) other.classList.add('lit');
  details.textContent = element?.dataset.details ?? hint;
}

// Only a real move counts: a page that scrolls under a resting pointer must not undo what the keys lit.
let pointed;
document.addEventListener('pointermove', ({ target }) => {
  if (target !== pointed) light(target.closest('[data-details]') ?? document.activeElement);
  pointed = target;
});
document.addEventListener('focusin', ({ target }) => light(target));
document.addEventListener('focusout', () => light(null));
document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') document.activeElement.blur();
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const mentions = chains.get(event.target.dataset.chain)?.filter((element) => element.id);
  if (!step || !mentions || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  mentions.at((mentions.indexOf(event.target) + step) % mentions.length).focus();
});
`;
