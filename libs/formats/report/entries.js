const PAGE = 25;
const { pictures } = JSON.parse(document.querySelector('#data').textContent);
const [search, candidate, outcome, matches, more] = ['search', 'candidate', 'outcome', 'matches', 'more'].map(
  (id) => document.getElementById(id),
);
const entries = [...document.querySelectorAll('.entry')].map((node) => ({
  node,
  text: node.textContent.toLowerCase(),
  answers: [...node.querySelectorAll('article')],
}));
let shown = PAGE;

function matching({ text, answers }) {
  for (const answer of answers)
    answer.hidden = candidate.value !== '' && answer.dataset.candidate !== candidate.value;
  const outcomes = new Set(answers.filter(({ hidden }) => !hidden).map(({ dataset }) => dataset.outcome));
  const has = (wanted) => wanted.split(' ').some((one) => outcomes.has(one));
  const fits =
    outcome.value === 'split' ? has('pass') && has('fail unsupported') : !outcome.value || has(outcome.value);
  return fits && text.includes(search.value.trim().toLowerCase());
}

/** Shows the first `count` entries that pass the filters, and gives all that do. */
function show(count) {
  shown = count;
  const found = entries.filter(matching);
  const visible = new Set(found.slice(0, count));
  for (const entry of entries) entry.node.hidden = !visible.has(entry);
  matches.textContent = `${visible.size} of ${found.length.toLocaleString('en-US')} shown`;
  more.hidden = found.length <= count;
  return found;
}

const focus = ({ node }) => node.querySelector('summary').focus();

if (search) {
  for (const control of [search, candidate, outcome]) control.addEventListener('input', () => show(PAGE));
  more.addEventListener('click', () => {
    const next = shown;
    focus(show(shown + 4 * PAGE)[next]);
  });
  addEventListener('open-entry', ({ detail: index }) => {
    for (const control of [search, candidate, outcome]) control.value = '';
    show(Math.max(shown, index + 1));
    entries[index].node.open = true;
    entries[index].node.scrollIntoView();
    focus(entries[index]);
  });
  for (const { node } of entries) {
    node.addEventListener('toggle', () => {
      for (const image of node.querySelectorAll('img'))
        image.src = pictures[image.dataset.document].urls[image.dataset.page];
    });
  }
  show(PAGE);
  if (entries[0]) entries[0].node.open = true;
}
