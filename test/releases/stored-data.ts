// What is read back from a release's dump, both when it is made and by every later release.
export const STORED_DATA = `query ($dataset: ID!, $finished: ID!, $paused: ID!) {
  dataset(id: $dataset) {
    name version columns promptColumn expectedColumn entryCount
    entries { nodes { id position cells { column value } attachments { name mediaType sha256 } } }
  }
  finished: run(id: $finished) { ...Whole }
  paused: run(id: $paused) { ...Whole }
  runEvents { id cursor runId attempt status summaries { counted meanScore } }
}
fragment Whole on Run {
  status attempt total done costUsd partial startedAt finishedAt
  evaluation { name models trials promptTemplate agents { name systemPrompt } }
  summaries { candidate { label } counted total meanScore meanScoreInterval { low high } passRate costUsd }
  results {
    nodes {
      id status trial prompt answer score passed deliveries costUsd scores { scorer value raw reason }
      candidate { label } entry { position expected attachments { sha256 } }
    }
  }
}`;
