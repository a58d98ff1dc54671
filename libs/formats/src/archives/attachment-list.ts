import { posix } from 'node:path';
import { z } from 'zod';
import { quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { badRow } from '../tables/table.ts';
import { MOST_ZIP_FILES, type ZipReader } from './zip-reader.ts';

/** A file in the ZIP that is being read, or a document that an export from this Assay names. */
export type Attachment = { path: string; name: string } | { id: string };

const MOST_PATH_CHARS = 1024;

const listSchema = z.array(
  z.union([
    z.string(),
    z.object({ path: z.string(), name: z.string().min(1).max(255) }),
    z.object({ id: z.string() }),
  ]),
);

function jsonList(cell: string): z.infer<typeof listSchema> | undefined {
  try {
    return cell.startsWith('[') ? listSchema.parse(JSON.parse(cell)) : undefined;
  } catch {
    // A file's name may begin with a bracket.
    return undefined;
  }
}

/** The distinct files that a table's rows name. */
export class AttachmentList {
  readonly attachments: Attachment[] = [];
  /** As the rows write them. */
  readonly names = new Set<string>();
  private readonly indexes = new Map<string, number>();
  private readonly byName: Map<string, string[]>;

  /** `folder` is the table's own, within the ZIP. */
  constructor(
    private readonly zip?: ZipReader,
    private readonly folder = '.',
  ) {
    this.byName = Map.groupBy(zip?.paths ?? [], (path) => posix.basename(path).toLowerCase());
  }

  /** Adds the files that a cell names, and gives their indexes in `attachments`. */
  add(text: string, row: number): number[] {
    return this.note(text).map((item) => {
      const attachment = typeof item === 'object' && 'id' in item ? item : this.fileOf(item, row);
      const key = JSON.stringify(attachment);
      if (this.indexes.size > MOST_ZIP_FILES) throw overLimit('The file', MOST_ZIP_FILES, 'attachments');
      if (!this.indexes.has(key)) this.indexes.set(key, this.attachments.push(attachment) - 1);
      return this.indexes.get(key) ?? 0;
    });
  }

  /** Adds to `names` alone, which is all that a table outside a ZIP can give. */
  note(text: string): z.infer<typeof listSchema> {
    const cell = text.trim();
    const items = cell === '' ? [] : (jsonList(cell) ?? this.split(cell));
    for (const item of items) {
      const name = typeof item === 'string' ? item : 'path' in item ? item.path : '';
      if (name && name.length <= MOST_PATH_CHARS && this.names.size <= MOST_ZIP_FILES) this.names.add(name);
    }
    return items;
  }

  /** A name may itself hold a separator, so a text is split only where it names no file. */
  private split(text: string, separators = [/[\r\n]+/, /[;|]/, /(?<=\.\w{2,5} ?),/]): string[] {
    const [separator, ...others] = separators;
    if (!separator || this.find(text)) return [text];
    const parts = text.split(separator).map((part) => part.trim());
    return parts.filter(Boolean).flatMap((part) => this.split(part, others));
  }

  /** Beside the table, from the ZIP's root, or else the only file whose path ends so, in any case. */
  private find(name: string): string | undefined {
    const path = posix.normalize(name.replaceAll('\\', '/').normalize());
    const exact = [posix.join(this.folder, path), path].find((one) => this.zip?.sizeOf(one) !== undefined);
    if (exact) return exact;
    const alike = this.byName.get(posix.basename(path).toLowerCase()) ?? [];
    const [only, other] = alike.filter((one) => `/${one}`.toLowerCase().endsWith(`/${path}`.toLowerCase()));
    return other === undefined ? only : undefined;
  }

  private fileOf(item: string | { path: string; name: string }, row: number): Attachment {
    const named = typeof item === 'string' ? item : item.path;
    const path = this.find(named);
    if (path === undefined) {
      const cause = this.zip ? 'the ZIP has no such file, or more than one' : 'only a ZIP holds files';
      throw badRow(row, `it attaches ${quoted(named)}, and ${cause}`);
    }
    if ((this.zip?.sizeOf(path) ?? 0) > LIMITS.attachmentBytes) {
      throw overLimit(`The attachment ${quoted(path)}`, LIMITS.attachmentBytes, 'bytes');
    }
    return { path, name: typeof item === 'string' ? posix.basename(path).slice(-255) : item.name };
  }
}
