import { type ClientOptions, OpenAI } from 'openai';
import type { ProviderConnection } from '#core/models/provider';
import type { WholeReply } from '../http/exchange.ts';
import { Transport } from '../http/transport.ts';

type RequestOptions = Parameters<OpenAI['buildRequest']>[0];
type BuiltRequest = Awaited<ReturnType<OpenAI['buildRequest']>>;

const JSON_HEADERS = new Headers({ 'content-type': 'application/json' });

/** These tell a provider the machine's system and versions, and each costs both ends some parsing. */
const NO_TELEMETRY = Object.fromEntries(
  ['Arch', 'Lang', 'OS', 'Package-Version', 'Runtime', 'Runtime-Version', 'Retry-Count', 'Timeout'].map(
    (name) => [`X-Stainless-${name}`, null],
  ),
);

/** All that the SDK reads of a reply that succeeded. */
function responseOf({ body }: WholeReply): Response {
  const text = (): Promise<string> => Promise.resolve(body.toString());
  return { ok: true, status: 200, headers: JSON_HEADERS, text } as Response;
}

/**
 * The SDK with a lean transport, since this path carries thousands of calls a second. Its own makes a web stream,
 * a timer and a composed signal for each call, and their weak references keep the call's garbage from dying young.
 */
class LeanOpenAi extends OpenAI {
  private chatTemplate: Promise<BuiltRequest> | undefined;

  constructor(
    private readonly transport: Transport,
    options: ClientOptions,
  ) {
    super(options);
  }

  /** Chat calls differ only in body and signal, and building their headers is a quarter of a call's garbage. */
  override async buildRequest(options: RequestOptions): Promise<BuiltRequest> {
    if (options.path !== '/chat/completions') return super.buildRequest(options);
    this.chatTemplate ??= super.buildRequest({ ...options, body: {}, fetchOptions: undefined });
    const { url, timeout, req } = await this.chatTemplate;
    const { signal } = options.fetchOptions as RequestInit;
    return {
      url,
      timeout,
      req: { method: 'POST', headers: req.headers, body: JSON.stringify(options.body), signal },
    };
  }

  override fetchWithTimeout(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    return this.transport.send(url as string, init).then(responseOf);
  }
}

/** People paste the address of the endpoint too. Azure's v1 API needs no version, and names deployments in the body. */
function baseUrlOf({ kind, baseUrl }: ProviderConnection): string {
  if (baseUrl === null)
    return kind === 'OPENROUTER' ? 'https://openrouter.ai/api/v1' : 'https://api.openai.com/v1';
  const url = new URL(baseUrl);
  const path = url.pathname.replace(/(\/chat\/completions|\/responses)?\/*$/, '');
  if (kind !== 'AZURE_OPENAI' || path.endsWith('/v1')) return url.origin + path;
  return `${url.origin}${path.replace(/\/openai(\/deployments\/.*)?$/, '')}/openai/v1`;
}

export function openAiSdk(connection: ProviderConnection): OpenAI {
  // The SDK would send these to any base URL, and has no option against it.
  delete process.env.OPENAI_CUSTOM_HEADERS;
  const apiKey = connection.apiKey ?? 'none';
  // Whatever is left undefined here, the SDK takes from the environment.
  return new LeanOpenAi(new Transport(connection), {
    baseURL: baseUrlOf(connection),
    apiKey,
    defaultHeaders: { ...NO_TELEMETRY, 'api-key': connection.kind === 'AZURE_OPENAI' ? apiKey : null },
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: 'off',
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
  });
}
