/** The `reasoning` mode: joins paragraphs into thoughts, which are steps that each make one move. */
import { reasoningTurnOf } from "@stepmark/core";
import { BLANK_LINE, cutAt, LINE_END, MARKER } from "./cut-text.ts";

/** Lengths of a thought, in the units of `lengthOf`. */
const FRAGMENT = 80;
const BEFORE_TURN = 120;
const USUAL = 1200;
const LONGEST = 2000;

const SENTENCE_END = /(?<=\S[.!?]["”')]?) (?=\p{Lu})|(?<=[。！？][”」）]?)(?![”」）])/gu;
const CJK = /[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]/g;
const HEADING =
  /^(?:#{1,6} |[-*_]{3,}\s|(?:\*\*)?(?:Case \d|第[一二三四五六七八九十\d]+步|情[况形][一二三四五六七八九\d]))/;
/** The end of a sentence that the next paragraph completes. */
const LEADS_ON = /(?:[:：,，]|\b(?:is|are|get|have|gives|becomes|that)|^\s*\*\*.{0,60}\*\*)$/;
/** A displayed formula, code, a table, or the rest of a sentence. */
const CARRIES_ON = /^(?:\$\$|\\\[|\\begin|\\boxed|```|[|=+]|\p{Ll}{3,}\b)/u;

/** A Chinese character says about as much as three letters. */
function lengthOf(text: string): number {
  return text.trim().length + 2 * (text.match(CJK)?.length ?? 0);
}

/** The thoughts keep their white space, and so join up to the text again. */
export function* cutIntoThoughts(text: string): Generator<string> {
  let finished = "";
  let thought = "";
  let length = 0;
  let previous = "";
  for (const piece of pieces(text, [BLANK_LINE, LINE_END, SENTENCE_END])) {
    if (startsThought(piece, previous, length)) {
      yield finished;
      [finished, thought, length] = [thought, "", 0];
    } else if (finished && length < BEFORE_TURN && changesCourse(piece) && !changesCourse(thought)) {
      // "Therefore x = 5." ends the thought before, so that "Wait" can start its own.
      [finished, thought, length] = [finished + thought, "", 0];
    }
    thought += piece;
    length += lengthOf(piece);
    previous = piece;
  }
  yield* length < FRAGMENT ? [finished + thought] : [finished, thought];
}

/** Paragraphs, of which one that is too long comes as its lines, and a line that is too long as its sentences. */
function* pieces(text: string, [pattern, ...finer]: RegExp[]): Generator<string> {
  for (const piece of pattern ? cutAt(text, pattern) : [text]) {
    if (pattern && lengthOf(piece) > LONGEST) yield* pieces(piece, finer);
    else yield piece;
  }
}

function changesCourse(text: string): boolean {
  const turn = reasoningTurnOf(text.trimStart());
  return turn !== null && turn !== "conclusion";
}

/** `length` is that of the thought so far, which ends with `previous`. */
function startsThought(piece: string, previous: string, length: number): boolean {
  const joined = length + lengthOf(piece);
  if (joined > LONGEST) return length >= FRAGMENT;
  if (length < BEFORE_TURN) return false;
  if (changesCourse(piece)) return true;
  const opening = piece.trimStart().slice(0, 200);
  if (LEADS_ON.test(previous.trimEnd().slice(-200))) return false;
  if (reasoningTurnOf(opening) || HEADING.test(opening) || opening.search(MARKER) === 0) return true;
  return joined > USUAL && !CARRIES_ON.test(opening);
}
