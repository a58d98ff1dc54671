import { anthropic } from './anthropic.ts';
import { bedrock } from './bedrock.ts';
import { gemini } from './gemini.ts';
import { azure, compatible, openAi, openRouter, responses } from './openai.ts';

export const WIRES: any[] = [openAi, responses, compatible, azure, openRouter, anthropic, gemini, bedrock];
