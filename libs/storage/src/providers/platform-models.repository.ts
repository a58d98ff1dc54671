import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** The models used by an agent, and by a judge, that name none. */
export interface PlatformModels {
  defaultModel: string | null;
  judgeModel: string | null;
}

@Injectable()
export class PlatformModelsRepository {
  constructor(private readonly db: Database) {}

  async read(): Promise<PlatformModels> {
    const [stored] = await this.db.query<PlatformModels>(
      'SELECT default_model AS "defaultModel", judge_model AS "judgeModel" FROM platform_models',
    );
    return stored ?? { defaultModel: null, judgeModel: null };
  }

  async write({ defaultModel, judgeModel }: PlatformModels): Promise<void> {
    await this.db.query(
      `INSERT INTO platform_models (default_model, judge_model) VALUES ($1, $2)
       ON CONFLICT (only_row) DO UPDATE SET default_model = $1, judge_model = $2`,
      [defaultModel, judgeModel],
    );
  }
}
