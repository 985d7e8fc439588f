import { formatQuantity, isConcentration, type Quantity, readQuantity, timesTablets } from './doses';
import { COUNTED_WORDS } from './numbers';
import { type Finding, type Findings, type Item, limitAfter, limitBefore, type Passage } from './passage';
import { wordSet } from './phrases';
import { type DosingTerm, readDosingTerm } from './schedules';
import { findDrug } from './terminology/drugs';

const REACH_AFTER = 48;
const REACH_BEFORE = 9;
const LONGEST_LIST = 20;
/** Words that may stand between a drug and its dose, route or frequency. Any other ends the search. */
const FILLERS = wordSet(`
  , : - ( ) [ ] | = . sig take takes taken taking a an the at of dose doses dosed dosage dosing total was were is be been has have will
  should which then now also currently initially later subsequently started restarted resumed continued given begun initiated added
  prescribed administered maintained kept tablet tablets tab tabs capsule capsules cap caps solution suspension syrup liquid elixir
  powder packet syringe injection patch cream ointment gel inhaler aerosol hfa mdi disk device with chewable delayed extended sustained
  release e.c. ec er xr xl sr cr la dr ds odt hcl sodium bolus drip gtt infusion for nebulization suppository home her his your
`);
/** After one of these, `to` brings the new dose. */
const CHANGES = wordSet(`
  increased decreased reduced raised lowered changed titrated uptitrated downtitrated tapered weaned adjusted doubled halved cut
  switched converted transitioned escalated increase decrease reduce up down back
`);
/** A dose after one of these is the new one: "increase Lasix to 40 mg". */
const TOWARDS = wordSet('to > →');
/** These are a route even where a mention ends with them: "ondansetron IV". */
const SHORT_ROUTES = wordSet('iv i.v. po p.o. im i.m. sc sq sl pr');
const OXYGEN = wordSet('o2 oxygen nc cannula prongs hfnc optiflow flow mask nrb rebreather');
const AFTER_BARE_DOSE = wordSet(', . ; ) and with was were is as but for at in - → +');

/** Gives each treatment its dose, route and frequency. Words that one has taken are not offered to the next. */
export function readRegimens(passage: Passage, findings: readonly Findings[]): void {
  let taken = 0;
  passage.items.forEach((item, index) => {
    if (item.type !== 'treatment') return;
    const regimen = new Regimen(passage, index);
    regimen.readBefore(Math.max(taken, limitBefore(passage, index, REACH_BEFORE)));
    regimen.readWithin();
    taken = regimen.readAfter();
    regimen.writeTo(findings[index]);
  });
}

class Regimen {
  private readonly item: Item;
  /** More than one where the dose is split over the day. */
  private doses: Quantity[] = [];
  private route: Finding | undefined;
  private readonly schedule: DosingTerm[] = [];

  constructor(
    private readonly passage: Passage,
    private readonly index: number,
  ) {
    this.item = passage.items[index];
  }

  /** "40 mg of IV Lasix". */
  readBefore(limit: number): void {
    const { passage, item } = this;
    for (let at = limit; at < item.first; at++) {
      const dose = readQuantity(passage, at);
      if (dose === undefined) continue;
      at = dose.end - 1;
      if (dose.unit === '' || dose.unit === '%' || !leadsTo(passage, dose.end, item.first)) continue;
      this.doses = [dose];
      return this.readTerms(dose.end, item.first);
    }
    const route = item.first > limit ? readDosingTerm(passage, item.first - 1, item.first) : undefined;
    if (route?.attribute === 'route') this.route = route;
  }

  /** "a 500 mL bolus", "IV antibiotics". */
  readWithin(): void {
    const { passage, item } = this;
    for (let at = item.first; at < item.end && this.doses.length === 0; at++) {
      const dose = readQuantity(passage, at);
      if (dose === undefined) continue;
      if (dose.unit !== '' && !isConcentration(dose)) this.doses = [dose];
      at = dose.end - 1;
    }
    // Alone, "nebs" is the treatment, and so is the "IV" of "a peripheral IV".
    if (passage.words[item.end - 1] !== 'iv' || this.isDrug()) this.readTerms(item.first, item.end - 1);
    if (item.end - item.first > 1 && SHORT_ROUTES.has(passage.words[item.end - 1]) && this.isDrug()) {
      this.readTerms(item.end - 1, item.end);
    }
  }

