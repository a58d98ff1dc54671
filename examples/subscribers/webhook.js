// Receives Assay's webhooks: WEBHOOK_SECRET=whsec_… PORT=8080 node webhook.js
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const webhook = new Webhook(process.env.WEBHOOK_SECRET);
// An event can arrive more than once. A real service keeps these ids in its database.
const seen = new Set();

function handle({ id, data }) {
  if (seen.has(id)) return;
  seen.add(id);
  console.log(`Run ${data.runId} is ${data.status}. Best: ${data.summaries[0].candidate.label}`);
}

const server = createServer((request, response) => {
  text(request)
    // The signature is over the exact bytes, so they are verified before anything parses them.
    .then((body) => handle(webhook.verify(body, request.headers)))
    .then(
      () => response.writeHead(204).end(),
      () => response.writeHead(400).end(),
    );
});
server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => console.log('Listening'));
