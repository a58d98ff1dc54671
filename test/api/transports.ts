import { once } from 'node:events';
import { WebSocket } from 'ws';

/** The first error of an operation, or nothing, by each way of sending it. */
export const TRANSPORTS: Record<string, (api, query, variables?) => Promise<any>> = {
  HTTP: async (api, query, variables) => (await api.raw(query, variables)).errors?.[0],
  async WebSocket(api, query, variables) {
    const operation = api.subscribe(query, variables);
    const ending = await operation.ended;
    await operation.close();
    return Array.isArray(ending) ? ending[0] : ending && { message: ending.reason, closeCode: ending.code };
  },
};

export const refused = (code, message: string | RegExp = '') => ({
  message: expect.stringMatching(message),
  extensions: { code },
});

/** A bare graphql-ws connection, for what the library's own client never does. */
export async function openSocket(api, options = {}) {
  const socket = new WebSocket(`${api.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', options);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: api.headers }));
  await once(socket, 'message');
  return socket;
}

/** The services' log, a record for each whole line. */
export const logOf = (assay) =>
  assay.log
    .split('\n')
    .slice(0, -1)
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
