import { ParseError, type Report, type Span } from '../syntax/source-file.ts';
import { type GrammarEntry, Syntax, type WrittenBlock } from '../syntax/syntax.ts';
import { ExpressionReader, readText } from './expressions.ts';
import { CachingParser, type ParseNode, partsOfNode } from './tree.ts';
import { nameText, wordsIn } from './words.ts';

/** The state of one parse, which the functions that read statements and tables share. */
export class Reader {
  readonly syntax = new Syntax();
  readonly expressions = new ExpressionReader(this.syntax);
  readonly report: Report;
  readonly #parser = new CachingParser();
  #around: readonly WrittenBlock[] = [];
  #block: { block?: number } = {};

  constructor(report: Report) {
    this.report = report;
  }

  /** The blocks around the statement that is being read, from the outermost. */
  get around(): readonly WrittenBlock[] {
    return this.#around;
  }

  /** To spread into a rule, a table or a block, so that it names the block that it is in. */
  get placement(): { block?: number } {
    return this.#block;
  }

  /** Adds a block, and reads what is in it. */
  inside(block: WrittenBlock, read: () => void): void {
    const [around, placement, items] = [this.#around, this.#block, this.expressions.items];
    this.#block = { block: this.syntax.blocks.push(block) };
    this.report.noteSpelling(block.listName, this.syntax.spanOf(block.list));
    this.#around = [...around, block];
    this.expressions.items = [...items, block.item.text];
    read();
    [this.#around, this.#block, this.expressions.items] = [around, placement, items];
  }

  parse(entry: GrammarEntry, span: Span): ParseNode {
    const node = this.#parser.parse(entry, span);
    for (const clause of (entry === 'Statement' ? node.children[0] : node)?.children ?? []) {
      if (clause.name !== 'Source') continue;
      const [file, quoteAt] = partsOfNode(clause);
      this.syntax.citations.push({ file: readText(file), quote: readText(quoteAt), quoteAt });
    }
    return node;
  }

  /** Runs `read`. If that throws a `ParseError`, reports it and adds the names in `span` to the unparsed ones. */
  recovering<T>(span: Span, read: () => T): T | undefined {
    try {
      return this.report.isFull ? undefined : read();
    } catch (thrown) {
      if (!(thrown instanceof ParseError)) throw thrown;
      if (!thrown.isRepeat) this.report.error(thrown.problem);
      for (const word of wordsIn(span)) if (word.kind === 'name') this.syntax.unparsedNames.add(nameText(word.text));
      return undefined;
    }
  }
}
