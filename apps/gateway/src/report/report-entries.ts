import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import type { ScoreSheet } from '#core/comparisons/score-sheet';
import { worstRows } from '#core/comparisons/worst-rows';
import { cellReader } from '#core/datasets/dataset';
import { cellsAt, rowSizeOf } from '#core/plans/cells';
import { promptFor } from '#core/plans/prompts';
import { planned } from '#core/plans/run-plan';
import { referenceColumnsOf } from '#core/scorers/scorers';
import { thumbnails } from '#formats/attachments/thumbnails';
import {
  clip,
  type Pictures,
  REPORT_LIMITS,
  type ReportEntry,
  type ReportResult,
} from '#formats/report/report-data';
import { type Override, OverrideRepository } from '#storage/analysis/override.repository';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { ResultReader, type ResultView } from '../results/result-reader.ts';

const RESULTS_AT_ONCE = 200;

const MARKS = {
  TRUNCATED: 'cut off',
  REFUSED: 'refused',
  NATIVE_PDF: 'sent as a PDF',
  EXTRACTED_TEXT: 'sent as text',
  IMAGE: 'sent as an image',
};

const clipped = (text: string | null): string | null => text && clip(text);

function resultOf(view: ResultView, override: Override | null | undefined): ReportResult {
  const { candidate, trial, status, score, passed, stopReason, deliveries, details } = view;
  const marks = [...(stopReason && stopReason !== 'COMPLETE' ? [stopReason] : []), ...new Set(deliveries)];
  return {
    candidate,
    trial,
    status,
    score,
    passed,
    answer: clipped(view.answer),
    error: clipped(view.error),
    scores: view.scores.map((verdict) => ({ ...verdict, reason: clipped(verdict.reason), reply: undefined })),
    marks: [
      ...marks.map((mark) => MARKS[mark]),
      ...(override ? [`score overridden: ${clip(override.reason)}`] : []),
    ],
    calls: (details.steps ?? [])
      .flatMap(({ calls }) => calls)
      .map((call) => clip(`${call.name}(${call.arguments}) → ${call.result ?? 'no reply'}`)),
  };
}

/** The entries that a report shows, with their documents. */
@Injectable()
export class ReportEntries {
  constructor(
    private readonly reader: ResultReader,
    private readonly documents: DocumentRepository,
    private readonly store: DocumentStore,
    private readonly overrides: OverrideRepository,
  ) {}

  async worst(run: RunRecord, sheet: ScoreSheet): Promise<ReportEntry[]> {
    const width = rowSizeOf(run.plan);
    const rows = worstRows(sheet, Math.min(REPORT_LIMITS.entries, Math.ceil(REPORT_LIMITS.results / width)));
    const entries: ReportEntry[] = [];
    let characters = 0;
    while (rows.length > 0 && characters < REPORT_LIMITS.entriesBytes) {
      const cells = cellsAt(run.plan, rows.splice(0, Math.ceil(RESULTS_AT_ONCE / width)));
      const byRow = Map.groupBy(await this.reader.at(run, cells), ({ cell }) => Math.floor(cell / width));
      const page = await this.entriesOf([...byRow.values()]);
      characters += JSON.stringify(page).length;
      entries.push(...page);
    }
    return entries;
  }

  /** Pictures of the first entries' documents, for as long as there is room. */
  async pictures(entries: readonly ReportEntry[]): Promise<Record<string, Pictures>> {
    const pictures: Record<string, Pictures> = {};
    const deadline = performance.now() + 20_000;
    let bytes = 0;
    for (const document of entries.flatMap(({ attachments }) => attachments)) {
      if (pictures[document.sha256] || document.mediaType.startsWith('text/')) continue;
      const file = await this.store
        .bytes(document)
        .catch((err: unknown) => log.warn({ err }, 'A report goes without its documents'));
      if (!file) break;
      const { jpegs, pages } = await thumbnails(file, document.mediaType, REPORT_LIMITS.pagesOfDocument);
      const urls = jpegs.map((jpeg) => `data:image/jpeg;base64,${jpeg.toString('base64')}`);
      bytes += urls.join('').length;
      if (bytes > REPORT_LIMITS.picturesBytes) break;
      pictures[document.sha256] = { urls, pages };
      if (performance.now() > deadline) break;
    }
    return pictures;
  }

  private async entriesOf(groups: ResultView[][]): Promise<ReportEntry[]> {
    const attached = await this.documents.findMany(
      groups.flatMap(([view]) => planned(view).entry.attachmentIds),
    );
    const overrides = await this.overrides.findMany(
      groups.flat().map(({ run, cell }) => ({ runId: run.id, cell })),
    );
    return groups.map((views) => {
      const { run, entry } = planned(views[0]);
      const column =
        referenceColumnsOf(planned(run.plan.scorers[0]), entry.shape)[0] ?? entry.shape.expectedColumn;
      return {
        dataset: entry.shape.name,
        position: entry.position,
        turns: entry.turns.map(({ role, content }) => ({ role, content: clip(content) })),
        prompt: clip(promptFor(run.plan.promptTemplate, entry.shape, entry)),
        expected: column === null ? null : clip(cellReader(entry.shape, entry)(column)),
        attachments: attached.splice(0, entry.attachmentIds.length).filter((document) => document !== null),
        results: views.map((view) => resultOf(view, overrides.shift())),
      };
    });
  }
}
