import { lex, type Lexeme } from './lexer';
import {
  type Argument,
  asRuleError,
  type Atom,
  type Condition,
  type Formula,
  type Operator,
  type RuleError,
  RuleSyntaxError,
  type Statement,
} from './syntax';

export const RULE_FORMAT = 1;
export const DEEPEST_NESTING = 16;
export const MOST_CONDITIONS = 100;
export const LONGEST_RULE_FILE = 500_000;
/** Past this many, the file is likely no rule file at all. */
export const MOST_ERRORS = 100;

const KEYWORDS = new Set(['link', 'veto', 'weight', 'disable', 'example', 'format']);
const OPERATORS = new Set(['=', '!=', '<', '<=', '>', '>=']);

/** Never fails: after an error it goes on with the next statement. */
export function parseRules(text: string): { statements: Statement[]; errors: RuleError[] } {
  if (text.length > LONGEST_RULE_FILE) {
    const message = `A rule file may have at most ${LONGEST_RULE_FILE} characters.`;
    return { statements: [], errors: [{ line: 1, column: 1, length: 0, message }] };
  }
  return new Parser(lex(text)).file();
}

class Parser {
  private at = 0;
  private conditions = 0;

  constructor(private readonly lexemes: readonly Lexeme[]) {}

  file(): { statements: Statement[]; errors: RuleError[] } {
    const statements: Statement[] = [];
    const errors: RuleError[] = [];
    while (this.next.kind !== 'end' && errors.length < MOST_ERRORS) {
      const start = this.at;
      try {
        const statement = this.statement();
        this.expectSign('.', 'a full stop');
        if (statement !== null) statements.push(statement);
      } catch (error) {
        errors.push(asRuleError(error));
        this.skipStatement(start);
      }
    }
    return { statements, errors };
  }

  private get next(): Lexeme {
    return this.lexemes[this.at];
  }

  private skipStatement(start: number): void {
    const opensStatement = (): boolean =>
      this.at > start && this.next.place.column === 1 && KEYWORDS.has(this.next.text);
    while (this.next.kind !== 'end' && !opensStatement() && !this.acceptSign('.')) this.at++;
  }

  private statement(): Statement | null {
    if (this.next.kind !== 'name' || !KEYWORDS.has(this.next.text))
      this.fail('link, veto, weight, disable, example or format');
    const kind = this.lexemes[this.at++].text;
    if (kind === 'link' || kind === 'veto' || kind === 'weight') return this.formula(kind);
    if (kind === 'disable') return { ...this.expect('name', "a rule's name"), kind };
    if (kind === 'example') return { ...this.expect('string', 'marked-up text in quotes'), kind };
    const { text, place } = this.expect('number', 'a format number');
    if (Number(text) === RULE_FORMAT) return null;
    throw new RuleSyntaxError(
      place,
      `This release reads rule format ${RULE_FORMAT}. Update Clinical Coref to read ${text}.`,
    );
  }

  private formula(kind: Formula['kind']): Formula {
    this.conditions = 0;
    const weight = kind === 'weight' ? Number(this.expect('number', 'a weight').text) : 0;
    const { text: name, place } = this.expect('name', "the rule's name");
    let reason = null;
    if (kind === 'veto' && this.next.kind === 'name' && this.next.text === 'because') {
      this.at++;
      reason = this.expect('name', 'a reason, such as dose').text;
    }
    const explanation = this.next.kind === 'string' ? this.lexemes[this.at++].text : null;
    this.expectSign(':', '":"');
    const body = this.conjunction(0);
    this.expectSign('=>', '"&" or "=>"');
    const headIsNegated = this.acceptSign('!');
    return { kind, name, place, weight, reason, explanation, body, headIsNegated, head: this.atom() };
  }

  private conjunction(depth: number): Condition[] {
    const conditions = [this.condition(depth)];
    while (this.acceptSign('&')) conditions.push(this.condition(depth));
    return conditions;
  }

  private condition(depth: number): Condition {
    const { place } = this.next;
    if (depth > DEEPEST_NESTING)
      throw new RuleSyntaxError(place, `Conditions may nest ${DEEPEST_NESTING} deep at most.`);
    if (++this.conditions > MOST_CONDITIONS) {
      throw new RuleSyntaxError(place, `A rule may have ${MOST_CONDITIONS} conditions at most.`);
    }
    if (this.acceptSign('!')) return { kind: 'not', condition: this.condition(depth + 1) };
    if (this.acceptSign('(')) {
      const branches = [this.conjunction(depth + 1)];
      while (this.acceptSign('|')) branches.push(this.conjunction(depth + 1));
      this.expectSign(')', '"&", "|" or ")"');
      return { kind: 'any', branches };
    }
    if (this.next.kind === 'name' && this.lexemes[this.at + 1].text === '(') return this.atom();
    const left = this.argument('a condition');
    if (this.next.kind !== 'sign' || !OPERATORS.has(this.next.text)) this.fail('"(" or a comparison such as "!="');
    const operator = this.lexemes[this.at++].text as Operator;
    return { kind: 'comparison', operator, arguments: [left, this.argument()] };
  }

  private atom(): Atom {
    const { text: name, place } = this.expect('name', 'a predicate');
    this.expectSign('(', '"("');
    const found = [this.argument()];
    while (this.acceptSign(',')) found.push(this.argument());
    this.expectSign(')', '"," or ")"');
    return { kind: 'atom', name, arguments: found, place };
  }

  private argument(wanted = 'a variable, a number or text in quotes'): Argument {
    const { kind, text, place } = this.next;
    if (kind === 'string' || kind === 'number') {
      this.at++;
      // Predicates give lower case, so "Lasix" would silently match nothing.
      return { kind: 'constant', value: kind === 'number' ? Number(text) : text.toLowerCase(), place };
    }
    const perConstant = this.acceptSign('+');
    const variable = this.expect('name', wanted);
    return { kind: 'variable', name: variable.text, perConstant, place: variable.place };
  }

  private acceptSign(sign: string): boolean {
    const found = this.next.kind === 'sign' && this.next.text === sign;
    if (found) this.at++;
    return found;
  }

  private expectSign(sign: string, wanted: string): void {
    if (!this.acceptSign(sign)) this.fail(wanted);
  }

  private expect(kind: Lexeme['kind'], wanted: string): Lexeme {
    if (this.next.kind !== kind) this.fail(wanted);
    return this.lexemes[this.at++];
  }

  private fail(wanted: string): never {
    throw new RuleSyntaxError(this.next.place, `Expected ${wanted}, but found ${describe(this.next)}.`);
  }
}

function describe({ kind, text }: Lexeme): string {
  if (kind === 'end') return 'the end of the file';
  if (kind === 'sign' && /["“]/.test(text)) return 'a quote that its line never closes';
  if (kind === 'sign' && /\p{C}/u.test(text)) {
    return `the invisible character U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  }
  return `"${text.slice(0, 40)}"`;
}