  /** Returns the end of the words that it took. */
  readAfter(): number {
    const { passage, item } = this;
    const { words } = passage;
    const limit = limitAfter(passage, this.index, REACH_AFTER);
    let taken = item.end;
    let changing = false;
    for (let at = item.end; at < limit;) {
      const term = readDosingTerm(passage, at, limit);
      const dose = term === undefined ? readQuantity(passage, at) : undefined;
      if (term !== undefined) {
        if (term.end === limit && at > taken && this.nextIsTreatment(limit)) break;
        this.addTerm(term);
        at = taken = term.end;
      } else if (dose !== undefined) {
        if (words[at - 1] === 'from') changing = true;
        else if (this.belongsToNext(dose, at > taken, limit) || !this.addDose(dose, changing)) break;
        at = taken = dose.end;
      } else if (CHANGES.has(words[at]) || words[at] === 'from' || TOWARDS.has(words[at])) {
        if (this.doses.length > 0 && words[at] !== 'up' && words[at - 1] !== 'up') break;
        changing = true;
        at++;
      } else if (FILLERS.has(words[at]) || (this.doses.length > 0 && this.joinsDoses(at))) at++;
      else break;
    }
    return taken;
  }

  writeTo(findings: Findings): void {
    const doses = this.doses.filter((dose) => !isConcentration(dose)).map((dose) => this.asFlowOfOxygen(dose));
    if (doses.length > 0) {
      const unit = doses.find((dose) => dose.unit !== '')?.unit ?? '';
      const parts = doses.toSorted((a, b) => a.amounts[0] - b.amounts[0]);
      const value = parts.map((part) => formatQuantity(part) + (part.unit === '' && unit !== '' ? ` ${unit}` : ''));
      findings.dose = { first: doses[0].first, end: doses[doses.length - 1].end, value: value.join('+') };
    }
    if (this.route !== undefined) findings.route = this.route;
    const { schedule } = this;
    if (schedule.length > 0) {
      findings.frequency = {
        first: schedule[0].first,
        end: schedule[schedule.length - 1].end,
        value: this.frequency(),
      };
    }
  }

  /** Two litres of oxygen are two litres a minute. */
  private asFlowOfOxygen(dose: Quantity): Quantity {
    if (dose.unit !== 'ml') return dose;
    const { words } = this.passage;
    if (!OXYGEN.has(words[dose.end]) && !OXYGEN.has(words[this.item.end - 1])) return dose;
    return { ...dose, amounts: dose.amounts.map((amount) => amount / 1000), unit: 'l/min' };
  }

  private frequency(): string {
    const of = (attribute: DosingTerm['attribute']): string[] =>
      this.schedule.filter((term) => term.attribute === attribute).map((term) => term.value);
    const [rate] = of('frequency');
    const times = [...new Set(of('time of day'))];
    const byTimes = [undefined, times[0], 'twice daily', 'three times daily', 'four times daily'][times.length];
    const main = rate === undefined || rate === 'daily' ? (byTimes ?? rate) : rate;
    return [main, of('as needed')[0]].filter((part) => part !== undefined).join(' ');
  }

  private readTerms(first: number, end: number): void {
    for (let at = first; at < end; at++) {
      const term = readDosingTerm(this.passage, at, end);
      if (term === undefined) continue;
      if (term.attribute === 'route' || this.isDrug()) this.addTerm(term);
      at = term.end - 1;
    }
  }

  private addTerm(term: DosingTerm): void {
    if (term.attribute === 'route') this.route ??= term;
    else if (term.value !== 'once' || this.doses.length > 0 || this.isDrug()) this.schedule.push(term);
  }

