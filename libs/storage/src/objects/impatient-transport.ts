import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';

/** Under the 10 s for which PostgreSQL lets a transaction idle, since the sweep deletes within one. */
const SILENCE_MS = 8000;

/** The minio client has no time-outs. This gives up on a server that falls silent, however long a transfer takes. */
export function impatientTransport(secure: boolean): Pick<typeof http, 'request'> {
  function request(options: RequestOptions, onResponse: (response: IncomingMessage) => void): ClientRequest {
    let response: IncomingMessage | undefined;
    const sent = (secure ? https : http).request({ ...options, timeout: SILENCE_MS }, (received) => {
      response = received;
      onResponse(received);
    });
    const onSilence = (): void => {
      const heard = sent.socket?.bytesRead;
      // After a stall of this process, timers fire before the reply that came meanwhile is read.
      setImmediate(() => {
        // With bytes waiting to be read, it is the reader who is slow.
        if (sent.socket?.bytesRead !== heard || response?.readableLength) sent.socket?.setTimeout(SILENCE_MS);
        else (response ?? sent).destroy(new Error(`no reply for ${SILENCE_MS / 1000} s`));
      });
    };
    // The request's own 'timeout' event fires only once.
    return sent.once('socket', (socket) => {
      socket.on('timeout', onSilence);
      sent.once('close', () => socket.off('timeout', onSilence));
    });
  }
  return { request: request as typeof http.request };
}
