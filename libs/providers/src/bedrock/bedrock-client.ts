import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import { CallError } from '#core/models/call-error';
import type { ModelReply, ModelRequest } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ProviderConnection } from '#core/models/provider';
import type { ProviderClient } from '../model-client.ts';
import { awsSettings } from './aws-settings.ts';
import { converseRequest, readConverse } from './converse.ts';

function explainMissingCredentials(error: unknown): never {
  if ((error as Error).name !== 'CredentialsProviderError') throw error;
  throw new CallError('model', 'The provider has no `apiKey`, and this machine has no AWS credentials.');
}

/** Amazon Bedrock's Converse API. */
export class BedrockClient implements ProviderClient {
  private readonly sdk: BedrockRuntimeClient;

  constructor(private readonly connection: ProviderConnection) {
    this.sdk = new BedrockRuntimeClient({
      ...awsSettings(connection),
      endpoint: connection.baseUrl ?? undefined,
    });
  }

  async generate(model: ModelSpec, request: ModelRequest, abortSignal: AbortSignal): Promise<ModelReply> {
    const command = new ConverseCommand(converseRequest(model, request));
    return readConverse(await this.sdk.send(command, { abortSignal }).catch(explainMissingCredentials));
  }

  /** Most newer models can be called only through an inference profile, so those are listed too. */
  async listModels(abortSignal: AbortSignal): Promise<string[]> {
    const { Bedrock } = await import('@aws-sdk/client-bedrock');
    const endpoint = this.connection.baseUrl?.replace('//bedrock-runtime', '//bedrock');
    const control = new Bedrock({ ...awsSettings(this.connection), endpoint });
    const { modelSummaries = [] } = await control
      .listFoundationModels({ byOutputModality: 'TEXT', byInferenceType: 'ON_DEMAND' }, { abortSignal })
      .catch(explainMissingCredentials);
    // Listing profiles is a permission of its own, which a working key may lack.
    const profiles = await control
      .listInferenceProfiles({ maxResults: 1000 }, { abortSignal })
      .catch(() => null);
    return [
      ...modelSummaries.flatMap(({ modelId }) => modelId ?? []),
      ...(profiles?.inferenceProfileSummaries ?? []).flatMap(
        ({ inferenceProfileId }) => inferenceProfileId ?? [],
      ),
    ];
  }
}