  /** False where the quantity is not this treatment's. */
  private addDose(dose: Quantity, changing: boolean): boolean {
    const { words } = this.passage;
    const last = this.doses.at(-1);
    if (dose.unit === '' && !this.isBareDose(dose, changing)) return false;
    if (last === undefined || isConcentration(last)) this.doses = [dose];
    else if (words[dose.first - 1] === '+' || this.isAnotherTimeOfDay(dose, last)) this.doses.push(dose);
    else if (words[dose.first - 1] === '(' || this.schedule.length > 0) return words[dose.end] === ')';
    else if (dose.unit === 'tablets' && last.unit !== 'tablets') this.doses = [timesTablets(last, dose)];
    else if (words[dose.first - 2] === 'sig' && dose.unit === last.unit) this.doses = [dose];
    else if (last.unit === 'tablets' && dose.unit === 'mg') this.doses = [dose];
    return true;
  }

  private isAnotherTimeOfDay(dose: Quantity, last: Quantity): boolean {
    if (this.schedule.at(-1)?.attribute !== 'time of day' || (dose.unit !== last.unit && dose.unit !== ''))
      return false;
    const { passage } = this;
    const next = readDosingTerm(passage, dose.end, passage.words.length);
    const time = next?.attribute === 'route' ? readDosingTerm(passage, next.end, passage.words.length) : next;
    return time?.attribute === 'time of day';
  }

  /** "Coreg 12.5", but not "CABG 2004", "vancomycin 3/12" or "aspirin 2. Lasix". */
  private isBareDose(dose: Quantity, changing: boolean): boolean {
    const { passage, item } = this;
    const { words } = passage;
    const next = words[dose.end] as string | undefined;
    if (this.doses.length > 0) return words[dose.first - 1] === '+' || this.isAnotherTimeOfDay(dose, this.doses[0]);
    if (dose.first > item.end && !(changing && TOWARDS.has(words[dose.first - 1]))) return false;
    const [amount, second] = dose.amounts;
    if (second !== undefined && amount <= 12 && second <= 31) return false;
    if (!this.isDrug() || passage.joined[dose.first] || (amount > 1900 && amount < 2100 && amount !== 2000))
      return false;
    if (readDosingTerm(passage, dose.end, words.length) !== undefined) return !COUNTED_WORDS.has(next ?? '');
    const isItemNumber =
      passage.items[this.index + 1]?.first === dose.end + 1 ||
      (Number.isInteger(amount) && amount < LONGEST_LIST && (item.first === 0 || words[item.first - 1] === next));
    if ((next === '.' || next === ')') && isItemNumber) return false;
    return next === undefined || AFTER_BARE_DOSE.has(next);
  }

  /** "aspirin, 40 mg IV Lasix" and "aspirin 2 L of saline", but not "aspirin 81 mg atenolol 50 mg". */
  private belongsToNext(dose: Quantity, detached: boolean, limit: number): boolean {
    if (!this.nextIsTreatment(limit) || !leadsTo(this.passage, dose.end, limit)) return false;
    const { words } = this.passage;
    return words[dose.end] === 'of' || this.doses.length > 0 || (detached && words[dose.first - 1] !== ':');
  }

  private nextIsTreatment(limit: number): boolean {
    const next = this.passage.items[this.index + 1] as Item | undefined;
    return next?.first === limit && next.type === 'treatment';
  }

  private joinsDoses(at: number): boolean {
    const word = this.passage.words[at];
    return word === '+' || ((word === 'and' || word === '/') && this.schedule.at(-1)?.attribute === 'time of day');
  }

  private isDrug(): boolean {
    return findDrug(this.passage.words.slice(this.item.first, this.item.end)) !== undefined;
  }
}

/** Whether only `of` and a route stand between a dose and a name. */
function leadsTo(passage: Passage, from: number, name: number): boolean {
  let at = from;
  while (at < name) {
    const term = readDosingTerm(passage, at, name);
    if (term?.attribute === 'route') at = term.end;
    else if (passage.words[at] === 'of' || passage.words[at] === 'dose' || passage.words[at] === 'bolus') at++;
    else return false;
  }
  return at === name;
}
