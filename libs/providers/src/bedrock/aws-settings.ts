import type { BedrockRuntimeClientConfig } from '@aws-sdk/client-bedrock-runtime';
import type { ProviderConnection } from '#core/models/provider';
import { Transport } from '../http/transport.ts';

interface AwsRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string>;
  headers: Record<string, string>;
  body?: Uint8Array | string;
}

/** The transport of every other provider, in place of the SDK's HTTP/2, which proxies seldom carry. */
const handlerOn = (transport: Transport): Record<string, unknown> => ({
  async handle(request: AwsRequest, options?: { abortSignal?: AbortSignal }): Promise<object> {
    const { protocol, hostname, port, path, query, method, headers, body } = request;
    const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`);
    url.search = String(new URLSearchParams(query));
    const reply = await transport.send(url, { method, headers, body, signal: options?.abortSignal });
    return { response: { statusCode: reply.status, headers: reply.headers, body: reply.body } };
  },
});

/** Bedrock's own hosts, public or in a VPC. The group is the region. */
const AWS_HOST =
  /^(?:vpce-[\w-]+\.)?bedrock-runtime(?:-fips)?\.([a-z]+(?:-[a-z]+)+-\d+)\.(?:vpce\.)?amazonaws\.com$/;

type AwsSettings = Pick<
  BedrockRuntimeClientConfig,
  | 'region'
  | 'token'
  | 'credentials'
  | 'authSchemePreference'
  | 'maxAttempts'
  | 'defaultsMode'
  | 'requestHandler'
> & { ignoreConfiguredEndpointUrls: true };

/** A key is a Bedrock API key, or `ACCESS_KEY_ID:SECRET[:SESSION_TOKEN]`. With none, the machine's role is used. */
function identity(apiKey: string | null, isAws: boolean): Partial<AwsSettings> {
  const [accessKeyId, secretAccessKey, sessionToken] = apiKey?.split(':') ?? [];
  if (accessKeyId && secretAccessKey) {
    return { authSchemePreference: ['sigv4'], credentials: { accessKeyId, secretAccessKey, sessionToken } };
  }
  // The machine's credentials go to AWS alone.
  if (apiKey === null && isAws) return { authSchemePreference: ['sigv4'] };
  return { authSchemePreference: ['httpBearerAuth'], token: { token: apiKey ?? 'none' } };
}

export function awsSettings(connection: ProviderConnection): AwsSettings {
  const { baseUrl, apiKey, region } = connection;
  const regionOfHost = AWS_HOST.exec(URL.parse(baseUrl ?? '')?.hostname ?? '')?.[1];
  return {
    region:
      region ?? regionOfHost ?? (process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || 'us-east-1'),
    ...identity(apiKey, baseUrl === null || regionOfHost !== undefined),
    ignoreConfiguredEndpointUrls: true,
    defaultsMode: 'standard',
    maxAttempts: 1,
    requestHandler: handlerOn(new Transport(connection)),
  };
}
