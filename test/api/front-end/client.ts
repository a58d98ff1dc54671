import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from '@apollo/client';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { relayStylePagination } from '@apollo/client/utilities';
import { createClient } from 'graphql-ws';

/** Apollo Client for an Assay at `url`. `token` gives an OIDC access token or an API key, and is asked each time. */
export function connect(url: string, token: () => string): ApolloClient {
  const credentials = () => ({ authorization: `Bearer ${token()}` });
  const authorize = new ApolloLink((operation, forward) => {
    operation.setContext({ headers: credentials() });
    return forward(operation);
  });
  const socket = createClient({
    url: `${url.replace(/^http/, 'ws')}/graphql`,
    connectionParams: credentials,
  });
  return new ApolloClient({
    link: ApolloLink.split(
      ({ operationType }) => String(operationType) === 'subscription',
      new GraphQLWsLink(socket),
      authorize.concat(new HttpLink({ uri: `${url}/graphql` })),
    ),
    cache: new InMemoryCache({
      typePolicies: {
        Run: { fields: { results: relayStylePagination(['candidateId', 'status']) } },
        // A run shows entries and candidates as they were, so two with one id may differ.
        Entry: { keyFields: false },
        Candidate: { keyFields: false },
      },
    }),
  });
}
