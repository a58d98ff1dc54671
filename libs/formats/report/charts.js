/* global Chart */
const data = JSON.parse(document.querySelector('#data').textContent);
const variable = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const colourOf = (index) => variable(`c${index % 8}`);
const fixed = (score) => score?.toFixed(3) ?? 'no score';
const short = (label, length = 40) => (label.length > length ? `…${label.slice(1 - length)}` : label);
const scoreAxis = () => ({ title: { display: true, text: 'Mean score' }, ticks: { maxTicksLimit: 6 } });
const legend = { position: 'bottom', labels: { usePointStyle: true, boxHeight: 7, padding: 14 } };

/** Each candidate is a dot on the line of its interval. */
function against(field, title, show) {
  const known = data.candidates.filter((candidate) => candidate[field] !== null && candidate.score !== null);
  const datasets = known.map(({ label, index, score, interval, [field]: x }) => ({
    label: short(label),
    data: [score, interval?.low ?? score, interval?.high ?? score].map((y) => ({ x, y })),
    showLine: true,
    clip: false,
    borderWidth: 2,
    pointRadius: [6, 0, 0],
    pointHoverRadius: [8, 0, 0],
    borderColor: colourOf(index),
    backgroundColor: colourOf(index),
  }));
  const tooltip = {
    filter: ({ dataIndex }) => dataIndex === 0,
    callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${fixed(raw.y)}, ${show(raw.x)}` },
  };
  const x = {
    title: { display: true, text: title },
    beginAtZero: true,
    grace: '5%',
    ticks: { callback: show, maxTicksLimit: 6 },
  };
  return {
    type: 'scatter',
    data: { datasets },
    options: { scales: { x, y: scoreAxis() }, plugins: { legend, tooltip } },
  };
}

function heatMap(canvas) {
  const { heat, candidates } = data;
  canvas.parentElement.style.height = `${Math.min(720, 32 * candidates.length + 16)}px`;
  const ramp = Array.from({ length: 10 }, (_, step) => variable(`h${step}`));
  const none = variable('line');
  const gap = heat.length <= 80 ? 2 : -0.5;
  const cells = {
    data: heat.flatMap(({ scores }, x) => scores.map((score, y) => ({ x, y, score }))),
    backgroundColor: ({ raw }) =>
      typeof raw?.score === 'number' ? ramp[Math.min(9, Math.floor(raw.score * 10))] : none,
    width: ({ chart }) => (chart.chartArea?.width ?? 0) / heat.length - gap,
    height: ({ chart }) => (chart.chartArea?.height ?? 0) / candidates.length - 2,
  };
  const y = {
    type: 'linear',
    reverse: true,
    offset: false,
    min: -0.5,
    max: candidates.length - 0.5,
    grid: { display: false },
    border: { display: false },
    afterBuildTicks: (axis) => (axis.ticks = candidates.map((_, value) => ({ value }))),
    ticks: { callback: (row) => short(candidates[row].label, innerWidth < 640 ? 14 : 36) },
  };
  const callbacks = {
    title: ([{ raw }]) => `Entry #${heat[raw.x].position}`,
    label: ({ raw }) => `${candidates[raw.y].label}: ${fixed(raw.score)}`,
  };
  return {
    type: 'matrix',
    data: { datasets: [cells] },
    options: {
      scales: { x: { display: false, offset: false, min: -0.5, max: heat.length - 0.5 }, y },
      plugins: { legend: { display: false }, tooltip: { callbacks } },
      onClick: (_event, [hit]) =>
        hit && dispatchEvent(new CustomEvent('open-entry', { detail: cells.data[hit.index].x })),
    },
  };
}

function trend() {
  const { runs, lines } = data.trend;
  const changed = runs.map(({ changes }) => changes.length > 0);
  const datasets = lines.map(({ label, scores }, at) => {
    const colour = colourOf(data.candidates[at]?.index ?? at);
    return {
      label: short(label),
      data: scores,
      clip: false,
      borderWidth: 2,
      borderColor: colour,
      backgroundColor: colour,
      pointStyle: changed.map((is) => (is ? 'rectRot' : 'circle')),
      pointRadius: changed.map((is) => (is ? 7 : 3)),
    };
  });
  const tooltip = { callbacks: { footer: ([{ dataIndex }]) => runs[dataIndex].changes } };
  return {
    type: 'line',
    data: { labels: runs.map(({ at }) => at.slice(5, 16)), datasets },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: { x: { offset: true, grid: { display: false }, ticks: { maxRotation: 0 } }, y: scoreAxis() },
      plugins: { legend, tooltip },
    },
  };
}

const CHARTS = {
  'cost-chart': () => against('cost', 'Cost', (usd) => `$${Number(usd.toPrecision(3))}`),
  'latency-chart': () =>
    against('latency', 'Latency', (ms) =>
      ms < 1000 ? `${Number(ms.toFixed(1))} ms` : `${Number((ms / 1000).toFixed(1))} s`,
    ),
  'heat-chart': heatMap,
  'trend-chart': trend,
};

let charts = [];

function draw() {
  Object.assign(Chart.defaults, {
    color: variable('quiet'),
    borderColor: variable('line'),
    animation: false,
    maintainAspectRatio: false,
  });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const chart of charts) chart.destroy();
  charts = [...document.querySelectorAll('canvas')].map(
    (canvas) => new Chart(canvas, CHARTS[canvas.id](canvas)),
  );
}

draw();
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
