import { createHash } from 'node:crypto';
import { type Color, PDFDocument, type PDFFont, type PDFPage, rgb, StandardFonts } from 'pdf-lib';

const [WIDTH, HEIGHT, MARGIN] = [595, 842, 58];
const MEASURE = WIDTH - 2 * MARGIN;

const FACES = {
  sans: StandardFonts.Helvetica,
  sansBold: StandardFonts.HelveticaBold,
  serif: StandardFonts.TimesRoman,
  serifBold: StandardFonts.TimesRomanBold,
  serifItalic: StandardFonts.TimesRomanItalic,
  mono: StandardFonts.Courier,
  monoBold: StandardFonts.CourierBold,
};

export interface Style {
  face: keyof typeof FACES;
  size: number;
  colour?: Color;
}

interface Table {
  /** Each column's width, as a share of the line. */
  widths: number[];
  head?: { style: Style; fill?: Color; cells: string[] };
  /** For each column. */
  styles: Style[];
  rows: string[][];
  rowHeight: number;
  rules?: Color;
  /** Draws the rules between columns too. */
  grid?: boolean;
}

export const colour = (hex: number): Color =>
  rgb((hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255);
export const [INK, GREY, HAIRLINE, WHITE] = [
  colour(0x1a1a1a),
  colour(0x5c6470),
  colour(0xc9ced6),
  colour(0xffffff),
];

/** The hash of a made-up file, which therefore matches no real one. */
export function fictionalHash(algorithm: 'md5' | 'sha1' | 'sha256', label: string): string {
  return createHash(algorithm).update(`assay-ocr-benchmark:${label}`).digest('hex');
}

/** Sets A4 pages from the top down, and keeps every line that it draws: the text and the page cannot disagree. */
export class Sheet {
  private readonly pdf: PDFDocument;
  private readonly fonts = new Map<string, PDFFont>();
  private readonly lines: string[] = [];
  private page: PDFPage;
  /** The distance from the top of the page. */
  private y = MARGIN;

  private constructor(pdf: PDFDocument) {
    this.pdf = pdf;
    this.page = pdf.addPage([WIDTH, HEIGHT]);
  }

  static async create(): Promise<Sheet> {
    // No dates and no title: the bytes never vary, and no text hides outside the page.
    return new Sheet(await PDFDocument.create({ updateMetadata: false }));
  }

  get text(): string {
    return `${this.lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim()}\n`;
  }

  save(): Promise<Uint8Array> {
    return this.pdf.save();
  }

  newPage(): void {
    this.page = this.pdf.addPage([WIDTH, HEIGHT]);
    this.gap(MARGIN - this.y);
  }

  /** Ends a paragraph. */
  gap(points: number): void {
    this.y += points;
    this.lines.push('');
  }

  /** A band of colour across the top of the page, behind what is set next. */
  banner(height: number, color: Color): void {
    this.page.drawRectangle({ x: 0, y: HEIGHT - height, width: WIDTH, height, color });
    this.y = 30;
  }

  /** A tint with a bar at its left, behind what is set next. */
  panel(height: number, tint: Color, bar: Color): void {
    const y = HEIGHT - this.y - height;
    this.page.drawRectangle({ x: MARGIN, y, width: MEASURE, height, color: tint });
    this.page.drawRectangle({ x: MARGIN, y, width: 3, height, color: bar });
    this.y += 7;
  }

  rule(color: Color, thickness = 0.6): void {
    const y = HEIGHT - this.y;
    this.page.drawLine({ start: { x: MARGIN, y }, end: { x: WIDTH - MARGIN, y }, color, thickness });
  }

  centred(text: string, style: Style): void {
    this.y += style.size * 1.4;
    this.draw(text, (WIDTH - this.widthOf(text, style)) / 2, style);
    this.lines.push(text);
  }

  /** One line, with a text at each margin. */
  spread(left: string, right: string, style: Style, rightStyle = style): void {
    this.y += style.size * 1.4;
    this.draw(left, MARGIN, style);
    this.draw(right, WIDTH - MARGIN - this.widthOf(right, rightStyle), rightStyle);
    this.lines.push(`${left}\t${right}`);
  }

  footer(left: string, right: string, style: Style): void {
    if (this.y > HEIGHT - 66) throw new Error(`The page is too full above "${right}".`);
    this.gap(HEIGHT - 56 - this.y);
    this.rule(HAIRLINE);
    this.y += 3;
    this.spread(left, right, style);
  }

  /** Wraps at spaces. A marker, such as `1.`, hangs in the indent. */
  paragraph(text: string, style: Style, { indent = 0, marker = '' } = {}): void {
    const wrapped: string[] = [];
    for (const word of text.split(' ')) {
      const longer = `${wrapped.at(-1)} ${word}`;
      if (wrapped.length > 0 && this.widthOf(longer, style) <= MEASURE - indent)
        wrapped[wrapped.length - 1] = longer;
      else wrapped.push(word);
    }
    for (const [at, line] of wrapped.entries()) {
      this.y += style.size * 1.42;
      if (at === 0 && marker) this.draw(marker, MARGIN, style);
      this.draw(line, MARGIN + indent, style);
      this.lines.push(at === 0 && marker ? `${marker} ${line}` : line);
    }
  }

  numbered(items: string[], style: Style, between = 3): void {
    for (const [at, item] of items.entries()) {
      this.paragraph(item, style, { indent: this.widthOf('0.  ', style), marker: `${at + 1}.` });
      this.y += between;
    }
  }

  table({ widths, head, styles, rows, rowHeight, rules, grid }: Table): void {
    const top = this.y;
    const edges = [0, ...widths].map(
      (_, at) => MARGIN + MEASURE * widths.slice(0, at).reduce((sum, share) => sum + share, 0),
    );
    const padding = rules ? 6 : 0;
    const row = (cells: string[], styleOf: (column: number) => Style | undefined): void => {
      const bottom = this.y + rowHeight;
      this.y = bottom - rowHeight / 2 + 3;
      for (const [at, cell] of cells.entries()) {
        const [style, left, right] = [styleOf(at), edges[at], edges[at + 1]];
        if (!style || left + padding + this.widthOf(cell, style) > right)
          throw new Error(`"${cell}" does not fit.`);
        this.draw(cell, left + padding, style);
      }
      this.lines.push(cells.join('\t'));
      this.y = bottom;
      if (rules) this.rule(rules);
    };
    if (head?.fill) {
      this.page.drawRectangle({
        x: MARGIN,
        y: HEIGHT - top - rowHeight,
        width: MEASURE,
        height: rowHeight,
        color: head.fill,
      });
    }
    if (grid && rules) this.rule(rules);
    if (head) row(head.cells, () => head.style);
    for (const cells of rows) row(cells, (at) => styles[at]);
    for (const x of grid ? edges : []) {
      this.page.drawLine({
        start: { x, y: HEIGHT - top },
        end: { x, y: HEIGHT - this.y },
        color: rules,
        thickness: 0.6,
      });
    }
  }

  private fontOf({ face }: Style): PDFFont {
    const font = this.fonts.get(face) ?? this.pdf.embedStandardFont(FACES[face]);
    this.fonts.set(face, font);
    return font;
  }

  /** Letter by letter, since pdf-lib measures a string with kerning and then draws it without. */
  private widthOf(text: string, style: Style): number {
    return [...text].reduce(
      (sum, letter) => sum + this.fontOf(style).widthOfTextAtSize(letter, style.size),
      0,
    );
  }

  private draw(text: string, x: number, style: Style): void {
    this.page.drawText(text, {
      x,
      y: HEIGHT - this.y,
      font: this.fontOf(style),
      size: style.size,
      color: style.colour ?? INK,
    });
  }
}
