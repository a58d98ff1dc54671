import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { SecretBox } from './secret-box.ts';

export interface Resealing {
  resealed: number;
  unreadable: number;
}

/** Moves every stored secret to the present key. Columns are found by name, so a new one cannot be missed. */
@Injectable()
export class Resealer {
  constructor(
    private readonly db: Database,
    private readonly secrets: SecretBox,
  ) {}

  async resealAll(): Promise<Resealing> {
    const counts = { resealed: 0, unreadable: 0 };
    const columns = await this.db.query<{ table: string; column: string }>(
      `SELECT quote_ident(table_name) AS table, quote_ident(column_name) AS column FROM information_schema.columns
       WHERE table_schema = current_schema() AND starts_with(column_name, 'sealed_') AND data_type = 'text'`,
    );
    for (const { table, column } of columns) {
      const rows = await this.db.query<{ sealed: string }>(
        `SELECT DISTINCT ${column} AS sealed FROM ${table} WHERE ${column} IS NOT NULL`,
      );
      for (const { sealed } of rows) {
        const fresh = this.secrets.reseal(sealed);
        if (fresh === undefined) counts.unreadable++;
        else if (fresh !== sealed) {
          // Matched by value, so that a secret which was replaced meanwhile is left alone.
          await this.db.query(`UPDATE ${table} SET ${column} = $2 WHERE ${column} = $1`, [sealed, fresh]);
          counts.resealed++;
        }
      }
    }
    return counts;
  }
}
