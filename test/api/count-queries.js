// Loaded into a gateway before its own code: adds to each request's log line how many SQL statements it made.
import pg from 'pg';
import { currentRequest } from '../../dist/apps/gateway/src/http/requests.js';

const prototype = pg.Client.prototype;
prototype.query = new Proxy(Reflect.get(prototype, 'query'), {
  apply(query, client, parameters) {
    const request = currentRequest();
    if (request) request.statements = (request.statements ?? 0) + 1;
    return Reflect.apply(query, client, parameters);
  },
});
