import { ParseError, type Report, type Span } from '../syntax/source-file.ts';
import { type GrammarEntry, Syntax } from '../syntax/syntax.ts';
import { ExpressionReader, readText } from './expressions.ts';
import { CachingParser, type ParseNode, partsOfNode } from './tree.ts';
import { nameText, wordsIn } from './words.ts';

/** The state of one parse, which the functions that read statements and tables share. */
export class Reader {
  readonly syntax = new Syntax();
  readonly expressions = new ExpressionReader(this.syntax);
  readonly report: Report;
  readonly #parser = new CachingParser();

  constructor(report: Report) {
    this.report = report;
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
      this.report.error(thrown.problem);
      for (const word of wordsIn(span)) if (word.kind === 'name') this.syntax.unparsedNames.add(nameText(word.text));
      return undefined;
    }
  }
}
