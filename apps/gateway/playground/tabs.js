/** From a CSV to scores. Each tab's title is its operation's name. */
export const TABS = [
  `# From a CSV to scores: run each tab in turn, with the ▶
# button or Ctrl-Enter. $documentId, $datasetId,
# $evaluationId and $runId stand for the latest of each
# that you made here, unless you give them under
# Variables.
#
# First, say where your models are. This one is a local
# Ollama. For OpenAI, use kind: OPENAI and an apiKey, or
# skip this tab and set OPENAI_API_KEY.
mutation Provider {
  createProvider(
    input: {
      name: "local"
      kind: OPENAI_COMPATIBLE
      baseUrl: "http://localhost:11434/v1"
      maxConcurrency: 4
    }
  ) {
    id
    name
  }
}
`,
  `# Choose a CSV, JSONL or XLSX file with "Upload a file"
# above, then see how it reads.
query Preview($documentId: ID!) {
  previewImport(source: { documentId: $documentId }) {
    columns
    rowCount
    warnings
    rows
  }
}
`,
  `# Put in your own columns' names. No candidate ever sees
# the expected column.
mutation Import($documentId: ID!) {
  importDataset(
    input: {
      name: "My dataset"
      source: {
        documentId: $documentId
        promptColumn: "prompt"
        expectedColumn: "expected"
      }
    }
  ) {
    id
    columns
    entryCount
  }
}
`,
  `# Name the models to compare, as PROVIDER/MODEL, and the
# judge. {column} in the template is filled from each row.
# The reply shows the real prompts for row 1; nothing is
# sent yet.
mutation Evaluation($datasetId: ID!) {
  createEvaluation(
    input: {
      name: "My evaluation"
      datasetIds: [$datasetId]
      models: ["local/llama3.2", "local/qwen3"]
      promptTemplate: "Answer briefly: {prompt}"
      trials: 1
      scorers: [{ kind: JUDGE, judge: { model: "local/gemma3" } }]
    }
  ) {
    id
    prompts(position: 1) {
      candidate
      prompt
    }
  }
}
`,
  `# To try a few rows first, add  rows: { from: 1, to: 5 }
# or  sample: 20
mutation Start($evaluationId: ID!) {
  startRun(input: { evaluationId: $evaluationId }) {
    id
    status
    total
  }
}
`,
  `# Updates by itself until the run ends.
subscription Progress($runId: ID!) {
  runProgress(runId: $runId) {
    status
    statusReason
    done
    total
  }
}
`,
  `# Best first. Scores run from 0 to 1, and rest on
# \`counted\` of \`total\` results. Open reportUrl for a
# page to send to your team.
query Scores($runId: ID!) {
  run(id: $runId) {
    status
    recommendation {
      summary
    }
    reportUrl
    summaries {
      candidate {
        label
      }
      meanScore
      meanScoreInterval {
        low
        high
      }
      passRate
      counted
      total
    }
  }
}
`,
  `# Each answer with the judge's reasoning. For the next
# page, pass endCursor as \`after\`.
query Results($runId: ID!) {
  run(id: $runId) {
    results(first: 20) {
      totalCount
      pageInfo {
        endCursor
      }
      nodes {
        candidate {
          label
        }
        prompt
        answer
        score
        error
        scores {
          reason
        }
      }
    }
  }
}
`,
];
